package kernel

import "github.com/cantrip-cards/cantrip/engine/view"

// A Body is the number under which a [Runner] knows a piece of a pack's code.
// Zero is no body.
type Body int32

// A Runner runs the bodies of one [Game]. In each call, self is the card that
// the body belongs to, if any, and you the player on whose behalf it runs. All
// but Effect are queries, which must not change the game. A body that cannot go
// on panics.
type Runner interface {
	Effect(b Body, f *Frame)
	// Test asks about an event, or whether a cost can be paid.
	Test(b Body, f *Frame) bool
	Condition(b Body, self ID, you Seat) bool
	// Select asks a condition of each card, from the last to the first, and
	// appends those for which it holds. It is quicker than Condition for each.
	Select(b Body, cards []ID, you Seat, selected []ID) []ID
	// List appends the cards that a body gives.
	List(b Body, you Seat, cards []ID) []ID
	// Filter asks about a card or a player.
	Filter(b Body, self ID, you Seat, it ID) bool
	// Number computes an amount for the object it.
	Number(b Body, self ID, you Seat, it ID) float64
	// Rate says how good one of a prompt's options is for its seat.
	Rate(b Body, p *Prompt, option int) int
	// Vet says what is wrong with a deck.
	Vet(b Body, deck []*Def) []string
	// Source returns a body's text, by which a save recognises an ability with no id.
	Source(b Body) string
	// Fingerprint returns what is left of a body's source without its layout and comments.
	Fingerprint(b Body) string
	// Running returns the innermost running body.
	Running() Body
	// RunningCards returns the card of each running body.
	RunningCards() []ID
	// Recover describes the value of a panic and readies the runner for the
	// next body. The value may be a *Fault that lacks its place.
	Recover(recovered any) *Fault
}

// A Frame is what an effect or a test is run with.
type Frame struct {
	Self ID
	You  Seat
	// Targets has the zero Ref for each target that is lost or was not chosen.
	Targets []Ref
	// X is the number chosen for the cost.
	X     int
	Event *Event

	// own holds the event when the frame has its own copy. Event then points at it.
	own     Event
	targets []Ref
}

// A Fault describes why a body could not go on.
type Fault = view.Fault

func raise(kind view.FaultKind, message string) {
	panic(&Fault{Kind: kind, Message: message})
}

// pushFrame returns a cleared frame, whose address is valid until popFrame.
func (g *Game) pushFrame(self ID, you Seat) *Frame {
	if g.depth == len(g.frames) {
		g.frames = append(g.frames, new(Frame))
	}
	f := g.frames[g.depth]
	g.depth++
	f.Self, f.You, f.X, f.Targets, f.Event = self, you, 0, nil, nil
	return f
}

func (g *Game) popFrame() { g.depth-- }

// run starts an effect, and counts it as a resolution for the loop check.
func (g *Game) run(b Body, f *Frame) {
	if b != 0 {
		g.countResolution(f.Self)
		g.runner.Effect(b, f)
	}
}

// runPlain starts an effect that has no targets and no event.
func (g *Game) runPlain(b Body, self ID, you Seat) {
	if b != 0 {
		g.countResolution(self)
		g.runner.Effect(b, g.pushFrame(self, you))
		g.popFrame()
	}
}
