//go:build ignore

package lib

// reach returns the greatest total power, of cards from the ith on, that ranks
// adding up to no more than room can buy.
func reach(cards Pile, i, room int) int {
	if i == len(cards) {
		return 0
	}
	best := reach(cards, i+1, room)
	if rank := cards[i].Get(Rank); rank <= room {
		best = max(best, cards[i].Get(Power)+reach(cards, i+1, room-rank))
	}
	return best
}
