package search

import (
	"go/token"
	"slices"
	"strconv"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/query/bodyscan"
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
	s := &bodyScanner{ix, map[*body.Helper][]mention{}}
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
	inHelpers map[*body.Helper][]mention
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
	for w := range bodyscan.Words(text, scope) {
		var id string
		if w.Token.Token == token.STRING {
			id, _ = strconv.Unquote(w.Text)
		} else if names && w.Name != nil {
			if e, ok := s.linked.Symbols.Declared(w.Name.Value).(*merge.Definition); ok && e.Kind != merge.Phase {
				id, w.Kinds = e.Pack.Name()+":"+e.ID, []*merge.Kind{e.Kind}
			}
		}
		if id == "" {
			continue
		}
		for _, d := range s.linked.Named(scope.Name, id) {
			isKind := func(k *merge.Kind) bool { return k.Name() == d.Kind() || k == merge.Card && d.Card() != nil }
			if slices.ContainsFunc(w.Kinds, isKind) {
				found = append(found, mention{d, locate(w.Offset, len(w.Text))})
			}
		}
	}
	return found
}
