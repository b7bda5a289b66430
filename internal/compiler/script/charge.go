package script

import (
	"reflect"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// A call by reflection costs many times as much as a charge to the budget does. So the script
// makes a run of charges with one call, of a function that has their constant arguments bound.

type charge = func(*body.Budget)

// chargeOf returns the function for a statement that calls the host with the budget and
// constants alone, or else nil.
func (w *scriptWriter) chargeOf(s ir.Stmt) charge {
	let, _ := s.(ir.Let)
	call, _ := let.Value.(ir.Call)
	if call.Host == nil || len(call.Args) == 0 || call.Args[0] != (ir.Budget{}) {
		return nil
	}
	var args values
	for _, a := range call.Args[1:] {
		c, ok := a.(*ir.Const)
		if !ok {
			return nil
		}
		args = append(args, w.constant(c))
	}
	switch fn := call.Host.Func.(type) {
	case charge:
		return fn
	case func(*body.Budget, body.Site):
		site := body.Site(args[0].Uint())
		return func(b *body.Budget) { fn(b, site) }
	case func(*body.Budget, int):
		n := integer(args[0])
		return func(b *body.Budget) { fn(b, n) }
	case func(*body.Budget, int, int64):
		n, size := integer(args[0]), args[1].Int()
		return func(b *body.Budget) { fn(b, n, size) }
	}
	return nil
}

// mayPrecedeCharges reports whether s can be run before the charges that come before it: it
// takes constant time, cannot fault, and changes nothing but a variable.
func mayPrecedeCharges(s ir.Stmt) bool {
	small := func(a ir.Atom) bool { return a.TypeOf().Size <= maxWalkedSize }
	switch s := s.(type) {
	case ir.Store:
		return !s.Place.Deref && s.Place.Index == nil && len(s.Place.Path) == 0 && small(s.Value)
	case ir.Let:
		switch e := s.Value.(type) {
		case nil, ir.Atom, ir.Unary, ir.Len, ir.Load:
			return small(s.Vars[0])
		case ir.Binary:
			return e.X.TypeOf().Kind <= reflect.Float64
		}
	}
	return false
}

// flushCharges writes the call for the charges that have been put off.
func (w *scriptWriter) flushCharges() {
	charges := w.charges
	if len(charges) == 0 {
		return
	}
	w.charges = nil
	all := charges[0]
	if len(charges) > 1 {
		all = func(b *body.Budget) {
			for _, c := range charges {
				c(b)
			}
		}
	}
	w.line("%s(b)", w.symbol("charge "+w.tempName(), func() reflect.Value { return reflect.ValueOf(all) }))
}
