package search

import (
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A Link is a place where one definition uses another.
type Link struct {
	From, To link.Definition
	// Key is From's key under which the place lies, such as "extends" or "effect".
	Key string
	// At may be in a prototype, a patch or a helper.
	At diag.Span
}

// A useGraph has, by row, the uses that it makes and those that are made of it.
type useGraph struct{ from, into [][]use }

type use struct {
	Link
	// other is the row at the other end of the link.
	other int
}

func (ix *Index) buildGraph() *useGraph {
	g := &useGraph{from: make([][]use, len(ix.rows)), into: make([][]use, len(ix.rows))}
	s := newBodyScanner(ix)
	for i, r := range ix.rows {
		type target struct {
			to  link.Definition
			key string
		}
		seen := map[target]bool{}
		for _, ref := range r.References() {
			mentions := []mention{{ref.To, ref.At}}
			if ref.Body != 0 {
				mentions = s.mentions(ref.Body)
			}
			for _, m := range mentions {
				if j, live := ix.rowOf[m.to]; live && !seen[target{m.to, ref.Key}] {
					seen[target{m.to, ref.Key}] = true
					link := Link{r.Definition, m.to, ref.Key, m.at}
					g.from[i], g.into[j] = append(g.from[i], use{link, j}), append(g.into[j], use{link, i})
				}
			}
		}
	}
	return g
}

type mention struct {
	to link.Definition
	at diag.Span
}

// A bodyScanner finds the definitions that bodies name. It goes by tokens, not
// types, so it also sees an id that is passed through a helper or a variable.
type bodyScanner struct {
	*Index
	// takes has the kinds of definition whose id each of the API's methods takes.
	takes map[string][]string
	// typed has the keywords and events by their Go names.
	typed     map[typedName][]link.Definition
	inHelpers map[*body.Helper][]mention
}

type typedName struct{ group, ident string }

var (
	literalKinds = map[body.LiteralKind][]string{
		abi.CardLiteral: {"card"}, abi.KindLiteral: {"card", "group"}, abi.TableLiteral: {"table"},
		abi.AbilityLiteral: {"ability"}, abi.SubGameLiteral: {"ability"},
	}
	// anyLiteral is what a string may name that is passed to no method.
	anyLiteral = []string{"card", "group", "table", "ability"}
	nameGroups = map[string]string{"keyword": "Keywords", "event": "Events"}
)

func newBodyScanner(ix *Index) *bodyScanner {
	s := &bodyScanner{ix, map[string][]string{}, map[typedName][]link.Definition{}, map[*body.Helper][]mention{}}
	for key, symbol := range effectsapi.API().Symbols {
		if symbol.Literal != nil {
			method := key[strings.LastIndexByte(key, '.')+1:]
			s.takes[method] = append(s.takes[method], literalKinds[symbol.Literal.Kind]...)
		}
	}
	for _, r := range ix.rows {
		if group := nameGroups[r.Kind()]; group != "" {
			name := typedName{group, fold.Ident(r.ID())}
			s.typed[name] = append(s.typed[name], r.Definition)
		}
	}
	return s
}

// mentions returns what a body names, and the ids in the helpers that it reaches.
// The keywords in helpers are left out: the rules' own would be every card's.
func (s *bodyScanner) mentions(b kernel.Body) []mention {
	u := s.linked.Units()[b-1]
	found := s.scan(u.Text, u.Scope, true, func(offset, length int) diag.Span {
		return s.linked.Locate(b, body.Place{Offset: offset}, length).Span
	})
	for _, h := range u.Helpers() {
		if _, done := s.inHelpers[h]; !done {
			s.inHelpers[h] = s.scan(h.File.Text[h.Offset:h.End], h.Scope, false, func(offset, length int) diag.Span {
				return s.linked.Locate(0, body.Place{File: h.File, Offset: h.Offset + offset}, length).Span
			})
		}
		found = append(found, s.inHelpers[h]...)
	}
	return found
}

func (s *bodyScanner) scan(text string, scope *body.Scope, names bool, locate func(offset, length int) diag.Span) (found []mention) {
	var tokens scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	tokens.Init(file, []byte(text), nil, 0)
	// within has what a string may name in each open bracket, and selector is the
	// last token if a dot came before it.
	within, qualifier, selector, last := [][]string{anyLiteral}, "", "", token.ILLEGAL
	for {
		pos, tok, lit := tokens.Scan()
		var named []link.Definition
		switch {
		case tok == token.EOF:
			return found
		case tok == token.LPAREN && selector != "":
			within = append(within, s.takes[selector])
		case tok == token.LPAREN || tok == token.LBRACE:
			within = append(within, anyLiteral)
		case (tok == token.RPAREN || tok == token.RBRACE) && len(within) > 1:
			within = within[:len(within)-1]
		case tok == token.STRING:
			id, _ := strconv.Unquote(lit)
			named = slices.DeleteFunc(s.linked.Named(scope.Name, id), func(d link.Definition) bool {
				return !slices.Contains(within[len(within)-1], d.Kind())
			})
		case tok == token.IDENT && names && last == token.PERIOD:
			named = s.typed[typedName{qualifier, lit}]
		case tok == token.IDENT && names:
			if meant := scope.Lookup(lit).Names; len(meant) == 1 {
				named = s.typed[typedName{meant[0].Group, lit}]
			}
		}
		for _, d := range named {
			found = append(found, mention{d, locate(file.Offset(pos), len(lit))})
		}
		selector = ""
		if tok == token.IDENT {
			qualifier = lit
			if last == token.PERIOD {
				selector = lit
			}
		}
		last = tok
	}
}
