package scenario

import (
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// ReadOne reads a scenario of one of the linked packs, and returns it with the places where it
// names something. The scenario is nil if it has problems.
func ReadOne(linked *link.Linked, from *merge.Pack, n *jsontree.Node) (s *Scenario, mentions []link.Mention) {
	if !linked.Symbols.Complete {
		return nil, nil
	}
	var problems diag.List
	r := newReader(linked, from, &problems)
	r.mentions = &mentions
	decode.UntilFull(func() { s = r.scenario(n) })
	if len(problems) > 0 {
		return nil, mentions
	}
	return s, mentions
}

// mention notes that the end of a string, ref, names something. It ignores nil.
func mention[T comparable](r *reader, n *jsontree.Node, ref string, to T) {
	var none T
	if r.mentions != nil && to != none {
		*r.mentions = append(*r.mentions, link.Mention{Node: n, Offset: len(n.Text) - len(ref), Length: len(ref), To: to})
	}
}

// definition resolves a reference, and reports its problem.
func (r *reader) definition(k *merge.Kind, n *jsontree.Node) *merge.Definition {
	e := r.symbols.Defs.Of(k).Lookup(r.Reader, r.pack, n)
	mention(r, n, n.Text, e)
	return e
}

// mentionCard notes the card that the end of a string names, unless the string is a label.
func (r *reader) mentionCard(n *jsontree.Node, ref string) {
	if r.mentions != nil && decode.IsString(n) && !r.labels[n.Text] {
		e, _ := r.symbols.Defs.Of(merge.Card).Find(r.pack, ref)
		mention(r, n, ref, e)
	}
}
