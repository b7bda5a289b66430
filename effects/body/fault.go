package body

import (
	"fmt"
	"runtime"
	"strings"
)

// A FaultKind names why a body stopped.
type FaultKind string

// The kinds of fault.
const (
	Steps  FaultKind = "steps"
	Depth  FaultKind = "depth"
	Memory FaultKind = "memory"
	Index  FaultKind = "index"
	Nil    FaultKind = "nil"
	Divide FaultKind = "divide"
	Cycle  FaultKind = "cycle"
	Panic  FaultKind = "panic"
)

// A Fault is the end of a body that could not go on. All of it is the same on
// every back end.
type Fault struct {
	Kind    FaultKind
	Message string
	Place   Place
}

// Error returns the kind and the message.
func (f *Fault) Error() string { return string(f.Kind) + " fault: " + f.Message }

// Raise ends the running body with a fault. API functions call it too.
func Raise(kind FaultKind, message string) {
	panic(&Fault{Kind: kind, Message: message})
}

// Caught describes a value recovered from a panic while u ran on this budget,
// which started with the given limits. A fault that has its place already,
// because an inner body was caught first, keeps it.
func (b *Budget) Caught(recovered any, u *Unit, l Limits) *Fault {
	f := describe(recovered, l)
	if f.Place == (Place{}) && u != nil {
		f.Place = u.frame(b.site).Place
	}
	return &f
}

func describe(recovered any, l Limits) Fault {
	switch v := recovered.(type) {
	case *Fault:
		f := *v
		switch v {
		case outOfSteps:
			f.Message += fmt.Sprintf(": the limit is %d steps (loop turns and calls)", l.Steps)
		case outOfWork:
			f.Message += fmt.Sprintf(": the limit is %d steps, and long code counts as one for every %d operations", l.Steps, WorkPerStep)
		case tooDeep:
			f.Message += fmt.Sprintf(": the limit is a call depth of %d", min(l.Depth, MaxDepth))
		case outOfMemory:
			f.Message += ": the limit is " + byteCount(l.Memory)
		}
		return f
	case runtime.Error:
		return describeRuntime(strings.TrimPrefix(v.Error(), "runtime error: "))
	case error:
		return Fault{Kind: Panic, Message: v.Error()}
	case string:
		return Fault{Kind: Panic, Message: v}
	case fmt.Stringer:
		return Fault{Kind: Panic, Message: v.String()}
	}
	return Fault{Kind: Panic, Message: "the host panicked"}
}

// describeRuntime classifies a panic of the Go run time. Lowered code guards
// its own operations, so these come from the host, or from comparing interface
// values. Type names are left out, because they differ between back ends.
func describeRuntime(message string) Fault {
	has := func(s string) bool { return strings.Contains(message, s) }
	switch {
	case has("uncomparable"), has("unhashable"):
		return Fault{Kind: Panic, Message: "a slice, map or function cannot be compared or be a map key"}
	case has("interface conversion"):
		return Fault{Kind: Panic, Message: "the host was given a value of the wrong type"}
	case has("nil pointer"), has("called using nil"):
		return Fault{Kind: Nil, Message: "nil pointer dereference"}
	case has("nil map"):
		return Fault{Kind: Nil, Message: message}
	case has("out of range"):
		return Fault{Kind: Index, Message: message}
	case has("divide by zero"):
		return Fault{Kind: Divide, Message: message}
	}
	return Fault{Kind: Panic, Message: message}
}

func byteCount(n int64) string {
	switch {
	case n > 0 && n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	case n > 0 && n%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d bytes", n)
}
