// Package bodyscan guesses from its tokens what Go names. That is much quicker than type
// checking, and works on a fragment such as a phrase's template, but knows nothing of locals.
package bodyscan

import (
	"go/scanner"
	"go/token"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// A Token is one of Go's, with its source.
type Token struct {
	token.Token
	Offset int
	Text   string
}

// Tokens returns those of any text, with its comments but without the semicolons that Go inserts.
func Tokens(text string) (tokens []Token) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	// The scanner would drop a carriage return from a token's text.
	s.Init(file, []byte(strings.ReplaceAll(text, "\r", " ")), nil, scanner.ScanComments)
	for {
		pos, tok, lit := s.Scan()
		switch {
		case tok == token.EOF:
			return tokens
		case tok == token.ILLEGAL, tok == token.SEMICOLON && lit != ";":
		case lit == "":
			tokens = append(tokens, Token{tok, file.Offset(pos), tok.String()})
		default:
			tokens = append(tokens, Token{tok, file.Offset(pos), lit})
		}
	}
}

// A Word is an identifier or a string, with what it may mean.
type Word struct {
	Token
	// Before and After are the tokens around it.
	Before, After token.Token
	// Nested is set within brackets.
	Nested bool
	// Name or Helper is set for an identifier that has one meaning in the scope.
	Name   *body.Name
	Helper *body.Helper
	// Kinds are those whose id a string may be. Resolved is set if it is passed to a method
	// of the API that takes one.
	Kinds    []*merge.Kind
	Resolved bool
}

// takes has the kinds of definition whose id each of the API's methods takes.
var takes = sync.OnceValue(func() map[string][]*merge.Kind {
	kinds := map[string][]*merge.Kind{}
	for key, symbol := range effectsapi.API().Symbols {
		if _, method, _ := strings.Cut(key, "."); symbol.Literal != nil && link.LiteralKinds[symbol.Literal.Kind] != nil {
			kinds[method] = []*merge.Kind{link.LiteralKinds[symbol.Literal.Kind]}
		}
	}
	return kinds
})

// anyLiteral is what a string may name that is passed to no method.
var anyLiteral = []*merge.Kind{merge.Card, merge.Table, merge.Ability}

// Words yields those of a text.
func Words(text string, scope *body.Scope) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		tokens := slices.DeleteFunc(Tokens(text), func(t Token) bool { return t.Token == token.COMMENT })
		at := func(i int) (t Token) {
			if i >= 0 && i < len(tokens) {
				t = tokens[i]
			}
			return t
		}
		// open has, for each open bracket, what holds for a word in it.
		open := []Word{{Kinds: anyLiteral}}
		for i, t := range tokens {
			w := open[len(open)-1]
			w.Token, w.Before, w.After = t, at(i-1).Token, at(i+1).Token
			switch {
			case t.Token == token.LPAREN && w.Before == token.IDENT && at(i-2).Token == token.PERIOD:
				open = append(open, Word{Nested: true, Kinds: takes()[at(i-1).Text], Resolved: true})
			case t.Token == token.LPAREN || t.Token == token.LBRACE:
				open = append(open, Word{Nested: true, Kinds: anyLiteral})
			case (t.Token == token.RPAREN || t.Token == token.RBRACE) && len(open) > 1:
				open = open[:len(open)-1]
			case t.Token == token.IDENT && w.Before == token.PERIOD:
				w.Name = only(scope.Qualified(at(i-2).Text, t.Text))
			case t.Token == token.IDENT:
				meaning := scope.Lookup(t.Text)
				w.Name, w.Helper = only(meaning.Names), only(meaning.Helpers)
			}
			if (t.Token == token.IDENT || t.Token == token.STRING) && !yield(w) {
				return
			}
		}
	}
}

func only[T any](list []*T) *T {
	if len(list) != 1 {
		return nil
	}
	return list[0]
}
