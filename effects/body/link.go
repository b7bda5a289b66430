package body

import (
	"errors"
	"fmt"
	"reflect"
)

// A Linker gives a back end the values of the names and literals that one unit
// uses. It keeps the first error, so that generated code need not test each
// value. A scope is given by its index in [Unit.Scopes].
type Linker struct {
	unit *Unit
	err  error
}

// NewLinker returns a linker for u.
func NewLinker(u *Unit) *Linker { return &Linker{unit: u} }

// Err returns the first failure, or nil.
func (l *Linker) Err() error { return l.err }

// Name stores the value of a name in the variable that into points to.
func (l *Linker) Name(into any, scope int, group, ident string) {
	form := identRef{group, ident}
	if group == "" {
		form = identRef{ident: ident}
	}
	err := errors.New("it is missing or ambiguous")
	if names := l.unit.Scopes()[scope].symbols().names[form]; len(names) == 1 {
		err = store(into, names[0].Value)
	}
	l.fail("the name "+ident, err)
}

// Literal stores the value of a literal in the variable that into points to.
func (l *Linker) Literal(into any, scope int, kind LiteralKind, text string) {
	value, err := l.unit.Scopes()[scope].Resolve(kind, text)
	if err == nil {
		err = store(into, value)
	}
	if err != nil {
		l.fail(fmt.Sprintf("the %s %q", kind, text), err)
	}
}

// Resolve calls s.Literal, and fails if there is none.
func (s *Scope) Resolve(kind LiteralKind, text string) (Value, error) {
	if s == nil || s.Literal == nil {
		return nil, fmt.Errorf("no %s is known here", kind)
	}
	return s.Literal(kind, text)
}

func (l *Linker) fail(what string, err error) {
	if err != nil && l.err == nil {
		l.err = fmt.Errorf("%s: linking %s: %w", l.unit.Label, what, err)
	}
}

func store(into any, value Value) error {
	to, from := reflect.ValueOf(into).Elem(), reflect.ValueOf(value)
	if !from.IsValid() || !from.Type().AssignableTo(to.Type()) {
		return fmt.Errorf("its value has the type %T, not %v", value, to.Type())
	}
	to.Set(from)
	return nil
}
