package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/front"
)

// statTypes has the type in the manifest of each of the API's types of stat.
var statTypes = map[string]string{
	"Stat": "int", "AnyStat": "int", "BoolStat": "bool", "TextStat": "text", "DecimalStat": "decimal", "DefStat": "card",
}

// DeclareAs returns the type of stat as which an undefined name is used, or "".
func (advisor) DeclareAs(m front.TypeError) string {
	name, depth := m.Outer(0), 1
	if s := m.Selector(); s != nil {
		if types.ExprString(s.X) != "Stats" {
			return ""
		}
		name, depth = s, 2
	}
	if id, ok := m.Outer(0).(*ast.Ident); !ok || !id.IsExported() {
		return ""
	}
	switch outer := m.Outer(depth).(type) {
	case *ast.CallExpr:
		if t := parameterType(m.Info, outer, name); t != nil {
			return statTypes[apiName(t)]
		}
	case *ast.SelectorExpr:
		call, ok := m.Outer(depth + 1).(*ast.CallExpr)
		if !ok || call.Fun != outer {
			return ""
		}
		switch method := outer.Sel.Name; {
		case method == "Of" || method == "Printed":
			return typeWanted(m.Info, m.Outer(depth+2), call)
		case method == "Is" && len(call.Args) == 1:
			return statTypeFor(typeOfOperand(m.Info, call.Args[0]))
		case method == "Add" || method == "Boost":
			return "decimal" // An integer is added to through its holder.
		case (method == "Set" || method == "Override") && len(call.Args) > 1:
			if as := statTypeFor(typeOfOperand(m.Info, call.Args[1])); as != "int" {
				return as
			}
			return "decimal"
		}
	}
	return ""
}

// parameterType returns the type that a call wants for one of its arguments, or nil.
func parameterType(info *types.Info, call *ast.CallExpr, arg ast.Node) types.Type {
	sig, ok := info.TypeOf(call.Fun).(*types.Signature)
	i := slices.IndexFunc(call.Args, func(e ast.Expr) bool { return e == arg })
	if !ok || i < 0 || i >= sig.Params().Len() {
		return nil
	}
	return sig.Params().At(i).Type()
}

// typeWanted returns the type of stat whose value would fit into the node around it.
func typeWanted(info *types.Info, outer ast.Node, value ast.Expr) string {
	switch n := outer.(type) {
	case *ast.IfStmt, *ast.ForStmt:
		return "bool"
	case *ast.UnaryExpr:
		if n.Op == token.NOT {
			return "bool"
		}
	case *ast.CallExpr:
		return statTypeFor(parameterType(info, n, value))
	case *ast.BinaryExpr:
		switch {
		case n.Op == token.LAND || n.Op == token.LOR:
			return "bool"
		case n.X == value:
			return statTypeFor(typeOfOperand(info, n.Y))
		}
		return statTypeFor(typeOfOperand(info, n.X))
	}
	return "int"
}

// typeOfOperand also knows literals, whose types go/types records late or never beside an error.
func typeOfOperand(info *types.Info, e ast.Expr) types.Type {
	if tv, err := types.Eval(token.NewFileSet(), nil, token.NoPos, types.ExprString(e)); err == nil {
		return tv.Type
	}
	return info.TypeOf(e)
}

// statTypeFor returns the type of stat that holds values of a Go type, and "int" if unsure.
func statTypeFor(t types.Type) string {
	basic, _ := t.(*types.Basic)
	switch {
	case apiName(t) == "Def":
		return "card"
	case basic == nil:
	case basic.Info()&types.IsBoolean != 0:
		return "bool"
	case basic.Info()&types.IsString != 0:
		return "text"
	case basic.Info()&types.IsFloat != 0:
		return "decimal"
	}
	return "int"
}
