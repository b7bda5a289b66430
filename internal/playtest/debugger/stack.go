package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A Frame is an entry of the stack. It is valid until the game moves.
type Frame struct {
	Name string
	// At has no file for an event, an action or a replay.
	At diag.Span
	// call is nil unless the frame is code that is running.
	call *call
}

// IsRunning reports whether the frame is a call that is under way, as opposed to what led to one.
func (f Frame) IsRunning() bool { return f.call != nil }

// A pastStack is the frames that set off a trigger, and have since returned.
type pastStack struct {
	frames []Frame
	cause  *pastStack
}

// maxCauses is how many triggers back the stack goes.
const maxCauses = 20

// Stack returns the frames, the innermost first. Beneath each body is the event or the action that
// it runs for. Beneath a trigger's event is the code that caused that event, as it stood then.
func (d *Debugger) Stack() []Frame {
	r := d.run
	frames := r.frames()
	if len(frames) > 0 && frames[0].call == r.top() {
		if d.inPhrase {
			frames[0].At = r.top().body.goSpan(r.top().point.Span)
		}
		if r.kind == atFault {
			frames[0].At = atFaultLine(frames[0].At, r.fault)
		}
		cause := r.calls[0].cause
		for n := 0; cause != nil && n < maxCauses; n++ {
			frames, cause = append(frames, cause.frames...), cause.cause
		}
	}
	return append(frames, d.playable.position(r.game))
}

// atFaultLine moves the span of a statement with several lines down to the one that faulted.
func atFaultLine(at diag.Span, fault *kernel.Fault) diag.Span {
	line, _ := at.File.Position(at.Offset)
	for ; at.File.Path == fault.File && line < fault.Line; line++ {
		whole := lineOf(at)
		at.Offset, at.Length = whole.Offset+whole.Length+1, 0
	}
	return at
}

// frames describes the running calls. It must not read what a modifier can change, or leave a footprint.
func (r *run) frames() (frames []Frame) {
	for i, c := range slices.Backward(r.calls) {
		frames = append(frames, r.frameOf(c))
		if !c.isBody() {
			continue
		}
		if origin := r.describeOrigin(c, i == 0); origin != "" {
			frames = append(frames, Frame{Name: origin})
		}
	}
	return frames
}

func (r *run) pastStack() *pastStack {
	if len(r.calls) == 0 {
		return nil
	}
	past := &pastStack{frames: r.frames(), cause: r.calls[0].cause}
	for i, f := range past.frames {
		past.frames[i] = Frame{Name: "earlier: " + f.Name, At: f.At}
	}
	return past
}

func (r *run) frameOf(c *call) Frame {
	at := c.function.Span
	if c.point != nil {
		at = c.point.Span
	}
	f := Frame{Name: cmp.Or(c.function.Name, c.body.unit.Label), At: c.body.goSpan(at), call: c}
	switch card := r.game.Def(c.started.Self).Name; {
	case c.function.IsLoop:
		f.Name = "a loop in " + f.Name
	case c.function.Outer != nil:
		f.Name = "a func in " + f.Name
	case c.isBody() && !strings.Contains(f.Name, card):
		f.Name += ", for " + card
	}
	if text, ok := c.body.textSpan(at); ok {
		statement, _, _ := strings.Cut(c.body.unit.Text[at.Place.Offset:], "\n")
		f.At = text
		f.Name = strings.TrimSuffix(f.Name+": "+shorten(statement[:min(at.Length, len(statement))]), ": ")
	}
	return f
}

// origins tells what the kernel runs each body for.
type origins struct {
	abilities map[kernel.Body]*kernel.Ability
	// forEvents has the bodies that are given an event.
	forEvents map[kernel.Body]bool
	// forTargets has the filters of targets.
	forTargets map[kernel.Body]bool
	lastBody   kernel.Body
}

func newOrigins(linked *link.Linked) origins {
	o := origins{abilities: map[kernel.Body]*kernel.Ability{}, forEvents: map[kernel.Body]bool{}}
	o.forTargets, o.lastBody = map[kernel.Body]bool{linked.Rules.Targetable: true}, kernel.Body(len(linked.Units()))
	for _, a := range linked.Rules.Abilities() {
		for _, b := range []kernel.Body{a.If, a.Effect, a.Announce, a.Countered, a.Cards} {
			o.abilities[b], o.forEvents[b] = a, a.Kind != kernel.Activated
		}
		for _, target := range a.Targets {
			o.forTargets[target.Filter], o.forTargets[target.PlayerFilter] = true, true
		}
	}
	for _, kind := range linked.Rules.Events {
		o.forEvents[kind.Effect] = true
	}
	return o
}

// event returns the one that a body runs for, or nil.
func (o origins) event(c *call) *kernel.Event {
	if !o.forEvents[c.body.number] || c.started.Frame == nil {
		return nil
	}
	return c.started.Frame.Event
}

// describeOrigin returns the event or the action that a body runs for, if any.
func (r *run) describeOrigin(c *call, isOutermost bool) string {
	if e := r.origins.event(c); e != nil {
		return "event: " + r.describeEvent(e)
	}
	if r.origins.forTargets[c.body.number] {
		return fmt.Sprintf("target for %v: %s", c.started.You, r.game.Def(c.started.Self).Name)
	}
	a := r.origins.abilities[c.body.number]
	if a == nil || !isOutermost && !a.IsAction() {
		return ""
	}
	card := r.game.Def(c.started.Self)
	// Cards that inherit a body have abilities of their own.
	isSpell := card.Spell != nil && (card.Spell.Effect == c.body.number || card.Spell.If == c.body.number)
	what := card.Name
	if a.IsAction() {
		what = strings.TrimSpace(a.ID + " " + what)
	} else if !isSpell {
		what = "an ability of " + what
	}
	switch {
	case c.isInQuery():
		return fmt.Sprintf("offer to %v: %s", c.started.You, what)
	case isSpell:
		return ""
	}
	return fmt.Sprintf("action of %v: %s", c.started.You, what)
}

func (r *run) describeEvent(e *kernel.Event) string {
	text := r.game.Kind(e).ID
	if stat := r.game.ChangedStat(e); stat != nil {
		text += " " + stat.ID
	}
	if e.Amount != 0 {
		text += fmt.Sprint(" ", e.Amount)
	}
	if id := e.Subject.ID(); id != 0 {
		text += ", of " + r.objectName(id)
	}
	if from := r.game.From(e); from != nil {
		text += ", from " + from.ID
	}
	if to := r.game.To(e); to != nil {
		text += ", to " + to.ID
	}
	if id := e.Source.ID(); id != 0 {
		text += ", by " + r.objectName(id)
	}
	return text
}

// objectName names a card by its definition, and by a number that tells it from its like.
func (r *run) objectName(id kernel.ID) string {
	if id == kernel.TheGame || r.game.IsPlayer(id) {
		return r.game.Name(id)
	}
	return fmt.Sprintf("%s #%d", cmp.Or(r.game.Def(id).Name, "a card"), id)
}
