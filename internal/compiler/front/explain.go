package front

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/suggest"
)

// explain turns an error of go/types into a problem, with a suggestion where it
// can. It reports false for one that adds nothing to another.
func (c *sourceChecker) explain(err types.Error) (Problem, bool) {
	if strings.HasPrefix(err.Msg, "\t") {
		return Problem{}, false
	}
	message, _, _ := strings.Cut(err.Msg, "\n\t")
	if strings.Contains(message, "arguments in call") || strings.Contains(message, "return values") {
		message = strings.ReplaceAll(err.Msg, "\n\t", "; ")
	}
	if before, _, found := strings.Cut(message, " (missing method sealed"); found {
		message = before // That method is the binder's stand-in, which no body can have.
	}
	length, hint := errorLength(err), suggest.Hint{}
	if strings.Contains(message, "does not implement sort.Interface") {
		hint.Text = "use slices.SortFunc or sort.Slice"
	}
	m := TypeError{Source: c.src, Message: message, Path: c.pathTo(err.Pos), InHelper: c.unit == nil}
	message, hint = withParameterNames(m, err), cmp.Or(hint, hintField(m))
	if id, ok := m.Outer(0).(*ast.Ident); ok && id.Pos() == err.Pos {
		if _, invalid := c.invalidNames[c.src.Info.Uses[id]]; invalid {
			return Problem{}, false
		}
		length = max(length, len(id.Name))
		if c.maySearchNames() && (strings.Contains(message, "undefined") || strings.HasPrefix(message, "unknown field")) {
			message, hint = c.explainUndefined(m, id)
			if c.advisor != nil {
				hint = hint.Declarable(id.Name, c.advisor.DeclareAs(m))
			}
		}
	}
	if strings.HasPrefix(message, "declared and not used") {
		hint = suggest.Hint{Text: "use it, or remove it"}
	}
	if c.advisor != nil {
		hint = cmp.Or(suggest.Hint{Text: c.advisor.Hint(m)}, hint)
	}
	place, _ := c.locate(err.Pos)
	p := c.problem(place, length, message, hint.Text)
	p.Fix = hint.Fix
	return p, true
}

// maySearchNames bounds the searches for what was meant, where both the errors and the names are many.
func (c *sourceChecker) maySearchNames() bool {
	const most = 500_000
	return c.scope == nil || (c.earlierProblems+len(c.problems))*(len(c.scope.Helpers())+len(c.scope.Names)) < most
}

// errorLength reads the end that go/types records for an error but does not export.
func errorLength(err types.Error) int {
	if end := reflect.ValueOf(err).FieldByName("go116end"); end.IsValid() && end.CanInt() {
		return max(int(end.Int())-int(err.Pos), 1)
	}
	return 1
}

// pathTo returns the nodes that hold pos, the innermost first.
func (c *sourceChecker) pathTo(pos token.Pos) (path []ast.Node) {
	for _, t := range c.texts {
		if t.syntax == nil {
			continue
		}
		ast.Inspect(t.syntax, func(n ast.Node) bool {
			holds := n != nil && n.Pos() <= pos && pos < n.End()
			if fn, ok := n.(*ast.FuncType); ok && pos < fn.Params.Pos() {
				return false // It begins at "func", and so covers a declaration's name.
			}
			if holds {
				path = append(path, n)
			}
			return holds
		})
	}
	slices.Reverse(path)
	return path
}

func (c *sourceChecker) explainUndefined(m TypeError, id *ast.Ident) (message string, hint suggest.Hint) {
	selector := m.Selector()
	if selector == nil {
		if why, instead := unavailable(id.Name); why != "" {
			return why, suggest.Hint{Text: instead}
		}
		if isGoPackage(id.Name) {
			return "the package " + id.Name + " is not available", suggest.Hint{Text: "bodies may use " + strings.Join(c.lib.StdNames(), ", ")}
		}
		return m.Message, c.hintName(m, id)
	}
	var among []string
	switch pkg := c.packageOf(selector.X); {
	case pkg == nil:
		return m.Message, c.hintMember(selector)
	case pkg.Path() == pkg.Name()+groupSuffix:
		for _, name := range c.scope.Names {
			if name.Group == pkg.Name() {
				among = append(among, name.Ident)
			}
		}
	default:
		if instead := missingFromStd(pkg.Name(), id.Name); instead != "" {
			return pkg.Name() + "." + id.Name + " is not available", suggest.Hint{Text: instead}
		}
		among = pkg.Scope().Names()
	}
	return m.Message, didYouMean(id.Name, among)
}

// missingFromStd says what to write for a name that Go's own package has.
func missingFromStd(pkg, name string) (instead string) {
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	switch {
	case pkg == "fmt" && starts("Print", "Scan", "Fscan"):
		return "a body has no input or output; log through the game, with fmt.Sprintf to format"
	case pkg == "fmt" && starts("Sscan"), pkg == "strings" && starts("NewReader", "Reader"):
		return "take the text apart with strings.Cut or strings.Fields, and strconv"
	case pkg == "errors" && starts("As"), pkg == "strconv" && starts("NumError"):
		return "use errors.Is"
	case pkg == "iter" && starts("Pull"):
		return "it needs a goroutine; range over the iterator, or use slices.Collect"
	case pkg == "math" && starts("Log1p", "Expm1"):
		return "use math.Log or math.Exp"
	case pkg == "math" && starts("Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Gamma", "Lgamma", "Erf"):
		return "its result differs between processors; use a table"
	}
	return ""
}

func (c *sourceChecker) packageOf(e ast.Expr) *types.Package {
	if id, ok := e.(*ast.Ident); ok {
		if name, ok := c.src.Info.Uses[id].(*types.PkgName); ok {
			return name.Imported()
		}
	}
	return nil
}

// visibleNames returns the names that an undefined one may be a typo for.
func (c *sourceChecker) visibleNames() []string {
	names := append(append(c.lib.StdNames(), c.lib.API.Scope().Names()...), types.Universe.Names()...)
	for id := range c.src.Info.Defs {
		if id.Name != "_" && id.Name != "pack" {
			names = append(names, id.Name)
		}
	}
	if c.scope == nil {
		return names
	}
	for _, name := range c.scope.Names {
		names = append(names, name.Ident, name.Group)
	}
	return append(names, c.helperNames()...)
}

// members returns the names of the fields and methods of t that a body can use.
func members(t types.Type) []string {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	var names []string
	add := func(obj types.Object) {
		if obj.Exported() || obj.Pkg().Path() == packPath {
			names = append(names, obj.Name())
		}
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			add(field)
		}
	}
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	for method := range types.NewMethodSet(t).Methods() {
		add(method.Obj())
	}
	return names
}
