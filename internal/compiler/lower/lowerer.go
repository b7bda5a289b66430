package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

// A lowerer lowers one routine, with the function literals inside it.
type lowerer struct {
	*Session
	routine *routine
	src     *library.Source // nil in a routine that has no source
	inst    *instance
	escapes escapes
	vars    map[types.Object]*ir.Var
	labels  map[types.Object]*label
	hoisted map[ast.Expr][]value
	boxedIn map[ir.Atom][]boxedType
	lastID  int
	trace   routineTrace
	cursor
}

// A cursor is a lowerer's position in the source and in the output. It is saved and
// restored as a whole.
type cursor struct {
	node    ast.Node // what a fault or refusal would point at
	out     []ir.Stmt
	frame   *frame
	fn      *function
	targets *jumpTargets
	traced  *Function // the innermost one, if there is a tracer
}

// A value is an atom with its go/types type. That has the names and methods that the
// atom's ir type has lost.
type value struct {
	atom ir.Atom
	typ  types.Type
}

const (
	add = token.ADD
	mul = token.MUL
)

func (s *Session) newLowerer(r *routine) *lowerer {
	return &lowerer{
		Session: s, routine: r, src: r.src, inst: r.inst,
		vars: map[types.Object]*ir.Var{}, hoisted: map[ast.Expr][]value{}, boxedIn: map[ir.Atom][]boxedType{},
	}
}

// at moves the cursor to n, and returns a function that moves it back.
func (l *lowerer) at(n ast.Node) func() {
	was := l.node
	l.node = n
	return func() { l.node = was }
}

func (l *lowerer) here() *Span { return span(l.src, l.node) }

func (l *lowerer) refuse(message, suggestion string) {
	l.routine.refusals = append(l.routine.refusals, pendingRefusal{l.here(), message, suggestion})
}

func (l *lowerer) typeOf(e ast.Expr) types.Type {
	return l.inst.subst(types.Default(l.src.Info.TypeOf(e)))
}

func (l *lowerer) emit(s ir.Stmt) { l.out = append(l.out, s) }

func (l *lowerer) emitEffect(e ir.Expr) { l.emit(ir.Let{Value: e}) }

// collect returns the statements that lower emits.
func (l *lowerer) collect(lower func()) []ir.Stmt {
	outer := l.out
	l.out = nil
	lower()
	inner := l.out
	l.out = outer
	return inner
}

func (l *lowerer) block(lower func()) { l.emit(ir.Block{Body: l.collect(lower)}) }

func (l *lowerer) emitIf(cond ir.Expr, lower func()) {
	l.emit(ir.If{Cond: cond, Then: l.collect(lower)})
}

func (l *lowerer) emitUnless(cond ir.Expr, lower func()) {
	l.emit(ir.If{Cond: cond, Else: l.collect(lower)})
}

func (l *lowerer) newVar(name string, t *ir.Type) *ir.Var { return l.newVarIn(l.frame, name, t) }

func (l *lowerer) newVarIn(f *frame, name string, t *ir.Type) *ir.Var {
	l.lastID++
	f.vars++
	if t.Size > largeValue {
		f.largeBytes += t.Size
		if t.Size > f.largest {
			f.largest, f.largestAt = t.Size, l.node
		}
	}
	return &ir.Var{ID: l.lastID, Name: name, Type: t}
}

// temp evaluates e into a new temporary, which is zero if e is nil.
func (l *lowerer) temp(t *ir.Type, e ir.Expr) *ir.Var {
	v := l.newVar("", t)
	l.chargeCopy(t)
	l.emit(ir.Let{Vars: []*ir.Var{v}, Value: e})
	return v
}

func (l *lowerer) let(t types.Type, e ir.Expr) value { return value{l.temp(l.irType(t), e), t} }

// letCommaOK evaluates an operation that gives a value and whether it succeeded.
func (l *lowerer) letCommaOK(t types.Type, e ir.Expr) (v, ok value) {
	x, found := l.newVar("", l.irType(t)), l.newVar("", l.boolType)
	l.chargeCopy(x.Type)
	l.emit(ir.Let{Vars: []*ir.Var{x, found}, Value: e})
	return value{x, t}, value{found, tBool}
}

// snapshot returns an atom that holds what a holds now, whatever is assigned later.
func (l *lowerer) snapshot(a ir.Atom) ir.Atom {
	if v, ok := a.(*ir.Var); ok && v.Name != "" {
		return l.temp(v.Type, v)
	}
	return a
}

// asVariable returns a as a variable, which the Go compiler will not fold.
func (l *lowerer) asVariable(a ir.Atom) ir.Atom {
	if _, ok := a.(*ir.Var); ok {
		return a
	}
	return l.temp(a.TypeOf(), a)
}

func (l *lowerer) set(v *ir.Var, a ir.Atom) { l.store(ir.Place{Root: v}, a) }

func (l *lowerer) store(p ir.Place, a ir.Atom) {
	if p.Root == a && !p.Deref && p.Index == nil && len(p.Path) == 0 {
		return
	}
	delete(l.boxedIn, p.Root)
	l.chargeCopy(a.TypeOf())
	l.emit(ir.Store{Place: p, Value: a})
}

func (l *lowerer) length(a ir.Atom) ir.Atom { return l.temp(l.intType, ir.Len{X: a}) }

// arithmetic applies an operator that needs no guard.
func (l *lowerer) arithmetic(op token.Token, x, y ir.Atom) ir.Atom {
	return l.temp(x.TypeOf(), l.operate(op, x, y))
}

// operate returns a binary operation. If both operands are constants it makes one a
// variable, because Go would fold them at unlimited precision.
func (l *lowerer) operate(op token.Token, x, y ir.Atom) ir.Binary {
	if isConstant(x) && isConstant(y) {
		x = l.asVariable(x)
	}
	return ir.Binary{Op: op, X: x, Y: y}
}

func isConstant(a ir.Atom) bool {
	_, ok := a.(*ir.Const)
	return ok
}

// declare makes the variable obj, with the given value or else zero.
func (l *lowerer) declare(obj types.Object, initial ir.Atom) *ir.Var {
	v := l.newVar(obj.Name(), l.irType(l.inst.subst(obj.Type())))
	l.chargeVariable(obj, v)
	l.chargeCopy(v.Type)
	let := ir.Let{Vars: []*ir.Var{v}}
	if initial != nil {
		let.Value = initial
	}
	l.emit(let)
	l.vars[obj] = v
	l.traceVariable(obj)
	return v
}

// declareFromTemp is declare for a value that nothing else uses: a temporary becomes the
// variable, which saves the interpreter a slot and a copy.
func (l *lowerer) declareFromTemp(obj types.Object, initial ir.Atom) {
	v, ok := initial.(*ir.Var)
	if !ok || v.Name != "" {
		l.declare(obj, initial)
		return
	}
	v.Name = obj.Name()
	l.chargeVariable(obj, v)
	l.vars[obj] = v
	l.traceVariable(obj)
}

// chargeVariable charges for a variable that a pointer may keep alive.
func (l *lowerer) chargeVariable(obj types.Object, v *ir.Var) {
	if use := l.escapes[obj]; use&addressed != 0 || use&captured != 0 && v.Type.Size > closureSize {
		l.chargeAlloc(l.integer(1), v.Type.Size)
	}
}
