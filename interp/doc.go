// Package interp runs bodies with the yaegi interpreter, so that an edited card can be
// played at once and without a Go toolchain. It interprets the same normal form that
// package gen compiles, and so gives the same results.
//
// [Interpreter.Load] lowers a unit and compiles its normal form as a script, which is
// cached by the unit's key. Each load then links the script to the names of the unit's
// scope. docs/developing/lowering.md has an example.
package interp
