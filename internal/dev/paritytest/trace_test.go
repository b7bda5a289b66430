package paritytest

import (
	"reflect"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
	"github.com/cantrip-cards/cantrip/internal/compiler/script"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
)

// A tracedBackend interprets bodies as the debugger does, and checks what their probes report.
type tracedBackend struct {
	*testing.T
	compiler *front.Compiler
	// calls has the variables that each running call has bound.
	calls []map[*lower.Variable]bool
	// unchecked has the points whose variables have not been checked.
	unchecked map[*lower.Point]bool
}

func (b *tracedBackend) Load(u *body.Unit) (body.Func, error) {
	program, err := b.compiler.NewTracedSession(b).Lower(u)
	if err != nil {
		return nil, err
	}
	s, err := script.New(program, u.Scopes())
	if err != nil {
		return nil, err
	}
	return s.Link(u)
}

func (b *tracedBackend) Declare(p *lower.Point) { b.unchecked[p] = true }
func (b *tracedBackend) Enter(*lower.Function)  { b.calls = append(b.calls, map[*lower.Variable]bool{}) }
func (b *tracedBackend) Leave()                 { b.calls = b.calls[:len(b.calls)-1] }

func (b *tracedBackend) Bind(v *lower.Variable, _ reflect.Value) { b.calls[len(b.calls)-1][v] = true }

func (b *tracedBackend) Reach(p *lower.Point) {
	if !b.unchecked[p] {
		return
	}
	delete(b.unchecked, p)
	for _, v := range p.Variables() {
		if !b.calls[len(b.calls)-1][v] {
			b.Errorf("%s is in scope at offset %d, but was never bound", v.Name, p.Place.Offset)
		}
	}
}

// checkProbesChangeNothing runs the accepted cases again with probes. Results, faults and charges must be the same.
func checkProbesChangeNothing(t *testing.T, cases []Case, reports []Report) {
	t.Helper()
	compiler, err := front.New(toyapi.API())
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		if len(reports[i].Problems) > 0 {
			continue
		}
		backend := &tracedBackend{T: t, compiler: compiler.Fresh(), unchecked: map[*lower.Point]bool{}}
		got, err := toyrun.Run(backend, c.Unit())
		if err != nil || !reflect.DeepEqual(got, reports[i].Compiled) {
			t.Errorf("%s: with probes %+v, %v\ncompiled: %+v", c.Name, got, err, reports[i].Compiled)
		}
		if got.Fault == "" && len(backend.calls) > 0 {
			t.Errorf("%s: %d calls were entered and never left", c.Name, len(backend.calls))
		}
	}
}
