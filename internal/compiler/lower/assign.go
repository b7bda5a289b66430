package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// An assignTarget is the left side of an assignment, with its operands evaluated. With no
// type it is the blank identifier.
type assignTarget struct {
	typ    types.Type
	fresh  types.Object // a variable that the assignment declares
	m, key ir.Atom      // an entry of a map
	place  ir.Place
}

func (l *lowerer) target(e ast.Expr) assignTarget {
	e = ast.Unparen(e)
	switch e := e.(type) {
	case *ast.Ident:
		if e.Name == "_" {
			return assignTarget{}
		}
		if obj := l.src.Info.Defs[e]; obj != nil {
			return assignTarget{typ: l.inst.subst(obj.Type()), fresh: obj}
		}
	case *ast.IndexExpr:
		if is[*types.Map](l.typeOf(e.X)) {
			m := l.value(e.X)
			return assignTarget{typ: elemOf(m.typ), m: m.atom, key: l.key(m, l.value(e.Index))}
		}
	}
	p := l.writable(l.place(e))
	return assignTarget{typ: p.typ, place: p.Place}
}

// snapshotTarget copies the operands of t, so that in i, a[i] = x, y the first store does
// not move the second.
func (l *lowerer) snapshotTarget(t *assignTarget) {
	t.m, t.key, t.place.Index = l.snapshot(t.m), l.snapshot(t.key), l.snapshot(t.place.Index)
	if t.place.Deref || t.place.Index != nil {
		t.place.Root = l.snapshot(t.place.Root)
	}
	for i, step := range t.place.Path {
		t.place.Path[i].Index = l.snapshot(step.Index)
	}
}

func (l *lowerer) storeTo(t assignTarget, a ir.Atom) {
	switch {
	case t.fresh != nil:
		l.declareFromTemp(t.fresh, a)
	case t.m != nil:
		l.put(t.m, t.key, a)
	case t.typ != nil:
		l.store(t.place, a)
	}
}

// assign stores values in the left sides, whose calls have been hoisted. A temporary among
// the values may become the variable, so nothing else may use it.
func (l *lowerer) assign(left []ast.Expr, values []value) {
	targets, atoms := make([]assignTarget, len(left)), make([]ir.Atom, len(left))
	for i, e := range left {
		t := &targets[i]
		*t = l.target(e)
		if t.typ == nil {
			continue
		}
		atoms[i] = l.assignable(values[i], t.typ)
		if i > 0 {
			l.snapshotTarget(t)
			atoms[i] = l.snapshot(atoms[i])
		}
	}
	for i, t := range targets {
		l.storeTo(t, atoms[i])
	}
}

func (l *lowerer) assignStmt(s *ast.AssignStmt) {
	l.hoist(s.Lhs...)
	l.hoist(s.Rhs...)
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		l.assign(s.Lhs, l.operands(s.Rhs))
		return
	}
	// The assignment operators are numbered in the same order as their operators.
	l.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, l.value(s.Rhs[0]))
}

func (l *lowerer) incDec(s *ast.IncDecStmt) {
	l.hoist(s.X)
	op := token.ADD
	if s.Tok == token.DEC {
		op = token.SUB
	}
	l.update(s.X, op, l.constant(constant.MakeInt64(1), l.typeOf(s.X)))
}

func (l *lowerer) update(e ast.Expr, op token.Token, operand value) {
	t := l.target(e)
	var old value
	if t.m != nil {
		old, _ = l.letCommaOK(t.typ, ir.Lookup{Map: t.m, Key: t.key})
	} else {
		old = l.load(place{Place: t.place, typ: t.typ})
	}
	l.storeTo(t, l.binary(op, old, operand).atom)
}

func (l *lowerer) declStmt(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		var left []ast.Expr
		for _, name := range spec.Names {
			left = append(left, name)
			if len(spec.Values) == 0 && name.Name != "_" {
				l.declare(l.src.Info.Defs[name], nil)
			}
		}
		if len(spec.Values) > 0 {
			l.hoist(spec.Values...)
			l.assign(left, l.operands(spec.Values))
		}
	}
}
