package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// builtin lowers a call of a built-in function, whose arguments have been hoisted.
func (l *lowerer) builtin(name string, e *ast.CallExpr) []value {
	switch name {
	case "make":
		return []value{l.make(l.typeOf(e), l.operands(e.Args[1:]))}
	case "new":
		if l.src.Info.Types[e.Args[0]].IsType() {
			return []value{l.allocate(l.let(elemOf(l.typeOf(e)), nil))}
		}
		return []value{l.allocate(l.value(e.Args[0]))}
	}
	args := l.operands(e.Args)
	switch x := args[0]; name {
	case "len":
		return []value{{l.asVariable(l.size(x)), tInt}}
	case "cap":
		if is[*types.Slice](x.typ) {
			return []value{l.let(tInt, ir.Cap{X: x.atom})}
		}
		return []value{{l.asVariable(l.size(x)), tInt}}
	case "append":
		return []value{{l.append(x, args[1:], e.Ellipsis.IsValid()), x.typ}}
	case "copy":
		n := l.extremum(token.LSS, []ir.Atom{l.length(x.atom), l.length(args[1].atom)})
		l.copy(x.atom, args[1].atom, n)
		return []value{{n, tInt}}
	case "min", "max":
		return []value{l.minMax(name, l.typeOf(e), args)}
	case "delete":
		l.emitEffect(ir.Delete{Map: x.atom, Key: l.key(x, args[1])})
	case "clear":
		size := x.atom.TypeOf().Elem.Size
		if is[*types.Map](x.typ) {
			size = entrySize(x.atom.TypeOf())
		}
		l.chargeScan(l.length(x.atom), size)
		l.emitEffect(ir.Clear{X: x.atom})
	case "panic":
		l.panic(x)
	default:
		panic(badType{message: name + " is not part of the effect language"})
	}
	return nil
}

func (l *lowerer) make(t types.Type, sizes []value) value {
	var n ir.Atom = l.integer(0)
	if len(sizes) > 0 {
		n = l.index(sizes[0])
	}
	if is[*types.Map](t) {
		return l.makeMap(t, n)
	}
	capacity := n
	if len(sizes) > 1 {
		capacity = l.index(sizes[1])
	}
	bad := func() { l.fail(rtBadSize, n, capacity) }
	if !isConstant(n) {
		l.emitIf(l.operate(token.LSS, n, l.integer(0)), bad)
	}
	if capacity != n && (!isConstant(n) || !isConstant(capacity)) {
		l.emitIf(l.operate(token.GTR, n, capacity), bad)
	}
	l.chargeAlloc(capacity, l.irType(t).Elem.Size)
	return l.let(t, ir.Make{Len: n, Cap: capacity})
}

func (l *lowerer) append(s value, rest []value, spread bool) ir.Atom {
	if len(rest) == 0 || spread && rest[0].atom == nil {
		return s.atom
	}
	if spread {
		n := l.length(rest[0].atom)
		longer, at, end := l.growSlice(s.atom, n)
		l.copy(l.temp(longer.TypeOf(), ir.Slice{X: longer, Low: at, High: end}), rest[0].atom, n)
		return longer
	}
	items := make([]ir.Atom, len(rest))
	for i, v := range rest {
		items[i] = l.assignable(v, elemOf(s.typ))
	}
	return l.appendItems(s.atom, items)
}

func (l *lowerer) appendItems(s ir.Atom, items []ir.Atom) ir.Atom {
	longer, at, _ := l.growSlice(s, l.integer(int64(len(items))))
	for i, item := range items {
		index := at
		if i > 0 {
			index = l.arithmetic(add, at, l.integer(int64(i)))
		}
		l.store(ir.Place{Root: longer, Index: index}, item)
	}
	return longer
}

// growSlice returns s with n more elements, and its old and new lengths. How far a
// full slice grows is for ops.Grow to say, not for the back end.
func (l *lowerer) growSlice(s, n ir.Atom) (longer, at, end ir.Atom) {
	t := s.TypeOf()
	at = l.length(s)
	end = l.arithmetic(add, at, n)
	have, grown := l.temp(l.intType, ir.Cap{X: s}), l.temp(t, s)
	l.emitIf(l.operate(token.GTR, end, have), func() {
		l.markSite()
		capacity := l.temp(l.intType, hostCall(rtGrow, 1, ir.Budget{}, have, end, l.typed(tInt64, t.Elem.Size)))
		l.set(grown, l.temp(t, ir.Grow{X: s, Cap: capacity}))
	})
	return l.temp(t, ir.Slice{X: grown, Low: l.integer(0), High: end}), at, end
}

// copy charges for and copies n elements.
func (l *lowerer) copy(to, from, n ir.Atom) {
	l.chargeScan(n, to.TypeOf().Elem.Size)
	l.emitEffect(ir.Copy{To: to, From: from})
}

func (l *lowerer) minMax(name string, t types.Type, args []value) value {
	op, floats := token.LSS, rtMin
	if name == "max" {
		op, floats = token.GTR, rtMax
	}
	atoms := make([]ir.Atom, len(args))
	for i, v := range args {
		atoms[i] = v.atom
		if i > 0 {
			l.chargeCompare(v)
		}
	}
	if r := l.irType(t); r.Float() {
		wide := l.irType(tFloat64)
		best := l.convertUnguarded(atoms[0], wide)
		for _, a := range atoms[1:] {
			best = l.temp(wide, hostCall(floats, 1, best, l.convertUnguarded(a, wide)))
		}
		return value{l.convertUnguarded(best, r), t}
	}
	return value{l.extremum(op, atoms), t}
}

// extremum returns the atom that comes first by op.
func (l *lowerer) extremum(op token.Token, atoms []ir.Atom) ir.Atom {
	best := l.temp(atoms[0].TypeOf(), atoms[0])
	for _, a := range atoms[1:] {
		l.emitIf(l.operate(op, a, best), func() { l.set(best, a) })
	}
	return best
}

// panic ends the body with v, printed, as the message.
func (l *lowerer) panic(v value) {
	message := v.atom
	if message == nil || message.TypeOf().Kind != reflect.String || l.textMethod(v.typ) != nil {
		sprint := l.lib.Std("fmt").Scope().Lookup("Sprint").(*types.Func)
		c := l.hostCallee(sprint.Pkg(), "", sprint.Name(), sprint.Signature())
		message = l.invoke(c, []ir.Atom{l.variadic(types.NewSlice(tAny), []ir.Atom{l.printed(v, plainVerb)})})[0].atom
	}
	l.fail(rtFault, l.text(string(body.Panic)), l.convertUnguarded(message, l.stringType))
}
