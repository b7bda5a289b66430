package symbols

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/query/apidoc"
	"github.com/cantrip-cards/cantrip/internal/query/bodyscan"
)

// golang visits the occurrences in code that has been analyzed, if it could be.
func (s *scan) golang(c *code, a *front.Analysis) {
	if a == nil {
		return
	}
	isWritten := func(pos token.Pos, text string) (int, bool) {
		offset, within := a.Offset(pos)
		return offset, within && strings.HasPrefix(c.text[offset:], text)
	}
	for _, decl := range a.Syntax.Decls {
		ast.PreorderStack(decl, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.Ident:
				// The front end adds keys to a literal that lists its fields by position.
				pair, _ := stack[len(stack)-1].(*ast.KeyValueExpr)
				isAdded := pair != nil && pair.Key == n && pair.Colon == n.Pos()
				if offset, ok := isWritten(n.Pos(), n.Name); ok && !isAdded && n.Name != "_" {
					s.identifier(c, a, n, stack[len(stack)-1], offset)
				}
			case *ast.BasicLit:
				if offset, ok := isWritten(n.Pos(), n.Value); ok && n.Kind == token.STRING {
					kind, isResolved := literalKind(a, n, stack)
					s.literal(c, bodyscan.Token{Offset: offset, Text: n.Value}, kind, isResolved)
				}
			}
			return true
		})
	}
}

func (s *scan) identifier(c *code, a *front.Analysis, id *ast.Ident, parent ast.Node, offset int) {
	defined, isDefinition := a.Info.Defs[id]
	o := Occurrence{Span: c.span(offset, len(id.Name)), form: goName, object: cmp.Or(a.Info.Uses[id], defined), analysis: a}
	if selector, ok := parent.(*ast.SelectorExpr); ok && selector.Sel == id {
		o.form = selectedName
	}
	switch {
	case o.object == nil && isDefinition:
		// The variable of a type switch has an object for each case, and all are declared here.
		o.Symbol, o.Declares = Symbol{Kind: Local, ID: id.Name, path: c.file.Path, offset: o.Offset}, true
	case o.object == nil:
		return
	case a.Names[o.object] != nil:
		o.Symbol, o.declared = s.named(a.Names[o.object])
	default:
		o.Symbol = goSymbol(c, a, o.object)
		o.Declares = o.Symbol.path == c.file.Path && o.Symbol.offset == o.Offset && o.Symbol.Kind != Parameter
	}
	if o.Symbol.Kind != "" {
		s.visit(o)
	}
}

// named returns what one of a pack's typed names stands for.
func (s *scan) named(name *body.Name) (Symbol, any) {
	if declared := s.linked.Symbols.Declared(name.Value); declared != nil {
		return symbolOf(declared), declared
	}
	return Symbol{Kind: Value, ID: name.Ident}, nil
}

// goSymbol returns the zero Symbol for a name that cannot be used.
func goSymbol(c *code, a *front.Analysis, obj types.Object) Symbol {
	variable, _ := obj.(*types.Var)
	if variable != nil && variable.Embedded() {
		// Such a field has the name of its type.
		t := variable.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(interface{ Obj() *types.TypeName }); ok {
			obj = named.Obj()
		}
	}
	_, isLabel := obj.(*types.Label)
	_, isPackage := obj.(*types.PkgName)
	// Looking a declaration up must not move the place from which the next span is found.
	lookup := *c
	switch scope, place, isDeclared := a.Declaration(obj); {
	case isPackage:
		return Symbol{Kind: Builtin, ID: obj.Name()}
	case isDeclared && place.File == nil:
		return Symbol{Kind: Local, ID: obj.Name(), path: c.file.Path, offset: lookup.span(place.Offset, 0).Offset}
	case isDeclared && (isLabel || obj.Parent() != nil && obj.Parent() != obj.Pkg().Scope()):
		return Symbol{Kind: Local, ID: obj.Name(), path: place.File.Path, offset: place.Offset}
	case isDeclared:
		return Symbol{Kind: Helper, Pack: scope.Name, ID: obj.Name(), path: place.File.Path, offset: place.Offset}
	case obj.Pkg() == a.Types && obj.Pos().IsValid():
		return Symbol{Kind: Parameter, ID: obj.Name(), path: c.file.Path, offset: lookup.span(0, 0).Offset}
	case variable != nil && variable.Type() == types.Typ[types.Invalid]:
		return Symbol{}
	case obj.Pkg() == nil:
		return Symbol{Kind: Builtin, ID: obj.Name()}
	}
	return Symbol{Kind: Builtin, ID: obj.Name(), path: obj.Pkg().Path(), offset: int(obj.Pos())}
}

// literalKind returns the kind of definition that a string may name, or nil. It reports whether
// the API resolves the string. If not, a card's id may still get there through a variable or a
// helper, or be compared with a card's name.
func literalKind(a *front.Analysis, lit *ast.BasicLit, stack []ast.Node) (_ *merge.Kind, isResolved bool) {
	var compared ast.Expr
	switch parent := stack[len(stack)-1].(type) {
	case *ast.ImportSpec, *ast.Field:
		return nil, false
	case *ast.CallExpr:
		if method := apiMethod(a, parent); method != nil {
			param := effectsapi.API().Symbols[apidoc.Symbol(method)].Literal
			if param == nil || slices.Index(parent.Args, ast.Expr(lit)) != param.Index {
				return nil, false
			}
			return link.LiteralKinds[param.Kind], true
		}
	case *ast.BinaryExpr:
		if parent.Op == token.ADD {
			return nil, false
		}
		compared = parent.X
		if compared == lit {
			compared = parent.Y
		}
	case *ast.CaseClause:
		if choice, ok := stack[len(stack)-3].(*ast.SwitchStmt); ok {
			compared = choice.Tag
		}
	}
	if method := apiMethod(a, compared); method != nil && method.Name() != "Name" && method.Name() != "String" {
		return nil, false
	}
	return merge.Card, false
}

// apiMethod returns what an expression calls, if that is a method of the API.
func apiMethod(a *front.Analysis, e ast.Expr) *types.Func {
	if call, ok := e.(*ast.CallExpr); ok {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			if fn, ok := a.Info.Uses[selector.Sel].(*types.Func); ok && fn.Pkg() != nil && fn.Pkg().Path() == effectsapi.API().Path {
				return fn
			}
		}
	}
	return nil
}

// literal visits a string that names a definition of a kind, which may be nil.
func (s *scan) literal(c *code, t bodyscan.Token, kind *merge.Kind, isResolved bool) {
	id, err := strconv.Unquote(t.Text)
	if kind == nil || err != nil {
		return
	}
	found := s.linked.Symbols.Defs.Of(kind).Matches(s.pack, id)
	if len(found) != 1 {
		return
	}
	e := found[0].Value
	o := Occurrence{Symbol: symbolOf(e), form: goString, uncertain: !isResolved, declared: e}
	if t.Text[0] == '`' {
		o.form = rawGoString
	}
	// A name that equals the id stays when the id changes, and may be what the string means.
	name := e.Get("name")
	mayBeName := name != nil && name != e.At && name.Text == id
	if !isResolved && (id[o.Symbol.qualifier(id):] != e.ID || mayBeName) {
		return
	}
	skipped := 1 + o.Symbol.qualifier(t.Text[1:len(t.Text)-1])
	o.Span = c.span(t.Offset+skipped, len(t.Text)-skipped-1)
	s.visit(o)
}
