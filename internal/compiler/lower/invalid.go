package lower

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

// ScanInvalid is for a function that has type errors, and so cannot be lowered. It still
// finds its string literals and, in a query, its direct changes of state, so that one
// check reports those along with the errors.
func ScanInvalid(lib *library.Library, src *library.Source, decl *ast.FuncDecl, query bool) Result {
	var result Result
	symbolOf := func(name *ast.Ident) (string, body.Symbol) {
		fn, ok := src.Info.Uses[name].(*types.Func)
		if !ok || lib.Host(fn.Pkg()) == nil {
			return "", body.Symbol{}
		}
		key := keyOf(fn)
		return key.String(), lib.Host(fn.Pkg()).Symbols[key.String()]
	}
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if name, symbol := symbolOf(n); query && symbol.Changes {
				result.Refusals = append(result.Refusals, Refusal{*span(src, n), queryRule + "as " + name + " does", queryAdvice})
			}
		case *ast.CallExpr:
			_, symbol := symbolOf(functionName(src.Info, n.Fun))
			if param := symbol.Literal; param != nil && param.Index < len(n.Args) {
				arg := n.Args[param.Index]
				if c := src.Info.Types[arg].Value; c != nil && c.Kind() == constant.String {
					result.Literals = append(result.Literals, Literal{*span(src, arg), param.Kind, constant.StringVal(c)})
				}
			}
		}
		return true
	})
	return result
}
