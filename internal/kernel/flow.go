package kernel

type stage uint8

const (
	settingUp stage = iota
	beginningTurn
	beginningPhase
	acting
	endingPhase
	over
)

// flow is where a game stands between two steps.
type flow struct {
	stage stage
	turn  int
	phase int16
	// active is whose turn it is, and holder who acts next.
	active, holder Seat
	// passed has the players who passed since anything was last done.
	passed seatSet
	// next and nextPhase, unless negative, take the place of the usual order.
	next      Seat
	nextPhase int16
	reversed  bool
	// leaving ends the phase once the stack is empty.
	leaving bool
	// unchecked is set by every change and cleared by the rules' check.
	unchecked bool
	// restructured is set while some card's controller or identity is modified.
	restructured bool
	// sequel is the sub-game that is about to start, or that this game waits for.
	sequel sequel
	// winning and losing have been declared so since results were last drawn up.
	winning, losing seatSet
	// finished is set by Finish.
	finished bool
	// ending says why a game is a draw.
	ending string
	fault  *Fault
}

// Started reports whether the table has held a game.
func (g *Game) Started() bool { return g.stage != settingUp || g.turn > 0 }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.stage == over }

// Turn returns the number of the turn, from 1.
func (g *Game) Turn() int {
	g.readPlace(turnPlace)
	g.cycle.turnRead = true
	return g.turn
}

// Active returns whose turn it is.
func (g *Game) Active() Seat {
	g.readPlace(turnPlace)
	return g.active
}

// Phase returns the current phase, or nil in a game without any.
func (g *Game) Phase() *Phase {
	if len(g.rules.Phases) == 0 {
		return nil
	}
	g.readPlace(phasePlace)
	return g.rules.Phases[g.phase]
}

// Play takes steps until the game is over, and returns the fault or the
// interruption that ended it early.
func (g *Game) Play() error {
	if g.lineup != nil {
		return g.lineup.play()
	}
	return g.try(playing, g.play)
}

// play is step in a loop, without the steps that are known to do nothing.
func (g *Game) play() {
	for r := g.rules; g.stage != over; {
		if g.unchecked && !g.structural() && !g.declared() && g.stage != settingUp {
			if r.Check == 0 {
				g.unchecked = false
			} else if g.memo.valid&r.asks.check.of(g.active) != 0 {
				g.unchecked = false
				g.countResolution(0)
			}
		}
		switch {
		case g.unsettled():
			g.step()
		case g.stage == acting:
			g.hush()
			g.act()
		case g.stage == endingPhase:
			g.endPhase()
		case g.stage == beginningPhase:
			g.beginPhase()
		default:
			g.step()
		}
	}
}

// hush has all players pass, if none is known to have anything to do.
func (g *Game) hush() {
	p := g.rules.Phases[g.phase]
	menus := uint64(p.menu[hurried]) * uint64(g.everyone())
	if menus != 0 && g.memo.valid&g.memo.silent&menus == menus && (!p.Main || len(g.stack) > 0) {
		g.passed = g.everyone()
	}
}

// Step goes from one settled state to the next, like Play.
func (g *Game) Step() error {
	if g.lineup != nil {
		return g.lineup.step()
	}
	return g.try(playing, g.step)
}

// Waiting returns the player to whom the next step offers actions. It reports
// false when that step is something else.
func (g *Game) Waiting() (Seat, bool) {
	if g.stage != acting || g.unsettled() || len(g.rules.Phases) == 0 {
		return NoSeat, false
	}
	seat := g.nextActor()
	return seat, seat != NoSeat
}

// Offer returns what the Waiting player can do, without passing. Call it inside
// [Game.Try]; the prompt is valid until the next step.
func (g *Game) Offer() *Prompt {
	seat, phase := g.nextActor(), g.rules.Phases[g.phase]
	return g.offer(seat, phase, g.paceOf(seat, phase))
}

func (g *Game) unsettled() bool {
	return g.unchecked || len(g.pending) > 0 || g.sequel.after != 0
}

func (g *Game) step() {
	if g.stage == over {
		return
	}
	if g.stage != settingUp && g.unsettled() {
		g.settle()
		return
	}
	switch g.stage {
	case settingUp:
		g.turn, g.phase, g.stage = 0, 0, beginningTurn
		g.runPlain(g.rules.Setup, 0, 0)
		if g.next == NoSeat {
			g.next = 0
		}
	case beginningTurn:
		g.beginTurn()
	case beginningPhase:
		g.beginPhase()
	case acting:
		g.act()
	case endingPhase:
		g.endPhase()
	}
}

// settle takes one step toward a state in which nothing is left to check,
// conclude or trigger.
func (g *Game) settle() {
	switch {
	case g.unchecked:
		g.check()
		if !g.unchecked {
			g.conclude()
		}
	case g.sequel.after != 0:
		g.startSubGame()
	default:
		g.placeTriggers()
	}
}

func (g *Game) check() {
	g.restructure()
	g.unchecked = false
	if g.rules.Check != 0 {
		g.runUnlessIdle(g.rules.Check, g.rules.asks.check)
	}
}

func (g *Game) beginTurn() {
	g.countResolution(0)
	last := g.active
	if g.next != NoSeat && g.standings[g.next].rank == 0 {
		g.active = g.next
	} else {
		g.active = g.After(g.active)
	}
	g.turn++
	g.next, g.phase, g.stage = NoSeat, 0, beginningPhase
	g.wrotePlace(turnPlace)
	g.wrotePlace(phasePlace)
	if len(g.lasting)+len(g.scheduled) > 0 {
		g.expire(func(until Duration, _ Ref, you Seat) bool {
			// For a player who is out, it ends when their turn would have come.
			return until == YourNextTurn && (you == g.active ||
				you != NoSeat && g.Rank(you) != 0 && last != g.active && g.distance(you) > g.distance(last))
		})
	}
	g.record(recordTurn, uint64(g.active), 0)
	if g.observer != nil {
		g.tellTurn()
	}
	if kind := g.rules.Builtin.Turn; g.live.hears&kind.bit() != 0 {
		e := g.newEvent(kind, Player(g.active), 0, g.turn)
		g.announce(&e)
	}
}

func (g *Game) beginPhase() {
	p := g.rules.Phases[g.phase]
	g.leaving = false
	// A next phase is set already if the turn was cut short before this one began.
	if g.nextPhase >= 0 || p.If != 0 && !g.holds(p.If, p.asksIf) {
		g.advance()
		return
	}
	g.stage, g.holder, g.passed = acting, g.active, 0
	g.unchecked = true
	if p.Begin != 0 {
		g.runPlain(p.Begin, 0, g.active)
	}
	if g.live.hears&p.Event.bit() != 0 {
		e := g.newEvent(p.Event, Player(g.active), 0, 0)
		g.announce(&e)
	}
}

// nextActor returns who is to act or respond, or NoSeat when nobody is left.
func (g *Game) nextActor() Seat {
	p, skipped := g.rules.Phases[g.phase], g.passed
	switch {
	case len(g.stack) > 0:
	case g.leaving || len(p.Actions) == 0 && !p.Abilities || g.Rank(g.active) != 0:
		return NoSeat
	case p.Actors == ActivePlayer && skipped&only(g.active) == 0:
		return g.active
	case p.Actors == ActivePlayer:
		return NoSeat
	case p.Actors == OtherPlayers:
		skipped |= only(g.active)
	}
	for seat := g.holder; g.everyone()&^skipped != 0; seat = g.seatAfter(seat, 1) {
		if skipped&only(seat) == 0 && g.Rank(seat) == 0 {
			return seat
		}
		skipped |= only(seat)
	}
	return NoSeat
}

func (g *Game) act() {
	if len(g.stack) == 0 && len(g.ghosts)+len(g.refs) > 0 {
		g.tidy()
	}
	seat := g.nextActor()
	switch {
	case seat != NoSeat:
		g.takeAction(seat)
	case len(g.stack) > 0:
		g.holder, g.passed = g.active, 0
		g.resolveTop()
	default:
		g.stage = endingPhase
		if p := g.rules.Phases[g.phase]; p.End != 0 {
			g.runUnlessIdle(p.End, p.asksEnd)
		}
	}
}

func (g *Game) takeAction(seat Seat) {
	g.holder = seat
	phase := g.rules.Phases[g.phase]
	at := g.paceOf(seat, phase)
	if g.speechless(seat, phase, at) {
		g.passUnasked(seat, phase)
		return
	}
	p := g.offer(seat, phase, at)
	if len(p.Options) == 0 {
		g.passUnasked(seat, phase)
		return
	}
	if phase.Pass || len(g.stack) > 0 {
		p.AddDecline()
	}
	o := p.Options[g.Ask(p)]
	if o.Declines() {
		g.passed |= only(seat)
		return
	}
	g.passed = 0
	g.activate(g.rules.abilities[o.index], o.Object, seat)
}

func (g *Game) passUnasked(seat Seat, phase *Phase) {
	if g.holding != nil {
		g.holding.holdAction(seat, phase)
	}
	g.passed |= only(seat)
}

func (g *Game) endPhase() {
	if len(g.stack) > 0 {
		// What the phase's end triggered resolves with no responses.
		g.resolveTop()
		return
	}
	g.expireAt(EndOfPhase)
	g.advance()
}

func (g *Game) advance() {
	next := g.phase + 1
	if g.nextPhase >= 0 {
		next, g.nextPhase = g.nextPhase, -1
		g.countResolution(0)
	}
	if int(next) < len(g.rules.Phases) && g.standings[g.active].rank == 0 {
		g.phase, g.stage = next, beginningPhase
		g.wrotePlace(phasePlace)
		return
	}
	g.stage = beginningTurn
	g.expireAt(EndOfTurn)
}

// steer notes that an effect has changed the flow of play, and so was not idle.
func (g *Game) steer() { g.version++ }

// EndPhase ends the phase once the stack is empty.
func (g *Game) EndPhase() {
	g.steer()
	g.leaving = true
}

// GoTo ends the phase and goes on with another, or with nil to the next turn.
func (g *Game) GoTo(p *Phase) {
	g.steer()
	g.leaving, g.nextPhase = true, int16(len(g.rules.Phases))
	if p != nil {
		g.nextPhase = int16(p.index)
	}
}

// SetNext says who takes the next turn.
func (g *Game) SetNext(s Seat) {
	g.steer()
	g.next = s
}

// Reverse turns the order of play around.
func (g *Game) Reverse() {
	g.reversed = !g.reversed
	g.touch()
}

// seatAfter returns the seat n places on in the order of play.
func (g *Game) seatAfter(s Seat, n int) Seat {
	if g.reversed {
		n = g.seats - n
	}
	n += int(s)
	if n >= g.seats {
		n -= g.seats
	}
	return Seat(n)
}

// distance returns how many places a seat comes after the active one.
func (g *Game) distance(s Seat) int {
	n := int(s - g.active)
	if g.reversed {
		n = -n
	}
	return (n + g.seats) % g.seats
}

// After returns the next player who is still in the game.
func (g *Game) After(s Seat) Seat {
	for i := 1; i < g.seats; i++ {
		if next := g.seatAfter(s, i); g.standings[next].rank == 0 {
			return next
		}
	}
	return s
}
