package link

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A revisionBase is what [Linked.Revise] needs of the version that was linked in full.
type revisionBase struct {
	// game is the name of the pack that Link was given first.
	game  string
	units []*body.Unit
	costs printedCosts
}

// Revise is a quick [Link] for later versions of the same packs that differ in
// nothing but the text of bodies, the constants that cards print and the layout of
// files of definitions. The result shares l's declarations and Scopes, and all Units
// but the edited ones. For any other difference, or if l had errors, it is nil.
func (l *Linked) Revise(game *source.Pack, mods ...*source.Pack) *Linked {
	packs := append([]*source.Pack{game}, mods...)
	if l.Rules == nil || game.Name() != l.base.game || len(packs) != len(l.Given) {
		return nil
	}
	// Revisions are always of the link that was made in full, so none keeps another alive.
	r := revision{sourceMap: l.SourceMap, edited: map[*node]*node{}, values: map[*node]*node{}}
	revised := &Linked{Limits: l.Limits, Symbols: l.Symbols, SourceMap: l.SourceMap, base: l.base, units: slices.Clone(l.base.units)}
	for i, m := range l.Symbols.Packs {
		pack := l.Packs[i]
		if slices.Contains(l.Given, pack) {
			at := slices.IndexFunc(packs, func(p *source.Pack) bool { return p.Name() == m.Name() })
			if at < 0 || !r.comparePacks(m.Pack, packs[at]) {
				return nil
			}
			pack = packs[at]
			revised.Given = append(revised.Given, pack)
		}
		revised.Packs = append(revised.Packs, pack)
	}
	revised.Rules = l.reprint(r.values)
	if revised.Rules == nil {
		return nil
	}
	for i, s := range l.SourceMap.bodies {
		n := r.edited[s.node]
		if n == nil {
			continue
		}
		u, text := l.base.units[i], decode.Reader{}.Lines(n)
		if s.fromFormula || mentionsOriginal(text) != mentionsOriginal(u.Text) || handlesFaceDown(text) != handlesFaceDown(u.Text) {
			return nil
		}
		revised.units[i] = &body.Unit{Text: text, Signature: u.Signature, Scope: u.Scope, Label: u.Label}
	}
	for i, u := range l.units {
		if u != revised.units[i] && u.Text == revised.units[i].Text {
			revised.units[i] = u
		}
	}
	// Few callers need the places in the edited files, so those are worked out on first use.
	// The files have the same structure, so bodies and definitions get the same numbers.
	revised.current = sync.OnceValue(func() *SourceMap {
		full, _ := Link(game, packs[1:]...)
		return full.SourceMap
	})
	return revised
}

// Outdates reports whether a diagnostic of an earlier version points into a file that
// reads otherwise now.
func (l *Linked) Outdates(d Diagnostic) bool {
	return slices.ContainsFunc(l.Packs, func(p *source.Pack) bool {
		return slices.ContainsFunc(p.DefinitionFiles(), func(n *node) bool { return n.File.Path == d.File.Path && n.File.Text != d.File.Text })
	})
}

// A revision finds where later packs differ from a link's.
type revision struct {
	sourceMap *SourceMap
	// edited has what became of each body that differs, and values of each other scalar.
	edited, values map[*node]*node
}

// comparePacks reports whether only bodies and scalars differ.
func (r *revision) comparePacks(old, now *source.Pack) bool {
	if old.Root() != now.Root() || old.IsImported() != now.IsImported() || len(old.Files()) != len(now.Files()) || len(old.Problems())+len(now.Problems()) > 0 {
		return false
	}
	for i, was := range old.Files() {
		switch is := now.Files()[i]; {
		case was.Path != is.Path:
			return false
		case bytes.Equal(was.Data, is.Data):
		case !slices.Contains(old.DefinitionFiles(), was.Tree) || !r.compare(was.Tree, is.Tree, 0):
			return false
		}
	}
	return true
}

// compare reports whether two values, inside some objects, differ only in bodies
// and scalars.
func (r *revision) compare(was, is *node, objects int) bool {
	switch {
	case was.Source() == is.Source():
		return true
	case r.sourceMap.bodyAt[was] != 0:
		r.edited[was] = is
		// An ability with no id can be removed from a list by how it is written.
		return (objects == 1 || !r.sourceMap.defs.RemovesByText) && !slices.ContainsFunc(decode.OneOrMany(is), func(line *node) bool { return !decode.IsString(line) })
	case was.Kind != is.Kind || len(was.Items) != len(is.Items) || len(was.Members) != len(is.Members):
		return false
	case was.Kind != jsontree.Array && was.Kind != jsontree.Object:
		if was.Text == is.Text {
			return true
		}
		r.values[was] = is
		return objects == 1 || !r.sourceMap.defs.RemovesByText
	case was.Get("phrase") != nil, was.Get("patch") != nil && !r.keepsOrder(was, is):
		// A phrase's Go is copied into other bodies, and patches apply in the order of their text.
		return false
	}
	for i, item := range was.Items {
		if !r.compare(item, is.Items[i], objects) {
			return false
		}
	}
	for i, m := range was.Members {
		if other := is.Members[i]; m.Key.Text != other.Key.Text || !r.compare(m.Value, other.Value, objects+1) {
			return false
		}
	}
	return true
}

// keepsOrder reports whether an edited patch sorts as before, whatever became of the
// others: it differs from each of them in the text before the edit.
func (r *revision) keepsOrder(was, is *node) bool {
	before, after, same := was.Source(), is.Source(), 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	return !slices.ContainsFunc(r.sourceMap.defs.Edits, func(other *node) bool { return other != was && strings.HasPrefix(other.Source(), before[:same]) })
}

// reprint returns the link's rules with some scalars of its files replaced. It is nil
// unless each is a constant that cards print, and the new one is valid. It changes
// nothing, since the link may be in use.
func (l *Linked) reprint(values map[*node]*node) *kernel.Rules {
	if len(values) == 0 {
		return l.Symbols.Rules
	}
	var changes []kernel.Reprint
	printed, valid := map[*node]bool{}, true
	replace := func(e *merge.Definition, st *kernel.Stat, was *node) {
		if is := values[was]; is != nil {
			v, ok := l.constant(st, was, is)
			changes, printed[was], valid = append(changes, kernel.Reprint{Def: l.Symbols.Output(e).Def, Stat: st, Value: v}), true, valid && ok
		}
	}
	for _, e := range l.Symbols.Defs.Live(merge.Card) {
		for st, f := range e.Stats() {
			replace(e, st, f.Value.Node)
		}
		replace(e, l.Symbols.Rules.Builtin.Cost, e.Get("cost"))
	}
	if !valid || len(printed) < len(values) {
		return nil
	}
	return l.Symbols.Rules.Reprinted(changes)
}

// constant reads a value that takes the place of another, if the rules need not learn
// anything for it.
func (l *Linked) constant(st *kernel.Stat, was, is *node) (v kernel.Value, ok bool) {
	var problems diag.List
	switch r := (decode.Reader{Problems: &problems}); {
	case st.Kind == kernel.CostStat:
		v, ok = l.base.costs.values[costText{l.Symbols.Owner(was), is.Text}]
		return v, ok && !l.base.costs.extended[was]
	case st.Kind == kernel.BoolStat, st.Kind == kernel.EnumStat,
		is.Kind == jsontree.Number && (st.Kind == kernel.IntStat || st.Kind == kernel.DecimalStat):
		v = l.Symbols.Value(r, l.Symbols.Owner(was), st, is)
		return v, len(problems) == 0
	}
	return 0, false
}
