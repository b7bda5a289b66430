package kernel

import (
	"errors"
	"math/rand/v2"
	"slices"
)

// A running body cannot be copied, so a world is reached by taking the step again.
// Were that done with the real cards, dice and answers, the body's variables would
// carry secrets past the prompt: a die that it rolled, a card that it read. So the
// step is tried with others, and a try counts if the seat sees in it just what it saw.

// A doubt is a set of things that a past makes up afresh.
type doubt uint8

const (
	doubtCards doubt = 1 << iota
	doubtAnswers
	doubtDice
	// doubtLateDice is for the random numbers after the last line that the seat read.
	// It is of use where those before, such as a shuffle's, would never come up again.
	doubtLateDice
)

// doubts are tried in this order, until one gives a past.
var doubts = [...]doubt{
	doubtCards | doubtAnswers | doubtDice, doubtCards | doubtAnswers | doubtLateDice, doubtCards | doubtAnswers,
	doubtCards | doubtDice, doubtCards | doubtLateDice, doubtCards,
	doubtAnswers | doubtDice, doubtDice, doubtLateDice, doubtAnswers,
}

// A past is one way from the settled state to the prompt. The zero past is the real one.
type past struct {
	doubt doubt
	seed  uint64
}

const (
	// maxPasts is how many different pasts the worlds of one prompt share.
	maxPasts = 16
	// pastTries is how many tries in a row may fail before a doubt is given up.
	pastTries = 100
)

// pasts is the search for the pasts of one prompt.
type pasts struct {
	found []past
	// Once the real past has been studied, saw sums up what the seat saw in it, seen
	// lists the cards that it came to know, lines counts those that it read, and open
	// has what there is to doubt.
	studied bool
	saw     uint64
	lines   int
	seen    []ID
	open    doubt
	// level is an index of doubts.
	level, tries, failures int
}

// past returns the one that leads to a world.
func (s *Situation) past(world int) past {
	ps := &s.pasts
	if s.prompt.Kind == ChooseAction {
		return past{} // The step begins with the prompt, and no body is running.
	}
	if !ps.studied {
		s.study()
	}
	for len(ps.found) <= world%maxPasts && ps.level < len(doubts) {
		try := past{doubts[ps.level], mix(^s.seed, uint64(ps.tries))}
		ps.tries++
		if try.doubt&^ps.open != 0 {
			ps.failures = pastTries
		} else if saw, arrived := s.witness(try, nil); arrived && saw == ps.saw {
			ps.found, ps.failures = append(ps.found, try), 0
		} else {
			ps.failures++
		}
		if ps.failures == pastTries {
			if ps.level, ps.failures = ps.level+1, 0; len(ps.found) > 0 {
				ps.level = len(doubts)
			}
		}
	}
	if len(ps.found) == 0 {
		return past{}
	}
	return ps.found[world%maxPasts%len(ps.found)]
}

func (s *Situation) study() {
	ps, g, seat := &s.pasts, s.world, s.prompt.Seat
	ps.studied, ps.open = true, doubtCards
	if s.real.rng != s.settled.rng {
		ps.open |= doubtDice | doubtLateDice
	}
	if slices.ContainsFunc(s.given, func(a given) bool { return a.seat != seat }) {
		ps.open |= doubtAnswers
	}
	ps.saw, _ = s.witness(past{}, func() {
		ps.lines = s.retake.lines
		for id := range ID(min(len(g.objects), len(s.settled.objects))) {
			if !admitted(s.settled.objects[id].seen, seat) && g.Sees(seat, id) && !slices.Contains(ps.seen, id) {
				ps.seen = append(ps.seen, id)
			}
		}
	})
}

var errArrived = errors.New("at the prompt")

// witness goes to the prompt by a past, and sums up the lines and prompts that the
// seat gets on the way. It calls look, unless that is nil, at each of them.
func (s *Situation) witness(p past, look func()) (saw uint64, arrived bool) {
	g, seat := s.world, s.prompt.Seat
	read := func(l Line) {
		if text, ok := l.Read(seat); ok {
			saw = mix(saw, hashText(text))
		}
	}
	note := func(l Line) {
		if read(l); look != nil {
			look()
		}
	}
	_, err := s.takeAgain(retake{past: p, observer: note, arrive: func(p *Prompt) int {
		note(g.line(allSeats, p.Text, p.Source))
		saw = mix(saw+uint64(p.Kind), uint64(p.Min)<<32+uint64(p.Len()))
		for i, o := range p.Options {
			if read(g.label(p, i)); o.Object != 0 {
				saw = mix(saw, g.whereabouts(seat, o.Object))
			}
		}
		Interrupt(errArrived)
		return 0
	}})
	return saw, err == errArrived
}

// whereabouts sums up what a seat knows of where an object is.
func (g *Game) whereabouts(seat Seat, id ID) uint64 {
	z := g.Zone(id)
	if z == nil {
		return 0
	}
	where := z.hash + uint64(g.Controller(id))
	if g.locates(seat, id) {
		return mix(where, uint64(g.Position(id)))
	}
	return where
}

// takeAgain takes the step as a retake says, and reports whether it came to the prompt.
func (s *Situation) takeAgain(how retake) (arrived bool, err error) {
	g, r := s.world, &s.retake
	*r = how
	r.s, r.random = s, generator(r.seed)
	g.restore(s.settled)
	if r.doubt&doubtCards != 0 {
		g.guess(s.prompt.Seat, r.seed+1, s.pasts.seen)
	}
	if r.doubt&doubtDice != 0 {
		g.Reseed(r.seed + 2)
	}
	if g.decider = r; r.observer != nil || r.doubt&doubtLateDice != 0 {
		g.observer = r.observe
	}
	err = g.Step()
	g.observer = nil
	return r.arrive == nil, err
}

// A retake answers for a step that is taken again.
type retake struct {
	past
	// secrets gives the others' answers in a secret choice that the prompt is part of.
	secrets rand.PCG
	// observer is told of the lines up to the prompt. That goes to arrive, which is
	// nil from then on, and later ones to then.
	observer func(Line)
	arrive   func(*Prompt) int
	then     Decider

	s      *Situation
	random rand.PCG
	// lines counts those that the seat has read.
	lines int
	// next has how far each seat has come in the given answers.
	next [MaxSeats]int
}

func (r *retake) observe(l Line) {
	if g := r.s.world; admitted(l.audience, r.s.prompt.Seat) {
		if r.lines++; r.doubt&doubtLateDice != 0 && r.lines == r.s.pasts.lines {
			g.Reseed(r.seed + 2)
		}
	}
	if r.observer != nil {
		r.observer(l)
	}
}

func (r *retake) Decide(p *Prompt) int {
	if r.arrive == nil {
		return r.then.Decide(p)
	}
	seat := r.s.prompt.Seat
	at := r.peek(p.Seat)
	if at < len(r.s.given) {
		r.next[p.Seat] = at + 1
	}
	switch {
	case at < len(r.s.given) && (p.Seat == seat || r.doubt&doubtAnswers == 0):
		return r.s.given[at].option
	case p.Seat == seat:
		arrive := r.arrive
		r.arrive, r.s.world.observer = nil, nil
		return arrive(p)
	case r.peek(seat) == len(r.s.given) && askedBefore(p, seat):
		return below(&r.secrets, p.Len())
	}
	return below(&r.random, p.Len())
}

// peek returns the index of a seat's next given answer, or their number if it has none.
func (r *retake) peek(seat Seat) int {
	at := r.next[seat]
	for at < len(r.s.given) && r.s.given[at].seat != seat {
		at++
	}
	return at
}

// askedBefore reports whether p is part of a secret choice in which seat is still to be asked.
func askedBefore(p *Prompt, seat Seat) bool {
	index := func(of Seat) int { return slices.IndexFunc(p.Together, func(q Prompt) bool { return q.Seat == of }) }
	return index(p.Seat) < index(seat)
}
