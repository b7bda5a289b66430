// Package randbody makes random, well-typed bodies of a func(table Table) string, for
// differential testing: to find where the back ends differ from each other or from Go.
//
// A body calls the standard library and the names of package toy without imports. It
// returns a trace of all that it computed. It always ends, since loops and calls use up a
// counter called fuel. It is safe by construction, but for at most one operation that may
// fault.
//
// A generator (randbody.go) first picks some types (types.go). It then makes statements
// (stmt.go) and expressions of a wanted type (expr.go) from the variables in scope
// (scope.go). Most come from templates: Go text with typed holes, which are filled
// recursively (template.go, stmt_templates.go, expr_templates.go).
//
// The text is marked with the spans that can be dropped or replaced, by which
// [Body.Shrink] reduces a failing body (shrink.go).
package randbody
