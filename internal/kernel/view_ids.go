package kernel

import "maps"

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
