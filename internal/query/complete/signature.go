package complete

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/pack/schema"
	"github.com/cantrip-cards/cantrip/internal/query/apidoc"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// A Signature is that of a function whose arguments are being typed.
type Signature struct {
	// Name has any type parameters, and Results begins with a space unless it is empty.
	Name, Results string
	Params        []string
	// Active is the index of the parameter at the caret. It is len(Params) if there are too many.
	Active int
	Doc    string
}

// String returns the signature as it is declared.
func (s *Signature) String() string {
	return s.Name + "(" + strings.Join(s.Params, ", ") + ")" + s.Results
}

// builtins has the functions that go/types gives no signature.
var builtins = map[string]Signature{
	"append": {Params: []string{"list []T", "items ...T"}, Results: " []T", Doc: "Returns the list with more items at its end."},
	"cap":    {Params: []string{"list []T"}, Results: " int", Doc: "Returns how many items a list has room for."},
	"clear":  {Params: []string{"x T"}, Doc: "Empties a map, or sets a list's items to zero."},
	"copy":   {Params: []string{"to []T", "from []T"}, Results: " int", Doc: "Copies the items that fit, and counts them."},
	"delete": {Params: []string{"m map[K]V", "key K"}, Doc: "Takes a key out of a map."},
	"len":    {Params: []string{"x T"}, Results: " int", Doc: "Counts the items of a list or a map, or the bytes of a string."},
	"make":   {Params: []string{"T", "size ...int"}, Results: " T", Doc: "Returns a new list or map."},
	"max":    {Params: []string{"x T", "others ...T"}, Results: " T", Doc: "Returns the greatest argument."},
	"min":    {Params: []string{"x T", "others ...T"}, Results: " T", Doc: "Returns the least argument."},
	"panic":  {Params: []string{"reason any"}, Doc: "Ends the body with a fault."},
}

// SignatureAt returns the signature of the innermost call around an offset of a document, or nil.
// The call need not be closed.
func (c *Completer) SignatureAt(d *language.Document, offset int) *Signature {
	r := c.newRequest(d.Linked, d.Pack.Name())
	if isHelperFile(d) {
		return r.signature(helperCode(d, offset))
	}
	p := r.placeAt(d, offset)
	if p == nil {
		return nil
	}
	written, kind := p.language()
	if written != schema.Go {
		return nil
	}
	code, _ := p.body(kind)
	return r.signature(code)
}

func (r *request) signature(c code) *Signature {
	e := scan(c.text[:c.caret])
	if len(e.open) == 0 {
		return nil
	}
	// The arguments so far may be no Go, and only their number matters.
	innermost := e.open[len(e.open)-1]
	if !slices.Contains([]string{")", "]", "}"}, innermost.closer) {
		return nil
	}
	a := r.analyze(c, innermost.offset+1)
	if a == nil {
		return nil
	}
	for _, n := range a.path {
		switch n := n.(type) {
		case *ast.BlockStmt:
			return nil
		case *ast.CallExpr:
			if s := signatureOf(a, a.callOf(n, e)); s != nil {
				return s
			}
		}
	}
	return nil
}

// signatureOf returns nil for a conversion, and for a function that is not known.
func signatureOf(a *analysis, c call) *Signature {
	var s Signature
	if _, isBuiltin := c.callee.(*types.Builtin); isBuiltin {
		s = builtins[c.callee.Name()]
	}
	if s.Params == nil && c.signature == nil {
		return nil
	}
	s.Name = "func"
	if c.callee != nil {
		s.Name, s.Doc = c.callee.Name(), s.Doc+apidoc.Comment(a.Analysis, c.callee)
	}
	if c.signature != nil {
		s.describe(c.signature)
	}
	s.Active = min(c.argument, len(s.Params))
	if last := len(s.Params) - 1; last >= 0 && strings.Contains(s.Params[last], "...") {
		s.Active = min(s.Active, last)
	}
	return &s
}

func (s *Signature) describe(t *types.Signature) {
	var typeParams []string
	for p := range t.TypeParams().TypeParams() {
		typeParams = append(typeParams, p.Obj().Name()+" "+typeString(p.Constraint()))
	}
	if typeParams != nil {
		s.Name += "[" + strings.Join(typeParams, ", ") + "]"
	}
	for p := range t.Params().Variables() {
		written := typeString(p.Type())
		if t.Variadic() && len(s.Params) == t.Params().Len()-1 {
			written = "..." + strings.TrimPrefix(written, "[]")
		}
		s.Params = append(s.Params, strings.TrimSpace(p.Name()+" "+written))
	}
	s.Results = strings.TrimPrefix(typeString(types.NewSignatureType(nil, nil, nil, nil, t.Results(), false)), "func()")
}
