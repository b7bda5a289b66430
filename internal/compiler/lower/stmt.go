package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

func (l *lowerer) stmts(list []ast.Stmt) {
	// A label belongs to the frame of its block, even if a goto in a loop over
	// an iterator comes to it first.
	for _, s := range list {
		for labeled, ok := s.(*ast.LabeledStmt); ok; labeled, ok = labeled.Stmt.(*ast.LabeledStmt) {
			if l.labels == nil {
				l.labels = map[types.Object]*label{}
			}
			l.labels[l.src.Info.Defs[labeled.Label]] = l.newLabel()
		}
	}
	for _, s := range list {
		l.stmt(s)
	}
}

func (l *lowerer) stmt(s ast.Stmt) {
	var name types.Object
	for labeled, ok := s.(*ast.LabeledStmt); ok; labeled, ok = s.(*ast.LabeledStmt) {
		name, s = l.src.Info.Defs[labeled.Label], labeled.Stmt
		l.emit(l.labels[name].Label)
	}
	if s == nil {
		return
	}
	defer l.at(s)()
	l.traceStatement(s)
	if l.fn.hasGoto && !declaresVariable(s) {
		// A goto may pass this statement, and Go lets none pass a declaration.
		l.block(func() { l.tryLower(func() { l.unlabeled(s, name) }) })
	} else {
		l.tryLower(func() { l.unlabeled(s, name) })
	}
}

func declaresVariable(s ast.Stmt) bool {
	assign, ok := s.(*ast.AssignStmt)
	_, decl := s.(*ast.DeclStmt)
	return decl || ok && assign.Tok == token.DEFINE
}

// tryLower lowers a statement. If one of its types has no ir type, it discards what was
// emitted, and emits a memory fault or records a refusal.
func (l *lowerer) tryLower(lower func()) {
	start := l.cursor
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case tooLarge:
			l.cursor = start
			l.faultOutOfMemory()
		case badType:
			l.cursor = start
			l.routine.refuseOnce(pendingRefusal{l.here(), failure.message, failure.suggestion})
		default:
			panic(failure)
		}
	}()
	lower()
}

// unlabeled lowers a statement whose label, if it had one, was name.
func (l *lowerer) unlabeled(s ast.Stmt, name types.Object) {
	switch s := s.(type) {
	case *ast.ExprStmt:
		l.hoist(s.X)
	case *ast.AssignStmt:
		l.assignStmt(s)
	case *ast.IncDecStmt:
		l.incDec(s)
	case *ast.DeclStmt:
		l.declStmt(s.Decl.(*ast.GenDecl))
	case *ast.BlockStmt:
		l.block(func() { l.stmts(s.List) })
	case *ast.IfStmt:
		l.ifStmt(s)
	case *ast.ForStmt:
		l.breakable(name, func() { l.forStmt(s) })
	case *ast.RangeStmt:
		l.breakable(name, func() { l.rangeStmt(s) })
	case *ast.SwitchStmt:
		l.breakable(name, func() { l.switchStmt(s) })
	case *ast.TypeSwitchStmt:
		l.breakable(name, func() { l.typeSwitch(s) })
	case *ast.BranchStmt:
		l.branch(s)
	case *ast.ReturnStmt:
		l.returnStmt(s)
	case *ast.DeferStmt:
		l.deferStmt(s)
	case *ast.EmptyStmt:
	default:
		l.refuse("this statement is not part of the effect language", "")
	}
}

func (l *lowerer) ifStmt(s *ast.IfStmt) {
	if _, chain := s.Else.(*ast.IfStmt); !chain {
		l.block(func() {
			l.stmt(s.Init)
			l.emit(ir.If{
				Cond: l.condition(s.Cond),
				Then: l.collect(func() { l.stmts(s.Body.List) }),
				Else: l.collect(func() { l.stmt(s.Else) }),
			})
		})
		return
	}
	// A chain is laid out flat, so that its length does not become depth.
	end := l.newLabel()
	l.block(func() {
		var rest ast.Stmt = s
		for s, ok := s, true; ok; s, ok = rest.(*ast.IfStmt) {
			l.traceStatement(s)
			l.stmt(s.Init)
			l.emitIf(l.condition(s.Cond), func() {
				l.stmts(s.Body.List)
				l.jump(end)
			})
			rest = s.Else
		}
		l.stmt(rest)
	})
	l.emit(end.Label)
}

// condition evaluates e up to the test that an If can make itself.
func (l *lowerer) condition(e ast.Expr) ir.Expr {
	l.hoist(e)
	if b, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && isComparison(b.Op) && l.src.Info.Types[b].Value == nil {
		defer l.at(b)()
		return l.compare(b.Op, l.value(b.X), l.value(b.Y))
	}
	return l.value(e).atom
}
