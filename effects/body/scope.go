package body

import "sync/atomic"

// A Scope is all that the bodies of one pack can name beyond the API. It must
// not change once it is in use.
type Scope struct {
	// Name is unique among the scopes of one program.
	Name string
	// Names are the typed names that the scope's bodies and helpers see,
	// inherited ones included.
	Names []Name
	// Files are the scope's own helpers.
	Files []File
	// Uses are the scopes whose helpers this one sees too, direct or not. A
	// helper of its own hides theirs; one that two of them declare is
	// ambiguous where it is used.
	Uses []*Scope
	// Literal resolves a string constant that stands where the API expects a
	// literal of the given kind. Its error is shown at the constant, and so
	// are the warnings of a value that has a method Warnings() []string.
	Literal func(kind LiteralKind, text string) (Value, error)

	cachedSymbols atomic.Value // *symbolTable
}

// A Name is a typed Go name for something that a pack declares. Bodies write
// it as Group.Ident, or as Ident where that is unambiguous.
type Name struct {
	Group string // such as "Stats"
	Ident string // such as "HitPoints"
	Type  string // a type of the API, such as "Stat"
	Value Value  // of that type
	// Fallback marks a name that the host supplies to every pack. Any other
	// name or helper with the same Ident hides its short form.
	Fallback bool
}

// A Value is a value of one of the API's types, supplied at link time.
type Value any

// A LiteralKind is a class of string constants that are checked and resolved
// before play, such as card ids. The API declares them.
type LiteralKind string

// A File is a Go file of helpers: functions, types and constants.
type File struct {
	Path string
	Text string
}

// A Place is a position in the source of a unit or of a helper.
type Place struct {
	// File is the helper file, or nil for the unit's own text.
	File *File
	// Offset counts bytes from the start of that text.
	Offset int
}
