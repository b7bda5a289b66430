package ir

import "reflect"

// A Type is a type as both back ends hold it. Of the types that bodies declare
// only structs keep their identity: other named types are their underlying
// types, interfaces are any, no field is embedded, and nothing has methods.
// Within a program, identical types have one address.
type Type struct {
	Kind reflect.Kind
	// Host is the compiled type, for a type that has a name outside bodies.
	Host *HostType
	// Name is the name of a struct that a body or helper declares.
	Name string

	Elem, Key       *Type
	Len             int64
	Fields          []Field // of a host's struct, only those that bodies see
	Params, Results []*Type
	Variadic        bool

	// Size is what a value is charged, in bytes.
	Size int64
	// Parts is the number of nodes in the type's tree, with every name but the host's
	// expanded.
	Parts int
}

// Recursive is the Parts of a type that refers to itself, or to one that does.
const Recursive = 0

// A HostType is a named type in compiled code.
type HostType struct {
	Path, Name string // Path is empty for a predeclared type
	Type       reflect.Type
}

// A Field is a field of a struct.
type Field struct {
	Name string
	Type *Type
}

// Basic reports whether t is a boolean, number or string type.
func (t *Type) Basic() bool { return t.Kind <= reflect.Float64 || t.Kind == reflect.String }

// Signed reports whether t is a signed integer type.
func (t *Type) Signed() bool { return reflect.Int <= t.Kind && t.Kind <= reflect.Int64 }

// Unsigned reports whether t is an unsigned integer type.
func (t *Type) Unsigned() bool { return reflect.Uint <= t.Kind && t.Kind <= reflect.Uintptr }

// Float reports whether t is a floating-point type.
func (t *Type) Float() bool { return t.Kind == reflect.Float32 || t.Kind == reflect.Float64 }
