package debugger

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// A momentKind says why a run has yielded.
type momentKind uint8

const (
	notStarted momentKind = iota
	atPoint
	// atReturn is in the middle of a statement, after a call that it made.
	atReturn
	atFault
	atEnd
)

// A run is one playing of the game from its start.
type run struct {
	// main is the runner of the game itself. game and inspector are those of the code that ran last,
	// which is on a copy while a scenario tries an illegal step.
	main, inspector abi.Inspector
	game            *kernel.Game
	origins         origins
	// muted silences the probes, while the debugger looks at the game or a copy runs that it does not follow.
	muted bool

	resume  func() (struct{}, bool)
	abandon func()
	yield   func(struct{}) bool

	// moment counts from 1, and is the same in every run.
	moment int
	kind   momentKind
	// previous is the moment that a step backwards leads to, or zero.
	previous int
	// lastAtLevel has the moment of the last point at each level of calls, and lastPoint that of the last of all.
	lastAtLevel []int
	lastPoint   int

	calls []*call
	// causes has the stack as it was when each event set off a trigger that resolves later.
	causes       map[kernel.Event]*pastStack
	pendingNoted int

	fault *kernel.Fault
	// output has the lines that have not been taken, and lineCount counts all lines.
	output    []string
	lineCount int
	verdict   string
	passed    bool
}

// A call is an entry of the shadow stack.
type call struct {
	body     *tracedBody
	function *lower.Function
	// started is how the body that the function belongs to was started.
	started abi.Call
	// level is the depth in the source, from 1. The inside of a loop over an iterator has
	// that of the function around it.
	level int
	// point is nil until the first is reached.
	point    *lower.Point
	pointers map[*lower.Variable]reflect.Value
	// cause is set for the body of a trigger that another body set off earlier.
	cause *pastStack
}

func (c *call) isBody() bool { return c.function.Name == "" && c.function.Outer == nil }

func (c *call) isInQuery() bool { return c.body.unit.Signature.Query }

// A faultCatcher is a runner that stops at a fault, before the kernel ends the game.
type faultCatcher struct {
	kernel.Runner
	run *run
}

func (f faultCatcher) Recover(recovered any) *kernel.Fault {
	r, fault := f.run, f.Runner.Recover(recovered)
	defer func(was bool) { r.muted = was }(r.muted)
	r.follow(f.Runner.(abi.Inspector))
	if r.muted {
		return fault
	}
	if !kernel.IsInterruption(recovered) {
		r.fault, r.previous = fault, r.lastPoint
		if top := r.top(); top != nil && top.point != nil {
			r.previous = r.lastAtLevel[top.level]
		}
		r.offerStop(atFault)
	}
	r.calls = nil
	return fault
}

// follow turns to the game of a runner. If that is a copy that only serves to explain something, it mutes the probes.
func (r *run) follow(runner abi.Inspector) {
	_, isPlayed := scenario.CurrentStep(runner.Game())
	r.muted = r.muted || runner != r.main && !isPlayed
	if !r.muted && runner != r.inspector {
		r.inspector, r.game, r.pendingNoted = runner, runner.Game(), runner.Game().PendingCount()
	}
}

// restart replaces the run with one that has not started.
func (d *Debugger) restart() {
	d.Close()
	r := &run{origins: d.code.origins, causes: map[kernel.Event]*pastStack{}}
	r.game = kernel.NewGame(d.linked.Rules, func(g *kernel.Game) kernel.Runner {
		runner := d.traced.NewRunner(g)
		if r.main == nil {
			r.main = runner.(abi.Inspector)
		}
		return faultCatcher{runner, r}
	})
	r.inspector = r.main
	r.resume, r.abandon = iter.Pull(func(yield func(struct{}) bool) {
		r.yield = yield
		r.play(d.playable)
	})
	d.run = r
}

func (r *run) play(p playable) {
	defer func() {
		if failure := recover(); failure != nil {
			r.verdict, r.passed = fmt.Sprint("FAIL the game could not go on: ", failure), false
		}
		r.follow(r.main)
		r.moment, r.kind, r.previous, r.calls = r.moment+1, atEnd, r.lastPoint, nil
	}()
	r.verdict, r.passed = p.play(r.game, func(l kernel.Line) {
		r.output, r.lineCount = append(r.output, l.String()), r.lineCount+1
	})
}

var errAbandoned = errors.New("the debugger has left this run")

// offerStop hands control to the debugger, and reports whether the run is still wanted.
func (r *run) offerStop(kind momentKind) bool {
	r.moment, r.kind = r.moment+1, kind
	return r.yield(struct{}{})
}

func (r *run) top() *call {
	if len(r.calls) == 0 {
		return nil
	}
	return r.calls[len(r.calls)-1]
}

func (r *run) enter(b *tracedBody, fn *lower.Function) {
	r.noteCauses()
	c := &call{body: b, function: fn, level: 1, started: r.inspector.CurrentCall(), pointers: map[*lower.Variable]reflect.Value{}}
	if caller := r.top(); caller != nil {
		c.level = caller.level + 1
	} else if e := r.origins.event(c); e != nil {
		c.cause = r.causes[*e]
	}
	if fn.IsLoop {
		for _, outer := range slices.Backward(r.calls) {
			if outer.function == fn.Outer {
				c.level = outer.level
				break
			}
		}
	}
	r.calls = append(r.calls, c)
}

func (r *run) leave() {
	r.noteCauses()
	r.calls[len(r.calls)-1], r.calls = nil, r.calls[:len(r.calls)-1]
	if top := r.top(); top == nil || top.point == nil {
		return
	}
	r.previous = r.lastPoint
	wanted := r.offerStop(atReturn)
	if !wanted {
		kernel.Interrupt(errAbandoned)
	}
}

func (r *run) reach(p *lower.Point) {
	r.noteCauses()
	top := r.top()
	top.point = p
	for len(r.lastAtLevel) <= top.level {
		r.lastAtLevel = append(r.lastAtLevel, 0)
	}
	r.previous = slices.Max(r.lastAtLevel[:top.level+1])
	r.lastPoint, r.lastAtLevel[top.level] = r.moment+1, r.moment+1
	wanted := r.offerStop(atPoint)
	if !wanted {
		kernel.Interrupt(errAbandoned)
	}
}

// noteCauses blames the present stack for the triggers that have fired since it last changed.
func (r *run) noteCauses() {
	count := r.game.PendingCount()
	if count > r.pendingNoted {
		cause := r.pastStack()
		for i := r.pendingNoted; i < count; i++ {
			r.causes[r.game.PendingEvent(i)] = cause
		}
	}
	r.pendingNoted = count
}

// inspect runs a query as if in a call, or with none as the first player, and leaves no trace.
func (r *run) inspect(in *call, query func(b *body.Budget, g, self, you any)) *body.Fault {
	as := abi.Call{Body: r.origins.lastBody}
	if in != nil {
		as = in.started
	}
	r.muted = true
	defer func() { r.muted = false }()
	return r.inspector.Inspect(as, query)
}

// read is inspect for a function that reads the game through the kernel.
func (r *run) read(f func()) *body.Fault {
	return r.inspect(nil, func(*body.Budget, any, any, any) { f() })
}
