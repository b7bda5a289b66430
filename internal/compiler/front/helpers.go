package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
)

// checkedHelpers are the checked files of one scope.
type checkedHelpers struct {
	*sourceChecker
	done   bool
	broken map[*body.Helper]Problem // each with a problem that it has
}

func (c *Compiler) helpersOf(s *body.Scope) *checkedHelpers {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.checkHelpers(s)
}

// checkHelpers needs c.mu to be held.
func (c *Compiler) checkHelpers(s *body.Scope) *checkedHelpers {
	if h := c.scopes[s]; h != nil {
		return h
	}
	h := &checkedHelpers{sourceChecker: &sourceChecker{Compiler: c, scope: s, helpersFor: c.checkHelpers, fset: token.NewFileSet()}}
	c.scopes[s] = h
	imports := map[string]*types.Package{}
	var files []*ast.File
	for i := range s.Files {
		f := &s.Files[i]
		source, added := f.Source()
		t := &sourceText{file: f, source: source[added:]}
		for _, helper := range s.Helpers() {
			if helper.File == f {
				t.helpers = append(t.helpers, helper)
			}
		}
		if (c.lenient || h.checkTokens(t)) && h.parse(t, source[:added], t.source, "") != nil {
			t.syntax.Name.Name = "pack"
			h.filterDecls(t.syntax, imports)
			files = append(files, t.syntax)
		}
	}
	if h.withinLimits(files...) && len(files) > 0 {
		h.check(imports)
		c.sources.Store(h.src.Types, h.src)
	}
	h.findBroken()
	h.done = true
	return h
}

// findBroken notes the helpers that cannot be lowered. A problem in a file that
// did not parse, or between declarations, counts against the whole file.
func (h *checkedHelpers) findBroken() {
	h.broken = map[*body.Helper]Problem{}
	all := h.scope.Helpers()
	if h.hasEnoughProblems() { // Any of them may have a problem that was not noted.
		for _, d := range all {
			h.broken[d] = h.problems[0]
		}
		return
	}
	for _, p := range slices.Backward(h.problems) {
		holds := func(d *body.Helper) bool {
			return d.File == p.Place.File && d.Offset <= p.Place.Offset && p.Place.Offset < d.End
		}
		parsed := slices.ContainsFunc(h.texts, func(t *sourceText) bool { return t.file == p.Place.File && t.syntax != nil })
		whole := !parsed || !slices.ContainsFunc(all, holds)
		for _, d := range all {
			if holds(d) || whole && d.File == p.Place.File || h.src == nil {
				h.broken[d] = p
			}
		}
	}
}

// brokenHelpers returns a problem of each helper that u reaches and that has any.
func (c *Compiler) brokenHelpers(u *body.Unit) []Problem {
	var problems []Problem
	for _, d := range u.Helpers() {
		if p, ok := c.helpersOf(d.Scope).broken[d]; ok {
			problems = append(problems, p)
		}
	}
	return problems
}

// filterDecls takes out of a helper file the declarations that go/types should not see.
func (c *sourceChecker) filterDecls(file *ast.File, imports map[string]*types.Package) {
	file.Imports = slices.DeleteFunc(file.Imports, func(spec *ast.ImportSpec) bool { return !c.keepImport(spec, imports) })
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			return !c.keepFunc(decl)
		case *ast.GenDecl:
			decl.Specs = slices.DeleteFunc(decl.Specs, func(spec ast.Spec) bool {
				imported, ok := spec.(*ast.ImportSpec)
				return ok && !slices.Contains(file.Imports, imported)
			})
			if decl.Tok == token.VAR {
				c.refuse(keyword(decl.Pos(), token.VAR), "helpers cannot have package-level variables, since bodies keep no state of their own",
					"use a constant, a function that returns the value, or a stat")
			}
			return len(decl.Specs) == 0
		}
		return false
	})
}

// keepImport reports whether go/types must see an import: only if it binds a name that is
// not in scope anyway.
func (c *sourceChecker) keepImport(spec *ast.ImportSpec, imports map[string]*types.Package) bool {
	imported, _ := strconv.Unquote(spec.Path.Value)
	pkg := c.lib.Std(path.Base(imported))
	if imported == c.apiPath {
		pkg = c.lib.API
	} else if pkg == nil || imported != pkg.Name() && imported != pkg.Path() {
		message, suggestion := unavailable(path.Base(imported))
		if message == "" {
			message, suggestion = "the package "+imported+" is not available", "helpers may use "+strings.Join(c.lib.StdNames(), ", ")
		}
		c.refuse(spec.Path, message, suggestion)
		return false
	}
	name := pkg.Name()
	if spec.Name != nil {
		name = spec.Name.Name
	}
	switch {
	case name == "." && pkg != c.lib.API:
		c.refuse(spec.Name, "only the API can be imported with a dot", "write "+pkg.Name()+".Name")
		return false
	case name == ".", name == "_", name == pkg.Name() && pkg != c.lib.API && c.scope.Lookup(name).Helpers == nil:
		return false
	}
	imports[imported], spec.Name = pkg, &ast.Ident{NamePos: spec.Pos(), Name: name}
	return true
}

func (c *sourceChecker) keepFunc(decl *ast.FuncDecl) bool {
	if decl.Body == nil {
		c.refuse(decl.Name, "missing function body", "")
	}
	if decl.Recv == nil {
		if decl.Name.Name == "init" {
			c.refuse(decl.Name, "helpers cannot have an init function", "set the game up in its rules")
		}
		return true
	}
	var receiver *ast.Ident
	ast.Inspect(decl.Recv, func(n ast.Node) bool {
		if field, ok := n.(*ast.Field); ok {
			ast.Inspect(field.Type, func(n ast.Node) bool {
				if id, ok := n.(*ast.Ident); ok && receiver == nil {
					receiver = id
				}
				return true
			})
		}
		return receiver == nil
	})
	if receiver == nil {
		return true
	}
	declared := c.scope.Lookup(receiver.Name).Helpers
	if len(declared) == 1 && declared[0].Scope == c.scope && !isAlias(declared[0]) {
		return true
	}
	c.refuse(receiver, "a method can be declared only on a type that this pack's helpers define, which "+receiver.Name+" is not", "write a function")
	return false
}

// isAlias reports whether a helper declares an alias. Methods are reached
// through the name of their receiver, so it must be the type's own.
func isAlias(h *body.Helper) bool {
	head, _, found := strings.Cut(h.File.Text[h.Offset:h.End], "=")
	return found && !strings.ContainsAny(head, "{(")
}

// lowerHelpers checks and lowers all helpers of a scope. Generic ones are lowered only
// where they are used.
func (s *Session) lowerHelpers(scope *body.Scope) findings {
	h := s.helpersOf(scope)
	found := findings{problems: slices.Concat(h.problems, h.advisorWarnings())}
	if h.src == nil {
		return found
	}
	for fn, decl := range h.src.Funcs {
		// To find the helpers that this one uses, treat its text as a unit's.
		start, _ := h.locate(decl.Pos())
		probe := &body.Unit{Text: start.File.Text[start.Offset:][:decl.End()-decl.Pos()], Signature: &body.Signature{}, Scope: scope}
		sig := fn.Signature()
		if fn.Name() == "_" || len(s.brokenHelpers(probe)) > 0 || sig.TypeParams().Len()+sig.RecvTypeParams().Len() > 0 {
			found.literals = append(found.literals, lower.ScanInvalid(s.lib, h.src, decl, false).Literals...)
			continue
		}
		result, problems := s.lower(h.sourceChecker, fn, false)
		found.problems, found.literals = append(found.problems, problems...), append(found.literals, result.Literals...)
	}
	return found
}
