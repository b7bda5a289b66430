package merge

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// A Base is a [Set] from which later versions of its packs are merged. It never changes, and is
// safe for concurrent use.
type Base struct {
	set *Set
	// byIndex has the definitions, and ranks each card's place among the bindings.
	byIndex []*Definition
	ranks   []int32
	// named has, by index, the bindings by which definitions are found, which a duplicate lacks.
	named []*Binding[*Definition]
	// plain has, by file and then by object, the cards that are nothing but that object and what
	// they inherit. For other objects the binding is zero.
	plain map[*jsontree.Node][]Binding[*Definition]
}

// NewBase indexes a set.
func NewBase(s *Set) *Base {
	b := &Base{set: s, byIndex: make([]*Definition, s.Len()), ranks: make([]int32, s.Len()), plain: map[*jsontree.Node][]Binding[*Definition]{}}
	b.named = make([]*Binding[*Definition], s.Len())
	for _, ns := range s.namespaces {
		for _, binding := range ns.bindings {
			b.byIndex[binding.Value.index] = binding.Value
			if slices.Contains(ns.byKey[binding.key], binding) {
				b.named[binding.Value.index] = binding
			}
		}
	}
	plain := map[*jsontree.Node]*Binding[*Definition]{}
	for i, binding := range s.Of(Card).bindings {
		e := binding.Value
		b.ranks[e.index] = int32(i)
		if binding.RemovedBy == nil && e.Patches == nil && !s.hasInline(e.Object) {
			plain[e.Object] = binding
		}
	}
	for _, m := range s.Packs {
		for _, file := range s.Source(m).DefinitionFiles() {
			objects := decode.OneOrMany(file)
			bindings := make([]Binding[*Definition], len(objects))
			for i, n := range objects {
				if binding := plain[n]; binding != nil {
					bindings[i] = *binding
				}
			}
			b.plain[file] = bindings
		}
	}
	return b
}

// hasInline reports whether some definition is written within a value.
func (s *Set) hasInline(n *jsontree.Node) bool {
	isOrHas := func(n *jsontree.Node) bool {
		_, inline := s.inline[n]
		return inline || (n.Kind == jsontree.Array || n.Kind == jsontree.Object) && s.hasInline(n)
	}
	return slices.ContainsFunc(n.Items, isOrHas) || slices.ContainsFunc(n.Members, func(m jsontree.Member) bool { return isOrHas(m.Value) })
}

// Earlier returns what a definition of a later version was in the base: the one of the same kind,
// pack and id. That is the very same if it is shared, and nil if it is new.
func (b *Base) Earlier(e *Definition) *Definition {
	if int(e.index) < len(b.byIndex) {
		return b.byIndex[e.index]
	}
	return nil
}

// Merge is the function [Merge] for an order from [LoadOrder.With]. The result shares the plain
// cards of unchanged files for which mayShare holds, unless they inherit from one that is not
// shared. It must not hold for a card that had problems. The result is nil if a shared card turns
// out to be patched now, or to have other parents.
func (b *Base) Merge(r decode.Reader, order *LoadOrder, mayShare func(*Definition) bool) *Draft {
	d := newDraft(r, order, b.set.Stats)
	d.count, d.RemovesByText = b.set.count, b.set.RemovesByText
	d.remerge = &remerge{Base: b, shared: make([]bool, len(b.byIndex)), taken: make([]bool, len(b.byIndex))}
	heirs := d.remerge.chooseShared(order, mayShare)
	d.merge()
	if d.remerge.failed {
		return nil
	}
	before := diag.Count(*r.Problems)
	for _, e := range heirs {
		if !slices.EqualFunc(d.parents(e), e.Ancestors, func(p parent, was *Definition) bool { return p.def == was }) {
			return nil
		}
	}
	if diag.Count(*r.Problems) > before {
		return nil
	}
	return d
}

// A remerge is the state of one call of [Base.Merge]. Nil stands for a merge with no base.
type remerge struct {
	*Base
	// shared and taken are by index. The latter has those that new definitions have taken over.
	shared, taken []bool
	// next is the index after the last that was taken over.
	next   int
	failed bool
}

// chooseShared returns the shared cards that have parents.
func (m *remerge) chooseShared(order *LoadOrder, mayShare func(*Definition) bool) (heirs []*Definition) {
	for _, p := range order.Packs {
		for _, file := range order.Source(p).DefinitionFiles() {
			for _, b := range m.plain[file] {
				if e := b.Value; e != nil && mayShare(e) {
					m.shared[e.index] = true
					if e.Ancestors != nil {
						heirs = append(heirs, e)
					}
				}
			}
		}
	}
	settled := make([]bool, len(m.shared))
	var unshared func(e *Definition) bool
	unshared = func(e *Definition) bool {
		if m.shared[e.index] && !settled[e.index] {
			settled[e.index] = true
			m.shared[e.index] = !slices.ContainsFunc(e.Ancestors, unshared)
		}
		return !m.shared[e.index]
	}
	return slices.DeleteFunc(heirs, unshared)
}

func (m *remerge) shares(e *Definition) bool {
	return m != nil && m.Earlier(e) == e && m.shared[e.index]
}

// sharedIn returns new bindings for the shared cards of a file, by object, or else nil.
func (m *remerge) sharedIn(file *jsontree.Node) []Binding[*Definition] {
	if m == nil {
		return nil
	}
	bindings := slices.Clone(m.plain[file])
	for i := range bindings {
		if e := bindings[i].Value; e != nil && !m.shared[e.index] {
			bindings[i].Value = nil
		}
	}
	return bindings
}

// takeIndex returns the index that a definition had in the base, unless another has it.
func (m *remerge) takeIndex(b *Binding[*Definition]) (int32, bool) {
	if m == nil {
		return 0, false
	}
	e, ns := b.Value, m.set.Of(b.Value.namespaceKind())
	isEarlier := func(earlier *Binding[*Definition]) bool {
		if earlier == nil || earlier.Former {
			return false
		}
		was := earlier.Value
		same := was.Kind == e.Kind && was.Pack == e.Pack && was.ID == e.ID && (was.GeneratedFor == nil) == (e.GeneratedFor == nil)
		return same && !m.shared[was.index] && !m.taken[was.index]
	}
	// Most definitions come in the same order as before, which spares a search.
	candidates := m.named[m.next:min(m.next+1, len(m.named))]
	if !slices.ContainsFunc(candidates, isEarlier) {
		candidates = ns.byKey[ns.fold(b.ID)]
	}
	i := slices.IndexFunc(candidates, isEarlier)
	if i < 0 {
		return 0, false
	}
	index := candidates[i].Value.index
	b.key, m.taken[index], m.next = candidates[i].key, true, int(index)+1
	return index, true
}

// sorted sorts the bindings of cards. Those that the base has too need no comparing.
func (m *remerge) sorted(bindings []*Binding[*Definition]) []*Binding[*Definition] {
	known := make([]*Binding[*Definition], len(m.set.Of(Card).bindings))
	var added []*Binding[*Definition]
	for _, b := range bindings {
		if i := int(b.Value.index); i < len(m.ranks) {
			known[m.ranks[i]] = b
		} else {
			added = append(added, b)
		}
	}
	known = slices.DeleteFunc(known, func(b *Binding[*Definition]) bool { return b == nil })
	slices.SortFunc(added, compareBindings)
	sorted := bindings[:0]
	for _, b := range added {
		n, _ := slices.BinarySearchFunc(known, b, compareBindings)
		sorted, known = append(append(sorted, known[:n]...), b), known[n:]
	}
	return append(sorted, known...)
}
