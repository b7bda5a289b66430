// Package gotext tells whether two lists of Go statements are the same code.
package gotext

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"
)

// Fingerprint returns what is left of some statements without their layout and comments, so that
// gofmt never changes it. Text that does not parse is its own fingerprint. Saves store hashes of
// the result, so it must stay as it is.
func Fingerprint(statements string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p;func _(){"+statements+"\n}", parser.SkipObjectResolution)
	if err != nil {
		return statements
	}
	var b strings.Builder
	writeTokens(&b, statements)
	writeShape(&b, file)
	return b.String()
}

// writeTokens leaves out the punctuation that gofmt may add or drop.
func writeTokens(b *strings.Builder, text string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	for {
		switch _, tok, literal := s.Scan(); tok {
		case token.EOF:
			return
		case token.SEMICOLON, token.COMMA, token.LPAREN, token.RPAREN:
		case token.INT, token.FLOAT:
			b.WriteString(strings.Map(lowerASCII, literal) + " ")
		case token.IDENT, token.STRING, token.CHAR:
			b.WriteString(literal + " ")
		default:
			b.WriteString(tok.String() + " ")
		}
	}
}

func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}

// writeShape writes the syntax tree, which says what the punctuation meant.
func writeShape(b *strings.Builder, root ast.Node) {
	var closers []string
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case nil:
			b.WriteString(closers[len(closers)-1])
			closers = closers[:len(closers)-1]
		case *ast.ParenExpr, *ast.EmptyStmt, *ast.FieldList:
			closers = append(closers, "")
		default:
			fmt.Fprintf(b, "%T(", n)
			closers = append(closers, ")")
		}
		return true
	})
}
