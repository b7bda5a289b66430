package lower

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

// A routine is a top-level function of the normal form, with the facts that the
// whole-program checks need. In those facts a nil span means code of a standard package,
// whose problems are reported at the call that led there.
type routine struct {
	fn  *ir.Func
	sig *types.Signature // instantiated, and without the receiver

	obj        *types.Func
	src        *library.Source
	decl       *ast.FuncDecl
	typeArgs   []types.Type
	inst       *instance
	lowered    bool
	complexity int // see maxComplexity

	// A routine with no source is a dispatcher, a type switch on a value of iface. It calls
	// method or, if that is nil, reports whether the type implements iface.
	iface  types.Type
	method *types.Func

	calls    []callEdge
	links    []*ir.Link
	literals []Literal
	refusals []pendingRefusal
	changes  []stateChange
	boxed    []typeUse // the types that go into interfaces
	asserted []typeUse
	compares bool      // whether it compares or hashes interfaces
	printed  []typeUse // the interface types that it prints
	hazards  []printHazard
	written  []string   // the names of the fields that it sets
	pointers []*ir.Type // the types of the pointers and functions that it makes
}

type (
	callEdge struct {
		at *Span
		to *routine
	}
	pendingRefusal struct {
		at                  *Span
		message, suggestion string
	}
	stateChange struct {
		at   *Span
		name string
	}
	typeUse struct {
		at  *Span
		typ types.Type
	}
)

func (r *routine) refuseOnce(o pendingRefusal) {
	if !slices.ContainsFunc(r.refusals, func(other pendingRefusal) bool { return other.message == o.message }) {
		r.refusals = append(r.refusals, o)
	}
}

func (r *routine) noteFieldWrite(field string) {
	if !slices.Contains(r.written, field) {
		r.written = append(r.written, field)
	}
}

func (r *routine) notePointer(t *ir.Type) {
	if !slices.Contains(r.pointers, t) {
		r.pointers = append(r.pointers, t)
	}
}

// noteBoxing notes that a value of type t goes into an interface that bodies can look into.
func (r *routine) noteBoxing(l *lowerer, t types.Type) {
	if !types.IsInterface(t) || l.isHost(t) {
		r.boxed = addUse(r.boxed, typeUse{l.here(), t})
	}
}

func (r *routine) noteInterfacePrint(l *lowerer, t types.Type) {
	r.printed = addUse(r.printed, typeUse{l.here(), t})
}

func addUse(uses []typeUse, use typeUse) []typeUse {
	if slices.ContainsFunc(uses, func(other typeUse) bool { return types.Identical(other.typ, use.typ) }) {
		return uses
	}
	return append(uses, use)
}

// routineOf returns the routine for an instance of a helper. Its code is lowered later.
func (s *Session) routineOf(fn *types.Func, typeArgs []types.Type) *routine {
	for _, r := range s.routines[fn] {
		if slices.EqualFunc(r.typeArgs, typeArgs, types.Identical) {
			return r
		}
	}
	r := s.newRoutine(s.source(fn.Pkg()), fn, typeArgs)
	s.routines[fn] = append(s.routines[fn], r)
	return r
}

func (s *Session) newRoutine(src *library.Source, fn *types.Func, typeArgs []types.Type) *routine {
	r := &routine{obj: fn, src: src, decl: src.Funcs[fn], typeArgs: typeArgs, sig: fn.Signature()}
	r.inst = newInstance(fn, r.decl, typeArgs, s.written)
	if r.inst != nil {
		r.complexity = int(r.decl.End() - r.decl.Pos())
		r.sig = r.inst.subst(r.sig).(*types.Signature)
	}
	var receiver types.Type
	if recv := fn.Signature().Recv(); recv != nil {
		receiver = r.inst.subst(recv.Type())
	}
	r.fn = &ir.Func{Name: fn.Name(), Type: s.routineType(receiver, r.sig)}
	return r
}

// routineType returns the type of a routine: any receiver comes first, and a
// variadic parameter is a plain slice.
func (s *Session) routineType(receiver types.Type, sig *types.Signature) *ir.Type {
	declared := s.irType(sig)
	t := &ir.Type{Kind: reflect.Func, Size: declared.Size, Params: declared.Params, Results: declared.Results}
	if receiver != nil {
		t.Params = append([]*ir.Type{s.irType(receiver)}, t.Params...)
	}
	return s.intern(t)
}

func (s *Session) lowerRoutine(r *routine) {
	if r.lowered || r.decl == nil {
		return
	}
	r.lowered = true
	l := s.newLowerer(r)
	l.node, l.escapes = r.decl.Name, findEscapes(r.src.Info, r.decl.Body)
	l.inFrame(r.fn, false, func(params []*ir.Var) { l.function(r.obj.Signature(), r.decl.Body, params) })
}
