package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/compiler/front"
)

// Hint knows the mistakes of those who are new to the effect API.
func (advisor) Hint(m front.TypeError) string {
	return cmp.Or(hintParameter(m), hintExists(m), hintStat(m))
}

// hintParameter is for a helper that names what only a body is given.
func hintParameter(m front.TypeError) string {
	name, undefined := strings.CutPrefix(m.Message, "undefined: ")
	t := map[string]string{"g": "Game", "self": "Card", "you": "Player", "targets": "[]Target", "e": "Event"}[name]
	if !m.InHelper || !undefined || t == "" {
		return ""
	}
	hint := fmt.Sprintf("a helper has only its own parameters: pass it in as %s %s", name, t)
	if name != "g" {
		return hint
	}
	holder := "c"
	if decl, ok := m.Outer(len(m.Path) - 2).(*ast.FuncDecl); ok {
		for _, field := range slices.Backward(decl.Type.Params.List) {
			if len(field.Names) > 0 && hasMethod(m.Info.TypeOf(field.Type), "Game") {
				holder = field.Names[0].Name
			}
		}
	}
	return hint + ", or use " + holder + ".Game()"
}

// hintExists is for a handle that is compared with nil.
func hintExists(m front.TypeError) string {
	for _, n := range m.Path {
		test, ok := n.(*ast.BinaryExpr)
		if !ok || test.Op != token.EQL && test.Op != token.NEQ || !strings.Contains(m.Message, "untyped nil") {
			continue
		}
		handle, other := test.X, test.Y
		if types.ExprString(handle) == "nil" {
			handle, other = other, handle
		}
		if t := m.Info.TypeOf(handle); types.ExprString(other) == "nil" && hasMethod(t, "Exists") {
			not := map[token.Token]string{token.EQL: "!"}[test.Op]
			return fmt.Sprintf("a %s is never nil: write %s%s.Exists()", apiName(t), not, types.ExprString(handle))
		}
	}
	return ""
}

func hasMethod(t types.Type, name string) bool {
	return apiName(t) != "" && types.NewMethodSet(t).Lookup(nil, name) != nil
}

// hintStat is for a stat that is used as if it were a field of its holder.
func hintStat(m front.TypeError) string {
	s := m.Selector()
	if s == nil || m.Scope == nil || !strings.Contains(m.Message, "undefined") {
		return ""
	}
	t := m.Info.TypeOf(s.X)
	if !hasMethod(t, "Set") || !hasMethod(t, "Get") {
		return ""
	}
	for _, name := range m.Scope.Names {
		if name.Group != "Stats" || !strings.EqualFold(name.Ident, strings.ReplaceAll(s.Sel.Name, "_", "")) {
			continue
		}
		stat := name.Ident
		if meaning := m.Scope.Lookup(stat); len(meaning.Names) != 1 || meaning.Helpers != nil {
			stat = "Stats." + stat
		}
		if call, ok := m.Outer(2).(*ast.CallExpr); ok && call.Fun == s && len(call.Args) > 0 {
			return "" // It was taken for a verb, such as Damage.
		}
		verb, amount := access(s, m.Outer(2))
		switch holder := types.ExprString(s.X); {
		case name.Type == "Stat":
			return fmt.Sprintf("write %s.%s(%s%s)", holder, verb, stat, amount)
		case verb == "Get":
			return fmt.Sprintf("write %s.Of(%s)", stat, holder)
		case verb == "Set" || name.Type == "DecimalStat":
			return fmt.Sprintf("write %s.%s(%s%s)", stat, verb, holder, amount)
		}
	}
	return ""
}

// access returns the method that does to a stat what the node around it does to a field,
// and any further argument.
func access(field ast.Expr, around ast.Node) (verb, amount string) {
	switch n := around.(type) {
	case *ast.IncDecStmt:
		return "Add", map[token.Token]string{token.INC: ", 1", token.DEC: ", -1"}[n.Tok]
	case *ast.AssignStmt:
		if len(n.Lhs) != 1 || n.Lhs[0] != field {
			break
		}
		value := types.ExprString(n.Rhs[0])
		switch n.Tok {
		case token.ADD_ASSIGN:
			return "Add", ", " + value
		case token.SUB_ASSIGN:
			switch n.Rhs[0].(type) {
			case *ast.BinaryExpr, *ast.UnaryExpr:
				value = "(" + value + ")"
			}
			return "Add", ", -" + value
		case token.ASSIGN:
			return "Set", ", " + value
		default:
			return "Set", ", ..."
		}
	}
	return "Get", ""
}
