package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// An invalidName stands in for a name that cannot be used. Its type is invalid, so
// go/types reports nothing that follows from it. With no message, the problem
// has been reported where the name is declared.
type invalidName struct{ message, suggestion string }

// resolve declares, in the package's scope, each outer name that the files mention: a
// helper, a name of the pack, a standard package or a name of the API. This one flat scope
// behaves as nested ones would, and its cost does not grow with the pack.
func (c *sourceChecker) resolve(files []*ast.File) {
	scope := c.src.Types.Scope()
	c.invalidNames = map[types.Object]invalidName{}
	for _, obj := range c.predeclared {
		scope.Insert(obj)
	}
	seen := declaredNames(files)
	var visit func(n ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if !seen[n.Name] {
				seen[n.Name] = true
				if obj := c.lookupOuter(n.Name); obj != nil {
					scope.Insert(obj)
				}
			}
		case *ast.SelectorExpr:
			ast.Inspect(n.X, visit)
			if id, ok := n.X.(*ast.Ident); ok {
				if group, ok := scope.Lookup(id.Name).(*types.PkgName); ok && group.Imported().Path() == id.Name+groupSuffix {
					c.addMember(group.Imported(), n.Sel.Name)
				}
			}
			return false
		}
		return true
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			ast.Inspect(decl, visit)
		}
	}
}

// groupSuffix ends the path of the package that stands for a group of names.
const groupSuffix = " names"

func declaredNames(files []*ast.File) map[string]bool {
	names := map[string]bool{"_": true}
	for _, file := range files {
		for _, decl := range file.Decls {
			ast.Inspect(decl, func(n ast.Node) bool {
				switch n := n.(type) {
				case *ast.GenDecl:
					return true
				case *ast.FuncDecl:
					names[n.Name.Name] = names[n.Name.Name] || n.Recv == nil
				case *ast.TypeSpec:
					names[n.Name.Name] = true
				case *ast.ValueSpec:
					for _, name := range n.Names {
						names[name.Name] = true
					}
				}
				return false
			})
		}
	}
	return names
}

// lookupOuter returns what an identifier means outside the files, or nil.
func (c *sourceChecker) lookupOuter(ident string) types.Object {
	if c.imports(ident) {
		return nil
	}
	switch m := c.scope.Lookup(ident); {
	case len(m.Helpers) > 1:
		var packs []string
		for _, h := range m.Helpers {
			packs = append(packs, h.Scope.Name)
		}
		slices.Sort(packs)
		return c.declareInvalid(c.src.Types, ident, ident+" is ambiguous: it is a helper of "+strings.Join(packs, " and of "),
			"declare the one that you mean in this pack's lib")
	case len(m.Helpers) == 1:
		return c.helperObject(m.Helpers[0], ident)
	case m.Group:
		return types.NewPkgName(token.NoPos, c.src.Types, ident, types.NewPackage(ident+groupSuffix, ident))
	case len(m.Names) > 0:
		return c.nameObject(c.src.Types, m.Names)
	}
	if pkg := c.lib.Std(ident); pkg != nil {
		return types.NewPkgName(token.NoPos, c.src.Types, ident, pkg)
	}
	return c.lib.API.Scope().Lookup(ident)
}

// imports reports whether some file gives the name to a package that it imports.
func (c *sourceChecker) imports(ident string) bool {
	return slices.ContainsFunc(c.texts, func(t *sourceText) bool {
		return t.syntax != nil && slices.ContainsFunc(t.syntax.Imports, func(spec *ast.ImportSpec) bool {
			return spec.Name != nil && spec.Name.Name == ident
		})
	})
}

func (c *sourceChecker) helperObject(h *body.Helper, ident string) types.Object {
	if h.Scope != c.scope || c.unit != nil {
		theirs := c.helpersFor(h.Scope)
		if !theirs.done {
			return c.declareInvalid(c.src.Types, ident, ident+" is a helper of "+h.Scope.Name+", whose helpers use this pack's in turn", "")
		}
		if theirs.src != nil {
			if obj := theirs.src.Types.Scope().Lookup(ident); obj != nil {
				return obj
			}
		}
	}
	return c.declareInvalid(c.src.Types, ident, "", "")
}

func (c *sourceChecker) addMember(group *types.Package, ident string) {
	if names := c.scope.Qualified(group.Name(), ident); len(names) > 0 && group.Scope().Lookup(ident) == nil {
		group.Scope().Insert(c.nameObject(group, names))
	}
}

func (c *sourceChecker) nameObject(pkg *types.Package, names []*body.Name) types.Object {
	name := names[0]
	if len(names) > 1 {
		var forms []string
		for _, n := range names {
			forms = append(forms, n.Group+"."+n.Ident)
		}
		slices.Sort(forms)
		forms = slices.Compact(forms)
		if len(forms) == 1 {
			return c.declareInvalid(pkg, name.Ident, forms[0]+" is ambiguous: more than one pack declares it", "")
		}
		return c.declareInvalid(pkg, name.Ident, name.Ident+" is ambiguous", "write "+strings.Join(forms, " or "))
	}
	t, err := c.apiType(name.Type)
	if err != nil {
		return c.declareInvalid(pkg, name.Ident, name.Ident+" cannot be used: "+err.Error(), "")
	}
	v := types.NewVar(token.NoPos, pkg, name.Ident, t)
	c.src.Names[v] = name
	return v
}

func (c *sourceChecker) declareInvalid(pkg *types.Package, ident, message, suggestion string) types.Object {
	v := types.NewVar(token.NoPos, pkg, ident, types.Typ[types.Invalid])
	c.invalidNames[v] = invalidName{message, suggestion}
	return v
}
