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
	// settled is where the step under way began, and answers are those given in it.
	settled   state
	answers   []given
	stepping  bool
	situation Situation
}

// A given is one seat's answer.
type given struct {
	seat   Seat
	option int
}

// NewLineup makes a lineup the table's decider. From then on the table copies its
// state before each step, so that bots can look ahead from the middle of one.
func NewLineup(g *Game) *Lineup {
	l := &Lineup{game: g}
	g.decider, g.lineup = l, l
	return l
}

// Seat readies the lineup for a game. It takes at least one bot, and deals them to
// the seats in turn. The same seed gives the same answers in the same game.
func (l *Lineup) Seat(seed uint64, bots ...Bot) {
	l.bots = append(l.bots[:0], bots...)
	for seat := range l.seeds {
		l.seeds[seat] = mix(scramble(seed), uint64(seat))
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
		s.settled, s.given = &l.settled, l.answers[:len(l.answers)-secret]
	}
	answer, err := l.bots[int(p.Seat)%len(l.bots)].Answer(s)
	if err != nil {
		Interrupt(err)
	}
	l.answers = append(l.answers, given{p.Seat, answer})
	return answer
}

func (l *Lineup) step() error {
	g := l.game
	l.settled.copyFrom(&g.state)
	l.answers, l.stepping = l.answers[:0], true
	err := g.try(playing, g.step)
	l.stepping = false
	return err
}

func (l *Lineup) play() (err error) {
	for err == nil && !l.game.Over() {
		err = l.step()
	}
	return err
}
