package complete

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

// caret stands for the name that is being typed.
const caret = "ᐧcaret"

// names type-checks what there is of a body, errors and all, and returns what can stand at the caret.
func (c *Completer) names(scope *body.Scope, site Site) []Item {
	fset, pkg := token.NewFileSet(), types.NewPackage("pack", "pack")
	files := c.declare(fset, pkg, scope)
	// What follows the caret declares nothing for it, and is often not yet Go.
	text := "package pack;func _(" + site.Params + "){{" + site.Before + caret + closers(site.Before) + "\n}}"
	file, _ := parser.ParseFile(fset, "", text, parser.AllErrors|parser.SkipObjectResolution)
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}, Scopes: map[ast.Node]*types.Scope{}}
	config := &types.Config{GoVersion: library.GoVersion, Sizes: library.Sizes, Error: func(error) {}}
	_ = types.NewChecker(config, fset, pkg, info).Files(append(files, file))

	if !strings.HasSuffix(strings.TrimSpace(site.Before), ".") {
		return visible(info.Scopes[file], file.FileStart+token.Pos(strings.LastIndex(text, caret)))
	}
	for n := range ast.Preorder(file) {
		if selector, ok := n.(*ast.SelectorExpr); ok && selector.Sel.Name == caret {
			ident, _ := selector.X.(*ast.Ident)
			if imported, ok := info.Uses[ident].(*types.PkgName); ok {
				return slices.DeleteFunc(declared(imported.Imported().Scope(), token.NoPos), func(i Item) bool { return !token.IsExported(i.Text) })
			}
			return sorted(c.members(pkg, info.TypeOf(selector.X)))
		}
	}
	return nil
}

// closers returns what ends the brackets, and the heads of statements, that a text leaves open.
func closers(text string) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	var open []string
	for {
		_, tok, _ := s.Scan()
		last := len(open) - 1
		switch tok {
		case token.EOF:
			slices.Reverse(open)
			return strings.Join(open, "")
		case token.IF, token.FOR, token.SWITCH:
			open = append(open, "{}")
		case token.CASE:
			open = append(open, ":")
		case token.LPAREN:
			open = append(open, ")")
		case token.LBRACK:
			open = append(open, "]")
		case token.LBRACE:
			if last >= 0 && open[last] == "{}" {
				open = open[:last]
			}
			open = append(open, "}")
		case token.RPAREN, token.RBRACK, token.RBRACE, token.COLON:
			if last >= 0 && open[last] == tok.String() {
				open = open[:last]
			}
		default:
		}
	}
}

// Declaration returns a helper as Go that stands alone. The text of a type has no
// keyword, since it may be one of a group.
func Declaration(h *body.Helper) string {
	text := h.File.Text[h.Offset:h.End]
	if word := text[:len(text)-len(strings.TrimLeftFunc(text, isLetter))]; !token.IsKeyword(word) {
		return "type " + text
	}
	return text
}

// declare gives a package all that a scope's bodies see, and returns the helpers, without their code.
func (c *Completer) declare(fset *token.FileSet, pkg *types.Package, scope *body.Scope) (files []*ast.File) {
	for _, s := range append([]*body.Scope{scope}, scope.Uses...) {
		for _, h := range s.Helpers() {
			file, err := parser.ParseFile(fset, "", "package pack;"+Declaration(h), parser.SkipObjectResolution)
			if err != nil || len(file.Decls) == 0 {
				continue
			}
			if fn, ok := file.Decls[0].(*ast.FuncDecl); ok {
				fn.Body = nil
			}
			files = append(files, file)
		}
	}
	// Of two objects with one name the first stays.
	insert := func(obj types.Object) {
		if scope.Lookup(obj.Name()).Helpers == nil {
			pkg.Scope().Insert(obj)
		}
	}
	api, groups := c.lib.API.Scope(), map[string][]*types.Var{}
	for i := range scope.Names {
		name := &scope.Names[i]
		t := api.Lookup(name.Type)
		if t == nil {
			continue
		}
		if meant := scope.Lookup(name.Ident).Names; len(meant) == 1 && meant[0] == name {
			insert(types.NewVar(token.NoPos, pkg, name.Ident, t.Type()))
		}
		if name.Group != "" && scope.Qualified(name.Group, name.Ident)[0] == name {
			groups[name.Group] = append(groups[name.Group], types.NewField(token.NoPos, pkg, name.Ident, t.Type(), false))
		}
	}
	for group, fields := range groups {
		insert(types.NewVar(token.NoPos, pkg, group, types.NewStruct(fields, nil)))
	}
	for _, name := range api.Names() {
		insert(api.Lookup(name))
	}
	for _, name := range c.lib.StdNames() {
		insert(types.NewPkgName(token.NoPos, pkg, name, c.lib.Std(name)))
	}
	return files
}

// visible returns the names in scope at a place, the innermost first.
func visible(file *types.Scope, at token.Pos) (items []Item) {
	seen := map[string]bool{"_": true}
	for s := file.Innermost(at); s != nil; s = s.Parent() {
		before := at
		if s == types.Universe || s.Parent() == types.Universe {
			before = token.NoPos
		}
		for _, item := range declared(s, before) {
			if !seen[item.Text] {
				seen[item.Text], items = true, append(items, item)
			}
		}
	}
	return items
}

// declared returns a scope's names, and with a place only those that are in force there.
func declared(s *types.Scope, at token.Pos) (items []Item) {
	for _, name := range s.Names() {
		if where, obj := s.LookupParent(name, at); where == s {
			items = append(items, itemOf(obj))
		}
	}
	return items
}

// members returns the methods and the fields of a type that a body may use.
func (c *Completer) members(pkg *types.Package, t types.Type) (items []Item) {
	if t == nil {
		return nil
	}
	if p, ok := t.(*types.Pointer); ok {
		t = p.Elem()
	}
	receiver := t
	if !types.IsInterface(t) {
		receiver = types.NewPointer(t)
	}
	add := func(obj types.Object) {
		hidden := c.api.Symbols[types.TypeString(t, func(*types.Package) string { return "" })+"."+obj.Name()].Hidden
		if (obj.Exported() || obj.Pkg() == pkg) && !hidden {
			items = append(items, itemOf(obj))
		}
	}
	for m := range types.NewMethodSet(receiver).Methods() {
		add(m.Obj())
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for f := range s.Fields() {
			add(f)
		}
	}
	return items
}
