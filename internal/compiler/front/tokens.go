package front

import (
	"fmt"
	"go/scanner"
	"go/token"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// maxNesting is the limit on nesting in Go source.
const maxNesting = 200

var tooDeep = fmt.Sprintf("this is nested too deeply: the limit is %d levels", maxNesting)

var closers = map[token.Token]token.Token{token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE}

// checkTokens scans a text and reports whether it is safe to parse. The brackets of a body
// that passes are balanced, so it cannot close the function that it is wrapped in.
func (c *sourceChecker) checkTokens(t *sourceText) bool {
	fit := true
	refuse := func(offset, length int, message, suggestion string) {
		c.problems = append(c.problems, c.problem(t.place(offset), length, message, suggestion))
	}
	file := token.NewFileSet().AddFile("", -1, len(t.source))
	var s scanner.Scanner
	s.Init(file, []byte(t.source), func(at token.Position, message string) {
		if fit {
			refuse(at.Offset, 1, "syntax error: "+message, "")
		}
		fit = false
	}, scanner.ScanComments)
	type bracket struct {
		offset int
		token  token.Token
	}
	var open []bracket
	var pos token.Pos
	var tok token.Token
	var lit string
	for fit && !c.hasEnoughProblems() {
		before := tok
		pos, tok, lit = s.Scan()
		offset := file.Offset(pos)
		switch tok {
		case token.IDENT:
			// A later Go knows more Unicode letters, but what is valid must not depend on that.
			if at := strings.IndexFunc(lit, func(r rune) bool { return !unicode15.IsAssigned(r) }); at >= 0 && fit {
				r, _ := utf8.DecodeRuneInString(lit[at:])
				refuse(offset+at, 1, fmt.Sprintf("syntax error: illegal character %U", r), "")
				return false
			}
			if before == token.FUNC && t.file == nil {
				refuse(offset, len(lit), "a body cannot declare a function", "write "+lit+" := func(...) {...}, or move it to lib/*.go")
				return false
			}
		case token.EOF:
			if len(open) > 0 {
				last := open[len(open)-1]
				refuse(last.offset, 1, "syntax error: this "+last.token.String()+" is never closed", "add "+closers[last.token].String())
			}
			return len(open) == 0
		case token.COMMENT:
			if isDirective(lit, t.file != nil) {
				refuse(offset, len(lit), "compiler directives are not allowed", "put a space after the comment mark")
			}
		case token.IMPORT, token.PACKAGE:
			if t.file == nil {
				refuse(offset, len(lit), "a body has no imports and no package clause", strings.Join(c.lib.StdNames(), ", ")+" are there already")
				return false
			}
		case token.LPAREN, token.LBRACK, token.LBRACE:
			open = append(open, bracket{offset, tok})
			if len(open) > maxNesting {
				refuse(offset, 1, tooDeep, "move the inner part to a helper")
				return false
			}
		case token.RPAREN, token.RBRACK, token.RBRACE:
			if len(open) == 0 {
				refuse(offset, 1, "syntax error: this "+tok.String()+" closes nothing", "remove it; functions to share go in lib/*.go")
				return false
			}
			if want := closers[open[len(open)-1].token]; want != tok {
				refuse(offset, 1, "syntax error: expected "+want.String()+", found "+tok.String(), "")
				return false
			}
			open = open[:len(open)-1]
		}
	}
	return false
}

// isDirective reports whether the Go compiler would act on a comment.
func isDirective(comment string, inHelper bool) bool {
	if inHelper && strings.HasPrefix(comment, "//go:build ") {
		return false
	}
	if rest, ok := strings.CutPrefix(comment[2:], "line "); ok {
		// Only a position makes it one: "//line up the cards" is prose.
		rest = strings.TrimSpace(strings.TrimSuffix(rest, "*/"))
		number := strings.TrimRight(rest, "0123456789")
		return number != rest && strings.HasSuffix(number, ":")
	}
	return strings.HasPrefix(comment, "//go:")
}
