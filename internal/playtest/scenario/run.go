package scenario

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A Result is how a scenario went on one back end.
type Result struct {
	Name string
	// Failure is empty if it passed.
	Failure string
	Trace   Trace
}

// A player plays one scenario.
type player struct {
	game   *kernel.Game
	labels map[string]kernel.ID
	log    []string
	script script
	// begun is set once there is a table to look at.
	begun bool
}

// A failure is a scenario going otherwise than it says.
type failure struct {
	at      diag.Span
	message string
}

func (f *failure) Error() string { return f.at.String() + ": " + f.message }

func failf(at diag.Span, format string, args ...any) error {
	return &failure{at, fmt.Sprintf(format, args...)}
}

// Play plays the scenario on a table, which it clears first.
func (s *Scenario) Play(g *kernel.Game) Result {
	result := Result{Name: s.Name}
	p := &player{game: g, labels: map[string]kernel.ID{}}
	p.script = script{player: p, at: s.At}
	g.SetDecider(&p.script)
	g.Observe(func(l kernel.Line) {
		result.Trace.Add(l)
		if l.Logged {
			p.log = append(p.log, l.String())
		}
	})
	if err := p.judge(s, p.play(s)); err != nil {
		result.Failure = err.Error()
		if p.begun {
			result.Failure += p.unplayable(s)
		}
	}
	g.Observe(nil)
	result.Trace.Digest = g.Digest()
	return result
}

func (p *player) play(s *Scenario) error {
	setup := kernel.Setup{Seed: s.Seed, Players: s.Players}
	start := p.game.Clear
	if s.Setup {
		start = p.game.Start
	}
	if err := p.try(func() error { return start(setup) }); err != nil {
		return failf(s.At, "%v", err)
	}
	p.begun = true
	if s.Chance != nil {
		p.game.SetChance(*s.Chance)
	}
	if err := p.try(func() error { return p.arrange(&s.Given) }); err != nil {
		return err
	}
	if len(s.Steps) == 0 {
		p.script.last = &s.Expect
	}
	// Steps that play by the rules get there themselves, with their answers.
	if s.Setup && (len(s.Steps) == 0 || s.Steps[0].Verb == Run || s.Steps[0].Verb == Expect) {
		if err := p.advance(); err != nil {
			return err
		}
	}
	for i := range s.Steps {
		step := &s.Steps[i]
		if i == len(s.Steps)-1 {
			p.script.last = &s.Expect
		}
		if step.Verb == Expect {
			if err := p.check(&step.Expect); err != nil {
				return err
			}
		} else if err := p.step(step, awaitsResponse(s.Steps[i+1:])); err != nil {
			return err
		}
	}
	return p.script.finished()
}

// awaitsResponse reports whether the steps go on with the stack as it is.
func awaitsResponse(rest []Step) bool {
	i := slices.IndexFunc(rest, func(s Step) bool { return s.Verb != Expect })
	return i >= 0 && rest[i].Verb == Respond
}

// try runs f, which uses the game, and returns its error or its fault.
func (p *player) try(f func() error) (err error) {
	if fault := p.game.Try(func() { err = f() }); fault != nil {
		return fault
	}
	return err
}

// judge weighs how the steps ended against the expectation.
func (p *player) judge(s *Scenario, ended error) error {
	if stopped, ok := errors.AsType[stop](ended); ok {
		return stopped.misses
	}
	if asked := s.Expect.Asked; asked != nil && ended == nil {
		return failf(s.Expect.At, "expected %s to be asked, but the last step left no prompt unanswered: %s", *asked, p.standing())
	}
	want, fault := s.Expect.Fault, (*kernel.Fault)(nil)
	if ended != nil && (!errors.As(ended, &fault) || want == "") {
		return ended
	}
	err := p.check(&s.Expect)
	if want != "" && fault == nil && errors.As(err, &fault) {
		err = nil // Reading a value that was expected is what faulted.
	}
	switch {
	case want == "":
	case fault == nil:
		return failf(s.Expect.At, "expected a %s fault, but there was none", want)
	case fault.Kind != want:
		return failf(s.Expect.At, "expected a %s fault, but got %v", want, fault)
	}
	return err
}

func (p *player) arrange(given *Position) error {
	g := p.game
	type attachment struct {
		id   kernel.ID
		host *Name
	}
	var later []attachment
	var place func(c *Card, z *kernel.Zone, seat kernel.Seat) (kernel.ID, error)
	place = func(c *Card, z *kernel.Zone, seat kernel.Seat) (kernel.ID, error) {
		owner := seat
		if c.Owner != kernel.NoSeat {
			owner = c.Owner
		}
		id := g.Arrange(kernel.Arrangement{
			Def: c.Def, Zone: z, Position: c.Position, Owner: owner, Controller: seat,
			FaceDown: c.FaceDown != nil && *c.FaceDown, Token: c.Token != nil && *c.Token,
		})
		if id == 0 {
			return 0, failf(c.At, "there is no room for %s in %s: %s", c.Def.Name, z.ID, p.noRoom(c, z, seat))
		}
		p.preset(id, c.Stats)
		if c.Label != "" {
			p.labels[c.Label] = id
		}
		if c.Host != nil && c.Host.Text != "" {
			later = append(later, attachment{id, c.Host})
		}
		for i := range c.Attachments {
			part, err := place(&c.Attachments[i], z, seat)
			if err != nil {
				return 0, err
			}
			g.Attach(part, id)
		}
		return id, nil
	}
	for _, side := range given.Sides {
		p.preset(side.holder(), side.Stats)
		for _, z := range side.Zones {
			for i := range z.Cards {
				if _, err := place(&z.Cards[i], z.Zone, side.Seat); err != nil {
					return err
				}
			}
		}
	}
	for _, a := range later {
		host := p.find(a.host, a.id, 0)
		if host == 0 {
			return failf(a.host.At, "there is no %s to attach to", a.host.Text)
		}
		g.Attach(a.id, host)
	}
	if given.Turn != 0 || given.Active != kernel.NoSeat || given.Phase != nil {
		g.SetTurn(max(given.Turn, 1), max(given.Active, 0), given.Phase)
	}
	g.UpdateControlAndCopies()
	return nil
}

func (s *Side) holder() kernel.ID {
	if s.Seat == kernel.NoSeat {
		return kernel.TheGame
	}
	return kernel.Player(s.Seat)
}

func (p *player) preset(id kernel.ID, values []Value) {
	for _, v := range values {
		p.game.Preset(id, v.Stat, p.valueOf(v))
	}
}

func (p *player) valueOf(v Value) kernel.Value {
	if v.Stat.Kind == kernel.TextStat {
		return p.game.Text(v.Text)
	}
	return v.Value
}

// is reports whether an object answers to a name.
func (p *player) is(n *Name, id kernel.ID) bool {
	g := p.game
	if labelled, ok := p.labels[n.Text]; ok {
		return id == labelled
	}
	if n.Def == nil {
		return id != 0 && id == kernel.Player(n.Seat)
	}
	return g.AnswersTo(id, n.Def) && (n.Seat == kernel.NoSeat || g.Controller(id) == n.Seat)
}

// find returns the object with a name: one in play before any other, and of
// those one of the first seat's. It settles for avoid only if there is no other.
func (p *player) find(n *Name, avoid kernel.ID, first kernel.Seat) (found kernel.ID) {
	g := p.game
	if id, ok := p.labels[n.Text]; ok {
		return id
	}
	if n.Def == nil {
		return kernel.Player(n.Seat)
	}
	for _, inPlay := range []bool{true, false} {
		for i := range g.Seats() {
			seat := kernel.Seat((int(first) + i) % g.Seats())
			for _, z := range p.searchOrder() {
				for _, id := range slices.Backward(g.Pile(z, seat)) {
					if z.InPlay != inPlay || !p.is(n, id) {
						continue
					}
					found = id
					if id != avoid {
						return id
					}
				}
			}
		}
	}
	return found
}

// searchOrder has the zone that is drawn from last: a card there is least
// likely to be the one meant.
func (p *player) searchOrder() []*kernel.Zone {
	r := p.game.Rules()
	zones := slices.DeleteFunc(slices.Clone(r.Zones), func(z *kernel.Zone) bool { return z == r.DrawFrom })
	if r.DrawFrom != nil {
		zones = append(zones, r.DrawFrom)
	}
	return zones
}
