package kernel

import "slices"

// A Bot answers prompts from what its seat may know. Package bot has some.
type Bot interface {
	// Answer returns one of s.Answers(), and must not keep s. For games to
	// repeat, all its chance has to come from s.Seed(). An error abandons the game.
	Answer(s *Situation) (int, error)
}

// A Lineup is a [Decider] that puts each prompt to the bot in its seat.
type Lineup struct {
	game  *Game
	bots  []Bot
	seeds [MaxSeats]uint64
	// start is where the stretch under way began, steps counts those that it has finished, and
	// answers are those given in it. digest is the game's after the last step.
	start    state
	steps    int
	answers  []SeatAnswer
	digest   uint64
	stepping bool

	situation Situation
	replayer  replayer
}

// NewLineup makes a lineup the table's decider. From then on the table copies its
// state before each step, so that bots can look ahead from the middle of one.
func NewLineup(g *Game) *Lineup {
	l := &Lineup{game: g}
	g.decider, g.lineup, g.forBots = l, l, true
	return l
}

// Seat readies the lineup for a game. It takes at least one bot, and deals them to
// the seats in turn. The same seed gives the same answers in the same game.
func (l *Lineup) Seat(seed uint64, bots ...Bot) {
	l.bots, l.situation.runaways = append(l.bots[:0], bots...), 0
	for seat := range l.seeds {
		l.seeds[seat] = mix(spreadSeed(seed), uint64(seat))
	}
}

// Decide implements [Decider].
func (l *Lineup) Decide(p *Prompt) int {
	// Each seat counts its own prompts, since it is not told of the others'.
	l.seeds[p.Seat]++
	s := &l.situation
	s.reset(l.game, p, l.seeds[p.Seat])
	if l.stepping {
		secret := max(slices.IndexFunc(p.Together, func(q Prompt) bool { return q.Seat == p.Seat }), 0)
		s.stretch = Stretch{&l.start, l.answers[:len(l.answers)-secret]}
	}
	answer, err := l.bots[int(p.Seat)%len(l.bots)].Answer(s)
	if err != nil {
		Interrupt(err)
	}
	l.answers = append(l.answers, SeatAnswer{p.Seat, answer})
	return answer
}

func (l *Lineup) step() error {
	g := l.game
	// The table may have been given another game since the last step.
	if l.steps == 0 || g.digest != l.digest || len(g.pending) == 0 {
		l.start.copyFrom(&g.state)
		l.steps, l.answers, g.rescheduled = 0, l.answers[:0], false
	}
	l.stepping = true
	err := g.try(playCall, g.step)
	l.stepping, l.digest = false, g.digest
	l.steps++
	switch {
	case err != nil || g.Over():
		l.steps = 0
	case g.endsStretch(&l.start, l.steps):
		l.steps = 0
		l.formBeliefs()
	}
	return err
}

const maxIdleForBeliefs = 500

func (l *Lineup) formBeliefs() {
	g := l.game
	// A table that has been given a decider since has no answers here to play the stretch by.
	if g.decisions != l.start.decisions+len(l.answers) {
		return
	}
	if g.beliefs == nil && g.firstMade == 0 && len(g.scheduled)+len(g.stack)+len(g.lasting) == 0 && g.next == NoSeat && g.reversed == l.start.reversed {
		return
	}
	// A game that is running away must not be played many times over.
	if g.resolutions > maxIdleForBeliefs || g.workDone() > maxSearchWork/8 {
		return
	}
	g.formBeliefs(&l.start, allSeats, false, func(seat Seat) *replayer {
		l.replayer.reset(g, Stretch{&l.start, l.answers}, seat, false, uint64(g.turn))
		return &l.replayer
	})
}

func (l *Lineup) play() (err error) {
	for err == nil && !l.game.Over() {
		err = l.step()
	}
	return err
}
