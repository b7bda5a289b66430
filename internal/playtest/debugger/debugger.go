package debugger

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A Debugger debugs one scenario or replay. It is not safe for concurrent use, and needs no
// goroutine: after [Debugger.Move], its caller calls [Debugger.Advance] until that gives a stop.
// Between two such calls it may set breakpoints or pause.
type Debugger struct {
	// StopAtFaults is set at first. StopAtFailure stops at the end of a scenario that has failed,
	// or of a replay that went another way, from where one can go back.
	StopAtFaults, StopAtFailure bool

	linked      *link.Linked
	code        *code
	traced      *loaded.Game
	playable    playable
	expressions map[expressionKey]*expression
	breakpoints []*Breakpoint

	run *run
	// goal is nil while the game is stopped. It is asked at each moment whether to stop there.
	goal func() *Stop
	// steps has the moments from which steps forwards were taken, one after another.
	steps []int
	// inPhrase has the top frame shown in the phrase, and not in the card's text.
	inPhrase bool

	output []string
	// linesShown is how much of the log has been output, so that no run repeats it.
	linesShown   int
	verdictShown bool
}

// A Motion is a way to go on from a stop.
type Motion uint8

// The motions.
const (
	Continue Motion = iota
	// ToEntry goes to the first statement.
	ToEntry
	StepIn
	StepOver
	StepOut
	// StepBack undoes the last step or, if there is none to undo, goes back over one statement.
	StepBack
	// ContinueBack goes to the last breakpoint or fault that was passed, or else to the first statement.
	ContinueBack
)

// A Reason says why the game has stopped.
type Reason uint8

// The reasons.
const (
	Entry Reason = iota
	Stepped
	Paused
	AtBreakpoint
	AtFault
	AtFailure
	// Ended is no stop to look at: the game has been played to its end.
	Ended
)

// A Stop is the end of a motion.
type Stop struct {
	Reason      Reason
	Breakpoints []*Breakpoint
	// Text is the fault, the failure, or why a breakpoint's condition could not be worked out.
	Text string
	// Fault is set for AtFault, and Passed may be for Ended.
	Fault  *kernel.Fault
	Passed bool
}

// Running reports whether a motion is under way.
func (d *Debugger) Running() bool { return d.goal != nil }

// Close abandons the game.
func (d *Debugger) Close() {
	if d.run != nil {
		d.run.abandon()
	}
}

// Move starts a motion. The game must be stopped.
func (d *Debugger) Move(m Motion) {
	switch m {
	case Continue:
		d.steps, d.goal = nil, d.forwards(func() bool { return false }, Stepped)
	case ToEntry:
		d.goal = d.forwards(func() bool { return true }, Entry)
	case StepBack:
		target := d.run.previous
		if n := len(d.steps); n > 0 {
			target, d.steps = d.steps[n-1], d.steps[:n-1]
		}
		d.rewindTo(target, &Stop{Reason: Stepped})
	case ContinueBack:
		d.steps = nil
		d.searchBackwards()
	default:
		d.steps, d.goal = append(d.steps, d.run.moment), d.forwards(d.stepEnds(m), Stepped)
	}
}

// Pause has a motion stop at the next statement that is played.
func (d *Debugger) Pause() {
	if d.Running() {
		d.steps = nil
		d.goal = d.forwards(func() bool { return d.run.kind == atPoint }, Paused)
	}
}

// Advance plays on to the next moment at which the game could stop, and returns the stop if it does.
func (d *Debugger) Advance() *Stop {
	r := d.run
	r.resume()
	unseen := min(max(r.lineCount-d.linesShown, 0), len(r.output))
	d.output, d.linesShown = append(d.output, r.output[len(r.output)-unseen:]...), d.linesShown+unseen
	r.output = r.output[:0]
	stop := d.goal()
	if stop != nil {
		d.goal = nil
		d.inPhrase = slices.ContainsFunc(stop.Breakpoints, func(b *Breakpoint) bool { return b.isInPhrase(d.run.top()) })
	}
	return stop
}

// TakeOutput returns the lines of the game's log, and the verdict, that are new since the last call.
func (d *Debugger) TakeOutput() []string {
	lines := d.output
	d.output = nil
	return lines
}

// forwards returns a goal that stops where a breakpoint or a fault would, or else once done holds.
func (d *Debugger) forwards(done func() bool, reason Reason) func() *Stop {
	wasAtEnd := d.run.kind == atEnd
	return func() *Stop {
		r := d.run
		if r.kind == atEnd {
			if !d.verdictShown {
				d.output, d.verdictShown = append(d.output, r.verdict), true
			}
			if d.StopAtFailure && !r.passed && !wasAtEnd {
				return &Stop{Reason: AtFailure, Text: r.verdict}
			}
			return &Stop{Reason: Ended, Passed: r.passed}
		}
		stop := d.unaskedStop()
		if stop == nil && r.kind != atFault && done() {
			return &Stop{Reason: reason}
		}
		return stop
	}
}

// unaskedStop returns the stop for a breakpoint or a fault at this moment, or nil.
func (d *Debugger) unaskedStop() *Stop {
	switch r := d.run; {
	case r.kind == atPoint:
		return d.breakpointStop()
	case r.kind == atFault && d.StopAtFaults:
		return &Stop{Reason: AtFault, Text: r.fault.Error(), Fault: r.fault}
	}
	return nil
}

// stepEnds returns the test for the end of a step from the present moment.
func (d *Debugger) stepEnds(m Motion) func() bool {
	r := d.run
	if r.top() == nil {
		return func() bool { return r.kind == atPoint }
	}
	outermost, level, fromQuery := r.calls[0], r.top().level, r.top().isInQuery()
	return func() bool {
		now := r.top().level
		switch {
		case r.top().isInQuery() && !fromQuery:
			// The kernel asks many, and its caches decide which of them run.
			return false
		case now < level:
			return true
		case r.kind != atPoint:
			return false
		}
		return m == StepIn || m == StepOver && now == level || r.calls[0] != outermost
	}
}

// rewindTo plays the game again up to a moment. Before the first there is only the first.
func (d *Debugger) rewindTo(moment int, stop *Stop) {
	if moment == 0 {
		moment, stop = 1, &Stop{Reason: Entry}
	}
	d.restart()
	d.goal = func() *Stop {
		if d.run.moment < moment && d.run.kind != atEnd {
			return nil
		}
		return stop
	}
}

// searchBackwards plays the game again to find the last stop before this moment, and then once more to get there.
func (d *Debugger) searchBackwards() {
	from, found := d.run.moment, 0
	var last *Stop
	d.restart()
	d.goal = func() *Stop {
		if d.run.moment >= from || d.run.kind == atEnd {
			d.rewindTo(found, last)
		} else if stop := d.unaskedStop(); stop != nil {
			found, last = d.run.moment, stop
		}
		return nil
	}
}
