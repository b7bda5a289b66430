package conform

import (
	"errors"
	"fmt"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// Limits say how far a game is played. Zero is no limit.
type Limits struct {
	Decisions int
	// Work counts steps and lines, with which the cost of the checks grows.
	Work int
	// Faults lets a game end in a fault, which is otherwise an error.
	Faults bool
}

// guards are the kernel's protections against leaks, as the checks call them. Tests disable each,
// to prove that a check notices.
type guards struct {
	read func(kernel.Line, kernel.Seat) (string, bool)
	// declared reports whether the packs let a card show while it lies face down.
	declared  func(*kernel.Def) bool
	cardTable func(language string) []view.Face
	hold      func(*match.Match, ...kernel.Seat)
	// world returns a determinization: a game that a seat's bot samples from what the seat knows.
	world func(*match.Match, kernel.Seat) *kernel.Game
}

// A Playthrough is the record of one random game, which the checks compare with.
type Playthrough struct {
	guards
	game      *loaded.Game
	setup     kernel.Setup
	decisions []decision
	// digests has the digest after each step.
	digests []uint64
	lines   []string
	over    bool
	// lastDecided is the work that had been done before the step of the last decision.
	lastDecided int
	// looped is set once the game, or a variation of it, has ended in an endless loop. Each such
	// ending may take seconds, so no further variations are tried.
	looped bool
	result view.Result
	replay []byte
}

type decision struct {
	seat   kernel.Seat
	answer int
	// digest is the game's at the prompt.
	digest uint64
}

// deciderFunc adapts a function to a Decider.
type deciderFunc func(*kernel.Prompt) int

func (f deciderFunc) Decide(p *kernel.Prompt) int { return f(p) }

// Seed returns the seed of the game.
func (c *Playthrough) Seed() uint64 { return c.setup.Seed }

func (c *Playthrough) work() int { return len(c.digests) + len(c.lines) }

// Play plays a random game.
func Play(game *loaded.Game, setup kernel.Setup, limits Limits) (*Playthrough, error) {
	c, g := &Playthrough{game: game, setup: setup}, game.NewGame()
	c.guards = guards{kernel.Line.Read, g.Rules().ShowsFaceDown, g.Rules().Faces, (*match.Match).Hold, sampleWorld}
	var random bot.Random
	random.Seed(setup.Seed)
	begun := 0
	var recorder match.Recorder
	err := recorder.Start(g, setup, deciderFunc(func(p *kernel.Prompt) int {
		answer := random.Decide(p)
		c.lastDecided = begun
		c.decisions = append(c.decisions, decision{p.Seat, answer, g.Digest()})
		return answer
	}))
	if err != nil {
		return nil, err
	}
	g.Observe(func(l kernel.Line) { c.lines = append(c.lines, l.String()) })
	within := func(n, limit int) bool { return limit == 0 || n < limit }
	for !g.Over() && within(len(c.decisions), limits.Decisions) && within(c.work(), limits.Work) {
		begun = c.work()
		err := g.Step()
		if err != nil && (!limits.Faults || !isFault(err)) {
			return nil, err
		}
		c.digests = append(c.digests, g.Digest())
	}
	c.looped = endedInLoop(g)
	c.over, c.result, c.replay = g.Over(), g.Result(), recorder.Replay(game.Origin()).Encode()
	return c, nil
}

func endedInLoop(g *kernel.Game) bool {
	cutoff, _ := g.Cutoff()
	return cutoff == kernel.EndlessLoop
}

func isFault(err error) bool {
	var fault *kernel.Fault
	return errors.As(err, &fault)
}

// An answerReplayer is a Decider that repeats a playthrough's answers.
type answerReplayer struct {
	*Playthrough
	next int
}

func (f *answerReplayer) Decide(p *kernel.Prompt) int {
	if f.next == len(f.decisions) || f.decisions[f.next].seat != p.Seat {
		kernel.Interrupt(fmt.Errorf("%v is asked at decision %d, unlike before", p.Seat, f.next+1))
	}
	f.next++
	return f.decisions[f.next-1].answer
}

// step takes the playthrough's step i on g, and checks the digest after it.
func (f *answerReplayer) step(g *kernel.Game, i int) error {
	if err := g.Step(); err != nil && (f.result.Fault == nil || !isFault(err)) {
		return err
	}
	if g.Digest() != f.digests[i] {
		return fmt.Errorf("the game plays differently in turn %d, after %d decisions", g.Turn(), f.next)
	}
	return nil
}
