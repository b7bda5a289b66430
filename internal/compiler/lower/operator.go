package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

func (l *lowerer) unary(e *ast.UnaryExpr) value {
	if e.Op == token.AND {
		if _, literal := ast.Unparen(e.X).(*ast.CompositeLit); literal {
			return l.allocate(l.value(e.X))
		}
		return l.address(l.place(e.X))
	}
	x := l.value(e.X)
	if e.Op == token.ADD {
		return x
	}
	return l.let(x.typ, ir.Unary{Op: e.Op, X: l.asVariable(x.atom)})
}

// allocate returns a pointer to a new variable with the value v.
func (l *lowerer) allocate(v value) value {
	l.chargeAlloc(l.integer(1), v.atom.TypeOf().Size)
	return l.address(placeOf(value{l.asVariable(l.snapshot(v.atom)), v.typ}))
}

func isComparison(op token.Token) bool { return op.Precedence() == token.EQL.Precedence() }

func (l *lowerer) binaryExpr(e *ast.BinaryExpr) value {
	t := l.typeOf(e)
	switch {
	case e.Op == token.LAND || e.Op == token.LOR:
		operand := func(e ast.Expr) ir.Atom { return l.convertUnguarded(l.evaluate(e).atom, l.irType(t)) }
		result := l.temp(l.irType(t), operand(e.X))
		if right := func() { l.set(result, operand(e.Y)) }; e.Op == token.LAND {
			l.emitIf(result, right)
		} else {
			l.emitUnless(result, right)
		}
		return value{result, t}
	case isComparison(e.Op):
		result := l.temp(l.boolType, l.compare(e.Op, l.value(e.X), l.value(e.Y)))
		return value{l.convertUnguarded(result, l.irType(t)), t}
	case l.irType(t).Kind == reflect.String:
		return l.concat(t, l.addends(e, nil))
	}
	x, y := l.value(e.X), l.value(e.Y)
	l.node = &ast.BasicLit{ValuePos: e.OpPos, Value: e.Op.String()}
	return l.binary(e.Op, x, y)
}

// addends flattens a sum of strings, so that it allocates once.
func (l *lowerer) addends(e ast.Expr, parts []ir.Atom) []ir.Atom {
	if sum, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && l.src.Info.Types[e].Value == nil {
		return l.addends(sum.Y, l.addends(sum.X, parts))
	}
	return append(parts, l.value(e).atom)
}

func (l *lowerer) concat(t types.Type, parts []ir.Atom) value {
	var total ir.Atom
	fixed := 0
	for _, part := range parts {
		switch c, ok := part.(*ir.Const); {
		case ok:
			fixed += len(constant.StringVal(c.Value))
		case total == nil:
			total = l.length(part)
		default:
			total = l.arithmetic(add, total, l.length(part))
		}
	}
	if total == nil {
		total = l.integer(int64(fixed))
	} else if fixed > 0 {
		total = l.arithmetic(add, total, l.integer(int64(fixed)))
	}
	l.chargeAlloc(total, 1)
	return l.let(t, ir.Concat{Parts: parts})
}

// binary applies an arithmetic operator.
func (l *lowerer) binary(op token.Token, x, y value) value {
	t := x.atom.TypeOf()
	switch {
	case t.Kind == reflect.String:
		return l.concat(x.typ, []ir.Atom{x.atom, y.atom})
	case op == token.SHL || op == token.SHR:
		y.atom = l.shiftCount(y.atom, t)
	case (op == token.QUO || op == token.REM) && !t.Float():
		if c, ok := y.atom.(*ir.Const); !ok || constant.Sign(c.Value) == 0 {
			y.atom = l.asVariable(y.atom)
			l.emitIf(l.operate(token.EQL, y.atom, l.typed(x.typ, 0)), func() { l.fault(body.Divide, "integer divide by zero") })
		}
	}
	return value{l.arithmetic(op, x.atom, y.atom), x.typ}
}

func (l *lowerer) shiftCount(count ir.Atom, shifted *ir.Type) ir.Atom {
	if c, ok := count.(*ir.Const); ok {
		count = l.constant(c.Value, tUint64).atom
		if n, small := constantInt(count); !small || n >= 8*shifted.Size {
			return l.asVariable(count) // go vet objects to a constant this large.
		}
		return count
	}
	if t := count.TypeOf(); t.Signed() {
		zero := &ir.Const{Type: t, Value: constant.MakeInt64(0)}
		l.emitIf(l.operate(token.LSS, count, zero), func() { l.fault(body.Panic, "negative shift amount") })
	}
	return l.convertUnguarded(count, l.irType(tUint64))
}

// compare charges for a comparison, and returns it for an If or a Let to make.
func (l *lowerer) compare(op token.Token, x, y value) ir.Expr {
	if x.atom == nil {
		x, y = y, x
	}
	if y.atom == nil {
		if op == token.EQL {
			return ir.IsNil{X: x.atom}
		}
		return l.temp(l.boolType, ir.Unary{Op: token.NOT, X: l.temp(l.boolType, ir.IsNil{X: x.atom})})
	}
	t := x.typ
	if (types.IsInterface(x.typ) || types.IsInterface(y.typ)) && !types.Identical(x.typ, y.typ) {
		t = tAny
	}
	a, b := l.assignable(x, t), l.assignable(y, t)
	if isConstant(b) {
		l.chargeCompare(value{b, t})
	} else {
		l.chargeCompare(value{a, t})
	}
	return l.operate(op, a, b)
}

// chargeCompare charges for comparing or hashing v.
func (l *lowerer) chargeCompare(v value) {
	t := v.atom.TypeOf()
	parts := l.traitsOf(v.typ)
	if parts&hasEmptyPointers != 0 {
		l.refuse("Go does not say whether pointers to values of size zero are equal", "give the type a field")
	}
	if parts&hasInterfaces != 0 && !l.isHost(v.typ) {
		l.routine.compares = true
	}
	switch c, isConst := v.atom.(*ir.Const); {
	case parts&(hasStrings|hasInterfaces) == 0:
		l.chargeCopy(t)
	case t.Kind == reflect.String && isConst:
		l.chargeScan(l.integer(int64(len(constant.StringVal(c.Value)))), 1)
	case t.Kind == reflect.String:
		l.chargeScan(l.length(v.atom), 1)
	case t.Kind == reflect.Struct && t.Size <= largeValue:
		for i, f := range t.Fields {
			if f.Name == "_" {
				continue
			}
			if field := l.fields(placeOf(v), []int{i}); l.traitsOf(field.typ)&(hasStrings|hasInterfaces) != 0 {
				l.chargeCompare(l.load(field))
			}
		}
	default:
		l.markSite()
		l.callRuntime(rtWeigh, l.convertUnguarded(v.atom, l.anyType))
	}
}

// compareTraits tells what, within a value, makes comparing it more than comparing bytes.
type compareTraits uint8

const (
	hasStrings compareTraits = 1 << iota
	hasInterfaces
	hasEmptyPointers
)

func (s *Session) traitsOf(t types.Type) compareTraits {
	found, known := s.traits[t]
	if known {
		return found
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		if under.Info()&types.IsString != 0 {
			found = hasStrings
		}
	case *types.Interface:
		found = hasInterfaces
	case *types.Pointer:
		if s.sizeOf(under.Elem()) == 0 {
			found = hasEmptyPointers
		}
	case *types.Array, *types.Struct:
		components(under, func(part types.Type) { found |= s.traitsOf(part) })
	}
	s.traits[t] = found
	return found
}
