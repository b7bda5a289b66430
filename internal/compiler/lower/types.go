package lower

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strconv"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

const (
	// maxValueSize bounds one value. A statement that involves a larger type is
	// lowered to a memory fault, since no back end could even declare it.
	maxValueSize = 64 << 20
	// maxTypeParts bounds a type written out with no names but those of structs.
	maxTypeParts = 2000
	// maxParams keeps function types within what reflection can build.
	maxParams = 100
)

// tooLarge and badType are panics that abandon the statement being lowered.
type (
	tooLarge struct{}
	badType  struct{ message, suggestion string }
)

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16, types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64,
	types.Uintptr: reflect.Uintptr, types.Float32: reflect.Float32, types.Float64: reflect.Float64,
}

// irType returns the type that represents t, which has no type parameters.
func (s *Session) irType(t types.Type) *ir.Type {
	r := s.irTypes[t]
	if r == nil {
		s.validateType(t)
		r = s.build(t)
	}
	if r.Parts > maxUnfolded {
		panic(typeTooComplex)
	}
	return r
}

// hostOf returns the description of t if compiled code declares it.
func (s *Session) hostOf(t types.Type) *ir.HostType {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return nil
	}
	obj := named.Obj()
	if obj.Pkg() == nil {
		return &ir.HostType{Name: "error", Type: reflect.TypeFor[error]()}
	}
	if api := s.lib.Host(obj.Pkg()); api != nil {
		return &ir.HostType{Path: api.Path, Name: obj.Name(), Type: reflect.TypeOf(api.Symbols[obj.Name()].Value).Elem()}
	}
	return nil
}

func (s *Session) isHost(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && (named.Obj().Pkg() == nil || s.lib.Host(named.Obj().Pkg()) != nil)
}

// isPrivate reports whether a field stands for state that a host keeps to itself.
func (s *Session) isPrivate(field *types.Var) bool {
	return !field.Exported() && s.lib.Host(field.Pkg()) != nil
}

// validateType panics if root, or any type within it, has no ir type. It runs before
// build, so that build never leaves a recursive type half made.
func (s *Session) validateType(root types.Type) {
	structs := []types.Type{root}
	var open []types.Type
	parts := 0
	var visit func(t types.Type)
	visit = func(t types.Type) {
		t = types.Unalias(t)
		if s.isHost(t) {
			return
		}
		parts++
		if parts > maxTypeParts {
			panic(badType{"this type is too complex", "give its parts struct types with names"})
		}
		if s.inlineParts(t) > maxInlineParts {
			panic(typeTooComplex)
		}
		same := func(other types.Type) bool { return types.Identical(t, other) }
		if named, ok := t.(*types.Named); ok {
			switch _, isStruct := named.Underlying().(*types.Struct); {
			case isStruct && s.named.At(t) == nil && !slices.ContainsFunc(structs[1:], same):
				structs = append(structs, t)
			case isStruct:
			case slices.ContainsFunc(open, same):
				panic(badType{"the type " + named.Obj().Name() + " refers to itself other than through a struct", "wrap it in a struct type"})
			default:
				open = append(open, t)
				visit(named.Underlying())
				open = open[:len(open)-1]
			}
			return
		}
		s.validateShape(t)
		components(t, visit)
	}
	visit(root)
	for i := 1; i < len(structs); i++ {
		parts = 0
		if i > maxTypeParts {
			panic(badType{"this type is made of too many others", "use fewer struct types"})
		}
		visit(structs[i].Underlying())
	}
}

func (s *Session) validateShape(t types.Type) {
	switch t := t.(type) {
	case *types.Basic:
		if _, ok := basicKinds[t.Kind()]; !ok {
			panic(badType{"values of type " + t.Name() + " are not available", "use float64"})
		}
	case *types.Signature:
		if t.Params().Len()+t.Results().Len() > maxParams {
			panic(badType{fmt.Sprintf("a function may have at most %d parameters and results", maxParams), "pass a struct"})
		}
	case *types.Struct:
		for field := range t.Fields() {
			if s.isPrivate(field) {
				panic(badType{"a new type cannot be defined from a struct of the API", "embed it in a struct, or declare an alias with ="})
			}
		}
	}
	if s.sizeOf(t) > maxValueSize {
		panic(tooLarge{})
	}
}

// components calls visit with each type that an unnamed type is made of.
func components(t types.Type, visit func(types.Type)) {
	switch t := t.(type) {
	case *types.Map:
		visit(t.Key())
		visit(t.Elem())
	case interface{ Elem() types.Type }:
		visit(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			visit(field.Type())
		}
	case *types.Signature:
		for _, part := range append(tupleTypes(t.Params()), tupleTypes(t.Results())...) {
			visit(part)
		}
	}
}

func tupleTypes(t *types.Tuple) []types.Type {
	list := make([]types.Type, t.Len())
	for i := range list {
		list[i] = t.At(i).Type()
	}
	return list
}

// sizeOf returns the size of t without padding, or anything above maxValueSize
// if it is larger. An array takes at least a byte for each element, so that its
// size bounds the work of walking it.
func (s *Session) sizeOf(t types.Type) int64 {
	size, ok := s.sizes[t]
	if ok {
		return size
	}
	switch under := t.Underlying().(type) {
	case *types.Array:
		size = min(under.Len(), maxValueSize+1) * max(s.sizeOf(under.Elem()), 1)
	case *types.Struct:
		for field := range under.Fields() {
			size += max(s.sizeOf(field.Type()), 1)
		}
	default:
		size = library.Sizes.Sizeof(under)
	}
	size = min(size, maxValueSize+1)
	s.sizes[t] = size
	return size
}

func (s *Session) build(t types.Type) *ir.Type {
	if r := s.irTypes[t]; r != nil {
		return r
	}
	var r *ir.Type
	if named, ok := types.Unalias(t).(*types.Named); ok {
		r = s.buildNamed(named)
	} else {
		r = &ir.Type{}
		s.fill(r, t)
		r = s.intern(r)
	}
	s.irTypes[t] = r
	return r
}

// intern returns the one address of an unnamed type.
func (s *Session) intern(t *ir.Type) *ir.Type {
	key := s.keyOf(t)
	if known := s.unnamed[key]; known != nil {
		return known
	}
	s.unnamed[key] = t
	s.countParts(t)
	return t
}

func (s *Session) buildNamed(t *types.Named) *ir.Type {
	if r, ok := s.named.At(t).(*ir.Type); ok {
		return r
	}
	r := &ir.Type{Host: s.hostOf(t)}
	if r.Host == nil {
		if _, ok := t.Underlying().(*types.Struct); !ok {
			return s.build(t.Underlying())
		}
		r.Name, s.partsAtUse[r] = t.Obj().Name(), 1+s.inlineParts(t)/inlinePerPart
	} else {
		r.Parts = 1
	}
	s.named.Set(t, r)
	s.fill(r, t)
	if r.Host == nil {
		s.countParts(r)
	}
	return r
}

func (s *Session) fill(r *ir.Type, t types.Type) {
	r.Size = s.sizeOf(t)
	switch t := t.Underlying().(type) {
	case *types.Basic:
		r.Kind = basicKinds[t.Kind()]
	case *types.Interface:
		r.Kind = reflect.Interface
	case *types.Pointer:
		r.Kind, r.Elem = reflect.Pointer, s.build(t.Elem())
	case *types.Slice:
		r.Kind, r.Elem = reflect.Slice, s.build(t.Elem())
	case *types.Array:
		r.Kind, r.Elem, r.Len = reflect.Array, s.build(t.Elem()), t.Len()
	case *types.Map:
		r.Kind, r.Key, r.Elem = reflect.Map, s.build(t.Key()), s.build(t.Elem())
	case *types.Struct:
		r.Kind = reflect.Struct
		for field := range t.Fields() {
			if !s.isPrivate(field) { // The binder puts these last, so indexes hold.
				r.Fields = append(r.Fields, ir.Field{Name: field.Name(), Type: s.build(field.Type())})
			}
		}
	case *types.Signature:
		r.Kind, r.Variadic = reflect.Func, t.Variadic()
		for param := range t.Params().Variables() {
			r.Params = append(r.Params, s.build(param.Type()))
		}
		for result := range t.Results().Variables() {
			r.Results = append(r.Results, s.build(result.Type()))
		}
	}
}

// keyOf writes an unnamed type in terms of the identities of its parts.
func (s *Session) keyOf(t *ir.Type) string {
	key := make([]byte, 0, 32)
	number := func(n int64) { key = append(strconv.AppendInt(key, n, 10), ' ') }
	number(int64(t.Kind))
	number(t.Len)
	number(int64(len(t.Params)))
	key = strconv.AppendBool(key, t.Variadic)
	parts := slices.Concat([]*ir.Type{t.Key, t.Elem}, t.Params, t.Results)
	for _, field := range t.Fields {
		key = append(append(key, field.Name...), ' ')
		parts = append(parts, field.Type)
	}
	for _, part := range parts {
		if s.typeIDs[part] == 0 {
			s.typeIDs[part] = len(s.typeIDs) + 1
		}
		number(int64(s.typeIDs[part]))
	}
	return string(key)
}

// typeString writes a type as a body would.
func (s *Session) typeString(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if s.lib.Std(pkg.Name()) != nil {
			return pkg.Name()
		}
		return ""
	})
}
