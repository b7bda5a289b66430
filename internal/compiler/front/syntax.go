package front

import (
	"go/token"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// BodySyntax returns the problems that keep a body from being parsed, as checking it reports them.
func (c *Compiler) BodySyntax(text string) []Problem {
	k := &sourceChecker{Compiler: c, unit: &body.Unit{Text: text}, fset: token.NewFileSet()}
	k.parseBody("package pack;func _()")
	return k.problems
}

// HelperSyntax is [Compiler.BodySyntax] for a file of helpers.
func (c *Compiler) HelperSyntax(text string) []Problem {
	k := &sourceChecker{Compiler: c, fset: token.NewFileSet()}
	f := &body.File{Text: text}
	source, added := f.Source()
	if t := (&sourceText{file: f, source: source[added:]}); k.checkTokens(t) {
		k.parse(t, source[:added], t.source, "")
	}
	return k.problems
}
