package cardtest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A witness takes down what each seat learns in one step.
type witness struct {
	game *kernel.Game
	// onlookers are the seats to take it down for.
	onlookers []kernel.Seat
	depth     int
	moments   []moment
	// seen has, for each onlooker, the cards that it has known at any time.
	seen []map[kernel.ID]bool
}

// A moment is a line, a prompt, or the end of a step.
type moment struct {
	// shape is what is left of it without any text or card. While the shapes of
	// two games agree, they are doing the same things.
	shape shape
	// shown has what each onlooker gets.
	shown []any
	// chosen is the answer to a prompt.
	answer int
	chosen kernel.Option
}

type shape struct {
	what           string
	body           kernel.Body
	logged, detail bool
	asked          kernel.Seat
	kind           kernel.PromptKind
	subGames       int
}

func newWitness(g *kernel.Game, onlookers ...kernel.Seat) *witness {
	w := &witness{game: g, onlookers: onlookers, depth: g.SubGames()}
	for range onlookers {
		w.seen = append(w.seen, map[kernel.ID]bool{})
	}
	g.Observe(func(l kernel.Line) {
		w.note(shape{what: "log", body: l.Body, logged: l.Logged, detail: l.Detail}, func(seat kernel.Seat) any {
			text, _ := l.Read(seat)
			return text
		})
	})
	return w
}

func (w *witness) note(s shape, show func(kernel.Seat) any) *moment {
	g := w.game
	s.subGames = g.SubGames()
	m := moment{shape: s}
	for i, seat := range w.onlookers {
		m.shown = append(m.shown, show(seat))
		for _, z := range g.Rules().Zones {
			for holder := kernel.Seat(0); int(holder) < g.Seats() && (holder == 0 || !z.Shared); holder++ {
				for _, id := range g.Pile(z, holder) {
					if s.subGames == w.depth && g.Sees(seat, id) {
						w.seen[i][id] = true
					}
				}
			}
		}
	}
	w.moments = append(w.moments, m)
	return &w.moments[len(w.moments)-1]
}

func (w *witness) notePrompt(p *kernel.Prompt) *moment {
	return w.note(shape{what: "view", asked: p.Seat, kind: p.Kind}, func(seat kernel.Seat) any {
		if seat == p.Seat {
			return w.game.ViewAt(p, "")
		}
		return w.game.View(seat, "")
	})
}

// noteEnd passes over a step in which nothing happened: the next prompt's view
// covers it.
func (w *witness) noteEnd() {
	if len(w.moments) > 0 {
		w.note(shape{what: "view", asked: kernel.NoSeat}, func(seat kernel.Seat) any { return w.game.View(seat, "") })
	}
}

// checkHidden takes each step again for each seat and for a spectator, with other
// cards in the place of those that stay hidden from it throughout the step.
func checkHidden(c *course) error {
	g, before, other, f := c.game.NewGame(), c.game.NewGame(), c.game.NewGame(), &follower{course: c}
	if err := g.Start(c.setup); err != nil {
		return err
	}
	var onlookers []kernel.Seat
	for seat := kernel.NoSeat; int(seat) < g.Seats(); seat++ {
		onlookers = append(onlookers, seat)
	}
	for step := range c.digests {
		before.CopyFrom(g)
		real := newWitness(g, onlookers...)
		g.SetDecider(deciding(func(p *kernel.Prompt) int {
			m := real.notePrompt(p)
			if m.answer = f.Decide(p); p.Kind != kernel.ChooseNumber {
				m.chosen = p.Options[m.answer]
			}
			return m.answer
		}))
		if err := f.step(g, step); err != nil {
			return err
		}
		real.noteEnd()
		// A fault tells where it lies, hidden or not.
		for i := 0; len(real.moments) > 0 && g.Result().Fault == nil && i < len(onlookers); i++ {
			var keep []kernel.ID
			for id := range real.seen[i] {
				keep = append(keep, id)
			}
			other.CopyFrom(before)
			other.Redeal(onlookers[i], c.setup.Seed<<32+uint64(step), keep...)
			if err := real.compare(retake(other, onlookers[i], real), i); err != nil {
				return fmt.Errorf("in turn %d, with other hidden cards, %w", before.Turn(), err)
			}
		}
	}
	return nil
}

var errParted = errors.New("the games have parted")

// retake takes a step with the answers of the real one, while they make sense.
func retake(g *kernel.Game, seat kernel.Seat, real *witness) *witness {
	w := newWitness(g, seat)
	g.SetDecider(deciding(func(p *kernel.Prompt) int {
		m := w.notePrompt(p)
		if at := len(w.moments) - 1; at < len(real.moments) && real.moments[at].shape == m.shape {
			answer := real.moments[at].answer
			if p.Kind != kernel.ChooseNumber {
				answer = slices.Index(p.Options, real.moments[at].chosen)
			}
			if answer >= 0 && answer < p.Len() {
				return answer
			}
		}
		kernel.Interrupt(errParted)
		return 0
	}))
	before := g.Digest()
	switch err := g.Step(); {
	case err == nil:
		w.noteEnd()
	case isFault(err) && g.Digest() != before:
		w.moments = w.moments[:len(w.moments)-1]
	}
	return w
}

// compare checks what one of w's onlookers learns against what it does in another
// game. Hidden cards may rightly lead a game elsewhere, as when the other player
// has no answer to give, so it stops where the games no longer do the same. It
// also stops on coming back from a sub-game, to cards that it could not keep.
func (w *witness) compare(other *witness, onlooker int) error {
	who := "a spectator"
	if seat := w.onlookers[onlooker]; seat != kernel.NoSeat {
		who = seat.String()
	}
	// Games that part only later may already differ for that reason.
	agree := len(w.moments) == len(other.moments)
	for i := 0; agree && i < len(w.moments); i++ {
		agree = w.moments[i].shape == other.moments[i].shape
	}
	for i := range min(len(w.moments), len(other.moments)) {
		a, b := &w.moments[i], &other.moments[i]
		if a.shape != b.shape || a.shape.subGames < w.depth || !agree && a.shape.what == "log" {
			return nil
		}
		if err := same(who+"'s "+a.shape.what, a.shown[onlooker], b.shown[0]); err != nil {
			return err
		}
	}
	return nil
}
