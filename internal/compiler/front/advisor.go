package front

import (
	"go/ast"

	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

// An Advisor adds suggestions and warnings that take knowledge of one API, which the front
// end lacks. It must be safe for concurrent use.
type Advisor interface {
	// Hint returns a suggestion for an error, or "" to leave that to the front end.
	Hint(TypeError) string
	// DeclareAs returns the type with which the user could declare an undefined name, or "".
	DeclareAs(TypeError) string
	// Warnings returns the warnings for a file, which may have errors.
	Warnings(*library.Source, *ast.File) []Warning
	// Fingerprint identifies all that Warnings depends on and a unit's key does not cover.
	// When it changes, a [Checker] drops its cache.
	Fingerprint() string
}

// A TypeError is an error that go/types found.
type TypeError struct {
	*library.Source
	Message string
	// Path has the nodes around the error, the innermost first.
	Path     []ast.Node
	InHelper bool
}

// Outer returns the node n steps out from the innermost, or nil.
func (m TypeError) Outer(n int) ast.Node {
	if n >= len(m.Path) {
		return nil
	}
	return m.Path[n]
}

// Selector returns the selector expression whose name has the error, or nil.
func (m TypeError) Selector() *ast.SelectorExpr {
	if s, ok := m.Outer(1).(*ast.SelectorExpr); ok && s.Sel == m.Outer(0) {
		return s
	}
	return nil
}

// A Warning is about valid code that is probably a mistake.
type Warning struct {
	At                  ast.Node
	Message, Suggestion string
}

// advisorWarnings returns the advisor's warnings for the texts that were type-checked.
func (c *sourceChecker) advisorWarnings() (warnings []Problem) {
	if c.advisor == nil || c.src == nil {
		return nil
	}
	for _, t := range c.texts {
		if t.syntax == nil {
			continue
		}
		for _, d := range c.advisor.Warnings(c.src, t.syntax) {
			place, _ := c.locate(d.At.Pos())
			p := c.problem(place, int(d.At.End()-d.At.Pos()), d.Message, d.Suggestion)
			p.Warning = true
			warnings = append(warnings, p)
		}
	}
	return warnings
}
