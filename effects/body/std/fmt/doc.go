// Package fmt is Go's fmt package as bodies see it.
//
// It prints what Go prints, except where that would show an address or the name
// of a type, which differ between back ends. Those are faults: %p, %T, %#v,
// functions, and pointers below the top level. In a complaint such as
// %!d(string=x), a named type appears as its underlying type.
//
// Each call has a printer, which charges for its output (fmt.go). It parses the format
// (format.go), walks each operand by reflection (value.go, maps.go), and lets Go's fmt
// print only values of predeclared types. quote.go keeps quoting to Unicode 15.
package fmt
