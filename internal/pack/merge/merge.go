// Package merge is the second phase of loading a game: it combines the JSON of a game and
// its mods into one [Set] of definitions. It knows which keys each kind of definition has,
// but not what their values mean; package link reads those.
//
// [Order] sorts the packs by their dependencies (order.go). [Merge] then takes three steps:
//
//  1. Collect (collect.go). Every object becomes a [Definition] in the [Namespace] of its
//     [Kind], as does every definition that is written inline. Patches and removals are
//     put aside. keys.go sorts an object's keys into fields and stats.
//  2. Patch (patch.go). Patches apply in load order. Each replaces the value of a [Field],
//     or adds a list edit to it. Removals then mark bindings as removed.
//  3. Inherit (inherit.go). A depth-first walk of "extends" and "groups" gives each
//     definition the fields that it lacks.
//
// Values stay JSON nodes, with their places in files. List edits stay in the field, so that
// they apply on top of an inherited list too, and [Set.List] evaluates them (list.go).
//
// [Base.Merge] takes the same steps for a later version of the packs, but shares the cards
// that an edit cannot have touched (base.go).
//
// An id is resolved as seen from the pack that wrote it: among that pack's own
// declarations first, then among those of the packs that it requires (namespace.go).
package merge

import (
	"bytes"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/phrase"
)

// A Draft is a [Set] that is still being linked. It reports problems as they are met, and
// can take what phrases generate from rules text. That cannot be part of [Merge], since text
// is read against the types and costs that the linker declares. The linker keeps only the Set.
type Draft struct {
	*Set
	r decode.Reader
	// patched has the values that patches gave.
	patched map[*jsontree.Node]bool
	// remerge is nil unless there is a [Base].
	remerge *remerge
}

// Merge collects the definitions of packs, applies their patches and removals, and resolves
// inheritance. Problems go to r. It does not change its input.
func Merge(r decode.Reader, order *LoadOrder, stats *Stats) *Draft {
	d := newDraft(r, order, stats)
	d.merge()
	return d
}

func newDraft(r decode.Reader, order *LoadOrder, stats *Stats) *Draft {
	return &Draft{Set: NewSet(order, stats), r: r, patched: map[*jsontree.Node]bool{}}
}

func (d *Draft) merge() {
	d.collect()
	d.applyEdits()
	for _, k := range Kinds {
		for _, e := range d.Live(k) {
			d.complete(e)
		}
	}
}

// complete resolves a definition's inheritance, and makes a payment's symbol an alias of it.
func (d *Draft) complete(e *Definition) {
	d.inherit(e)
	if e.Kind != Payment {
		return
	}
	if r, n := d.r.For(e.ID), e.Get("symbol"); r.Text(n) != "" {
		d.Of(Payment).Add(r, &Binding[*Definition]{Pack: e.Pack, ID: n.Text, At: n, Value: e, Former: true})
	}
}

// AddGenerated adds a definition that a card's rules text needs, such as a token. It
// returns nil if another card's text has added the same, or if its id is wrong.
func (d *Draft) AddGenerated(card *Definition, n *jsontree.Node) *Definition {
	if k, id := KindOf(n); decode.IsString(id) && k != Group {
		for _, b := range d.Of(k).Matches(d.Owner(n), id.Text) {
			if b.Value.GeneratedFor != nil && bytes.EqualFold(phrase.Fingerprint(nil, b.Value.Object), phrase.Fingerprint(nil, n)) {
				return nil
			}
		}
	}
	e := d.define(n, card)
	if e != nil {
		d.complete(e)
	}
	return e
}

// AddFields gives a card the keys of an object that was generated from its rules text.
// Keywords and a cost add to the card's own.
func (d *Draft) AddFields(card *Definition, object *jsontree.Node) {
	card.written, card.fields = card.fields, slices.Clone(card.fields)
	d.eachField(d.r.For(card.ID), card, object, nil, func(f *Field, v Value, _ bool) {
		switch own := f.Value.Node; {
		case own != nil && own.Kind != jsontree.Null && v.Key.Text == "cost":
			both := *v.Node
			both.Text = own.Text + ", " + both.Text
			f.Value.Node = &both
		case v.Key.Text == "keywords":
			add := &jsontree.Node{Span: v.Node.Span, Kind: jsontree.Object, Members: []jsontree.Member{{Key: &jsontree.Node{Text: "add"}, Value: v.Node}}}
			f.Edits = append(slices.Clip(f.Edits), Value{Key: v.Key, Node: add, Owner: card})
		default:
			f.Value = v
		}
	})
}
