// Package play runs random bodies on any back end. It links no front end, so
// that a program of compiled bodies builds quickly.
package play

import (
	"encoding/gob"
	"io"
	"strconv"

	"github.com/cantrip-cards/cantrip/effects/body"
)

var (
	signature = &body.Signature{Result: "string"}
	scope     = &body.Scope{Name: "random"}
)

// Unit returns a random body's text as a unit.
func Unit(text string) *body.Unit {
	return &body.Unit{Text: text, Signature: signature, Scope: scope, Label: "random"}
}

// An Outcome is all that can be observed of one run.
type Outcome struct {
	// Quoted is the result as a Go literal, or empty after a fault.
	Quoted  string
	Fault   body.FaultKind
	Message string
	Offset  int
	Left    body.Limits
}

// run runs a body under the given limits.
func run(f body.Func, u *body.Unit, limits body.Limits) (o Outcome) {
	budget := body.NewBudget(limits)
	defer func() {
		if recovered := recover(); recovered != nil {
			fault := budget.Caught(recovered, u, limits)
			o.Fault, o.Message, o.Offset = fault.Kind, fault.Message, fault.Place.Offset
		}
		o.Left = budget.Left()
	}()
	return Outcome{Quoted: strconv.Quote(f.(func(*body.Budget) string)(&budget))}
}

// Outcomes are those of one body: with the default limits, and then with half
// the steps, and half the memory, that it used. The last two show whether the
// back ends run out at the same place.
type Outcomes [3]Outcome

// Try loads a body and runs it three times.
func Try(backend body.Backend, text string) (Outcomes, error) {
	u := Unit(text)
	f, err := backend.Load(u)
	if err != nil {
		return Outcomes{}, err
	}
	full := body.DefaultLimits()
	first := run(f, u, full)
	fewSteps, littleMemory := full, full
	fewSteps.Steps = (full.Steps - first.Left.Steps) / 2
	littleMemory.Memory = (full.Memory - first.Left.Memory) / 2
	return Outcomes{first, run(f, u, fewSteps), run(f, u, littleMemory)}, nil
}

// Serve reads a list of bodies and writes the list of their outcomes, as gobs.
func Serve(backend body.Backend, in io.Reader, out io.Writer) error {
	var texts []string
	if err := gob.NewDecoder(in).Decode(&texts); err != nil {
		return err
	}
	outcomes := make([]Outcomes, len(texts))
	for i, text := range texts {
		var err error
		outcomes[i], err = Try(backend, text)
		if err != nil {
			return err
		}
	}
	return gob.NewEncoder(out).Encode(outcomes)
}
