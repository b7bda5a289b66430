package specialise

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"math/big"
	"slices"
)

// sizes are those of every platform that a game is built for.
var sizes = types.SizesFor("gc", "amd64")

// An interval bounds an integer. Nil says nothing of it.
type interval struct{ low, high int64 }

// maxBound keeps sums of bounds from overflowing. It is also more than any length.
const maxBound = 1 << 48

func newInterval(low, high int64) *interval {
	if low < -maxBound || high > maxBound {
		return nil
	}
	return &interval{low, high}
}

func (a *interval) union(b *interval) *interval {
	if a == nil || b == nil {
		return nil
	}
	return &interval{min(a.low, b.low), max(a.high, b.high)}
}

func boundsOfType(t types.Type) *interval {
	if !is(t, types.IsInteger) || sizes.Sizeof(t) == 8 {
		return nil
	}
	bits := 8 * sizes.Sizeof(t)
	if is(t, types.IsUnsigned) {
		return &interval{0, 1<<bits - 1}
	}
	return &interval{-1 << (bits - 1), 1<<(bits-1) - 1}
}

func boundsOf(v value) *interval {
	if n, ok := asInt(v); ok {
		return newInterval(int64(n), int64(n))
	}
	if v, ok := v.(*variable); ok {
		return v.bounds
	}
	return nil
}

// bounded gives a new variable the bounds of an exact result, if its type can hold that.
func bounded(v value, exact *interval) value {
	limits := boundsOfType(v.typeOf())
	if limits == nil {
		limits = &interval{math.MinInt64, math.MaxInt64}
		if is(v.typeOf(), types.IsUnsigned) {
			limits.low = 0
		}
	}
	if v, ok := v.(*variable); ok && exact != nil && exact.low >= limits.low && exact.high <= limits.high {
		v.bounds = exact
	}
	return v
}

// wrap cuts an exact integer down to a type, as overflow does.
func wrap(t types.Type, exact constant.Value) *literal {
	n, _ := new(big.Int).SetString(exact.ExactString(), 10)
	size := new(big.Int).Lsh(big.NewInt(1), uint(8*sizes.Sizeof(t)))
	n.Mod(n, size)
	if !is(t, types.IsUnsigned) && n.BitLen() == size.BitLen()-1 {
		n.Sub(n, size)
	}
	return &literal{typed{t}, constant.Make(n)}
}

func (e *evaluator) not(v value) value {
	switch v := v.(type) {
	case *literal:
		return &literal{v.typed, constant.MakeBool(!constant.BoolVal(v.val))}
	case *variable:
		if v.negates != nil {
			return v.negates
		}
	}
	negated := e.free(v.typeOf(), "!%s", v).(*variable)
	negated.negates = v.(*variable)
	return negated
}

func (e *evaluator) unary(op token.Token, x value) value {
	t := x.typeOf()
	if op == token.NOT {
		return e.not(x)
	}
	if l, ok := x.(*literal); ok && is(t, types.IsInteger) {
		return wrap(t, constant.UnaryOp(op, l.val, 0))
	}
	return e.pure(t, op.String()+"%s", e.unknown(x))
}

func (e *evaluator) binary(t types.Type, op token.Token, x, y value) value {
	switch {
	case op == token.NEQ:
		return e.not(e.compare(t, token.EQL, x, y))
	case op.Precedence() == token.EQL.Precedence():
		return e.compare(t, op, x, y)
	case !is(t, types.IsInteger):
		// The conversion rounds, so that no processor fuses this operation with the next.
		return e.pure(t, e.printer.typeName(t)+"(%s "+op.String()+" %s)", e.unknown(x), e.unknown(y))
	}
	if v := foldInteger(t, op, x, y); v != nil {
		return v
	}
	if v, ok := x.(*variable); ok && v.next != nil && op == token.ADD && same(y, integer(t, 1)) {
		return v.next
	}
	if v := foldMask(op, x, y); v != nil {
		return v
	}
	if n, ok := asInt(y); ok && (n == 0 || n < 0 && (op == token.SHL || op == token.SHR)) {
		y = e.unknown(y) // It panics, if this code is ever reached.
	}
	return bounded(e.pure(t, "%s "+op.String()+" %s", x, y), exactBounds(op, boundsOf(x), boundsOf(y)))
}

// foldInteger returns the result of an operation if that takes no code, or else nil.
func foldInteger(t types.Type, op token.Token, x, y value) value {
	a, isA := x.(*literal)
	b, isB := y.(*literal)
	divides, shifts := op == token.QUO || op == token.REM, op == token.SHL || op == token.SHR
	switch {
	case isZero(y) && divides || shifts && isB && constant.Sign(b.val) < 0:
		return nil
	case isA && isB && shifts:
		n, _ := constant.Uint64Val(b.val)
		return wrap(t, constant.Shift(a.val, op, uint(min(n, 64))))
	case isA && isB && op == token.QUO:
		return wrap(t, constant.BinaryOp(a.val, token.QUO_ASSIGN, b.val))
	case isA && isB:
		return wrap(t, constant.BinaryOp(a.val, op, b.val))
	case (isZero(x) || isZero(y)) && (op == token.AND || op == token.MUL):
		return zero(t)
	case isZero(y) || isZero(x) && (op == token.AND_NOT || shifts && is(y.typeOf(), types.IsUnsigned)):
		return x
	case isZero(x) && (op == token.ADD || op == token.OR || op == token.XOR):
		return y
	}
	return nil
}

// foldMask returns zero for a test of bits that are sure to be clear, or else nil.
func foldMask(op token.Token, x, y value) value {
	v, isVariable := x.(*variable)
	l, isLiteral := y.(*literal)
	if op != token.AND || !isVariable || !isLiteral {
		return nil
	}
	if mask, exact := constant.Uint64Val(l.val); exact && mask&^v.clear == 0 {
		return zero(v.typ)
	}
	return nil
}

func exactBounds(op token.Token, x, y *interval) *interval {
	const maxFactor = 1 << 14
	switch {
	case op == token.AND && y != nil && y.low >= 0:
		return &interval{0, y.high}
	case x == nil || y == nil:
	case op == token.ADD:
		return newInterval(x.low+y.low, x.high+y.high)
	case op == token.SUB:
		return newInterval(x.low-y.high, x.high-y.low)
	case x.low < 0 || y.low < 0:
	case op == token.MUL && y.high < maxFactor:
		return newInterval(x.low*y.low, x.high*y.high)
	case op == token.QUO && y.low > 0:
		return &interval{x.low / y.high, x.high / y.low}
	}
	return nil
}

func (e *evaluator) compare(t types.Type, op token.Token, x, y value) value {
	decided := func(b bool) value { return &literal{typed{t}, constant.MakeBool(b)} }
	a, isA := x.(*literal)
	b, isB := y.(*literal)
	if is(x.typeOf(), types.IsFloat|types.IsComplex) {
		return e.pure(t, "%s "+op.String()+" %s", e.unknown(x), y)
	}
	switch {
	case isA && isB && a.val != nil:
		return decided(constant.Compare(a.val, op, b.val))
	case op == token.GTR:
		return e.compare(t, token.LSS, y, x)
	case op == token.LEQ:
		return e.not(e.compare(t, token.LSS, y, x))
	case op == token.GEQ:
		return e.not(e.compare(t, token.LSS, x, y))
	case op == token.LSS && isZero(y) && is(x.typeOf(), types.IsUnsigned):
		return decided(false)
	case op == token.EQL && isA && !isB:
		return e.compare(t, op, y, x)
	}
	p, q := boundsOf(x), boundsOf(y)
	switch {
	case p != nil && q != nil && p.high < q.low:
		return decided(op == token.LSS)
	case p != nil && q != nil && (p.low > q.high || op == token.LSS && p.low == q.high):
		return decided(false)
	case op == token.EQL:
		if v := e.foldEqual(t, x, y); v != nil {
			return v
		}
		format, args := equality(x, y)
		if holdsInterface(x.typeOf()) && !isZero(y) {
			return e.mayFault(t, statement{format: format, args: args})
		}
		return e.refine(e.pure(t, format, args...))
	}
	return e.refine(e.pure(t, "%s < %s", x, y))
}

// holdsInterface reports whether comparing or hashing values of a type may panic.
func holdsInterface(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return holdsInterface(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return holdsInterface(f.Type()) })
	}
	return types.IsInterface(t)
}

// equality returns the expression x == y. Go compares slices, maps and functions only with a bare nil.
func equality(x, y value) (format string, args []value) {
	if l, ok := y.(*literal); ok && l.val == nil && countParts(l.typ) < 0 {
		return "%s == nil", []value{x}
	}
	return "%s == %s", []value{x, y}
}

// foldEqual returns x == y if that takes less than a comparison of the two, or else nil.
func (e *evaluator) foldEqual(t types.Type, x, y value) value {
	decided := func(b bool) value { return &literal{typed{t}, constant.MakeBool(b)} }
	a, isA := x.(*variable)
	b, isB := y.(*variable)
	_, isPointer := x.typeOf().Underlying().(*types.Pointer)
	switch {
	case countParts(x.typeOf()) == 1:
		return e.compare(t, token.EQL, e.part(x, 0), e.part(y, 0))
	case countParts(x.typeOf()) >= 0:
	case isZero(x) && isZero(y) || x == y && (isPointer || is(x.typeOf(), types.IsInteger)):
		return decided(true)
	case isPointer && same(x, y):
		return decided(true)
	case isZero(y) && e.isNonZero(x):
		return decided(false)
	case isPointer && isA && isB && a.static.IsValid() && b.static.IsValid():
		e.guard("%s != %s", a, b)
		return decided(false)
	case is(x.typeOf(), types.IsBoolean) && types.Identical(t, x.typeOf()) && !isB:
		if isZero(y) {
			return e.not(x)
		}
		return x
	}
	return nil
}

// isNotNil follows a pointer's name, as the key of the fact that it has been followed.
const isNotNil = " is not nil"

// isNonZero reports whether a scalar is sure not to be nil, or not to be zero.
func (e *evaluator) isNonZero(v value) bool {
	switch v := v.(type) {
	case *literal:
		return !isZero(v)
	case *variable:
		if v.nonZero || e.recall(v.String()+isNotNil) != nil {
			return true
		}
		tested := e.recall(e.printer.expression(equality(v, zero(v.typ))))
		return tested != nil && isZero(e.refine(tested))
	}
	return true
}

func (e *evaluator) isTrusted(v value) bool {
	p, ok := v.(*variable)
	return ok && p.trusted || e.isNonZero(v)
}

func (e *evaluator) convert(t types.Type, x value) value {
	to, isInteger := typed{t}, is(t, types.IsInteger) && is(x.typeOf(), types.IsInteger)
	if types.Identical(t, x.typeOf()) {
		return x
	}
	if l, ok := x.(*literal); ok && isInteger {
		return wrap(t, l.val)
	}
	_, toInterface := t.Underlying().(*types.Interface)
	if toInterface || types.Identical(t.Underlying(), x.typeOf().Underlying()) {
		switch x := x.(type) {
		case *literal:
			return &literal{to, x.val}
		case *record:
			return &record{to, x.parts}
		case *window:
			return &window{to, x.array, x.low, x.high, x.limit}
		case *closure:
			return &closure{to, x.fn, x.bindings}
		case *boxed:
			return &boxed{to, x.content}
		}
	}
	format := "(" + e.printer.typeName(t) + ")(%s)"
	if isInteger {
		return bounded(e.free(t, format, x), boundsOf(x))
	}
	if is(t, types.IsString) != is(x.typeOf(), types.IsString) {
		return e.define(t, format, e.unknown(x)) // It copies memory.
	}
	return e.pure(t, format, e.unknown(x))
}
