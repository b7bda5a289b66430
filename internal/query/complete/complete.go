// Package complete does code completion for bodies: it offers the names that may stand at the
// caret.
package complete

import (
	"cmp"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A Site is a body's parameters, and its text up to the caret.
type Site struct {
	Params string `json:"params"`
	Before string `json:"before"`
}

// An Offer has the completions for the Prefix that ends at the caret, the likeliest first.
type Offer struct {
	Prefix string `json:"prefix"`
	Items  []Item `json:"items"`
}

// An Item is a name, with its type or kind.
type Item struct {
	Text   string `json:"text"`
	Detail string `json:"detail"`
}

const mostItems = 100

// A Completer is safe for concurrent use.
type Completer struct {
	api *body.API
	lib *library.Library
}

// New returns a completer for the bodies of cards.
func New() (*Completer, error) {
	api := effectsapi.API()
	lib, err := library.New(api)
	return &Completer{api, lib}, err
}

// At completes a name, a selector, or the id in a string, for a body of one of the link's scopes.
func (c *Completer) At(linked *link.Linked, scope *body.Scope, site Site) Offer {
	last, text, callee := lastToken(site.Before)
	var items []Item
	prefix := site.Before[len(strings.TrimRightFunc(site.Before, isLetter)):]
	switch last {
	case token.COMMENT:
	case token.STRING:
		prefix, items = text[1:], c.ids(linked, callee)
	default:
		site.Before = strings.TrimSuffix(site.Before, prefix)
		items = c.names(scope, site)
	}
	return Offer{prefix, narrow(items, prefix)}
}

func isLetter(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// lastToken tells whether a text ends inside a comment or a string, and what that string is passed to.
func lastToken(text string) (open token.Token, literal, callee string) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, []byte(text), nil, scanner.ScanComments)
	var calls []string
	for previous := ""; ; {
		pos, tok, lit := s.Scan()
		ends := file.Offset(pos)+len(lit) == len(text)
		switch _, unclosed := strconv.Unquote(lit); {
		case tok == token.EOF:
			return tok, "", ""
		case tok == token.LPAREN:
			calls = append(calls, previous)
		case tok == token.RPAREN && len(calls) > 0:
			calls = calls[:len(calls)-1]
		case ends && tok == token.STRING && unclosed != nil && len(calls) > 0:
			return tok, lit, calls[len(calls)-1]
		case ends && (tok == token.STRING && unclosed != nil || tok == token.COMMENT && !strings.HasSuffix(lit, "*/")):
			return token.COMMENT, "", ""
		}
		previous = lit
	}
}

var literalKinds = map[body.LiteralKind][]string{
	abi.CardLiteral: {"card"}, abi.KindLiteral: {"card", "group"}, abi.TableLiteral: {"table"},
	abi.AbilityLiteral: {"ability"}, abi.SubGameLiteral: {"ability"},
}

// ids returns the definitions whose id a method of the API takes.
func (c *Completer) ids(linked *link.Linked, method string) (items []Item) {
	var kinds []string
	for key, symbol := range c.api.Symbols {
		if symbol.Literal != nil && strings.HasSuffix(key, "."+method) {
			kinds = append(kinds, literalKinds[symbol.Literal.Kind]...)
		}
	}
	for _, d := range linked.Definitions() {
		if slices.Contains(kinds, d.Kind()) {
			quoted := strconv.Quote(d.ID())
			items = append(items, Item{quoted[1 : len(quoted)-1], d.Kind()})
		}
	}
	return items
}

// narrow keeps the items that hold the prefix. Those that begin with it come first, and
// otherwise their order stays.
func narrow(items []Item, prefix string) []Item {
	folded, ranked := fold.Name(prefix), make([][]Item, 3)
	for _, item := range items {
		switch at := strings.Index(fold.Name(item.Text), folded); {
		case strings.HasPrefix(item.Text, prefix):
			ranked[0] = append(ranked[0], item)
		case at == 0:
			ranked[1] = append(ranked[1], item)
		case at > 0 && len(prefix) > 1:
			ranked[2] = append(ranked[2], item)
		}
	}
	all := append([]Item{}, slices.Concat(ranked...)...)
	return all[:min(len(all), mostItems)]
}

func itemOf(obj types.Object) Item {
	unqualified := func(*types.Package) string { return "" }
	detail := strings.TrimPrefix(types.TypeString(obj.Type(), unqualified), "func")
	switch obj.(type) {
	case *types.PkgName:
		detail = "package"
	case *types.TypeName:
		detail = "type"
	case *types.Builtin:
		detail = "built in"
	}
	if strings.HasPrefix(detail, "struct{") {
		detail = "names"
	}
	return Item{obj.Name(), detail}
}

func sorted(items []Item) []Item {
	slices.SortFunc(items, func(a, b Item) int { return cmp.Compare(a.Text, b.Text) })
	return items
}
