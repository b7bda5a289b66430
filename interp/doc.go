// Package interp runs bodies with the yaegi interpreter, so that an edited card can be
// played at once and without a Go toolchain. It interprets the same normal form that
// package gen compiles, and so gives the same results.
//
// [Interpreter.Load] lowers a unit, prints its normal form as a script in the small subset
// of Go that yaegi runs correctly, and compiles that in a yaegi instance of its own. The
// script is cached by the unit's key. Each load then links it to the names of the unit's
// scope.
//
// interp.go has the cache, and script.go compiles and links a script. writer.go, stmt.go
// and place.go print it. What yaegi would get wrong is done for it by reflection: types.go
// builds the types, and intrinsic.go the operations. unwind.go makes faults quick.
// docs/developing/lowering.md has an example.
package interp
