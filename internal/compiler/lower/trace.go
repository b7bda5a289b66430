package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// A Tracer follows the code of a pack as it runs, for a debugger. The code reports to it
// through [ir.Probe] statements, which have no variables and no weight, so traced code
// charges exactly what other code does. Standard packages report nothing.
type Tracer interface {
	// Declare is called during lowering, with each point that the code may reach.
	Declare(*Point)

	// Enter and Leave bracket a call. A fault skips Leave.
	Enter(*Function)
	Leave()
	// Bind gives the address of a variable in the innermost call. A loop binds its
	// variables anew in each turn.
	Bind(v *Variable, pointer reflect.Value)
	Reach(*Point)
}

// A Function is a body, a helper, a function literal, or the inside of a loop over an iterator.
type Function struct {
	// Name is that of the declaration in which it lies, and empty in a unit's own text.
	Name string
	// Outer is the function around it, if any.
	Outer *Function
	// IsLoop marks the inside of a loop, which in the source is a part of Outer.
	IsLoop bool
	Span   Span
}

// A Variable is a parameter or a local variable.
type Variable struct {
	Name string
	// Type has no type parameters.
	Type types.Type
	obj  types.Object
}

// A PointKind says what happens at a [Point].
type PointKind uint8

// The kinds of point.
const (
	// StatementStart is just before a statement, or before the test of an else if.
	StatementStart PointKind = iota
	// TurnEnd is the end of a turn of a loop. Its span is the loop's.
	TurnEnd
	// BodyEnd is where a unit with no result runs off its end.
	BodyEnd
)

// A Point is a place in the source at which a debugger can stop.
type Point struct {
	Span
	Kind     PointKind
	Function *Function

	pkg  *types.Package
	pos  token.Pos
	inst *instance
	// declared has the variables that were lowered before the point.
	declared []*Variable
}

// Variables returns those that can be named at the point, in the order of declaration.
func (p *Point) Variables() (visible []*Variable) {
	scope := p.pkg.Scope().Innermost(p.pos)
	for _, v := range p.declared {
		if _, obj := scope.LookupParent(v.Name, p.pos); obj == v.obj {
			visible = append(visible, v)
		}
	}
	return visible
}

// LocalDeclaration returns the constant or the type that a name means at the point, if that is
// declared within a function, and otherwise nil. A type parameter gives its argument.
func (p *Point) LocalDeclaration(name string) types.Object {
	scope, obj := p.pkg.Scope().Innermost(p.pos).LookupParent(name, p.pos)
	if scope == p.pkg.Scope() || scope == types.Universe {
		return nil
	}
	switch obj := obj.(type) {
	case *types.Const:
		return types.NewConst(token.NoPos, nil, name, p.inst.subst(obj.Type()), obj.Val())
	case *types.TypeName:
		return types.NewTypeName(token.NoPos, nil, name, p.inst.subst(obj.Type()))
	}
	return nil
}

// Trace has the code that the session lowers report to t. Call it before any lowering.
// Only package script can run such code.
func (s *Session) Trace(t Tracer) { s.tracer = t }

// A routineTrace is what a lowerer keeps for its tracer.
type routineTrace struct {
	variables []*Variable
	byObject  map[types.Object]*Variable
	// covered has the statements that need no point, or no second one.
	covered map[ast.Stmt]bool
}

func (l *lowerer) isTraced() bool { return l.tracer != nil && l.src != nil && l.src.Locate != nil }

// traceEnter begins a function of the source, whose block is code, in the current frame.
func (l *lowerer) traceEnter(code *ast.BlockStmt, isLoop bool) {
	if !l.isTraced() {
		return
	}
	if l.traced == nil {
		l.trace = routineTrace{byObject: map[types.Object]*Variable{}, covered: map[ast.Stmt]bool{}}
	}
	fn := &Function{Name: declaredName(l.routine.decl), Outer: l.traced, IsLoop: isLoop, Span: *span(l.src, code)}
	if fn.Span.Place.File == nil {
		fn.Name = ""
	}
	tracer := l.tracer
	l.emit(ir.Probe{Report: func(reflect.Value) { tracer.Enter(fn) }})
	l.traced, l.frame.isTraced = fn, true
	// The call that declared these may have returned by the time that this one runs.
	around := Point{pkg: l.src.Types, pos: code.Lbrace, declared: l.trace.variables}
	for _, v := range around.Variables() {
		l.traceVariable(v.obj)
	}
}

// declaredName returns the name of a function, or Type.Name for a method.
func declaredName(decl *ast.FuncDecl) string {
	if decl.Recv != nil {
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if receiver, ok := n.(*ast.Ident); ok {
				return receiver.Name + "." + decl.Name.Name
			}
		}
	}
	return decl.Name.Name
}

func (l *lowerer) traceLeave() {
	if tracer := l.tracer; l.frame.isTraced {
		l.emit(ir.Probe{Report: func(reflect.Value) { tracer.Leave() }})
	}
}

// traceVariable reports a variable that has just come to be.
func (l *lowerer) traceVariable(obj types.Object) {
	if !l.isTraced() || obj.Name() == "" || obj.Name() == "_" {
		return
	}
	tracer, v := l.tracer, l.trace.byObject[obj]
	if v == nil {
		v = &Variable{Name: obj.Name(), Type: l.inst.subst(obj.Type()), obj: obj}
		l.trace.byObject[obj], l.trace.variables = v, append(l.trace.variables, v)
	}
	l.emit(ir.Probe{Var: l.vars[obj], Report: func(pointer reflect.Value) { tracer.Bind(v, pointer) }})
}

// traceStatement puts a point before s, unless s does nothing itself or is a part of another's header.
func (l *lowerer) traceStatement(s ast.Stmt) {
	if !l.isTraced() || l.trace.covered[s] {
		return
	}
	covered := l.trace.covered
	covered[s] = true
	switch s := s.(type) {
	case *ast.BlockStmt, *ast.EmptyStmt:
		return
	case *ast.DeclStmt:
		if s.Decl.(*ast.GenDecl).Tok != token.VAR {
			return
		}
	case *ast.IfStmt:
		covered[s.Init] = true
	case *ast.ForStmt:
		covered[s.Init], covered[s.Post] = true, true
	case *ast.SwitchStmt:
		covered[s.Init] = true
	case *ast.TypeSwitchStmt:
		covered[s.Init] = true
	}
	l.tracePoint(StatementStart, *span(l.src, s), s.Pos())
}

// traceTurnEnd ends a turn of the loop that is being lowered, whose block is code.
func (l *lowerer) traceTurnEnd(code *ast.BlockStmt) {
	if l.isTraced() {
		l.tracePoint(TurnEnd, *l.here(), code.Lbrace)
	}
}

// traceBodyEnd follows the code of a function.
func (l *lowerer) traceBodyEnd(code *ast.BlockStmt) {
	if l.isTraced() && l.traced.Name == "" && l.traced.Outer == nil && len(l.fn.types) == 0 {
		// A unit's text is the one block within its function.
		end := code.List[0].End() - 1
		place, _ := l.src.Locate(end)
		l.tracePoint(BodyEnd, Span{Scope: l.src.Scope, Place: place}, end)
	}
}

// tracePoint emits a point that has the variables in scope at pos.
func (l *lowerer) tracePoint(kind PointKind, at Span, pos token.Pos) {
	tracer := l.tracer
	p := &Point{Span: at, Kind: kind, Function: l.traced, pkg: l.src.Types, pos: pos, inst: l.inst, declared: slices.Clip(l.trace.variables)}
	tracer.Declare(p)
	l.emit(ir.Probe{Report: func(reflect.Value) { tracer.Reach(p) }})
}

// lengthWithoutProbes counts the statements that code would have if it were not traced.
func lengthWithoutProbes(code []ir.Stmt) (n int) {
	for _, s := range code {
		if _, isProbe := s.(ir.Probe); !isProbe {
			n++
		}
	}
	return n
}
