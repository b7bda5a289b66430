package studio

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A tile is a definition in a list. One that is no card has only a name and a text.
type tile struct {
	view.Face
	Kind string `json:"kind"`
}

func qualified(d link.Definition) string { return d.Pack() + ":" + d.ID() }

func tilesOf(r *kernel.Rules, list []link.Definition) []tile {
	tiles := make([]tile, len(list))
	for i, d := range list {
		tiles[i] = tile{view.Face{Card: qualified(d), Name: d.ID()}, d.Kind()}
		if d.Card() != nil {
			tiles[i].Face = r.DesignerFace(d.Card())
		} else if text := d.Field("text"); text != nil {
			tiles[i].Text = text.Text
		}
	}
	return tiles
}

type searchRequest struct {
	Query  string `json:"query"`
	Offset int    `json:"offset"`
	Limit  int    `json:"limit"`
}

type searchReply struct {
	Total int    `json:"total"`
	Tiles []tile `json:"tiles"`
	// Problems are the query's.
	Problems link.Diagnostics `json:"problems,omitempty"`
}

const maxTiles = 1000

func (s *Server) search(_ context.Context, r searchRequest) (searchReply, error) {
	v := s.current()
	results, problems := v.index().Search(r.Query)
	page := results[min(max(r.Offset, 0), len(results)):]
	found := make([]link.Definition, min(len(page), max(r.Limit, 0), maxTiles))
	for i := range found {
		found[i] = page[i].Definition
	}
	return searchReply{len(results), tilesOf(v.linked.Rules, found), problems}, nil
}

// A facet is one way to divide the definitions up for browsing, such as by type.
type facet struct {
	Title  string       `json:"title"`
	Values []facetValue `json:"values"`
}

type facetValue struct {
	Name  string `json:"name"`
	Query string `json:"query"`
	Count int    `json:"count"`
}

// queryTerm returns the search term field:value, quoted if need be.
func queryTerm(field, value string) string {
	if strings.ContainsAny(value, " \t\"():<>=!/\\") || strings.HasPrefix(value, "-") {
		value = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`
	}
	return field + ":" + value
}

// maxFacetValues is how many of a facet's values are shown, those with the most cards first.
const maxFacetValues = 40

func (s *Server) facets(context.Context, struct{}) ([]facet, error) {
	v := s.current()
	counts := map[string]map[string]int{"pack": {}, "deck": {}, "extends": {}, "t": {}, "kw": {}, "kind": {}}
	for _, d := range v.linked.Definitions() {
		def := d.Card()
		if def == nil || def.Abstract {
			if d.Kind() != "card" {
				counts["kind"][d.Kind()]++
			}
			continue
		}
		counts["pack"][d.Pack()]++
		for _, t := range def.Tags {
			counts[map[bool]string{false: "t", true: "kw"}[t.Keyword]][t.ID]++
		}
		for _, parent := range ancestors(def, nil) {
			counts["extends"][parent.ID]++
		}
	}
	for _, deck := range v.linked.Rules.Decks {
		distinct := map[*kernel.Def]bool{}
		for _, def := range deck.Cards {
			distinct[def] = true
		}
		counts["deck"][deck.ID] = len(distinct)
	}
	if len(counts["pack"]) == 1 {
		clear(counts["pack"])
	}
	facets := []facet{}
	for _, by := range [][2]string{{"pack", "Packs"}, {"deck", "Decks"}, {"extends", "Groups"}, {"t", "Types"}, {"kw", "Keywords"}, {"kind", "Not cards"}} {
		count, f := counts[by[0]], facet{Title: by[1]}
		names := slices.SortedFunc(maps.Keys(count), func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) })
		for _, name := range names[:min(len(names), maxFacetValues)] {
			f.Values = append(f.Values, facetValue{name, queryTerm(by[0], name), count[name]})
		}
		if f.Values != nil {
			facets = append(facets, f)
		}
	}
	return facets, nil
}

func ancestors(def *kernel.Def, found []*kernel.Def) []*kernel.Def {
	for _, parent := range def.Parents {
		if !slices.Contains(found, parent) {
			found = ancestors(parent, append(found, parent))
		}
	}
	return found
}

// A reference names a definition.
type reference struct {
	// ID is pack:id.
	ID   string `json:"id"`
	Kind string `json:"kind"`
}

func (v *version) definition(r reference) (link.Definition, error) {
	pack, id, _ := strings.Cut(r.ID, ":")
	for _, d := range v.linked.Named(pack, id) {
		if d.Pack() == pack && (d.Kind() == r.Kind || r.Kind == "card" && d.Card() != nil) {
			return d, nil
		}
	}
	return link.Definition{}, fmt.Errorf("there is no %s %q", r.Kind, r.ID)
}

// relations are a definition's links to others.
type relations struct {
	UsedBy links `json:"used_by"`
	Uses   links `json:"uses"`
	// Patches are the places where other packs and files change it.
	Patches []link.Setting `json:"patches,omitempty"`
}

// links are the first results of a query, with their total.
type links struct {
	Query string      `json:"query"`
	Total int         `json:"total"`
	First []reference `json:"first"`
}

const maxLinks = 24

func (s *Server) relations(_ context.Context, r reference) (relations, error) {
	v := s.current()
	d, err := v.definition(r)
	if err != nil {
		return relations{}, err
	}
	return relations{v.links("uses", d), v.links("usedby", d), v.patches(d)}, nil
}

func (v *version) links(question string, d link.Definition) links {
	l := links{Query: queryTerm(question, qualified(d)), First: []reference{}}
	results, _ := v.index().Search(l.Query)
	for _, r := range results {
		// Definitions of different kinds may share an id.
		for _, link := range r.Links {
			if link.From == d || link.To == d {
				l.Total++
				if len(l.First) < maxLinks {
					l.First = append(l.First, reference{qualified(r.Definition), r.Kind()})
				}
				break
			}
		}
	}
	return l
}

func (v *version) patches(d link.Definition) (list []link.Setting) {
	if d.Kind() != "card" {
		return nil
	}
	own := d.Source()
	from, to := locationOf(own.Span).Line, locationOf(own.Span).Line+strings.Count(own.Source(), "\n")
	for _, s := range d.Settings() {
		line, rest := 0, strings.TrimPrefix(s.At, own.File.Path+":")
		_, _ = fmt.Sscan(rest, &line)
		if s.Definition == d.ID() && (rest == s.At || line < from || line > to) {
			list = append(list, s)
		}
	}
	return list
}
