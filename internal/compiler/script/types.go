package script

import (
	"fmt"
	"go/token"
	"reflect"
	"strconv"
	"sync/atomic"
	"unsafe"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// A typeMaker builds the reflect types of one program. yaegi is given these
// ready made, because the ones that it builds itself rename fields, confuse
// structs of one shape, and go wrong when they are recursive.
type typeMaker struct {
	made    map[*ir.Type]reflect.Type
	structs int
	patches []func()
}

var basicTypes = map[reflect.Kind]reflect.Type{
	reflect.Bool:    reflect.TypeFor[bool](),
	reflect.String:  reflect.TypeFor[string](),
	reflect.Int:     reflect.TypeFor[int](),
	reflect.Int8:    reflect.TypeFor[int8](),
	reflect.Int16:   reflect.TypeFor[int16](),
	reflect.Int32:   reflect.TypeFor[int32](),
	reflect.Int64:   reflect.TypeFor[int64](),
	reflect.Uint:    reflect.TypeFor[uint](),
	reflect.Uint8:   reflect.TypeFor[uint8](),
	reflect.Uint16:  reflect.TypeFor[uint16](),
	reflect.Uint32:  reflect.TypeFor[uint32](),
	reflect.Uint64:  reflect.TypeFor[uint64](),
	reflect.Uintptr: reflect.TypeFor[uintptr](),
	reflect.Float32: reflect.TypeFor[float32](),
	reflect.Float64: reflect.TypeFor[float64](),
}

var anyType = reflect.TypeFor[any]()

func (m *typeMaker) of(t *ir.Type) reflect.Type {
	made := m.make(t)
	for len(m.patches) > 0 {
		patch := m.patches[0]
		m.patches = m.patches[1:]
		patch()
	}
	return made
}

func (m *typeMaker) make(t *ir.Type) reflect.Type {
	if t.Host != nil {
		return t.Host.Type
	}
	if m.made[t] == nil {
		if t.Name != "" {
			m.made[t] = m.declared(t)
		} else {
			m.made[t] = compose(t, m.make)
		}
	}
	return m.made[t]
}

// compose builds an unnamed type from the types that part gives for its parts.
func compose(t *ir.Type, part func(*ir.Type) reflect.Type) reflect.Type {
	list := func(types []*ir.Type) []reflect.Type {
		made := make([]reflect.Type, len(types))
		for i, t := range types {
			made[i] = part(t)
		}
		return made
	}
	switch t.Kind {
	case reflect.Interface:
		return anyType
	case reflect.Pointer:
		return reflect.PointerTo(part(t.Elem))
	case reflect.Slice:
		return reflect.SliceOf(part(t.Elem))
	case reflect.Array:
		return reflect.ArrayOf(int(t.Len), part(t.Elem))
	case reflect.Map:
		return reflect.MapOf(part(t.Key), part(t.Elem))
	case reflect.Func:
		return reflect.FuncOf(list(t.Params), list(t.Results), t.Variadic)
	case reflect.Struct:
		return reflect.StructOf(structFields(t, part))
	}
	return basicTypes[t.Kind]
}

func structFields(t *ir.Type, part func(*ir.Type) reflect.Type) []reflect.StructField {
	fields := make([]reflect.StructField, len(t.Fields))
	for i, f := range t.Fields {
		fields[i] = reflect.StructField{Name: f.Name, Type: part(f.Type)}
		if !token.IsExported(f.Name) {
			fields[i].PkgPath = "pack"
		}
	}
	return fields
}

// unique numbers the structs that are changed after they are made, which
// reflect's cache must never give out twice.
var unique atomic.Int64

// maxNamedParts is the size of the largest struct that reflect makes with no patching.
const maxNamedParts = 64

// declared builds a struct that a body or helper names. A tag sets it apart
// from others of its shape.
func (m *typeMaker) declared(t *ir.Type) reflect.Type {
	m.structs++
	tag := "struct " + strconv.Itoa(m.structs)
	if len(t.Fields) > 0 && t.Parts != ir.Recursive && t.Parts <= maxNamedParts {
		fields := structFields(t, m.make)
		fields[0].Tag = reflect.StructTag(tag)
		return reflect.StructOf(fields)
	}
	// reflect cannot make a recursive struct or a second empty one, and a struct's name would
	// list all the types that it refers to. So this makes a struct with the right layout, and
	// later patches the types of its fields in place.
	fields := structFields(t, m.layout)
	if len(fields) == 0 {
		fields = append(fields, reflect.StructField{Name: "Empty", Type: reflect.TypeFor[struct{}]()})
	}
	fields[0].Tag = reflect.StructTag("unique " + strconv.FormatInt(unique.Add(1), 10))
	made := reflect.StructOf(fields)
	list := fieldList(made)
	*list = (*list)[:len(t.Fields)]
	m.patches = append(m.patches, func() {
		for i, f := range t.Fields {
			(*list)[i].typ = reflect.ValueOf(m.make(f.Type)).UnsafePointer()
		}
	})
	return made
}

// layout returns a type that is laid out and compared as t is, but does not say
// what its pointers, slices, maps and functions refer to.
func (m *typeMaker) layout(t *ir.Type) reflect.Type {
	switch {
	case t.Host != nil || t.Name != "":
		return m.make(t)
	case t.Kind == reflect.Array || t.Kind == reflect.Struct:
		return compose(t, m.layout)
	case t.Kind == reflect.Func:
		return reflect.TypeFor[func()]()
	}
	return compose(t, func(*ir.Type) reflect.Type { return anyType })
}

// A runtimeField is a field of a struct type as the Go run time describes it.
type runtimeField struct {
	_      unsafe.Pointer // the name
	typ    unsafe.Pointer
	offset uintptr
}

// fieldList returns the run time's list of a struct's fields, which follows the
// header that all types share and a package path. It panics if what it finds
// there does not agree with reflect.
func fieldList(t reflect.Type) *[]runtimeField {
	header := reflect.ValueOf(t)
	list := (*[]runtimeField)(unsafe.Add(header.UnsafePointer(), header.Type().Elem().Size()+unsafe.Sizeof(uintptr(0))))
	agrees := len(*list) == t.NumField()
	for i := 0; agrees && i < t.NumField(); i++ {
		agrees = (*list)[i].typ == reflect.ValueOf(t.Field(i).Type).UnsafePointer() && (*list)[i].offset == t.Field(i).Offset
	}
	if !agrees {
		panic(fmt.Sprintf("this version of Go lays out the type %v in an unknown way", t))
	}
	return list
}
