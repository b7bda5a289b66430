package debugger

import (
	"reflect"
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// A charge is what one run of a body had left of its budget.
type charge struct {
	body string
	left body.Limits
	work int64
}

// A meter is a back end that reports each run of a body.
type meter struct {
	body.Backend
	report func(charge)
}

func (m meter) Load(u *body.Unit) (body.Func, error) {
	fn, err := m.Backend.Load(u)
	if err != nil {
		return nil, err
	}
	return reflect.MakeFunc(reflect.TypeOf(fn), func(args []reflect.Value) []reflect.Value {
		results, budget := reflect.ValueOf(fn).Call(args), args[0].Interface().(*body.Budget)
		m.report(charge{u.Label, budget.Left(), budget.WorkLeft()})
		return results
	}).Interface(), nil
}

// open opens variables and their parts, down to some depth.
func open(list []Variable, depth int) {
	for _, v := range list {
		if v.Fields != nil && depth > 0 {
			open(v.Fields(), depth-1)
		}
		for i := 0; i < v.Len && depth > 0; i++ {
			open([]Variable{v.Item(i)}, depth-1)
		}
	}
}

// The same bodies must run in the same order, so this also shows that looking leaves the caches alone.
func TestDebuggingChangesNeitherTheGameNorItsCharges(t *testing.T) {
	short.Skip(t)
	for _, pack := range []string{"duel", "delve"} {
		linked, _, err := check.Open(pack)
		if err != nil {
			t.Fatal(err)
		}
		scenarios, _ := scenario.Read(linked)
		d, err := New(Launch{Linked: linked, Scenario: scenarios[0].Name})
		if err != nil {
			t.Fatal(err)
		}
		var want, got []charge
		looking := false
		compiled, _ := loaded.New(meter{shipped.Registry(), func(c charge) { want = append(want, c) }}, linked)
		d.traced, _ = loaded.New(meter{d.code, func(c charge) {
			if !looking {
				got = append(got, c)
			}
		}}, linked)
		for i := 0; i < len(scenarios); i += len(scenarios) / 8 {
			want, got, d.playable = nil, nil, playableScenario(scenarios[i])
			digest := scenarios[i].Play(compiled.NewGame()).Trace.Digest
			d.restart()
			for d.Move(Continue); d.Running(); {
				d.Advance()
				looking = true
				look(t, d)
				looking = false
			}
			if !d.run.passed || d.run.game.Digest() != digest || !slices.Equal(got, want) || len(want) == 0 {
				t.Errorf("%s: the digest is %x, want %x; the charges are\n%v\nwant\n%v", d.run.verdict, d.run.game.Digest(), digest, got, want)
			}
		}
	}
}

func look(t *testing.T, d *Debugger) {
	frames := d.Stack()
	open(d.Locals(frames[0]), 1)
	if _, err := d.Evaluate("you.Attachments()", frames[len(frames)-1]); err != nil {
		t.Fatal(err)
	}
}
