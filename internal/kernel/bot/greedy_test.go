package bot_test

import (
	"fmt"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// A countingGreedy keeps its first answer, and counts the worlds and prompts that led to it.
type countingGreedy struct {
	answer, work int
}

func (b *countingGreedy) Answer(s *world.Situation) (answer int, err error) {
	if b.work > 0 {
		return 0, nil
	}
	s.SetDeadline(func() bool { b.work++; return false })
	b.answer, err = new(bot.Greedy).Answer(s)
	return b.answer, err
}

func TestGreedyLooksNoFurtherInALongerGameWithoutActions(t *testing.T) {
	// The first pick pays at once, and loses the game if that is played to its end.
	const pick = `if you.ChooseMode("wait", "take") == 1 && g.Turn() == 1 { you.Add(Points, 1) }`
	const end = `g.RankBy(func(p Player) int { return -p.Get(Points) })`
	for name, c := range map[string]struct {
		begin string
		short int
	}{
		"a pick each turn":      {`if g.Turn() > %d { ` + end + `; return }; ` + pick, 4},
		"all picks in one body": {pick + `; for range %d { you.ChooseMode("left", "right") }; ` + end, 60},
		"no later pick":         {`if g.Turn() == 1 { ` + pick + ` }; if g.Turn() > %d { ` + end + ` }`, 6},
	} {
		t.Run(name, func(t *testing.T) {
			play := func(length int) (b countingGreedy) {
				g := must(written(`"stats": {"points": 0}`, fmt.Sprintf(
					`[{"rules": "Trial", "phases": [{"phase": "pick", "begin": %q}], "score": "you.Get(Points)"}]`,
					fmt.Sprintf(c.begin, length)))).NewGame()
				world.NewLineup(g).Seat(1, &b)
				err := g.Start(kernel.Setup{Players: 2})
				for err == nil && b.work == 0 && !g.Over() {
					err = g.Step()
				}
				if err != nil {
					t.Fatal(err)
				}
				return b
			}
			short, long := play(c.short), play(10*c.short)
			if short != long || short.answer != 1 {
				t.Errorf("got %+v, and %+v in a game ten times as long; want answer 1 and the same work", short, long)
			}
		})
	}
}
