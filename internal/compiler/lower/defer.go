package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// deferred has a function's deferred calls. Each is a closure that the function calls
// before it returns. After a fault none is called.
type deferred struct {
	// repeats tells that a defer statement may run more than once or out of
	// order, so that the calls need a list. Otherwise each has a variable.
	repeats bool
	seen    bool
	list    *ir.Var
	each    []*ir.Var
}

// findGotoAndDefer reports whether a function has a goto, and whether its defer statements repeat.
func findGotoAndDefer(code *ast.BlockStmt) (jumps, repeats bool) {
	defers := false
	var visit func(n ast.Node, inLoop bool)
	visit = func(n ast.Node, inLoop bool) {
		ast.Inspect(n, func(n ast.Node) bool {
			switch n := n.(type) {
			case ast.Expr:
				return false
			case *ast.ForStmt:
				visit(n.Body, true)
				return false
			case *ast.RangeStmt:
				visit(n.Body, true)
				return false
			case *ast.DeferStmt:
				defers, repeats = true, repeats || inLoop
			case *ast.BranchStmt:
				jumps = jumps || n.Tok == token.GOTO
			}
			return true
		})
	}
	visit(code, false)
	return jumps, repeats || defers && jumps
}

var tThunks = types.NewSlice(tThunk)

func (l *lowerer) deferStmt(s *ast.DeferStmt) {
	call := l.evaluateDeferred(s.Call)
	thunk := l.closure(tThunk, func([]*ir.Var) {
		call()
		l.emitReturn()
	})
	d := &l.fn.defers
	d.seen = true
	if !d.repeats {
		d.each = append(d.each, l.declareAtEntry(thunk.atom.TypeOf()))
		l.set(d.each[len(d.each)-1], thunk.atom)
		return
	}
	if d.list == nil {
		d.list = l.declareAtEntry(l.irType(tThunks))
	}
	l.set(d.list, l.appendItems(d.list, []ir.Atom{thunk.atom}))
}

// evaluateDeferred evaluates the operands of a call, and returns a function that lowers
// the call itself.
func (l *lowerer) evaluateDeferred(e *ast.CallExpr) func() {
	l.hoist(e.Fun)
	l.hoist(e.Args...)
	if l.src.Info.Types[e.Fun].IsBuiltin() {
		for _, arg := range e.Args {
			values := l.values(arg)
			for i := range values {
				values[i].atom = l.snapshot(values[i].atom)
			}
			l.hoisted[arg] = values
		}
		return func() { l.call(e) }
	}
	c := l.callee(e.Fun)
	args := l.arguments(&c, e)
	c.receiver, c.value = l.snapshot(c.receiver), l.snapshot(c.value)
	for i := range args {
		args[i] = l.snapshot(args[i])
	}
	return func() { l.invoke(c, args) }
}

func (l *lowerer) runDeferred() {
	d := l.fn.defers
	for _, thunk := range slices.Backward(d.each) {
		l.emitUnless(ir.IsNil{X: thunk}, func() { l.emitEffect(ir.Call{Value: thunk}) })
	}
	if d.list == nil {
		return
	}
	left, done := l.temp(l.intType, ir.Len{X: d.list}), l.newLabel()
	l.emit(ir.Loop{Body: l.collect(func() {
		l.emitIf(l.operate(token.EQL, left, l.integer(0)), func() { l.jump(done) })
		l.set(left, l.arithmetic(token.SUB, left, l.integer(1)))
		l.emitEffect(ir.Call{Value: l.let(tThunk, ir.Load{Place: ir.Place{Root: d.list, Index: left}}).atom})
	})})
	l.emit(done.Label)
}
