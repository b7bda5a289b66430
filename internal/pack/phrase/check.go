package phrase

import (
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Check reports what is wrong with some phrases as a whole: a slot that nothing
// fills, a name that nothing gives, and a sort that begins with itself.
func Check(phrases []*Phrase, problems *diag.List) {
	bySort, variables := map[string][]*form{}, map[string]bool{}
	for _, p := range phrases {
		for _, f := range p.forms {
			bySort[f.sort] = append(bySort[f.sort], f)
		}
		for _, a := range slices.Concat(p.let, p.sets) {
			variables[a.name] = true
		}
	}
	for _, p := range phrases {
		d := newDeclaration(p, problems)
		d.checkSlots(bySort)
		d.checkNames(variables)
	}
	checkRecursion(bySort, problems)
}

// WarnUnused warns of the sorts that no slot takes. Sorts need no declaring, so a
// misspelt one would only leave its cards unread.
func WarnUnused(phrases []*Phrase, problems *diag.List) {
	taken := map[string]bool{lineSort: true, typeSort: true}
	for _, p := range phrases {
		for _, f := range p.forms {
			f.pattern.eachSlot(func(s *slot) { taken[s.sort] = true })
		}
	}
	for _, p := range phrases {
		for i, f := range p.forms {
			if !taken[f.sort] && (i == 0 || f.as != p.forms[i-1].as) {
				d := newDeclaration(p, problems).ErrorAt(f.as.Span, "no slot takes the sort %q, so no text is read as it", f.sort)
				d.Severity = diag.Warning
				d.Suggest(suggest.Correct(f.sort, slices.Sorted(maps.Keys(taken))))
			}
		}
	}
}

func (d declaration) checkSlots(bySort map[string][]*form) {
	for _, f := range d.forms {
		f.pattern.eachSlot(func(s *slot) {
			if bySort[s.sort] == nil && builtin[s.sort] == nil {
				known := slices.Sorted(maps.Keys(bySort))
				d.ErrorAt(s.span(f), "no phrase is of the sort %q", s.sort).
					Suggest(suggest.Correct(s.sort, append(known, slices.Sorted(maps.Keys(builtin))...)))
			}
		})
	}
}

func (d declaration) checkNames(variables map[string]bool) {
	unknown := func(at diag.Span, name string) {
		known := slices.Concat(d.slots, ownNames, slices.Sorted(maps.Keys(variables)))
		d.ErrorAt(at, `%q is no slot of this phrase, and no phrase has it under "let" or "sets"`, name).Suggest(suggest.Correct(name, known))
	}
	for n, t := range d.templates {
		for _, p := range t {
			switch at := p.offset; {
			case p.name == "" || slices.Contains(d.slots, p.name):
			case p.view != "":
				d.ErrorAt(n.Within(at, p.length), "only a slot has .%s, and %q is none", p.view, p.name)
			case !variables[p.name] && !slices.Contains(ownNames, p.name):
				unknown(n.Within(at, p.length), p.name)
			}
		}
	}
	for _, n := range slices.Concat(d.needs, d.unless) {
		if !variables[n.Text] {
			unknown(n.Span, n.Text)
		}
	}
}

// checkRecursion reports left recursion: the slots by which a sort can begin with
// itself, on which the parser would never end.
func checkRecursion(bySort map[string][]*form, problems *diag.List) {
	var path []string
	checked := map[string]bool{}
	var visit func(sort string)
	visit = func(sort string) {
		path = append(path, sort)
		for _, f := range bySort[sort] {
			f.pattern.eachFirst(func(s *slot) {
				if i := slices.Index(path, s.sort); i >= 0 {
					newDeclaration(f.phrase, problems).ErrorAt(s.span(f), "a sort cannot begin with itself: %s -> %s", strings.Join(path[i:], " -> "), s.sort).
						Suggestion = `put the repeat last, as in "<item> and <items>"`
				} else if !checked[s.sort] {
					visit(s.sort)
				}
			})
		}
		path, checked[sort] = path[:len(path)-1], true
	}
	for _, sort := range slices.Sorted(maps.Keys(bySort)) {
		if !checked[sort] {
			visit(sort)
		}
	}
}
