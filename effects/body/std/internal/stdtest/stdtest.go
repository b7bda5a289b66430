// Package stdtest helps to test functions that take a budget.
package stdtest

import (
	"runtime"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// Budget returns a full budget with the default limits.
func Budget() *body.Budget {
	b := body.NewBudget(body.DefaultLimits())
	return &b
}

// Fault runs f on a full budget and returns the fault that it raises, or nil.
func Fault(f func(b *body.Budget)) (fault *body.Fault) {
	defer func() {
		r := recover()
		fault, _ = r.(*body.Fault)
		if fault == nil && r != nil {
			panic(r)
		}
	}()
	f(Budget())
	return nil
}

// A Failure is code that must end in a fault of some kind.
type Failure struct {
	Name string
	Kind body.FaultKind
	Run  func(b *body.Budget)
}

// CheckFailures checks that each raises its fault, and that it allocates no
// more than a small multiple of the memory limit on the way.
func CheckFailures(t *testing.T, failures []Failure) {
	t.Helper()
	for _, f := range failures {
		t.Run(f.Name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			fault := Fault(f.Run)
			runtime.ReadMemStats(&after)
			if fault == nil || fault.Kind != f.Kind {
				t.Errorf("fault is %v, want kind %s", fault, f.Kind)
			}
			if used := after.TotalAlloc - before.TotalAlloc; used > 8*uint64(body.DefaultLimits().Memory) {
				t.Errorf("allocated %d MiB", used>>20)
			}
		})
	}
}
