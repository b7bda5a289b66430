package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// clauses lowers the inside of a switch: first the tests, in order, each of
// which may jump to its clause, and then the clauses.
func (l *lowerer) clauses(list []ast.Stmt, test func(ast.Expr) ir.Expr, enter func(*ast.CaseClause)) {
	t := l.targets
	starts := make([]*label, len(list), len(list)+1)
	otherwise := t.end
	for i, s := range list {
		starts[i] = l.newLabel()
		if s.(*ast.CaseClause).List == nil {
			otherwise = starts[i]
		}
		for _, e := range s.(*ast.CaseClause).List {
			l.block(func() {
				defer l.at(e)()
				l.emitIf(test(e), func() { l.jump(starts[i]) })
			})
		}
	}
	l.jump(otherwise)
	starts = append(starts, t.end)
	for i, s := range list {
		t.fall = starts[i+1]
		l.emit(starts[i].Label)
		l.block(func() {
			enter(s.(*ast.CaseClause))
			l.stmts(s.(*ast.CaseClause).Body)
		})
		l.jump(t.end)
	}
}

func (l *lowerer) switchStmt(s *ast.SwitchStmt) {
	l.stmt(s.Init)
	var test func(ast.Expr) ir.Expr
	if s.Tag != nil {
		tag := l.evaluate(s.Tag)
		tag.atom = l.snapshot(tag.atom)
		test = func(e ast.Expr) ir.Expr { return l.compare(token.EQL, tag, l.evaluate(e)) }
	} else {
		test = func(e ast.Expr) ir.Expr {
			if types.IsInterface(l.typeOf(e)) {
				return l.compare(token.EQL, value{l.boolean(true), tBool}, l.evaluate(e))
			}
			return l.condition(e)
		}
	}
	l.clauses(s.Body.List, test, func(*ast.CaseClause) {})
}

func (l *lowerer) typeSwitch(s *ast.TypeSwitchStmt) {
	l.stmt(s.Init)
	var guard ast.Expr
	switch assign := s.Assign.(type) {
	case *ast.AssignStmt:
		guard = assign.Rhs[0]
	case *ast.ExprStmt:
		guard = assign.X
	}
	x := l.evaluate(ast.Unparen(guard).(*ast.TypeAssertExpr).X)
	l.clauses(s.Body.List, func(e ast.Expr) ir.Expr {
		if l.src.Info.Types[e].IsNil() {
			return ir.IsNil{X: x.atom}
		}
		_, ok := l.assert(x, l.typeOf(e))
		return ok.atom
	}, func(clause *ast.CaseClause) {
		obj := l.src.Info.Implicits[clause]
		if obj == nil {
			return
		}
		if t := l.inst.subst(obj.Type()); types.Identical(t, x.typ) {
			l.declare(obj, x.atom)
		} else {
			v, _ := l.assert(x, t)
			l.declareFromTemp(obj, v.atom)
		}
	})
}
