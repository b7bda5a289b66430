package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// loop lowers a loop. Each turn runs start, the code, and then finish, which may be nil.
// start may break. It may continue only if finish is nil, since that goto would jump over
// declarations that finish uses.
func (l *lowerer) loop(code *ast.BlockStmt, start, finish func()) {
	t := l.targets
	t.next = l.newLabel()
	l.emit(ir.Loop{Body: l.collect(func() {
		turn := func() {
			start()
			l.block(func() { l.stmts(code.List) })
		}
		if finish == nil {
			l.block(turn)
			l.emit(t.next.Label)
			l.traceTurnEnd(code)
			return
		}
		turn()
		l.emit(t.next.Label)
		l.traceTurnEnd(code)
		finish()
	})})
}

// breakUnless leaves the loop if cond is false, and otherwise charges for the turn.
func (l *lowerer) breakUnless(cond ir.Expr) {
	if cond != nil {
		l.emitUnless(cond, func() { l.jump(l.targets.end) })
	}
	l.chargeStep()
}

func (l *lowerer) forStmt(s *ast.ForStmt) {
	l.stmt(s.Init)
	test := func() {
		if s.Cond == nil {
			l.breakUnless(nil)
		} else {
			l.breakUnless(l.condition(s.Cond))
		}
	}
	var shared []types.Object
	if init, ok := s.Init.(*ast.AssignStmt); ok && init.Tok == token.DEFINE {
		for _, e := range init.Lhs {
			if obj := l.src.Info.Defs[e.(*ast.Ident)]; l.escapes[obj] != 0 {
				shared = append(shared, obj)
			}
		}
	}
	if len(shared) == 0 {
		l.loop(s.Body, test, func() { l.stmt(s.Post) })
		return
	}
	// Each turn has its own copies, which the post statement then works on.
	var carried []*ir.Var
	for _, obj := range shared {
		carried = append(carried, l.local(obj))
	}
	again := l.temp(l.boolType, nil)
	l.loop(s.Body, func() {
		for i, obj := range shared {
			l.declare(obj, carried[i])
		}
		l.emitIf(again, func() { l.stmt(s.Post) })
		l.set(again, l.boolean(true))
		test()
	}, func() {
		for i, obj := range shared {
			l.set(carried[i], l.vars[obj])
		}
	})
}

func (l *lowerer) rangeStmt(s *ast.RangeStmt) {
	l.hoist(s.X)
	t := l.typeOf(s.X)
	if array, ok := arrayOf(t); ok && !isUsed(s.Value) {
		l.rangeCount(s, value{l.integer(array.Len()), tInt}, nil)
		return
	}
	x := l.value(s.X)
	x.atom = l.snapshot(x.atom)
	switch under := t.Underlying().(type) {
	case *types.Signature:
		l.rangeFunc(s, x)
	case *types.Map:
		l.rangeMap(s, x, under)
	case *types.Basic:
		if under.Info()&types.IsString != 0 {
			l.rangeString(s, x)
		} else {
			l.rangeCount(s, x, nil)
		}
	default:
		l.rangeCount(s, value{l.size(x), tInt}, func(i ir.Atom) value {
			return l.load(l.element(place{Place: ir.Place{Root: x.atom}, typ: t}, i, false))
		})
	}
}

func isUsed(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return e != nil && (!ok || id.Name != "_")
}

// bind gives the variables of a range clause their values for one turn.
func (l *lowerer) bind(s *ast.RangeStmt, produce ...func() value) {
	var left []ast.Expr
	var values []value
	for i, e := range []ast.Expr{s.Key, s.Value} {
		if isUsed(e) {
			left, values = append(left, e), append(values, produce[i]())
		}
	}
	l.hoist(left...)
	l.assign(left, values)
}

// rangeCount counts up to limit. element gives the second variable, if there is one.
func (l *lowerer) rangeCount(s *ast.RangeStmt, limit value, element func(ir.Atom) value) {
	i := l.temp(limit.atom.TypeOf(), nil)
	l.loop(s.Body, func() {
		l.breakUnless(l.operate(token.LSS, i, limit.atom))
		l.bind(s, func() value { return l.let(limit.typ, i) }, func() value { return element(i) })
	}, func() {
		l.set(i, l.arithmetic(add, i, l.constant(constant.MakeInt64(1), limit.typ).atom))
	})
}

func (l *lowerer) rangeString(s *ast.RangeStmt, x value) {
	text := l.convertUnguarded(x.atom, l.stringType)
	i, n := l.temp(l.intType, nil), l.length(text)
	var decoded []ir.Atom
	l.loop(s.Body, func() {
		l.breakUnless(l.operate(token.LSS, i, n))
		decoded = l.results([]*ir.Type{l.irType(tRune), l.intType}, hostCall(rtRune, 2, text, i))
		l.bind(s, func() value { return l.let(tInt, i) }, func() value { return value{decoded[0], tRune} })
	}, func() {
		l.set(i, l.arithmetic(add, i, decoded[1]))
	})
}

// rangeMap visits, in order, the keys that the map had at the start and still has.
func (l *lowerer) rangeMap(s *ast.RangeStmt, m value, t *types.Map) {
	l.requireOrder(t.Key(), map[types.Type]bool{})
	list := l.irType(types.NewSlice(t.Key()))
	n := l.length(m.atom)
	l.chargeAlloc(n, list.Elem.Size)
	keys := l.temp(list, ir.Keys{Map: m.atom, Into: l.temp(list, ir.Make{Len: n, Cap: n})})
	i, count := l.temp(l.intType, nil), l.length(keys)
	l.loop(s.Body, func() {
		l.breakUnless(l.operate(token.LSS, i, count))
		key := l.let(t.Key(), ir.Load{Place: ir.Place{Root: keys, Index: i}})
		l.set(i, l.arithmetic(add, i, l.integer(1)))
		entry, found := l.letCommaOK(t.Elem(), ir.Lookup{Map: m.atom, Key: l.key(m, key)})
		l.emitUnless(found.atom, func() { l.jump(l.targets.next) })
		l.bind(s, func() value { return key }, func() value { return entry })
	}, nil)
}

// requireOrder refuses a key type whose values have no order but their addresses.
func (l *lowerer) requireOrder(t types.Type, seen map[types.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if api := l.lib.Host(named.Obj().Pkg()); api != nil && api.Symbols[named.Obj().Name()].Ordered {
			return
		}
	}
	unordered := isPointer(t)
	switch under := t.Underlying().(type) {
	case *types.Array:
		l.requireOrder(under.Elem(), seen)
	case *types.Struct:
		for field := range under.Fields() {
			unordered = l.isPrivate(field)
			if !unordered {
				l.requireOrder(field.Type(), seen)
			}
		}
	}
	if unordered {
		l.refuse("maps are ranged over in the order of their keys, and "+l.typeString(t)+" has no order",
			"keep the keys in a slice too, and range over that")
	}
}

// A yieldLoop is a loop over an iterator, whose body is a closure.
type yieldLoop struct {
	state *ir.Var // 0 while it runs, and then 1 + the index of its exit, or -1
	exits []*label
}

func (l *lowerer) rangeFunc(s *ast.RangeStmt, seq value) {
	yieldType := seq.typ.Underlying().(*types.Signature).Params().At(0).Type()
	sig := yieldType.Underlying().(*types.Signature)
	loop, t := &yieldLoop{state: l.temp(l.intType, nil)}, l.targets
	yield := l.closure(sig, func(params []*ir.Var) {
		l.frame.loop, t.next = loop, l.newLabel()
		l.traceEnter(s.Body, true)
		l.emitIf(l.operate(token.NEQ, loop.state, l.integer(0)), func() {
			l.fault(body.Panic, "the iterator went on after the loop had ended")
		})
		param := func(i int) func() value {
			return func() value { return value{params[i], sig.Params().At(i).Type()} }
		}
		l.bind(s, param(0), param(1))
		l.block(func() { l.stmts(s.Body.List) })
		l.emit(t.next.Label)
		l.traceTurnEnd(s.Body)
		l.emitReturn(l.boolean(true))
	})
	l.invoke(l.valueCallee(seq), []ir.Atom{l.assignable(yield, yieldType)})
	for i, exit := range loop.exits {
		l.emitIf(l.operate(token.EQL, loop.state, l.integer(int64(i+1))), func() { l.jump(exit) })
	}
	l.set(loop.state, l.integer(-1))
}
