package merge

import (
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// A Set is the merged definitions of a game and its mods. Once its [Draft] is dropped
// nothing changes it, so it is safe for concurrent use.
type Set struct {
	*LoadOrder
	Stats *Stats
	// Edits are the patches and removals, in the order in which they applied.
	Edits []*jsontree.Node
	// RemovesByText is set if some "remove" writes an item out, having no id for it.
	RemovesByText bool

	namespaces map[*Kind]*Namespace[*Definition]
	// inline has the definitions that are written where they are used.
	inline map[*jsontree.Node]*Definition
	count  int32
}

// NewSet returns a set with no definitions, as for packs that cannot be merged.
func NewSet(order *LoadOrder, stats *Stats) *Set {
	s := &Set{LoadOrder: order, Stats: stats, namespaces: map[*Kind]*Namespace[*Definition]{}, inline: map[*jsontree.Node]*Definition{}}
	for _, k := range Kinds {
		s.namespaces[k] = &Namespace[*Definition]{what: k.Name()}
	}
	s.Of(Target).builtin = []string{"card", "player"}
	return s
}

// Len returns one more than the highest [Definition.Index].
func (s *Set) Len() int { return int(s.count) }

// Of returns the namespace of a kind.
func (s *Set) Of(k *Kind) *Namespace[*Definition] { return s.namespaces[k] }

// Live returns the definitions of a kind that no mod removed: by pack, then id.
func (s *Set) Live(k *Kind) []*Definition {
	bindings := s.Of(k).bindings
	live := make([]*Definition, 0, len(bindings))
	for _, b := range bindings {
		if b.RemovedBy == nil {
			live = append(live, b.Value)
		}
	}
	return live
}

// Named returns the live definitions of some kinds that an id may mean to a pack.
func (s *Set) Named(from *Pack, id string, among []*Kind) (found []*Definition) {
	for _, k := range among {
		for _, b := range s.Of(k).Matches(from, id) {
			if b.RemovedBy == nil {
				found = append(found, b.Value)
			}
		}
	}
	return found
}

// Inline reports whether a value is a definition that is written where it is used. The
// definition is nil if its id is wrong.
func (s *Set) Inline(n *jsontree.Node) (*Definition, bool) {
	e, ok := s.inline[n]
	return e, ok
}

// Ref resolves a reference to a definition, which may be written inline.
func (s *Set) Ref(r decode.Reader, from *Pack, k *Kind, n *jsontree.Node) *Definition {
	e, inline := s.inline[n]
	if !inline {
		return s.Of(k).Lookup(r, from, n)
	}
	if e != nil && e.Kind != k && (e.Kind != Group || k != Card) {
		r.Errorf(n, "expected a definition of the kind %q, found a %s", k.Name(), e.Kind.Name())
		return nil
	}
	return e
}

// ListedRef is Ref for an item of a list, where what a mod has removed is nil and no error.
func (s *Set) ListedRef(r decode.Reader, k *Kind, n *jsontree.Node) *Definition {
	from := s.Owner(n)
	if decode.IsString(n) {
		_, err := s.Of(k).Find(from, n.Text)
		if _, removed := err.(RemovedError); removed {
			return nil
		}
	}
	return s.Ref(r, from, k, n)
}
