package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// misspeltTypes warns of a type that one card has and nothing asks for, if it is one typo
// away from a type that is used. Types need no declaring, so nothing else would.
func (l *linter) misspeltTypes() {
	// only has the card that prints a tag, and nil if there are several.
	only := map[*kernel.Tag]*merge.Definition{}
	for _, e := range l.cards {
		for _, t := range l.Output(e).Def.Tags {
			if first, seen := only[t]; !seen {
				only[t] = e
			} else if first != nil {
				only[t] = nil
			}
		}
	}
	for t, e := range only {
		if e != nil && !e.Pack.IsImported() && e.GeneratedFor == nil && !t.Keyword {
			l.checkType(e, t)
		}
	}
}

func (l *linter) checkType(e *merge.Definition, t *kernel.Tag) {
	similar := slices.DeleteFunc(slices.Clone(l.Rules.Tags), func(meant *kernel.Tag) bool { return meant.Keyword || !suggest.IsTypo(t.ID, meant.ID) })
	slices.SortFunc(similar, func(a, b *kernel.Tag) int { return strings.Compare(a.ID, b.ID) })
	for _, meant := range similar {
		if slices.Contains(l.Output(e).Def.Tags, meant) || !l.asksFor(meant) || l.asksFor(t) {
			continue
		}
		for _, n := range merge.Nodes(l.Defs.List(e, "type")) {
			if fold.Name(n.Text) == fold.Name(t.ID) {
				hint := suggest.Instead(n.Text, meant.ID)
				hint.Text += ` If not, list it under "types" in pack.json`
				l.warn(e, n.Span, "no other card has the type %q, and no rule names it", t.ID).Suggest(hint)
			}
		}
		return
	}
}

// asksFor reports whether a manifest, a definition, a body or a helper names a type.
func (l *linter) asksFor(t *kernel.Tag) bool {
	if l.IsAskedFor(t) {
		return true
	}
	ident := fold.Ident(t.ID)
	whole := regexp.MustCompile(`(^|[^\pL\pN_])` + regexp.QuoteMeta(ident) + `($|[^\pL\pN_])`)
	names := func(text string) bool { return strings.Contains(text, ident) && whole.MatchString(text) }
	return slices.ContainsFunc(l.units, func(u *body.Unit) bool { return names(u.Text) }) ||
		slices.ContainsFunc(l.Packs, func(m *merge.Pack) bool {
			return slices.ContainsFunc(l.Source(m).Helpers(), func(f *diag.File) bool { return names(f.Text) })
		})
}
