package complete

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// A code is a body, or a part of a helper file, that is being typed.
type code struct {
	text  string
	caret int
	// signature is a body's, and nil in a helper file.
	signature *body.Signature
	// A helper file has a path, and declarations above and below the one at the caret. Its text
	// begins at start.
	path, above, below string
	start              int
}

var (
	functionStart    = regexp.MustCompile(`(?m)^(//.*\n)*func[ (]`)
	declarationStart = regexp.MustCompile(`\n(//.*\n)*(func|type|const)[ (]`)
)

// helperCode splits a file at the functions that begin a line, so that one unfinished function
// does not swallow the next.
func helperCode(d *language.Document, caret int) code {
	text := d.File.Text
	c := code{path: d.File.Path}
	var above strings.Builder
	for _, at := range functionStart.FindAllStringIndex(text[:caret], -1) {
		function := text[c.start:at[0]]
		above.WriteString(function + scan(function).closers() + "\n")
		c.start = at[0]
	}
	if at := declarationStart.FindStringIndex(text[caret:]); at != nil {
		c.below = text[caret+at[0]:]
	}
	c.above, c.text, c.caret = above.String(), text[c.start:], caret-c.start
	return c
}

// placeholder stands for the expression or the name that is being typed.
const placeholder = "ᐧcaret"

// An analysis is code that was cut off, and ends in the placeholder.
type analysis struct {
	*front.Analysis
	// start is where the code's text begins, and caret where the placeholder does.
	start, caret token.Pos
	// path has the nodes around the placeholder, the innermost first.
	path []ast.Node
}

// analyze type-checks code up to an offset, errors and all. What follows there declares nothing for
// it, and is often not yet Go. The result is nil for code that exceeds the language's limits.
func (r *request) analyze(c code, cut int) *analysis {
	text := c.text[:cut] + placeholder + scan(c.text[:cut]).closers()
	a := &analysis{}
	if c.signature != nil {
		a.Analysis = r.analyzer.Unit(&body.Unit{Text: text, Signature: c.signature, Scope: r.scope})
	} else {
		others := slices.DeleteFunc(slices.Clone(r.scope.Files), func(f body.File) bool { return f.Path == c.path })
		scope := &body.Scope{Name: r.scope.Name, Names: r.scope.Names, Uses: r.scope.Uses, Literal: r.scope.Literal}
		scope.Files = append([]body.File{{Path: c.path, Text: c.above + text + c.below}}, others...)
		a.Analysis = r.analyzer.Helpers(scope, &scope.Files[0])
	}
	if a.Analysis == nil {
		return nil
	}
	a.start, a.caret = a.Pos(len(c.above)), a.Pos(len(c.above)+cut)
	ast.PreorderStack(a.Syntax, nil, func(n ast.Node, outer []ast.Node) bool {
		if ident, ok := n.(*ast.Ident); ok && ident.Pos() == a.caret {
			// The front end gives keys to the fields that a literal lists by position.
			a.path = slices.DeleteFunc(slices.Clone(outer), func(n ast.Node) bool {
				pair, ok := n.(*ast.KeyValueExpr)
				return ok && pair.Colon == a.caret
			})
			slices.Reverse(a.path)
		}
		return a.path == nil
	})
	return a
}

// parent returns the node that holds the placeholder, or nil.
func (a *analysis) parent() ast.Node {
	if len(a.path) == 0 {
		return nil
	}
	return a.path[0]
}

// A call is one whose arguments are being typed.
type call struct {
	*ast.CallExpr
	// callee is nil if the function has no name, and signature if it is built in or unknown.
	callee    types.Object
	signature *types.Signature
	// argument is the index of the one at the caret.
	argument int
}

// callOf returns the call with the commas that it had before the code was cut.
func (a *analysis) callOf(expr *ast.CallExpr, e ending) call {
	c := call{CallExpr: expr}
	for _, o := range e.open {
		if a.start+token.Pos(o.offset) == expr.Lparen {
			c.argument = o.commas
		}
	}
	function := ast.Unparen(expr.Fun)
	switch generic := function.(type) {
	case *ast.IndexExpr:
		function = a.genericOr(generic.X, function)
	case *ast.IndexListExpr:
		function = generic.X
	}
	t := a.Info.TypeOf(function)
	switch name := function.(type) {
	case *ast.Ident:
		c.callee = a.Info.Uses[name]
	case *ast.SelectorExpr:
		c.callee = a.Info.Uses[name.Sel]
	}
	if c.callee != nil {
		t = c.callee.Type()
	}
	if _, isConversion := c.callee.(*types.TypeName); t != nil && !isConversion {
		c.signature, _ = t.Underlying().(*types.Signature)
	}
	return c
}

// genericOr returns the operand of an index expression if that is a function, and else the whole.
func (a *analysis) genericOr(operand, whole ast.Expr) ast.Expr {
	if _, ok := a.Info.TypeOf(operand).(*types.Signature); ok {
		return operand
	}
	return whole
}

// expected returns the type of the parameter at the caret, or nil.
func (c call) expected() types.Type {
	if c.signature == nil {
		return nil
	}
	params := c.signature.Params()
	if last := params.Len() - 1; c.signature.Variadic() && c.argument >= last {
		if list, ok := params.At(last).Type().(*types.Slice); ok {
			return list.Elem()
		}
	}
	if c.argument < params.Len() {
		return params.At(c.argument).Type()
	}
	return nil
}

// directCall returns the call that has the placeholder as an argument, or the zero call.
func (a *analysis) directCall(e ending) call {
	if expr, ok := a.parent().(*ast.CallExpr); ok && expr.Lparen < a.caret {
		return a.callOf(expr, e)
	}
	return call{}
}
