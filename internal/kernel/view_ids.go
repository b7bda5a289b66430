package kernel

import (
	"maps"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// viewIDs has the ids by which one seat's views name cards and items. They are numbered in the
// order in which the seat sees them. Stamps cannot serve as ids: they would reveal when a card
// entered its zone, even in secret, and which card is which after a shuffle.
type viewIDs struct {
	ids  map[Ref]int
	last int
}

// of returns the id of a visible card, or of an item given by its stamp alone.
func (n *viewIDs) of(r Ref) int {
	if n.ids[r] == 0 {
		if n.ids == nil {
			n.ids = map[Ref]int{}
		}
		n.last++
		n.ids[r] = n.last
	}
	return n.ids[r]
}

// prune drops the ids of all that has changed zones or left the stack, or that the seat no longer
// sees.
func (n *viewIDs) prune(g *Game, seat Seat) {
	maps.DeleteFunc(n.ids, func(r Ref, _ int) bool {
		if r.item != 0 {
			return g.itemIndex(r.item) < 0
		}
		return int(r.id) >= len(g.objects) || !g.isCurrent(r) || !g.Sees(seat, r.id)
	})
}

// SeatViews keeps the ids by which each seat's views name cards and items, for a caller that
// wants them to last from one view to the next. The zero value is ready.
type SeatViews struct {
	// bySeat has the spectators' first.
	bySeat [1 + MaxSeats]viewIDs
}

// Update ends the ids of all that has moved on or out of sight. Call it after every line,
// since a single step may shuffle a pile and show it again.
func (sv *SeatViews) Update(g *Game) {
	for i := range sv.bySeat {
		sv.bySeat[i].prune(g, Seat(i-1))
	}
}

// View is [Game.View] with these ids. If the seat has a prompt, it is shown without the
// barred answers.
func (sv *SeatViews) View(g *Game, seat Seat, language string, p *Prompt, barred []int) view.Game {
	v := g.newViewBuilder(seat, language, &sv.bySeat[g.viewer(seat)+1]).view(p)
	if p != nil {
		removeBarred(v.Prompt, barred)
	}
	return v
}
