package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

// An Analyzer type-checks code for an editor. It resolves names as a [Compiler] does, but goes
// on after syntax errors and reports no problems. It is safe for concurrent use.
type Analyzer struct {
	mu       sync.Mutex
	compiler *Compiler
}

// NewAnalyzer returns an analyzer for the bodies of an API.
func NewAnalyzer(api *body.API) (*Analyzer, error) {
	c, err := New(api)
	if err != nil {
		return nil, err
	}
	c.lenient = true
	return &Analyzer{compiler: c}, nil
}

// Library returns the API and the standard packages, as the analyzer's results refer to them.
func (a *Analyzer) Library() *library.Library { return a.compilerFor(nil).lib }

// compilerFor drops the cache of helpers when a scope takes the place of another of its name.
// Each edit may bring new scopes, and an old one keeps its whole link in memory.
func (a *Analyzer) compilerFor(scope *body.Scope) *Compiler {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.compiler.mu.Lock()
	isStale := false
	for cached := range a.compiler.scopes {
		isStale = isStale || scope != nil && replaces(scope, cached)
	}
	a.compiler.mu.Unlock()
	if isStale {
		a.compiler = a.compiler.Fresh()
	}
	return a.compiler
}

func replaces(scope, old *body.Scope) bool {
	return slices.ContainsFunc(append([]*body.Scope{scope}, scope.Uses...), func(s *body.Scope) bool { return s != old && s.Name == old.Name })
}

// An Analysis is a body or a helper file with its types, as far as they could be worked out.
// The scope of its package has only the outer names that the code mentions.
type Analysis struct {
	*library.Source
	// Syntax has a body wrapped in a function.
	Syntax *ast.File

	checker *sourceChecker
	text    *sourceText
}

// Unit analyzes a body, at a cost that does not grow with the pack. The result is nil for
// one that exceeds the language's limits.
func (a *Analyzer) Unit(u *body.Unit) *Analysis {
	checker, _ := a.compilerFor(u.Scope).checkUnit(u, 0)
	return checker.analysis(nil)
}

// Helpers analyzes one of a scope's Files. The result is nil if they exceed the language's limits.
func (a *Analyzer) Helpers(scope *body.Scope, file *body.File) *Analysis {
	return a.compilerFor(scope).helpersOf(scope).analysis(file)
}

func (c *sourceChecker) analysis(file *body.File) *Analysis {
	for _, t := range c.texts {
		if t.file == file && t.syntax != nil && c.src != nil {
			return &Analysis{Source: c.src, Syntax: t.syntax, checker: c, text: t}
		}
	}
	return nil
}

// Pos returns the position of an offset in the text.
func (a *Analysis) Pos(offset int) token.Pos { return a.text.start + token.Pos(offset) }

// Offset is the inverse of Pos. It reports false for the code that the text is wrapped in.
func (a *Analysis) Offset(pos token.Pos) (int, bool) {
	offset := int(pos - a.text.start)
	return offset, offset >= 0 && offset < len(a.text.source)
}

// Outer returns what an identifier means where the code declares none of that name: a helper,
// a group, a name of the pack, a standard package or a name of the API. It is nil for any other.
func (a *Analysis) Outer(ident string) types.Object {
	if obj := a.Types.Scope().Lookup(ident); obj != nil {
		return obj
	}
	// An analysis of helpers is shared, so the lookup gets tables of its own to write to.
	scratch := &sourceChecker{
		Compiler: a.checker.Compiler, unit: &body.Unit{}, scope: a.Scope, helpersFor: a.checker.helpersOf,
		src: library.NewSource(a.Types), invalidNames: map[types.Object]invalidName{},
	}
	return scratch.lookupOuter(ident)
}

// Declaration returns where the body, or a helper of some scope, declares an object. It reports
// false for a parameter of the body, a name of a pack, and all that the API and Go declare.
func (a *Analysis) Declaration(obj types.Object) (*body.Scope, body.Place, bool) {
	src := a.Source
	if obj.Pkg() != a.Types {
		found, _ := a.checker.sources.Load(obj.Pkg())
		src, _ = found.(*library.Source)
	}
	isParameter := src == a.Source && a.text.file == nil && obj.Pos() < a.text.start
	if src == nil || !obj.Pos().IsValid() || isParameter {
		return nil, body.Place{}, false
	}
	place, _ := src.Locate(obj.Pos())
	return src.Scope, place, true
}
