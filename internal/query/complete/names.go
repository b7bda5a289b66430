package complete

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/query/apidoc"
)

// inGo returns an offer whose offsets are in the body or in the helper file.
func (r *request) inGo(c code) Offer {
	switch e := scan(c.text[:c.caret]); e.last {
	case token.STRING:
		return r.inLiteral(c, e).moved(c.start)
	case token.EOF:
		return r.name(c, e).moved(c.start)
	default:
		return Offer{}
	}
}

// name completes an identifier, or a selector after its dot.
func (r *request) name(c code, e ending) Offer {
	from, to := runAround(c.text, c.caret, inWord)
	a := r.analyze(c, from)
	if a == nil {
		return Offer{}
	}
	offer, typed := Offer{From: from, To: to}, c.text[from:c.caret]
	if selector, ok := a.parent().(*ast.SelectorExpr); ok {
		isQuery := c.signature != nil && c.signature.Query
		offer.Items = collect(typed, func(l *list) { r.addSelected(l, a, selector.X, isQuery) })
		return offer
	}
	if scan(c.text[:from]).afterDot {
		return Offer{}
	}
	call := a.directCall(e)
	offer.Items = collect(typed, func(l *list) { r.addVisible(l, a, call.expected()) })
	for _, id := range r.literals(r.literalKind(call), typed) {
		id.Text = strconv.Quote(id.Text)
		offer.Items = append(offer.Items, id)
	}
	return offer
}

// A candidate is an object under the name by which code can have it.
type candidate struct {
	label string
	types.Object
}

// addVisible adds the names in scope: those of the expected type first, and else the innermost.
func (r *request) addVisible(l *list, a *analysis, expected types.Type) {
	var found []candidate
	if literal, ok := a.parent().(*ast.CompositeLit); ok && literal.Lbrace < a.caret {
		for _, field := range fieldsOf(a.Info.TypeOf(literal)) {
			found = append(found, candidate{field.Name(), field})
		}
	}
	for s := a.Types.Scope().Innermost(a.caret); s != nil && s != a.Types.Scope(); s = s.Parent() {
		for _, name := range s.Names() {
			if where, obj := s.LookupParent(name, a.caret); where == s {
				found = append(found, candidate{name, obj})
			}
		}
	}
	found = append(found, r.outer(l, a)...)
	for _, name := range types.Universe.Names() {
		found = append(found, candidate{name, types.Universe.Lookup(name)})
	}
	// An inner name hides an outer one, whatever their types.
	seen := map[string]bool{}
	found = slices.DeleteFunc(found, func(c candidate) bool {
		isHidden := seen[c.label]
		seen[c.label] = true
		return isHidden || !r.isUsable(a, c.Object) || !l.wants(c.Name())
	})
	for _, wanted := range []bool{true, false} {
		for _, c := range found {
			if a.fits(c.Object, expected) == wanted {
				l.addAs(c.Name(), itemOf(a, c))
			}
		}
	}
	for _, keyword := range keywords {
		l.add(Item{Label: keyword.String(), Kind: Keyword})
	}
}

// keywords are those that bodies and helpers have a use for.
var keywords = []token.Token{
	token.BREAK, token.CASE, token.CONST, token.CONTINUE, token.DEFAULT, token.DEFER, token.ELSE, token.FALLTHROUGH, token.FOR,
	token.FUNC, token.IF, token.INTERFACE, token.MAP, token.RANGE, token.RETURN, token.STRUCT, token.SWITCH, token.TYPE, token.VAR,
}

func isValid(obj types.Object) bool { return obj.Type() != types.Typ[types.Invalid] }

// fits reports whether an object is a type where one belongs, or else a value of the expected type.
func (a *analysis) fits(obj types.Object, expected types.Type) bool {
	_, isType := obj.(*types.TypeName)
	switch a.parent().(type) {
	case *ast.Field, *ast.ArrayType, *ast.MapType, *ast.TypeAssertExpr:
		return isType
	}
	return expected != nil && !isType && obj != types.Universe.Lookup("iota") && isValid(obj) && types.AssignableTo(obj.Type(), expected)
}

// outer returns the helpers, the pack's names, the API and the standard packages that a list wants.
// An ambiguous name comes with its group.
func (r *request) outer(l *list, a *analysis) (found []candidate) {
	var helpers, names, groups []string
	for _, scope := range append([]*body.Scope{a.Scope}, a.Scope.Uses...) {
		for _, h := range scope.Helpers() {
			helpers = append(helpers, h.Names...)
		}
	}
	for _, name := range a.Scope.Names {
		names, groups = append(names, name.Ident), append(groups, name.Group)
	}
	lib := r.analyzer.Library()
	for _, idents := range [][]string{helpers, names, lib.API.Scope().Names(), lib.StdNames(), groups} {
		slices.Sort(idents)
		for _, ident := range slices.Compact(idents) {
			if !l.wants(ident) {
				continue
			}
			if meant := a.Scope.Lookup(ident).Names; len(meant) > 1 {
				for _, name := range meant {
					found = append(found, candidate{name.Group + "." + ident, r.objectOf(name)})
				}
			} else if obj := a.Outer(ident); obj != nil {
				found = append(found, candidate{ident, obj})
			}
		}
	}
	return found
}

func (r *request) objectOf(name *body.Name) types.Object {
	return types.NewVar(token.NoPos, nil, name.Ident, r.analyzer.Library().API.Scope().Lookup(name.Type).Type())
}

// addSelected adds what may follow an expression and a dot. In a query, the calls that it may not
// make come last.
func (r *request) addSelected(l *list, a *analysis, x ast.Expr, isQuery bool) {
	var refused []Item
	for _, obj := range r.selectable(a, x) {
		if !l.wants(obj.Name()) || !r.isUsable(a, obj) {
			continue
		}
		item := itemOf(a, candidate{obj.Name(), obj})
		if isQuery && r.symbolOf(obj).Changes {
			item.Doc = "A query may not call it. " + item.Doc
			refused = append(refused, item)
		} else {
			l.add(item)
		}
	}
	for _, item := range refused {
		l.add(item)
	}
}

func (r *request) selectable(a *analysis, x ast.Expr) (found []types.Object) {
	ident, _ := x.(*ast.Ident)
	imported, isPackage := a.Info.Uses[ident].(*types.PkgName)
	switch t := a.Info.TypeOf(x); {
	case isPackage && a.Scope.Lookup(ident.Name).Group:
		for i, name := range a.Scope.Names {
			if name.Group == ident.Name && token.IsExported(name.Ident) {
				found = append(found, r.objectOf(&a.Scope.Names[i]))
			}
		}
	case isPackage:
		for _, name := range imported.Imported().Scope().Names() {
			found = append(found, imported.Imported().Scope().Lookup(name))
		}
	case t != nil:
		found = fieldsOf(t)
		if _, isPointer := t.(*types.Pointer); !isPointer && !types.IsInterface(t) {
			t = types.NewPointer(t)
		}
		for m := range types.NewMethodSet(t).Methods() {
			found = append(found, m.Obj())
		}
	}
	slices.SortStableFunc(found, func(a, b types.Object) int { return cmp.Compare(a.Name(), b.Name()) })
	return found
}

// fieldsOf returns a struct's fields, and after them the promoted ones.
func fieldsOf(t types.Type) (fields []types.Object) {
	add := func(t types.Type) {
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if s, ok := t.Underlying().(*types.Struct); ok && s.NumFields() > 0 && !slices.Contains(fields, types.Object(s.Field(0))) {
			for field := range s.Fields() {
				fields = append(fields, field)
			}
		}
	}
	if t != nil {
		add(t)
	}
	for i := 0; i < len(fields); i++ {
		if fields[i].(*types.Var).Embedded() {
			add(fields[i].Type())
		}
	}
	return fields
}

// symbolOf returns what the API or a standard package says of an object, which may be nil.
func (r *request) symbolOf(obj types.Object) body.Symbol {
	if obj != nil {
		if api := r.analyzer.Library().Host(obj.Pkg()); api != nil {
			return api.Symbols[apidoc.Symbol(obj)]
		}
	}
	return body.Symbol{}
}

func (r *request) isUsable(a *analysis, obj types.Object) bool {
	isForeign := obj.Pkg() != nil && obj.Pkg().Path() != a.Types.Path()
	return obj.Name() != "_" && obj.Name() != placeholder && (obj.Exported() || !isForeign) && !r.symbolOf(obj).Hidden
}

func itemOf(a *analysis, c candidate) Item {
	item := Item{Label: c.label, Kind: Variable, Doc: apidoc.Comment(a.Analysis, c.Object)}
	if isValid(c.Object) {
		item.Detail = typeString(c.Type())
	}
	switch obj := c.Object.(type) {
	case *types.PkgName:
		item.Kind, item.Detail = Package, "package"
		if a.Scope.Lookup(obj.Name()).Group {
			item.Detail = "names"
		}
	case *types.TypeName:
		item.Kind, item.Detail = Type, "type"
	case *types.Builtin:
		item.Kind, item.Detail = Function, "built in"
	case *types.Const, *types.Nil:
		item.Kind = Constant
	case *types.Func:
		item.Kind = Function
		if obj.Signature().Recv() != nil {
			item.Kind = Method
		}
	case *types.Var:
		if obj.IsField() {
			item.Kind = Field
		} else if !obj.Pos().IsValid() {
			item.Kind = Constant // A pack's name.
		}
	}
	return item
}

// typeString writes a type as bodies do. The API's package and the helpers' have no name.
func typeString(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
