package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

// A Span is a range of source text.
type Span struct {
	Scope  *body.Scope
	Place  body.Place
	Length int
}

// A Refusal is a reason why code cannot be run.
type Refusal struct {
	Span
	Message, Suggestion string
}

// A Literal is a string constant that its scope must be able to resolve.
type Literal struct {
	Span
	Kind body.LiteralKind
	Text string
}

// A Result is a lowered unit. Program is of no use if there are refusals.
type Result struct {
	Program  *ir.Program
	Refusals []Refusal
	Literals []Literal
}

// A Session lowers units. Its programs share types and helpers, which are
// lowered once. It is not safe for concurrent use.
type Session struct {
	lib  *library.Library
	find func(*types.Package) *library.Source
	// tracer is nil unless the code is for a debugger.
	tracer Tracer

	irTypes      map[types.Type]*ir.Type
	named        typeutil.Map // *ir.Type by *types.Named
	unnamed      map[string]*ir.Type
	typeIDs      map[*ir.Type]int
	sizes        map[types.Type]int64
	traits       map[types.Type]compareTraits
	written      writtenSizes
	inlineCounts map[types.Type]int
	partsAtUse   map[*ir.Type]int // the parts that a back end writes at each use
	resolved     map[reflect.Type]*ir.Type
	hosts        map[hostKey]*ir.HostFunc
	links        map[ir.Link]*ir.Link
	routines     map[*types.Func][]*routine
	dispatchers  []*routine

	intType, boolType, stringType, anyType, siteType *ir.Type
}

// NewSession returns a session. find gives the source of a package of helpers.
func NewSession(lib *library.Library, find func(*types.Package) *library.Source) *Session {
	s := &Session{
		lib: lib, find: find,
		irTypes:      map[types.Type]*ir.Type{},
		unnamed:      map[string]*ir.Type{},
		typeIDs:      map[*ir.Type]int{},
		sizes:        map[types.Type]int64{},
		traits:       map[types.Type]compareTraits{},
		written:      writtenSizes{},
		inlineCounts: map[types.Type]int{},
		partsAtUse:   map[*ir.Type]int{},
		resolved:     map[reflect.Type]*ir.Type{},
		hosts:        map[hostKey]*ir.HostFunc{},
		links:        map[ir.Link]*ir.Link{},
		routines:     map[*types.Func][]*routine{},
	}
	s.intType, s.boolType, s.stringType, s.anyType = s.irType(tInt), s.irType(tBool), s.irType(tString), s.irType(tAny)
	s.siteType = &ir.Type{Kind: reflect.Uint64, Size: 8, Parts: 1, Host: &ir.HostType{Path: bodyPath, Name: "Site", Type: reflect.TypeFor[body.Site]()}}
	return s
}

var (
	tBool    = types.Typ[types.Bool]
	tInt     = types.Typ[types.Int]
	tInt64   = types.Typ[types.Int64]
	tUint64  = types.Typ[types.Uint64]
	tFloat64 = types.Typ[types.Float64]
	tString  = types.Typ[types.String]
	tRune    = types.Typ[types.Int32]
	tAny     = types.NewInterfaceType(nil, nil).Complete()
	tError   = types.Universe.Lookup("error").Type()
	tThunk   = types.NewSignatureType(nil, nil, nil, nil, nil, false)
)

// Lower lowers a function that has no type parameters, with all that it reaches.
func (s *Session) Lower(src *library.Source, fn *types.Func, query bool) Result {
	p := s.newProgram(src, fn)
	if p.dispatches() {
		// What an interface can hold depends on the whole program, so this one
		// cannot share its helpers with others.
		private := NewSession(s.lib, s.find)
		private.Trace(s.tracer)
		p = private.newProgram(src, fn)
		p.dispatch()
	}
	return p.finish(query)
}

func (s *Session) source(pkg *types.Package) *library.Source {
	if src := s.lib.Source(pkg); src != nil {
		return src
	}
	return s.find(pkg)
}

func (s *Session) integer(n int64) *ir.Const {
	return &ir.Const{Type: s.intType, Value: constant.MakeInt64(n)}
}

func (s *Session) boolean(b bool) *ir.Const {
	return &ir.Const{Type: s.boolType, Value: constant.MakeBool(b)}
}

func (s *Session) text(text string) *ir.Const {
	return &ir.Const{Type: s.stringType, Value: constant.MakeString(text)}
}

func (s *Session) typed(t types.Type, n int64) *ir.Const {
	return &ir.Const{Type: s.irType(t), Value: constant.MakeInt64(n)}
}

// span locates a node, unless the source is a standard package.
func span(src *library.Source, n ast.Node) *Span {
	if src == nil || src.Locate == nil || n == nil {
		return nil
	}
	place, _ := src.Locate(n.Pos())
	return &Span{Scope: src.Scope, Place: place, Length: int(n.End() - n.Pos())}
}
