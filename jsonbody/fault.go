package jsonbody

import (
	"fmt"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// A Fault is the end of a body that could not go on. All of it is the same on
// every back end.
type Fault struct {
	Kind    body.FaultKind
	Message string
	// Label says whose body it was.
	Label string
	// File, Line and Col say where it stood, in the JSON or in a helper. Both
	// count from 1, and Col counts characters.
	File      string
	Line, Col int
}

// Error returns the fault with its place and label.
func (f *Fault) Error() string {
	whose := f.Label
	if whose != "" {
		whose += ": "
	}
	return fmt.Sprintf("%s:%d:%d: %s%s fault: %s", f.File, f.Line, f.Col, whose, f.Kind, f.Message)
}

// innerFailure is the panic value that carries an inner body's error through the bodies around it.
type innerFailure struct{ err error }

// faultOf turns a value that was recovered while b ran into an error.
func (p *Program) faultOf(recovered any, b Body, budget *body.Budget) error {
	if inner, ok := recovered.(innerFailure); ok {
		return inner.err
	}
	caught := budget.Caught(recovered, p.set.units[b-1], p.limits)
	d := p.set.Locate(b, caught.Place, 0)
	f := &Fault{Kind: caught.Kind, Message: caught.Message, Label: d.Card, File: d.File.Path}
	f.Line, f.Col = d.File.Position(d.Offset)
	if caught.Place.File != nil {
		f.Message += fmt.Sprintf(" (in a helper of the body at %s)", p.set.sources[b-1].span(0, 0))
	}
	return f
}
