package conform

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A stepRerun is one step of a real game, to be run again on a twin for one seat.
type stepRerun struct {
	real *stepRecorder
	// at is the seat's index in real.seats.
	at   int
	seat kernel.Seat
	// before is the game at the start of the step.
	before, twin *kernel.Game
	seed         uint64
}

// viewers returns a spectator and every seat.
func viewers(g *kernel.Game) (seats []kernel.Seat) {
	for seat := kernel.NoSeat; int(seat) < g.Seats(); seat++ {
		seats = append(seats, seat)
	}
	return seats
}

func nameOf(seat kernel.Seat) string {
	if seat == kernel.NoSeat {
		return "a spectator"
	}
	return seat.String()
}

// rerunSteps repeats the playthrough, and calls try for each seat and a spectator at each step in
// which something happens.
func (c *Playthrough) rerunSteps(try func(stepRerun) error) error {
	g, before, twin, f := c.game.NewGame(), c.game.NewGame(), c.game.NewGame(), &answerReplayer{Playthrough: c}
	if err := g.Start(c.setup); err != nil {
		return err
	}
	for step := range c.digests {
		before.CopyFrom(g)
		real := newStepRecorder(g, c.guards, viewers(g)...)
		g.SetDecider(deciderFunc(func(p *kernel.Prompt) int {
			m := real.notePrompt(p)
			m.answer = f.Decide(p)
			if p.Kind != kernel.ChooseNumber {
				m.chosen = p.Options[m.answer]
			}
			return m.answer
		}))
		if err := f.step(g, step); err != nil {
			return err
		}
		real.noteEnd()
		// A fault's message names its card, hidden or not, so such a step is not compared.
		for i := 0; len(real.observations) > 0 && g.Result().Fault == nil && i < len(real.seats); i++ {
			if err := try(stepRerun{real, i, real.seats[i], before, twin, c.setup.Seed<<32 + uint64(step)}); err != nil {
				return fmt.Errorf("in turn %d, %w", max(before.Turn(), 1), err)
			}
		}
	}
	return nil
}

var errDiverged = errors.New("the games have diverged")

// run runs the step on the twin, with the real answers for as long as they are on offer. It calls
// afterLine, unless that is nil, after each line.
func (r stepRerun) run(afterLine func()) *stepRecorder {
	g, w := r.twin, newStepRecorder(r.twin, r.real.guards, r.seat)
	if afterLine != nil {
		g.Observe(func(l kernel.Line) {
			w.noteLine(l)
			afterLine()
		})
	}
	prompts := slices.DeleteFunc(slices.Clone(r.real.observations), func(m observation) bool { return m.shape.isLine })
	g.SetDecider(deciderFunc(func(p *kernel.Prompt) int {
		m := w.notePrompt(p)
		if len(prompts) > 0 && prompts[0].shape == m.shape {
			answer := prompts[0].answer
			if p.Kind != kernel.ChooseNumber {
				answer = slices.Index(p.Options, prompts[0].chosen)
			}
			prompts = prompts[1:]
			if answer >= 0 && answer < p.Len() {
				return answer
			}
		}
		kernel.Interrupt(errDiverged)
		return 0
	}))
	before := g.Digest()
	switch err := g.Step(); {
	case err == nil:
		w.noteEnd()
	case isFault(err) && g.Digest() != before:
		w.observations = w.observations[:len(w.observations)-1]
	}
	return w
}

// sameShapes reports whether two lists of observations have the same control flow.
func sameShapes(a, b []observation) bool {
	return slices.EqualFunc(a, b, func(a, b observation) bool { return a.shape == b.shape })
}

func (w *stepRecorder) unlogged() []observation {
	return slices.DeleteFunc(slices.Clone(w.observations), func(m observation) bool { return m.shape.logged })
}

// compare returns the first observation of the real step at which the seat could tell the twin from
// the real game, and the leak there, if it is one. It stops without a leak where
//
//   - the games' control flow diverges in more than what they log, since a secret may rightly lead
//     a game elsewhere, as when the other player has no answer to give;
//   - the rules disclose the difference;
//   - play returns from a sub-game, to cards that the twin could not keep the same;
//   - the game ends, since its result may depend on any secret.
func (r stepRerun) compare(twin *stepRecorder) (at int, found *leak) {
	real := r.real
	// If the games diverge later in the step, their lines may differ already for that reason.
	agree := twin.finished && sameShapes(real.unlogged(), twin.unlogged())
	for i := range min(len(real.observations), len(twin.observations)) {
		a, b := real.observations[i], twin.observations[i]
		got, other := a.shown[r.at], b.shown[0]
		switch {
		case a.shape.subGames < real.depth, !agree && (a.shape != b.shape || a.shape.isLine):
			return i, nil
		case (a.shape.discloses || b.shape.discloses) && got != other:
			return i, nil
		case a.shape != b.shape && a.shape.logged:
			return i, &leak{fmt.Sprintf("%s reads %.200q, which is not logged", nameOf(r.seat), got), a.shape.body}
		case a.shape != b.shape:
			return i, &leak{fmt.Sprintf("%s does not read %.200q, which is logged", nameOf(r.seat), other), b.shape.body}
		case reflect.DeepEqual(got, other):
		case real.over && !a.shape.logged:
			return i, nil
		case a.shape.isLine:
			return i, &leak{fmt.Sprintf("%s reads %.200q, but %.200q", nameOf(r.seat), got, other), a.shape.body}
		default:
			return i, &leak{nameOf(r.seat) + " sees " + viewDifference(got.(view.Game), other.(view.Game)), a.shape.body}
		}
	}
	return 0, nil
}
