package conform

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A witness takes down what some seats learn in one step.
type witness struct {
	guards
	game    *kernel.Game
	seats   []kernel.Seat
	depth   int
	moments []moment
	// seen has, for each seat, the cards that it has known at any time, and faceDown
	// those that have lain so.
	seen     []map[kernel.ID]bool
	faceDown map[kernel.ID]bool
	// finished is whether the step came to its end, and over whether the game did.
	finished, over bool
}

// A moment is a line, a prompt, or the end of a step.
type moment struct {
	// shape is what is left of it without any text or card. While the shapes of
	// two games agree, they are doing the same things.
	shape shape
	// shown has what each seat gets: a string, which is empty for a line that it is not told, or a view.
	shown []any
	// chosen is the answer to a prompt.
	answer int
	chosen kernel.Option
}

type shape struct {
	isLine         bool
	topic          view.Topic
	body           kernel.Body
	logged, detail bool
	discloses      bool
	asked          kernel.Seat
	kind           kernel.PromptKind
	subGames       int
}

func newWitness(g *kernel.Game, by guards, seats ...kernel.Seat) *witness {
	w := &witness{guards: by, game: g, seats: seats, depth: g.SubGames(), faceDown: map[kernel.ID]bool{}}
	for range seats {
		w.seen = append(w.seen, map[kernel.ID]bool{})
	}
	g.Observe(w.noteLine)
	return w
}

// cardsOf yields the cards that lie in a zone.
func cardsOf(g *kernel.Game) iter.Seq[kernel.ID] {
	return func(yield func(kernel.ID) bool) {
		for id := kernel.Player(kernel.Seat(g.Seats())); id <= g.LastID(); id++ {
			if g.Exists(id) && !yield(id) {
				return
			}
		}
	}
}

func (w *witness) note(s shape, show func(kernel.Seat) any) *moment {
	g := w.game
	s.subGames = g.SubGames()
	m := moment{shape: s}
	for _, seat := range w.seats {
		m.shown = append(m.shown, show(seat))
	}
	if s.subGames == w.depth && !s.logged && s.topic != view.ValueTopic {
		w.noteCards()
	}
	w.moments = append(w.moments, m)
	return &w.moments[len(w.moments)-1]
}

func (w *witness) noteCards() {
	for id := range cardsOf(w.game) {
		if w.game.FaceDown(id) {
			w.faceDown[id] = true
		}
		for i, seat := range w.seats {
			if w.game.Sees(seat, id) {
				w.seen[i][id] = true
			}
		}
	}
}

func (w *witness) noteLine(l kernel.Line) {
	w.note(shape{isLine: true, topic: l.Topic, body: l.Body, logged: l.Logged, detail: l.Detail, discloses: l.Discloses}, func(seat kernel.Seat) any {
		text, _ := w.read(l, seat)
		return text
	})
}

func (w *witness) notePrompt(p *kernel.Prompt) *moment {
	return w.note(shape{body: w.game.Running(), asked: p.Seat, kind: p.Kind}, func(seat kernel.Seat) any {
		if seat == p.Seat {
			return w.game.ViewAt(p, "")
		}
		return w.game.View(seat, "")
	})
}

// noteEnd passes over a step in which nothing happened: the next prompt's view
// covers it.
func (w *witness) noteEnd() {
	w.finished, w.over = true, w.game.Over()
	if len(w.moments) > 0 && !w.over {
		w.note(shape{asked: kernel.NoSeat}, func(seat kernel.Seat) any { return w.game.View(seat, "") })
	}
}

// A retake is one step of a real game, to be taken again on a twin for one of its witnessed seats.
type retake struct {
	real *witness
	// at is the seat's place among the real witness's.
	at   int
	seat kernel.Seat
	// before stands where the step began.
	before, twin *kernel.Game
	seed         uint64
}

// onlookers returns a spectator and every seat.
func onlookers(g *kernel.Game) (seats []kernel.Seat) {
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

// retakeAll plays the course, and tries each step in which something happens for each onlooker.
func (c *Playthrough) retakeAll(try func(retake) error) error {
	g, before, twin, f := c.game.NewGame(), c.game.NewGame(), c.game.NewGame(), &follower{Playthrough: c}
	if err := g.Start(c.setup); err != nil {
		return err
	}
	for step := range c.digests {
		before.CopyFrom(g)
		real := newWitness(g, c.guards, onlookers(g)...)
		g.SetDecider(deciding(func(p *kernel.Prompt) int {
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
		// A fault tells where it lies, hidden or not.
		for i := 0; len(real.moments) > 0 && g.Result().Fault == nil && i < len(real.seats); i++ {
			if err := try(retake{real, i, real.seats[i], before, twin, c.setup.Seed<<32 + uint64(step)}); err != nil {
				return fmt.Errorf("in turn %d, %w", max(before.Turn(), 1), err)
			}
		}
	}
	return nil
}

var errParted = errors.New("the games have parted")

// take takes the step on the twin, with the real answers for as long as they make sense.
// It calls afterLine, unless that is nil, after each line.
func (r retake) take(afterLine func()) *witness {
	g, w := r.twin, newWitness(r.twin, r.real.guards, r.seat)
	if afterLine != nil {
		g.Observe(func(l kernel.Line) {
			w.noteLine(l)
			afterLine()
		})
	}
	prompts := slices.DeleteFunc(slices.Clone(r.real.moments), func(m moment) bool { return m.shape.isLine })
	g.SetDecider(deciding(func(p *kernel.Prompt) int {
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

// sameShapes reports whether two lists of moments do the same things.
func sameShapes(a, b []moment) bool {
	return slices.EqualFunc(a, b, func(a, b moment) bool { return a.shape == b.shape })
}

func (w *witness) unlogged() []moment {
	return slices.DeleteFunc(slices.Clone(w.moments), func(m moment) bool { return m.shape.logged })
}

// compare returns the first moment of the real step at which the seat could tell the twin's
// from it, and what it gets there. Secrets may rightly lead a game elsewhere, as when the other
// player has no answer to give, so it stops where the games no longer do the same, unless
// that is only in what they log. It also stops where the rules disclose the difference, and on
// coming back from a sub-game, to cards that it could not keep. How a game ends may rest on any secret.
func (r retake) compare(twin *witness) (at int, found *leak) {
	real := r.real
	// Games that part only later may already differ for that reason.
	agree := twin.finished && sameShapes(real.unlogged(), twin.unlogged())
	for i := range min(len(real.moments), len(twin.moments)) {
		a, b := real.moments[i], twin.moments[i]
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
