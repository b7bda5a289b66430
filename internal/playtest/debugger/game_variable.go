package debugger

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

const nothing = "none"

func plain(name string, value any) Variable { return Variable{Name: name, Value: fmt.Sprint(value)} }

// object describes the game, a player or a card.
func (r *run) object(name string, id kernel.ID) Variable {
	if id == 0 {
		return plain(name, nothing)
	}
	shown := Variable{Name: name, Value: r.objectName(id)}
	holder, more := kernel.OnCards, r.cardFields
	switch {
	case id == kernel.TheGame:
		holder, more = kernel.OnGame, r.gameFields
	case r.game.IsPlayer(id):
		holder, more = kernel.OnPlayers, r.playerFields
	case !r.game.Exists(id):
		shown.Value += ", as it last was"
	}
	shown.Fields = func() []Variable {
		list := r.stats(id, holder)
		if fault := r.read(func() { list = append(list, more(id)...) }); fault != nil {
			list = append(list, plain("the rest", fault))
		}
		return list
	}
	return shown
}

// stats reads each by itself, since a modifier or a formula may fault. One that is modified opens to its base value.
func (r *run) stats(id kernel.ID, holder kernel.Holders) (list []Variable) {
	g := r.game
	for _, st := range r.statsOf(holder) {
		shown := plain(st.ID, r.show(func() string { return g.Show(st, g.Get(id, st)) }))
		if base := r.show(func() string { return g.Show(st, g.Base(id, st)) }); base != shown.Value {
			shown.Fields = func() []Variable { return []Variable{plain("base", base)} }
		}
		list = append(list, shown)
	}
	return list
}

func (r *run) statsOf(holder kernel.Holders) []*kernel.Stat {
	rules := r.game.Rules()
	return slices.DeleteFunc(slices.Clone(rules.Stats), func(st *kernel.Stat) bool {
		return st.Holders&holder == 0 || st == rules.Builtin.Controller || st == rules.Builtin.Identity
	})
}

func tagFields(tags []*kernel.Tag) []Variable {
	var kinds, keywords []string
	for _, t := range tags {
		if t.Keyword {
			keywords = append(keywords, t.ID)
		} else {
			kinds = append(kinds, t.ID)
		}
	}
	return []Variable{plain("types", "["+strings.Join(kinds, ", ")+"]"), plain("keywords", "["+strings.Join(keywords, ", ")+"]")}
}

func zoneField(name string, z *kernel.Zone) Variable {
	if z == nil {
		return plain(name, nothing)
	}
	return plain(name, z.ID)
}

func (r *run) cardFields(id kernel.ID) []Variable {
	g := r.game
	list := append(tagFields(g.Tags(id)), zoneField("zone", g.Zone(id)),
		r.object("controller", kernel.Player(g.Controller(id))), r.object("owner", kernel.Player(g.Owner(id))))
	if z := g.Zone(id); z != nil && z.Positions {
		list = append(list, plain("position", g.Position(id)))
	}
	if g.FaceDown(id) {
		list = append(list, plain("face down", true))
	}
	if host := g.Host(id); host != 0 {
		list = append(list, r.object("host", host))
	}
	return r.withAttachments(list, id)
}

func (r *run) withAttachments(list []Variable, id kernel.ID) []Variable {
	if attached := r.game.AppendAttachments(nil, id); attached != nil {
		return append(list, r.objects("attachments", attached))
	}
	return list
}

func (r *run) playerFields(id kernel.ID) []Variable {
	return r.withAttachments(r.piles(r.game.Owner(id)), id)
}

func (r *run) gameFields(kernel.ID) []Variable {
	g := r.game
	list := []Variable{plain("turn", g.Turn()), r.object("active", kernel.Player(g.Active()))}
	if phase := g.Phase(); phase != nil {
		list = append(list, plain("phase", phase.ID))
	}
	for seat := range kernel.Seat(g.Seats()) {
		list = append(list, r.object(seat.String(), kernel.Player(seat)))
	}
	list = append(list, r.piles(kernel.NoSeat)...)
	if g.Rules().Stack {
		items := make([]kernel.ID, g.StackSize())
		for i := range items {
			items[i] = g.Item(i).ID()
		}
		list = append(list, r.objects("stack", items))
	}
	return list
}

// piles returns a seat's zones, or with NoSeat the shared ones, each from the top down.
func (r *run) piles(seat kernel.Seat) (list []Variable) {
	for _, z := range r.game.Rules().Zones {
		if z.Shared == (seat == kernel.NoSeat) {
			cards := slices.Clone(r.game.Pile(z, seat))
			slices.Reverse(cards)
			list = append(list, r.objects(z.ID, cards))
		}
	}
	return list
}

func (r *run) objects(name string, ids []kernel.ID) Variable {
	item := func(i int) Variable { return r.object(indexName(i), ids[i]) }
	return Variable{Name: name, Value: listSummary("[", len(ids), func(i int) string { return item(i).Value }, "]"), Len: len(ids), Item: item}
}

func (r *run) definition(name string, def *kernel.Def) Variable {
	if def == nil {
		return plain(name, nothing)
	}
	return Variable{Name: name, Value: def.Name, Fields: func() (list []Variable) {
		rules := r.game.Rules()
		for _, st := range r.statsOf(kernel.OnCards) {
			list = append(list, plain(st.ID, rules.Show(st, rules.Printed(def, st))))
		}
		return append(append(list, tagFields(def.Tags)...), plain("text", strconv.Quote(def.Text)))
	}}
}

func (r *run) event(name string, e *kernel.Event) Variable {
	if e == nil || *e == (kernel.Event{}) {
		return plain(name, nothing)
	}
	return Variable{Name: name, Value: r.describeEvent(e), Fields: func() []Variable {
		g := r.game
		var subject, source kernel.ID
		if fault := r.read(func() { subject, source = recall(g, e.Subject, e.Before()), recall(g, e.Source) }); fault != nil {
			return []Variable{plain("the event", fault)}
		}
		return []Variable{
			plain("kind", g.Kind(e).ID), r.object("subject", subject), r.object("source", source), r.object("player", kernel.Player(e.Player)),
			plain("amount", e.Amount), zoneField("from", g.From(e)), zoneField("to", g.To(e)), plain("cancelled", e.Cancelled),
		}
	}}
}

// recall returns the first of some objects that is still there, or whose last-known values are.
func recall(g *kernel.Game, refs ...kernel.Ref) kernel.ID {
	for _, ref := range refs {
		if id := g.Recall(ref); id != 0 {
			return id
		}
	}
	return 0
}
