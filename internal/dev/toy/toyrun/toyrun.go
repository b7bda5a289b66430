// Package toyrun runs a test body on the toy API with any back end. It links no
// front end, so that the compiled half of a parity test builds quickly.
package toyrun

import (
	"encoding/gob"
	"fmt"
	"io"
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/toy"
)

// A Case is the body of a func(table Table) string. It sees the names
// Counters.Power and Counters.Armor, and the literals "ant", "bee" and "cat".
type Case struct {
	Name, Text string
	// Lib is a file of helpers, or empty.
	Lib string
}

// An Outcome is all that can be observed of one run. Strings hold bytes, which
// need not be valid UTF-8.
type Outcome struct {
	Result string
	Log    []string
	// Fault is the kind of fault, if any, with its message and place.
	Fault   body.FaultKind
	Message string
	InLib   bool
	Offset  int
	// Stack has the helper and the offset of each call that was in progress at a fault.
	Stack string
	// Left is what remained of the limits.
	Left body.Limits
}

var signature = &body.Signature{Params: "table Table", Result: "string"}

// Unit returns the case as a unit with a scope of its own.
func (c Case) Unit() *body.Unit {
	scope := &body.Scope{Name: "toy", Literal: literal, Names: []body.Name{
		{Group: "Counters", Ident: "Power", Type: "Counter", Value: toy.NewCounter(0)},
		{Group: "Counters", Ident: "Armor", Type: "Counter", Value: toy.NewCounter(1)},
	}}
	if c.Lib != "" {
		scope.Files = []body.File{{Path: "lib.go", Text: c.Lib}}
	}
	return &body.Unit{Text: c.Text, Signature: signature, Scope: scope, Label: c.Name}
}

func literal(_ body.LiteralKind, text string) (body.Value, error) {
	if i := slices.Index([]string{"ant", "bee", "cat"}, text); i >= 0 {
		return &toy.Ref{Index: i}, nil
	}
	return nil, fmt.Errorf("no piece is called %q", text)
}

// Run loads and runs a unit that [Case.Unit] made.
func Run(backend body.Backend, u *body.Unit) (Outcome, error) {
	return RunWithin(backend, u, body.DefaultLimits())
}

// RunWithin is [Run] with other limits than the default ones.
func RunWithin(backend body.Backend, u *body.Unit, limits body.Limits) (o Outcome, err error) {
	f, err := backend.Load(u)
	if err != nil {
		return o, err
	}
	budget := body.NewBudget(limits)
	var state toy.State
	defer func() {
		if recovered := recover(); recovered != nil {
			fault := budget.Caught(recovered, u, limits)
			o.Fault, o.Message, o.InLib, o.Offset = fault.Kind, fault.Message, fault.Place.File != nil, fault.Place.Offset
			frames, _ := budget.Stack(u)
			for _, frame := range frames {
				o.Stack += fmt.Sprintf("%s@%d ", frame.Helper, frame.Place.Offset)
			}
		}
		o.Log, o.Left = state.Log, budget.Left()
	}()
	o.Result = f.(func(*body.Budget, toy.Table) string)(&budget, toy.NewTable(&state))
	return o, nil
}

// A Job asks for a case to be run once within each of the limits.
type Job struct {
	Case   Case
	Limits []body.Limits
}

// Serve reads a list of jobs and writes the outcomes of each, as gobs.
func Serve(backend body.Backend, in io.Reader, out io.Writer) error {
	var jobs []Job
	if err := gob.NewDecoder(in).Decode(&jobs); err != nil {
		return err
	}
	outcomes := make([][]Outcome, len(jobs))
	for i, job := range jobs {
		u := job.Case.Unit()
		for _, limits := range job.Limits {
			o, err := RunWithin(backend, u, limits)
			if err != nil {
				return err
			}
			outcomes[i] = append(outcomes[i], o)
		}
	}
	return gob.NewEncoder(out).Encode(outcomes)
}
