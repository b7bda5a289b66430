package lower

import (
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// Steps count loop turns and calls, so an endless loop around a long body would keep an
// interpreter busy for minutes. So each segment of code between two steps also gets a
// weight, in units of the interpreter's cheapest operation, and is charged as work. A
// segment lighter than body.WorkPerStep needs no charge, because the steps run out before
// the work could.
const (
	hostWeight    = 6  // a call of the host or of the run time
	libraryWeight = 12 // an operation on a map, a slice's header or an interface
	callWeight    = 24 // a call of a body's own function
)

// chargeWork inserts those charges into a function's code. Entering a function takes work
// for each of its variables, whether or not the code gets to them.
func (s *Session) chargeWork(code []ir.Stmt, f *frame) []ir.Stmt {
	p := workCharger{Session: s, jumps: map[*ir.Label]segment{}}
	charged, _ := p.list(code, segment{uncharged: 2*f.vars + int(min(f.largeBytes, largeFrame)/64)})
	return charged
}

// A segment is the path from the last step to a point in the code. Where paths join, it is
// the heaviest of them.
type segment struct {
	uncharged int
	long      bool // whether a part of it has been charged
}

func (a segment) join(b segment) segment {
	return segment{max(a.uncharged, b.uncharged), a.long || b.long}
}

type workCharger struct {
	*Session
	jumps map[*ir.Label]segment
}

// charge appends a charge if the segment has reached body.WorkPerStep. At the end of a
// segment that was charged before, it also charges the remainder.
func (p workCharger) charge(code []ir.Stmt, at segment, end bool) ([]ir.Stmt, segment) {
	if at.uncharged >= body.WorkPerStep || end && at.long && at.uncharged > hostWeight {
		code = append(code, ir.Let{Value: hostCall(rtWork, 0, ir.Budget{}, p.integer(int64(at.uncharged)))})
		at = segment{long: true}
	}
	if end {
		at = segment{}
	}
	return code, at
}

func (p workCharger) list(code []ir.Stmt, at segment) ([]ir.Stmt, segment) {
	charged := make([]ir.Stmt, 0, len(code))
	for _, s := range code {
		at.uncharged += weightOf(s)
		switch t := s.(type) {
		case *ir.Label:
			at = at.join(p.jumps[t])
		case ir.Let:
			// A helper of a standard package takes no step, but may call back.
			if call, _ := t.Value.(ir.Call); takesStep(call) || call.Func != nil {
				charged, at = p.charge(charged, at, takesStep(call))
			}
		case ir.If:
			charged, at = p.charge(charged, at, false)
			var afterThen, afterElse segment
			t.Then, afterThen = p.branch(t.Then, at)
			t.Else, afterElse = p.branch(t.Else, at)
			s, at = t, afterThen.join(afterElse)
		case ir.Block:
			t.Body, at = p.list(t.Body, at)
			s = t
		case ir.Loop:
			// Every turn takes a step, and the only way out is a goto.
			charged, at = p.charge(charged, at, true)
			t.Body, at = p.list(t.Body, at)
			t.Body, at = p.charge(t.Body, at, true)
			s = t
		case ir.Goto:
			charged, at = p.charge(charged, at, false)
			p.jumps[t.Label], at = at.join(p.jumps[t.Label]), segment{}
		case ir.Return:
			charged, at = p.charge(charged, at, true)
		case ir.Fail:
			at = segment{}
		}
		charged = append(charged, s)
	}
	return charged, at
}

// branch charges a heavy branch inside it, so that the paths that skip it do not pay for
// it.
func (p workCharger) branch(code []ir.Stmt, at segment) ([]ir.Stmt, segment) {
	if n := len(code); n > 0 {
		if _, fails := code[n-1].(ir.Fail); fails && lengthWithoutProbes(code) <= 2 {
			return code, segment{}
		}
	}
	code, after := p.list(code, at)
	if after.uncharged-at.uncharged < body.WorkPerStep/2 {
		return code, after // A charge here would not spare the other path its own.
	}
	return p.charge(code, after, false)
}

func takesStep(call ir.Call) bool {
	return call.Host == rtStep || call.Host == rtSpend || call.Host == rtDescend || call.Value != nil
}

// weightOf leaves out the statements within s.
func weightOf(s ir.Stmt) int {
	switch s := s.(type) {
	case ir.Let:
		return len(s.Vars)/2 + operationWeight(s.Value)
	case ir.Store:
		return placeWeight(s.Place)
	case ir.If:
		return operationWeight(s.Cond)
	}
	return 0
}

func operationWeight(e ir.Expr) int {
	switch e := e.(type) {
	case ir.Call:
		if e.Host == nil {
			return callWeight + len(e.Args)
		}
		return hostWeight + len(e.Args)/2
	case ir.Load:
		return placeWeight(e.Place)
	case ir.Binary:
		if !e.X.TypeOf().Basic() {
			return libraryWeight
		}
	case ir.Compose:
		return libraryWeight + len(e.Elements)
	case ir.Concat:
		return libraryWeight * min(len(e.Parts)-1, 2+len(e.Parts)/8)
	case ir.Convert:
		return hostWeight
	case ir.Addr, ir.Assert, ir.Slice, ir.Make, ir.Grow, ir.Lookup, ir.Put, ir.Delete, ir.Copy, ir.Clear, ir.Closure:
		return libraryWeight
	case ir.Keys:
		return 2 * callWeight
	}
	return 1
}

func placeWeight(p ir.Place) int {
	if len(p.Path) > 0 {
		return libraryWeight
	}
	return 1
}
