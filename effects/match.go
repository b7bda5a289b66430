package effects

import (
	"math/bits"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A Match is a ready-made test of one stat, such as Rank.Is(8). Finding cards by
// matches is several times quicker than filtering them by a function.
type Match struct {
	st    *kernel.Stat
	value kernel.Value
}

// Is matches the cards whose current value is n.
func (s Stat) Is(n int) Match { return Match{s.st, kernel.Value(n)} }

// Is matches the cards whose current value is v.
func (s BoolStat) Is(v bool) Match { return Match{s.st, kernel.Bool(v)} }

// Is matches the cards whose current value is v. No card matches one that is not
// on the list.
func (s EnumStat) Is(v Enum) Match { return Match{s.st, kernel.Value(slices.Index(*s.values, v))} }

// Find returns the cards in the player's zone, or in a shared one, that pass at
// least one of the matches, top first.
func (p Player) Find(z Zone, matches ...Match) Pile {
	if p.o == nil {
		return nil
	}
	h, ids := p.o.h, p.o.game.Pile(z.z, p.seat())
	h.now.budget.Spend(len(ids) * len(matches) / 16)
	// Whether marks can be used depends on link numbers, so both ways cost the same.
	found, n := h.newPile(len(ids)), 0
	var marks kernel.ValueMask
	for _, m := range matches {
		marks.Add(m.st, m.value)
	}
	if hits, ok := h.game.MatchValues(ids, marks); ok {
		h.reach(h.game.LastID())
		for ; hits != 0; hits &= hits - 1 {
			found[n].o = h.objects[ids[len(ids)-1-bits.TrailingZeros64(hits)]]
			n++
		}
		return found[:n:n]
	}
	for _, id := range slices.Backward(ids) {
		if slices.ContainsFunc(matches, func(m Match) bool { return h.game.Get(id, m.st) == m.value }) {
			found[n] = h.card(id)
			n++
		}
	}
	return found[:n:n]
}
