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
	return l.let(x.typ, ir.Unary{Op: e.Op, X: l.variable(x.atom)})
}

// allocate returns a pointer to a new variable with the value v.
func (l *lowerer) allocate(v value) value {
	l.alloc(l.integer(1), v.atom.TypeOf().Size)
	return l.address(placeOf(value{l.variable(l.keep(v.atom)), v.typ}))
}

func isComparison(op token.Token) bool { return op.Precedence() == token.EQL.Precedence() }

func (l *lowerer) binaryExpr(e *ast.BinaryExpr) value {
	t := l.typeOf(e)
	switch {
	case e.Op == token.LAND || e.Op == token.LOR:
		operand := func(e ast.Expr) ir.Atom { return l.as(l.evaluate(e).atom, l.rep(t)) }
		result := l.temp(l.rep(t), operand(e.X))
		if right := func() { l.set(result, operand(e.Y)) }; e.Op == token.LAND {
			l.when(result, right)
		} else {
			l.unless(result, right)
		}
		return value{result, t}
	case isComparison(e.Op):
		result := l.temp(l.boolType, l.compare(e.Op, l.value(e.X), l.value(e.Y)))
		return value{l.as(result, l.rep(t)), t}
	case l.rep(t).Kind == reflect.String:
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
	l.alloc(total, 1)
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
			y.atom = l.variable(y.atom)
			l.when(l.operate(token.EQL, y.atom, l.typed(x.typ, 0)), func() { l.fault(body.Divide, "integer divide by zero") })
		}
	}
	return value{l.arithmetic(op, x.atom, y.atom), x.typ}
}

func (l *lowerer) shiftCount(count ir.Atom, shifted *ir.Type) ir.Atom {
	if c, ok := count.(*ir.Const); ok {
		count = l.constant(c.Value, tUint64).atom
		if n, small := constantInt(count); !small || n >= 8*shifted.Size {
			return l.variable(count) // go vet objects to a constant this large.
		}
		return count
	}
	if t := count.TypeOf(); t.Signed() {
		zero := &ir.Const{Type: t, Value: constant.MakeInt64(0)}
		l.when(l.operate(token.LSS, count, zero), func() { l.fault(body.Panic, "negative shift amount") })
	}
	return l.as(count, l.rep(tUint64))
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
		l.weigh(value{b, t})
	} else {
		l.weigh(value{a, t})
	}
	return l.operate(op, a, b)
}

// weigh charges for comparing or hashing v.
func (l *lowerer) weigh(v value) {
	t := v.atom.TypeOf()
	parts := l.partsOf(v.typ)
	if parts&emptyPointers != 0 {
		l.refuse("Go does not say whether pointers to values of size zero are equal", "give the type a field")
	}
	if parts&interfaces != 0 && !l.isHost(v.typ) {
		l.routine.compares = true
	}
	switch c, isConst := v.atom.(*ir.Const); {
	case parts&(texts|interfaces) == 0:
		l.copying(t)
	case t.Kind == reflect.String && isConst:
		l.scan(l.integer(int64(len(constant.StringVal(c.Value)))), 1)
	case t.Kind == reflect.String:
		l.scan(l.length(v.atom), 1)
	case t.Kind == reflect.Struct && t.Size <= largeValue:
		for i, f := range t.Fields {
			if f.Name == "_" {
				continue
			}
			if field := l.fields(placeOf(v), []int{i}); l.partsOf(field.typ)&(texts|interfaces) != 0 {
				l.weigh(l.load(field))
			}
		}
	default:
		l.mark()
		l.budget(rtWeigh, l.as(v.atom, l.anyType))
	}
}

// parts tells what, within a value, makes comparing it more than comparing bytes.
type parts uint8

const (
	texts parts = 1 << iota
	interfaces
	emptyPointers
)

func (s *Session) partsOf(t types.Type) parts {
	found, known := s.parts[t]
	if known {
		return found
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		if under.Info()&types.IsString != 0 {
			found = texts
		}
	case *types.Interface:
		found = interfaces
	case *types.Pointer:
		if s.sizeOf(under.Elem()) == 0 {
			found = emptyPointers
		}
	case *types.Array, *types.Struct:
		components(under, func(part types.Type) { found |= s.partsOf(part) })
	}
	s.parts[t] = found
	return found
}
