package schema

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// An ID is something that a string may name.
type ID struct {
	Text string
	// Kind is a word such as "card" or "zone".
	Kind string
	// Pack declares it. It is nil for what belongs to no pack.
	Pack *merge.Pack
	// Definition is nil for what is none, such as a zone.
	Definition *merge.Definition
}

// An idSource lists ids when it is asked, since there may be very many.
type idSource func(visit func(ID))

func idOf(k *merge.Kind) *jsonSchema { return ref(k.Name() + "-id") }

var (
	aZone, aStat, aTag, anEvent = ref("zone-id"), ref("stat-id"), ref("tag-id"), ref("any-event-id")

	// aPrototype is any card or group, abstract or not.
	aPrototype = idOf(merge.Group)
	aPack      = aText.with(hints{ids: []idSource{func(visit func(ID)) { fixedIDs("pack", source.Shipped()...)(visit) }}})
)

func fixedIDs(kind string, ids ...string) idSource {
	return func(visit func(ID)) {
		for _, id := range ids {
			visit(ID{Text: id, Kind: kind})
		}
	}
}

// eachSeen visits the bindings that a pack may name.
func eachSeen[T comparable](ns *merge.Namespace[T], pack *merge.Pack, visit func(*merge.Binding[T])) {
	for _, b := range ns.Bindings() {
		if b.RemovedBy == nil && pack.Sees(b.Pack) {
			visit(b)
		}
	}
}

func declaredIDs[T comparable](kind string, ns *merge.Namespace[T], pack *merge.Pack) idSource {
	return func(visit func(ID)) {
		eachSeen(ns, pack, func(b *merge.Binding[T]) { visit(ID{Text: b.ID, Kind: kind, Pack: b.Pack}) })
	}
}

// definedIDs lists the definitions of a kind that are abstract, or those that are not.
func (g *generator) definedIDs(k *merge.Kind, abstract bool) idSource {
	return func(visit func(ID)) {
		eachSeen(g.Defs.Of(k), g.pack, func(b *merge.Binding[*merge.Definition]) {
			if g.isAbstract(b.Value) == abstract {
				visit(ID{Text: b.ID, Kind: b.Value.Kind.Name(), Pack: b.Pack, Definition: b.Value})
			}
		})
	}
}

func (g *generator) isAbstract(e *merge.Definition) bool {
	if !g.Complete {
		return false
	}
	def := g.Output(e).Def
	return def != nil && def.Abstract
}

// nameIDs offers the ids that there are. It refuses no other, since a schema is
// older than the card that is being written.
func (g *generator) nameIDs() {
	offer := func(name string, ids ...idSource) { g.named[name+"-id"] = aText.with(hints{ids: ids}) }
	ids := func(k *merge.Kind) idSource { return g.definedIDs(k, false) }
	for _, k := range merge.Kinds {
		g.named[k.Name()+"-id"] = aText.with(hints{ids: []idSource{ids(k)}, kind: k})
	}
	var events []string
	for _, k := range g.Rules.Events {
		if k.Pack == "" && k != g.Rules.Builtin.Move {
			events = append(events, k.ID)
		}
	}
	types := fixedIDs("type", slices.Sorted(slices.Values(g.TypeIDs(g.pack)))...)
	offer("group", g.definedIDs(merge.Card, true), ids(merge.Card))
	offer("target", ids(merge.Target), fixedIDs("target", "card", "player"))
	offer("zone", declaredIDs("zone", g.Zones, g.pack))
	offer("stat", declaredIDs("stat", g.Stats.Namespace, g.pack))
	offer("tag", types, ids(merge.Keyword))
	offer("any-event", fixedIDs("event", events...), ids(merge.Event), ids(merge.Action), ids(merge.Phase))
	g.named["type-id"] = aText.with(hints{language: TypeLine, ids: []idSource{types}})
}

// listIDs writes the ids into the schema, as examples.
func (g *generator) listIDs() {
	for _, s := range g.named {
		for _, ids := range s.ids {
			ids(func(id ID) { s.Examples = append(s.Examples, id.Text) })
		}
		slices.Sort(s.Examples)
		s.Examples = slices.Compact(s.Examples)
	}
}
