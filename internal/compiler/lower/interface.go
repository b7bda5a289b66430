package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// The types that bodies declare have no methods at run time, and the interfaces
// that they declare are all any. A program knows every type that it puts into
// an interface, so a method call tries each of them in turn.

func (l *lowerer) assertion(e *ast.TypeAssertExpr, commaOK bool) []value {
	t := l.typeOf(e.Type)
	v, ok := l.assert(l.evaluate(e.X), t)
	if commaOK {
		return []value{v, l.okValue(e, ok)}
	}
	l.emitUnless(ok.atom, func() { l.fault(body.Panic, "type assertion failed: the value is not of type "+l.typeString(t)) })
	return []value{v}
}

// assert returns the value in x if it has the type t, or else zero, and whether it has.
func (l *lowerer) assert(x value, t types.Type) (v, ok value) {
	use := typeUse{l.here(), t}
	iface, isInterface := t.Underlying().(*types.Interface)
	if !isInterface || l.isHost(t) {
		l.routine.asserted = append(l.routine.asserted, use)
		return l.letCommaOK(t, ir.Assert{X: l.convertUnguarded(x.atom, l.anyType)})
	}
	held := l.assignable(x, tAny)
	if iface.NumMethods() == 0 || types.Implements(x.typ, iface) {
		ok = l.let(tBool, ir.Unary{Op: token.NOT, X: l.temp(l.boolType, ir.IsNil{X: held})})
	} else {
		l.routine.asserted = append(l.routine.asserted, use)
		probe := l.dispatcher(t, nil)
		ok = l.invoke(callee{sig: probe.sig, receiver: held, routine: probe, charged: true}, nil)[0]
	}
	result := l.temp(l.anyType, nil)
	l.emitIf(ok.atom, func() { l.set(result, held) })
	return value{result, t}, ok
}

var tProbe = types.NewSignatureType(nil, nil, nil, nil, types.NewTuple(types.NewParam(token.NoPos, nil, "", tBool)), false)

// dispatcher returns the routine that calls a method of an interface or, with
// no method, tests for the interface.
func (s *Session) dispatcher(iface types.Type, method *types.Func) *routine {
	name, sig := "implements", tProbe
	if method != nil {
		name, sig = method.Name(), method.Signature()
	}
	for _, r := range s.dispatchers {
		if r.fn.Name == name && (r.method == nil) == (method == nil) && types.Identical(r.iface, iface) {
			return r
		}
	}
	r := &routine{iface: iface, method: method, sig: sig, fn: &ir.Func{Name: name, Type: s.routineType(tAny, sig)}}
	s.dispatchers = append(s.dispatchers, r)
	return r
}

func (p *program) dispatches() bool {
	return slices.ContainsFunc(p.routines, func(r *routine) bool { return r.iface != nil })
}

// dispatch writes the code of the dispatchers. The methods that they reach may
// put more types into interfaces, so it goes on until nothing changes.
func (p *program) dispatch() {
	cases := map[*routine]int{}
	for changed := true; changed && !p.overLimit(); {
		changed = false
		held := p.boxed()
		for _, r := range p.routines {
			if r.iface == nil {
				continue
			}
			candidates := p.implementations(r.iface, held)
			if n, written := cases[r]; !written || n != len(candidates) {
				cases[r], changed = len(candidates), true
				p.writeDispatcher(r, candidates)
			}
		}
		p.lowerReachable()
	}
}

// implementations returns the types that a value of an interface may have,
// with the host's interfaces, which stand for its unknown types, last.
func (p *program) implementations(iface types.Type, held []typeUse) []types.Type {
	all := slices.Clone(held)
	for _, t := range p.lib.HostTypes() {
		if !types.IsInterface(t) {
			all = addUse(addUse(all, typeUse{typ: t}), typeUse{typ: types.NewPointer(t)})
		}
	}
	var concrete, abstract []types.Type
	for _, use := range all {
		switch {
		case !implements(use.typ, iface):
		case types.IsInterface(use.typ):
			abstract = append(abstract, use.typ)
		default:
			concrete = append(concrete, use.typ)
		}
	}
	return append(concrete, abstract...)
}

func implements(t, iface types.Type) bool {
	return types.Implements(t, iface.Underlying().(*types.Interface))
}

func (s *Session) writeDispatcher(r *routine, candidates []types.Type) {
	*r = routine{iface: r.iface, method: r.method, sig: r.sig, fn: r.fn}
	r.fn.Params = nil
	l := s.newLowerer(r)
	// A method's dispatcher counts its own calls, since an embedded interface
	// can lead from one dispatcher to another with no source in between.
	l.inFrame(r.fn, r.method != nil, func(params []*ir.Var) {
		for _, t := range candidates {
			v, ok := l.letCommaOK(t, ir.Assert{X: params[0]})
			l.emitIf(ok.atom, func() {
				if r.method == nil {
					l.emitReturn(l.boolean(true))
					return
				}
				l.tryLower(func() {
					l.emitReturn(valueAtoms(l.invoke(l.method(placeOf(v), r.method), atomsOf(params[1:])))...)
				})
			})
		}
		if r.method == nil {
			l.emitReturn(l.boolean(false))
		} else {
			l.fault(body.Panic, "the method "+r.method.Name()+" cannot be called on this value")
		}
	})
}

// checkIdentity refuses a program that could tell apart, in Go, two types that
// have one representation.
func (p *program) checkIdentity() {
	held := p.boxed()
	refuseAlike := func(use typeUse, other types.Type) {
		p.refuse(pendingRefusal{use.at,
			"inside an interface, " + p.typeString(use.typ) + " cannot be told from " + p.typeString(other),
			"declare your type as a struct"})
	}
	alike := func(a, b types.Type) bool { return p.irType(a) == p.irType(b) && !types.Identical(a, b) }
	compares := slices.ContainsFunc(p.routines, func(r *routine) bool { return r.compares })
	for i, a := range held {
		for _, b := range held[:i] {
			if alike(a.typ, b.typ) && (compares || p.dispatchesApart(a.typ, b.typ)) {
				refuseAlike(a, b.typ)
			}
		}
	}
	for _, r := range p.routines {
		for _, use := range r.asserted {
			use.at = p.sourceSpan(r, use.at)
			for _, h := range held {
				switch {
				case !types.IsInterface(use.typ):
					if alike(use.typ, h.typ) {
						refuseAlike(use, h.typ)
					}
				case p.isHost(use.typ):
					if !p.isHostValue(h.typ) && implements(h.typ, use.typ) {
						o := p.implementationRefusal(h.typ, use.typ)
						o.at = use.at
						p.refuse(o)
					}
				case types.Identical(h.typ, tError) && !implements(h.typ, use.typ) && asksForCauses(use.typ):
					p.refuse(pendingRefusal{use.at,
						"an error cannot be tested for an Unwrap, Is or As method", "use errors.Is or errors.Unwrap"})
				}
			}
		}
	}
}

// dispatchesApart reports whether some dispatcher must treat a and b differently.
func (p *program) dispatchesApart(a, b types.Type) bool {
	return slices.ContainsFunc(p.routines, func(r *routine) bool {
		if r.iface == nil {
			return false
		}
		if r.method == nil {
			return implements(a, r.iface) != implements(b, r.iface)
		}
		return implements(a, r.iface) && implements(b, r.iface)
	})
}

// asksForCauses reports whether an interface has a method that the host's errors
// may have without showing it. No dispatcher knows their types.
func asksForCauses(iface types.Type) bool {
	for method := range iface.Underlying().(*types.Interface).Methods() {
		if name := method.Name(); name == "Unwrap" || name == "Is" || name == "As" {
			return true
		}
	}
	return false
}
