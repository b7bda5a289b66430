package lower

import (
	"go/ast"
	"go/token"
	"go/types"
)

// escapes tells which variables may outlive their block, because a closure captures them
// or their address is taken. Only those need a copy for each turn of a loop, or a charge.
type escapes map[types.Object]escape

type escape uint8

const (
	captured escape = 1 << iota
	addressed
)

func findEscapes(info *types.Info, code ast.Node) escapes {
	found := escapes{}
	address := func(e ast.Expr) {
		if v := rootVariable(info, e); v != nil {
			found[v] |= addressed
		}
	}
	var visit func(code ast.Node, from token.Pos)
	visit = func(code ast.Node, from token.Pos) {
		ast.Inspect(code, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncLit:
				visit(n.Body, n.Pos())
				return false
			case *ast.Ident:
				if v, ok := info.Uses[n].(*types.Var); ok && v.Pos() < from {
					found[v] |= captured
				}
			case *ast.UnaryExpr:
				if n.Op == token.AND {
					address(n.X)
				}
			case *ast.SliceExpr:
				if mayBeArray(info.TypeOf(n.X)) {
					address(n.X)
				}
			case *ast.SelectorExpr:
				if sel := info.Selections[n]; sel != nil && sel.Kind() == types.MethodVal && !isPointer(sel.Recv()) {
					if recv := sel.Obj().(*types.Func).Signature().Recv(); recv != nil && isPointer(recv.Type()) {
						address(n.X)
					}
				}
			}
			return true
		})
	}
	visit(code, token.NoPos)
	return found
}

// rootVariable returns the variable within which e lies, if any.
func rootVariable(info *types.Info, e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return info.Uses[e]
	case *ast.SelectorExpr:
		if sel := info.Selections[e]; sel != nil && !sel.Indirect() {
			return rootVariable(info, e.X)
		}
	case *ast.IndexExpr:
		if mayBeArray(info.TypeOf(e.X)) {
			return rootVariable(info, e.X)
		}
	}
	return nil
}

// mayBeArray is true of a type parameter too, whose underlying type is an interface.
func mayBeArray(t types.Type) bool { return is[*types.Array](t) || is[*types.Interface](t) }

func isPointer(t types.Type) bool { return is[*types.Pointer](t) }

// is reports whether the underlying type of t is a T.
func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func elemOf(t types.Type) types.Type { return t.Underlying().(interface{ Elem() types.Type }).Elem() }
