// Package order is the one order in which a map's keys are ranged over and printed.
package order

import (
	"cmp"
	"reflect"
	"strings"
	"sync"
)

// Compare orders two keys without regard to addresses or to the names of types that
// bodies declare. It gives 0 where nothing else tells them apart. A host gives a Compare
// method to a type whose numbers are not fit to order by. Addressable keys are not copied.
func Compare(a, b reflect.Value) int {
	if a.Kind() != b.Kind() {
		return cmp.Compare(a.Kind(), b.Kind())
	}
	if a.Kind() != reflect.Interface && a.Type() == b.Type() && a.NumMethod() > 0 {
		if method := comparison(a.Type()); method.IsValid() {
			return int(method.Call([]reflect.Value{a, b})[0].Int())
		}
	}
	if a.Kind() != reflect.Interface && a.Type() != b.Type() {
		if c := cmp.Compare(hostName(a.Type()), hostName(b.Type())); c != 0 {
			return c
		}
	}
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.CanComplex():
		x, y := a.Complex(), b.Complex()
		return cmp.Or(cmp.Compare(real(x), real(y)), cmp.Compare(imag(x), imag(y)))
	}
	switch a.Kind() {
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Bool:
		return compareBools(a.Bool(), b.Bool())
	case reflect.Pointer:
		return compareBools(!a.IsNil(), !b.IsNil())
	case reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return compareBools(!a.IsNil(), !b.IsNil())
		}
		return Compare(Addressable(a.Elem()), Addressable(b.Elem()))
	case reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if c := Compare(a.Index(i), b.Index(i)); c != 0 {
				return c
			}
		}
		return cmp.Compare(a.Len(), b.Len())
	case reflect.Struct:
		return compareStructs(a, b)
	}
	return 0
}

func compareStructs(a, b reflect.Value) int {
	for i := range min(a.NumField(), b.NumField()) {
		// A host's private state may hold link numbers, which must not affect order.
		if a.NumMethod() > 0 && isPrivate(a.Type().Field(i)) {
			continue
		}
		if c := Compare(Field(a, i), Field(b, i)); c != 0 {
			return c
		}
	}
	return cmp.Compare(a.NumField(), b.NumField())
}

func isPrivate(f reflect.StructField) bool { return !f.IsExported() || FieldName(f) != f.Name }

// FieldName returns a field's name as it was written. A built program has the host's private
// fields tagged, and exported by a prefix: see internal/release/specialise/export.go.
func FieldName(f reflect.StructField) string {
	if f.Tag.Get("cantrip") == "private" {
		return strings.TrimPrefix(f.Name, "X_")
	}
	return f.Name
}

// hostName names a type of the host, which are the only ones with methods.
func hostName(t reflect.Type) string {
	if t.NumMethod() == 0 {
		return ""
	}
	return t.PkgPath() + "." + t.Name()
}

// comparisons holds the results of comparison, since finding a method by its
// name takes far longer than calling it.
var comparisons sync.Map

// comparison returns the method Compare(t) int of t, or the zero Value.
func comparison(t reflect.Type) reflect.Value {
	if known, ok := comparisons.Load(t); ok {
		return known.(reflect.Value)
	}
	method, ok := t.MethodByName("Compare")
	if !ok || method.Type != reflect.FuncOf([]reflect.Type{t, t}, []reflect.Type{reflect.TypeFor[int]()}, false) {
		method.Func = reflect.Value{}
	}
	comparisons.Store(t, method.Func)
	return method.Func
}

// Field returns a field in a form whose methods can be called even if its name
// is in lower case.
func Field(v reflect.Value, i int) reflect.Value {
	if f := v.Field(i); f.CanInterface() {
		return f
	}
	f := Addressable(v).Field(i)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// Addressable returns v, or a copy of it that has an address.
func Addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
