// Package body is what any body needs at run time, whatever engine it serves: its source
// as a [Unit], the [Key] that names its code, the [Budget] that bounds it, the [Fault]
// that ends it, the [API] that it may call, and the [Registry] of compiled code.
//
// The package knows no card rules and does not use go/types, so a release can link it
// alone.
//
// To run a body, a host asks a [Backend] to load its unit. A registry computes the unit's
// key from its tokens (key.go), for which it splits the helper files into declarations
// (helper.go) and resolves identifiers in the [Scope]'s symbol table (symbols.go). It
// finds the code by that key (registry.go), and a [Linker] gives that code the values of
// the pack's names (link.go). The host calls the function with a fresh budget (budget.go).
// A fault is a panic, which the host recovers and hands to [Budget.Caught] (fault.go).
//
// Generated code also imports the packages under it: ops, and under std the standard
// library as bodies see it. Each of those has the names and results of the Go package that
// it is named for, less whatever could differ between back ends or processors. A function
// whose first parameter is a *Budget charges by size before it does the work, and bodies
// call it without that parameter. Where the Go function panics, it raises a fault with a
// fixed text. A name marked "cantrip:hidden" is not shown to bodies.
package body
