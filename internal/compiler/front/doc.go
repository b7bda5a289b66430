// Package front is the compiler's front end. It decides which bodies and helpers are
// valid, and has package lower turn them into the normal form for a back end. It needs no
// Go toolchain. docs/developing/lowering.md follows one body all the way.
//
// A unit (one body), or the helper files of one scope (one pack), goes through these
// passes, which a sourceChecker runs:
//
//  1. Scan the tokens, so that the text cannot close the function that it is wrapped in (tokens.go).
//  2. Wrap a body in a function and parse it (unit.go), or parse the helper files (helpers.go).
//  3. Bound nesting, constants and the sizes of types from syntax alone, because go/types cannot
//     be interrupted (limits.go, constants.go, typesize.go, typesize_inferred.go).
//  4. Resolve the free identifiers to helpers, pack names and the API (resolve.go).
//  5. Run go/types (typecheck.go), refuse the features that bodies lack (features.go), and add
//     suggestions to the errors (explain.go, hint.go, advisor.go).
//  6. Lower the code, which may refuse more (front.go).
//
// There are two ways in. A back end makes a [Compiler], which caches the checked helpers
// of each scope, and calls [Session.Lower] for each unit. A tool that wants every
// [Problem] calls [Check] (check.go), which works on many units in parallel and also
// resolves their string literals (literals.go). A [Checker] does that again after each
// edit, and skips the units whose keys had no problem before (incremental.go). An editor asks
// an [Analyzer] for the types in code that may be half written (analyze.go).
package front
