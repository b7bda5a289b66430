package front

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// maxBody is the size limit of a body, in bytes.
const maxBody = 256 << 10

// checkUnit parses and type-checks u. The function is of use only if the checker has no problems.
func (c *Compiler) checkUnit(u *body.Unit, earlier int) (*sourceChecker, *types.Func) {
	k := &sourceChecker{Compiler: c, unit: u, scope: u.Scope, helpersFor: c.helpersOf, fset: token.NewFileSet(), earlierProblems: earlier}
	header, err := k.header(u.Signature)
	if err != nil {
		k.problems = append(k.problems, k.problem(body.Place{}, 0, err.Error(), ""))
		return k, nil
	}
	file := k.parseBody(header)
	if file == nil || !k.withinLimits(file) {
		return k, nil
	}
	decl := file.Decls[0].(*ast.FuncDecl)
	if code := decl.Body.List[0].(*ast.BlockStmt); u.Signature.Result != "" && len(code.List) == 1 {
		if lone, ok := code.List[0].(*ast.ExprStmt); ok && !isPanic(lone.X) {
			code.List[0] = &ast.ReturnStmt{Return: lone.Pos(), Results: []ast.Expr{lone.X}}
		}
	}
	k.check(nil)
	fn, _ := k.src.Info.Defs[decl.Name].(*types.Func)
	if k.src.Funcs[fn] == nil {
		return k, nil
	}
	return k, fn
}

// parseBody parses the unit as the function that a header begins. It returns nil after a problem.
func (c *sourceChecker) parseBody(header string) *ast.File {
	t := &sourceText{source: c.unit.Text}
	switch {
	case len(t.source) > maxBody:
		message := fmt.Sprintf("this body has %d bytes, and the limit is %d KiB", len(t.source), maxBody>>10)
		c.problems = append(c.problems, c.problem(t.place(0), 0, message, "move parts of it to helpers in lib"))
		return nil
	case !c.lenient && !c.checkTokens(t):
		return nil
	}
	// The inner block lets a body declare a name that a parameter has.
	return c.parse(t, header+"{{", t.source, "\n}}")
}

func isPanic(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return false
	}
	name, ok := call.Fun.(*ast.Ident)
	return ok && name.Name == "panic"
}

// header returns the start of the Go file that wraps a unit, up to its function's opening
// brace. The signature's types get private aliases, since a pack's names may shadow the
// API's.
func (c *sourceChecker) header(s *body.Signature) (string, error) {
	t, err := c.declareSignature(s)
	if err != nil {
		return "", fmt.Errorf("the signature of this body is not valid: %w", err)
	}
	sig := t.(*types.Signature)
	if sig.Variadic() {
		return "", fmt.Errorf("the signature (%s) is variadic", s.Params)
	}
	spell := func(t types.Type) string {
		name := "ᐧ" + strconv.Itoa(len(c.predeclared))
		c.predeclared = append(c.predeclared, types.NewTypeName(token.NoPos, nil, name, t))
		return name
	}
	var params, results []string
	for v := range sig.Params().Variables() {
		params = append(params, v.Name()+" "+spell(v.Type()))
	}
	for v := range sig.Results().Variables() {
		results = append(results, spell(v.Type()))
	}
	return "package pack;func _(" + strings.Join(params, ",") + ")(" + strings.Join(results, ",") + ")", nil
}
