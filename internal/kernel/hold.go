package kernel

import "slices"

// A game asks nobody who has nothing to choose, so whom it waits for would tell what a
// hidden hand lacks. A match can therefore hold a seat: wait for it wherever, by public
// facts alone, it might have had a choice. A hold is a prompt with one option, which
// declines. It is among the match's answers, but the game never hears of it.

// maxHolds is how many holds may follow one another. A game in which nobody ever has a
// choice then runs on to its end.
const maxHolds = 500

const nothingToChoose = "There is nothing to choose"

// Hold is HoldLater, but a match that has had no answer begins again with those seats held.
func (m *Match) Hold(seats ...Seat) {
	m.HoldLater(seats...)
	if len(m.answers) == 0 && m.heldAtStart != m.held {
		m.heldAtStart = m.held
		m.settled.copyFrom(m.checkpoints[0])
		// With no prompt to go back to, a fault ends the game and is in its result.
		_ = m.run()
	}
}

// HoldLater names the seats that the match holds from its next answer on. Its saves keep them.
func (m *Match) HoldLater(seats ...Seat) { m.setHeld(seatsOf(seats)) }

func seatsOf(seats []Seat) (set seatSet) {
	for _, seat := range seats {
		set |= seatBit(seat)
	}
	return set
}

func (s seatSet) list() (seats []Seat) {
	for seat := range Seat(MaxSeats) {
		if s&seatBit(seat) != 0 {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (m *Match) setHeld(seats seatSet) {
	m.held = seats
	if g := m.game; seats != 0 && g.holding == nil {
		g.holding, g.runner = m, effectScoper{g.runner, g}
	}
}

// An effectScoper has the game's footprint hold only what the running effect has read.
type effectScoper struct {
	Runner
	game *Game
}

func (s effectScoper) Effect(b Body, f *Frame) {
	in := s.game.beginReads()
	s.Runner.Effect(b, f)
	s.game.endReads(in, 0)
}

// heldAfter returns the seats that are held between so many answers and the next.
func (m *Match) heldAfter(answers int) seatSet {
	switch {
	case answers == 0:
		return m.heldAtStart
	case m.answers[answers-1].holdsInARow >= maxHolds:
		return 0
	}
	return m.answers[answers-1].held
}

func (m *Match) holds(seat Seat) bool { return m.heldAfter(m.used)&seatBit(seat) != 0 }

// holdAction is for a seat that has no action on offer. Where it could not have passed,
// the rules themselves tell that.
func (m *Match) holdAction(seat Seat, phase *Phase) {
	if !m.holds(seat) || !phase.Pass && len(m.game.stack) == 0 {
		return
	}
	if m.might(0, func(p *probe) bool { return p.canAct(seat, phase) }) {
		m.wait(holdPrompt(ChooseAction, seat, 0, ""))
	}
}

// holdTarget is for an optional target for which there is no candidate.
func (m *Match) holdTarget(spec *TargetSpec, a *Ability, self ID, you Seat) {
	if m.holds(you) && m.might(self, func(p *probe) bool { return p.canTarget(spec, a, self, you) }) {
		m.wait(holdPrompt(ChooseTarget, you, self, nothingToChoose))
	}
}

// holdPayment is for a cost that a seat may pay, but cannot.
func (m *Match) holdPayment(c *Cost, self ID, you Seat) {
	if m.holds(you) && m.might(0, func(p *probe) bool { return p.CanPay(c, self, you) }) {
		m.wait(holdPrompt(ChooseMode, you, self, "You cannot pay "+c.show(m.game.rules, 0)))
	}
}

// NoChoice tells the game that an effect has found no option to put to a seat.
func (g *Game) NoChoice(seat Seat, source ID) {
	if g.holding != nil {
		g.holding.wait(g.holding.choiceHolds([]Seat{seat}, source)...)
	}
}

// NoChoiceTogether is NoChoice for the seats that have no option in a secret choice. It comes
// just before [Game.AskTogether], with the others' prompts.
func (g *Game) NoChoiceTogether(seats []Seat, source ID, others []Prompt) {
	m := g.holding
	switch {
	case m == nil:
	case len(others) == 0:
		m.wait(m.choiceHolds(seats, source)...)
	default:
		m.alongside = m.choiceHolds(seats, source)
	}
}

func (m *Match) choiceHolds(seats []Seat, source ID) (holds []Prompt) {
	for _, seat := range seats {
		if m.holds(seat) && m.readSecrets(seat) {
			holds = append(holds, holdPrompt(ChooseCard, seat, source, nothingToChoose))
		}
	}
	return holds
}

// readSecrets reports whether the running effect may have drawn a seat's options from
// secrets: it has read a secret stat, or a pile with hidden cards that is the seat's
// own, shared, or shown to the seat.
func (m *Match) readSecrets(seat Seat) bool {
	g := m.game
	if g.read.stats&g.rules.secretStats() != 0 {
		return true
	}
	for z, holder := range g.everyPile() {
		pile := z.pileFor(holder)
		// The effect may have emptied the pile since it read it.
		for _, s := range []*state{&g.state, &m.settled.state} {
			hides := func(id ID) bool {
				seen := s.objects[id].seen
				return seen != allSeats && (z.Shared || holder == seat || hasSeat(seen, seat))
			}
			if g.read.regions&(1<<(pile&63)) != 0 && slices.ContainsFunc(s.piles[pile], hides) {
				return true
			}
		}
	}
	return false
}

func holdPrompt(kind PromptKind, seat Seat, source ID, text string) Prompt {
	p := Prompt{Kind: kind, Seat: seat, Source: source, Text: text}
	p.AddDecline()
	return p
}

// wait returns once all the holds have been passed.
func (m *Match) wait(holds ...Prompt) {
	if len(holds) == 0 {
		return
	}
	m.collect(nil, holds)
	m.used += len(holds)
	// As after an answer, the lines so far may have been read.
	m.sealed = len(m.lines)
	// Or a cache would take the running body for one that can be left out.
	m.game.noteSideEffect()
}

// withoutHolds returns the match as it would stand had nobody been held.
func (m *Match) withoutHolds() *Match {
	plain := &Match{game: m.tableOf(&m.checkpoints[0].state), origin: m.origin, start: m.start, dealt: m.dealt}
	for _, a := range m.answers {
		if !a.Hold {
			a.held = 0
			plain.answers = append(plain.answers, a)
		}
	}
	plain.begin()
	return plain
}
