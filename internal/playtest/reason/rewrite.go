package reason

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// A probe's message has siteMark and the index of each site that it passed, and after that sideMark
// and the value of each of the site's sides.
const (
	siteMark = "\x1e"
	sideMark = "\x1f"
)

// A site is an expression that can make a condition false, by having a value.
type site struct {
	place  body.Place
	source string
	value  bool
	sides  []string
}

// A rewriter makes the text of a probe. It turns "return a && f(x) > 1" into
//
//	if !(a) { whyTrail += SITE; return false }
//	if !(f(x) > 1) { whyTrail += SITE + fmt.Sprint(f(x)); return false }
//	return true
//
// After an operand that calls a helper, the probe calls a copy of that helper which is rewritten too.
// Queries have no side effects, so working something out twice changes nothing.
type rewriter struct {
	// helpers and values say whether to look into helpers, and to print the sides of comparisons.
	helpers, values bool

	scope *body.Scope
	sites []site
	// copies has the name of each helper's copy, or "" if it has none, or none yet. declarations
	// declares them, callees first.
	copies       map[helperCopy]string
	declarations strings.Builder
}

// A helperCopy is a helper that is rewritten to note why it gives a value.
type helperCopy struct {
	helper *body.Helper
	value  bool
}

// A function is the parsed text of a body or a helper.
type function struct {
	text string
	decl *ast.FuncDecl
	// start is the place of text[0], as if the clause in front of the source were part of the file.
	start body.Place
}

func parseFunction(before, source, after string, at body.Place) (f function, ok bool) {
	before = "package p; " + before
	f.text, f.start = before+source+after, body.Place{File: at.File, Offset: at.Offset - len(before)}
	file, err := parser.ParseFile(token.NewFileSet(), "", f.text, parser.SkipObjectResolution)
	if err != nil || len(file.Decls) != 1 {
		return f, false
	}
	f.decl, ok = file.Decls[0].(*ast.FuncDecl)
	return f, ok && f.decl.Body != nil
}

// offset is where a position lies in a function's text. The first file of a set begins at 1.
func offset(p token.Pos) int { return int(p) - 1 }

func (f *function) source(n ast.Node) string { return f.text[offset(n.Pos()):offset(n.End())] }

func (r *rewriter) rewrite(u *body.Unit) (text string, ok bool) {
	r.scope, r.copies = u.Scope, map[helperCopy]string{}
	f, ok := parseFunction("func _() bool {", u.Text, "\n}", body.Place{})
	if !ok {
		return "", false
	}
	block := r.block(&f, false)
	return "whyTrail := \"\"\n" + r.declarations.String() + "_ = func() bool " + block + "()\npanic(whyTrail)", true
}

// block returns a function's block, rewritten to note why its result is the value.
func (r *rewriter) block(f *function, value bool) string {
	statements := f.decl.Body.List
	if len(statements) == 1 {
		if lone, ok := statements[0].(*ast.ExprStmt); ok {
			return r.firstWith(f, lone.X, value, value, !value)
		}
	}
	var text strings.Builder
	done := offset(f.decl.Body.Pos())
	guards := guardsIn(f.decl)
	ast.Inspect(f.decl.Body, func(n ast.Node) bool {
		ret, ok := n.(*ast.ReturnStmt)
		if !ok || len(ret.Results) != 1 {
			_, isLiteral := n.(*ast.FuncLit)
			return !isLiteral
		}
		text.WriteString(f.text[done:offset(n.Pos())])
		done = offset(n.End())
		if guard := guards[ret]; guard != nil && isIdent(ret.Results[0], strconv.FormatBool(value)) {
			text.WriteString(r.firstWith(f, guard, true, value, value))
		} else {
			text.WriteString(r.firstWith(f, ret.Results[0], value, value, !value))
		}
		return false
	})
	return text.String() + f.text[done:offset(f.decl.Body.End())]
}

// guardsIn returns the condition of each statement that stands alone in an if, or in a case of a
// switch without a value.
func guardsIn(decl *ast.FuncDecl) map[ast.Stmt]ast.Expr {
	guards := map[ast.Stmt]ast.Expr{}
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.IfStmt:
			if len(n.Body.List) == 1 {
				guards[n.Body.List[0]] = n.Cond
			}
		case *ast.SwitchStmt:
			for _, clause := range n.Body.List {
				if c := clause.(*ast.CaseClause); n.Tag == nil && len(c.List) == 1 && len(c.Body) == 1 {
					guards[c.Body[0]] = c.List[0]
				}
			}
		}
	}
	return guards
}

// firstWith returns a block that looks for the operand which gives an expression a value: the first
// false one of &&, or the first true one of ||. It notes that and returns found, or else returns
// otherwise.
func (r *rewriter) firstWith(f *function, e ast.Expr, value, found, otherwise bool) string {
	op, test := token.LAND, "!"
	if value {
		op, test = token.LOR, ""
	}
	text := "{\n"
	for _, operand := range split(e, op) {
		text += fmt.Sprintf("if %s(%s) {\n%sreturn %t\n}\n", test, f.source(operand), r.note(f, operand, value), found)
	}
	return text + fmt.Sprintf("return %t\n}", otherwise)
}

// split returns the operands of a chain of one operator.
func split(e ast.Expr, op token.Token) []ast.Expr {
	e = ast.Unparen(e)
	if b, ok := e.(*ast.BinaryExpr); ok && b.Op == op {
		return append(split(b.X, op), split(b.Y, op)...)
	}
	return []ast.Expr{e}
}

// note returns statements that add an expression, which has a value, to the trail.
func (r *rewriter) note(f *function, e ast.Expr, value bool) string {
	s := site{place: body.Place{File: f.start.File, Offset: f.start.Offset + offset(e.Pos())}, source: f.source(e), value: value}
	text := "whyTrail += " + strconv.Quote(siteMark+strconv.Itoa(len(r.sites)))
	if b, ok := e.(*ast.BinaryExpr); ok && r.values && b.Op.Precedence() == token.EQL.Precedence() {
		for _, side := range slices.DeleteFunc([]ast.Expr{b.X, b.Y}, isConstant) {
			s.sides = append(s.sides, f.source(side))
			text += " + " + strconv.Quote(sideMark) + " + fmt.Sprint(" + f.source(side) + ")"
		}
	}
	r.sites = append(r.sites, s)
	if not, ok := e.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		e, value = ast.Unparen(not.X), !value
	}
	if call, ok := e.(*ast.CallExpr); ok && r.helpers {
		if name := r.copyOfCallee(f, call, value); name != "" {
			text += "\n" + name + f.text[offset(call.Lparen):offset(call.End())]
		}
	}
	return text + "\n"
}

// isConstant reports whether printing an expression's value would only repeat it. A pack's names
// are the identifiers with a capital.
func isConstant(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return true
	case *ast.UnaryExpr:
		return isConstant(e.X)
	case *ast.Ident:
		return e.IsExported() || slices.Contains([]string{"nil", "true", "false"}, e.Name)
	}
	return false
}

// copyOfCallee declares a rewritten copy of the helper that is called, and returns its name. It
// returns "" if that is no helper, or if a copy could mean something else.
func (r *rewriter) copyOfCallee(caller *function, call *ast.CallExpr, value bool) string {
	callee, ok := call.Fun.(*ast.Ident)
	if !ok || mayDeclare(caller.decl, callee.Name) {
		return ""
	}
	helpers := r.scope.Lookup(callee.Name).Helpers
	if len(helpers) != 1 {
		return ""
	}
	h := helpers[0]
	if name, known := r.copies[helperCopy{h, value}]; known {
		return name
	}
	r.copies[helperCopy{h, value}] = ""
	f, ok := parseFunction("", h.File.Text[h.Offset:h.End], "", body.Place{File: h.File, Offset: h.Offset})
	if !ok || f.decl.Type.TypeParams != nil || !r.meansTheSame(f.decl, h.Scope) {
		return ""
	}
	name := "whyHelper" + strconv.Itoa(len(r.copies))
	block := r.block(&f, value)
	fmt.Fprintf(&r.declarations, "%s := func%s %s\n", name, f.text[offset(f.decl.Type.Params.Pos()):offset(f.decl.Type.End())], block)
	r.copies[helperCopy{h, value}] = name
	return name
}

// mayDeclare reports whether a function uses a name other than to call it, as it must to declare it.
func mayDeclare(decl *ast.FuncDecl, name string) bool {
	uses := 0
	for n := range ast.Preorder(decl) {
		if call, ok := n.(*ast.CallExpr); ok && isIdent(call.Fun, name) {
			uses--
		} else if isIdent(n, name) {
			uses++
		}
	}
	return uses > 0
}

func isIdent(n ast.Node, name string) bool {
	id, ok := n.(*ast.Ident)
	return ok && id.Name == name
}

// meansTheSame reports whether all that a helper of another pack names is the same in the probe's.
func (r *rewriter) meansTheSame(decl *ast.FuncDecl, home *body.Scope) bool {
	for n := range ast.Preorder(decl) {
		if id, ok := n.(*ast.Ident); ok && home != r.scope {
			there, here := home.Lookup(id.Name), r.scope.Lookup(id.Name)
			if !slices.Equal(there.Helpers, here.Helpers) || len(there.Names) != len(here.Names) ||
				len(there.Names) == 1 && there.Names[0].Value != here.Names[0].Value {
				return false
			}
		}
	}
	return true
}
