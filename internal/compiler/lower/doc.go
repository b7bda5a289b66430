// Package lower turns type-checked bodies and helpers into the normal form of package ir,
// a three-address code. It fixes what Go leaves unspecified, instantiates generics, writes
// out run-time checks and budget charges, and refuses what the two back ends could not do
// alike. docs/developing/lowering.md gives the reasons and an example.
//
// [Session.Lower] builds a program: the entry function and all that it calls, found with a
// worklist (program.go). Each top-level function, or instance of a generic one, is a
// routine (routine.go, generic.go), which is lowered once in a session.
//
// A lowerer (lowerer.go) walks one routine's syntax tree and appends statements to the
// current block:
//
//   - statements: stmt.go, assign.go, loop.go, switch.go, jump.go, defer.go
//   - expressions: expr.go, operator.go, place.go, composite.go, convert.go, builtin.go, call.go,
//     fused.go
//   - functions and closures: function.go, with escape analysis in escape.go
//   - charges and guards, as calls of package body and its ops: runtime.go
//   - probes, in code for a debugger: trace.go
//   - types: types.go maps them to ir types, and complexity.go bounds them
//
// Two passes then go over each function: prune.go removes dead code, and work.go charges
// for long runs of code.
//
// Each routine also records what it puts into interfaces, prints and changes. With those
// records, the whole program gets its method dispatchers (interface.go), and is checked
// for types that an interface cannot tell apart (interface.go), prints that could differ
// between back ends (print.go, print_check.go) and changes of state in a query
// (program.go). A body with type errors cannot be lowered, but invalid.go still finds some
// of its problems.
package lower
