package sim

import (
	"cmp"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// Endless are games that the kernel cut off as draws: those of one loop, or all that reached
// the limit of decisions.
type Endless struct {
	Cutoff kernel.Cutoff `json:"cutoff"`
	// Cards names those that were keeping the games going, in order.
	Cards []string `json:"cards"`
	// Game is the first of Games.
	Game  int `json:"game"`
	Games int `json:"games"`
	// Replay is the first game's, if the options ask for it.
	Replay []byte `json:"replay,omitempty"`
}

const maxEndlessCards = 10

// CutOff returns how many games were cut off in one way.
func (t *Tally) CutOff(kind kernel.Cutoff) (games int) {
	for _, e := range t.Endless {
		if e.Cutoff == kind {
			games += e.Games
		}
	}
	return games
}

func (t *Tally) addEndless(e Endless) {
	i := slices.IndexFunc(t.Endless, func(o Endless) bool {
		return o.Cutoff == e.Cutoff && (e.Cutoff == kernel.DecisionLimit || slices.Equal(o.Cards, e.Cards))
	})
	if i < 0 {
		t.Endless = append(t.Endless, e)
	} else {
		t.Endless[i] = t.Endless[i].plus(e)
	}
	slices.SortFunc(t.Endless, func(a, b Endless) int { return cmp.Compare(a.Game, b.Game) })
}

func (e Endless) plus(o Endless) Endless {
	games, cards := e.Games+o.Games, slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Cards, o.Cards))))
	if o.Game < e.Game {
		e = o
	}
	e.Games, e.Cards = games, cards[:min(len(cards), maxEndlessCards)]
	return e
}
