package lower

import (
	"go/ast"
	"go/types"
	"slices"
)

// fusedCall looks for x.First(a).Second(b) where the host has one method for both calls. It returns
// the first call and that method's name, or nil. The arguments b must be mere names, since they are
// then evaluated before the work of First is done.
func (l *lowerer) fusedCall(e *ast.CallExpr) (first *ast.CallExpr, name string) {
	selector, sel := l.selection(e.Fun)
	if sel == nil || sel.Kind() != types.MethodVal || slices.ContainsFunc(e.Args, func(arg ast.Expr) bool { return !l.isName(arg) }) {
		return nil, ""
	}
	first, ok := ast.Unparen(selector.X).(*ast.CallExpr)
	if !ok {
		return nil, ""
	}
	_, firstSel := l.selection(first.Fun)
	if firstSel == nil || firstSel.Kind() != types.MethodVal || l.lib.Host(firstSel.Obj().Pkg()) == nil {
		return nil, ""
	}
	fn := firstSel.Obj().(*types.Func)
	key := keyOf(fn)
	key.name += selector.Sel.Name
	if l.lib.Host(fn.Pkg()).Symbols[key.String()].Fuses != fn.Name() {
		return nil, ""
	}
	return first, key.name
}

// isName reports whether e is a name, or a field of one, which can be read without a fault.
func (l *lowerer) isName(e ast.Expr) bool {
	if selector, sel := l.selection(e); sel != nil {
		return sel.Kind() == types.FieldVal && !sel.Indirect() && l.isName(selector.X)
	}
	_, ok := ast.Unparen(e).(*ast.Ident)
	return ok
}

// callFused calls the method that fusedCall has found. A fault in it points at the first call.
func (l *lowerer) callFused(first, second *ast.CallExpr, name string) []value {
	l.hoist(first.Fun)
	l.hoist(first.Args...)
	c := l.callee(first.Fun)
	args := l.arguments(&c, first)
	_, sel := l.selection(second.Fun)
	c.sig, c.key.name = sel.Obj().(*types.Func).Signature(), name
	c.symbol = c.api.Symbols[c.key.String()]
	return l.invoke(c, append(args, l.arguments(&c, second)...))
}
