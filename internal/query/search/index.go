package search

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// An Index answers queries about one link. It works out what a query needs on
// first use and keeps it, so that later ones are quick. It is safe for
// concurrent use.
type Index struct {
	// Table has the fields of the cards that are found.
	Table *fields.CardTable

	linked *link.Linked
	// rows are the definitions of every kind, by name.
	rows  []row
	rowOf map[link.Definition]int

	// fields has each field under its key's fieldName.
	fields  map[string]*field
	uses    func() *useGraph
	types   func() map[string]bool
	symbols func() []costSymbols
	palette func() *palette
}

// A row is a definition. Its Def is nil unless it is a card or a group.
type row struct {
	fields.Card
	folded string
}

func (r *row) name() string {
	if r.Def != nil {
		return r.Def.Name
	}
	return r.ID()
}

// concrete reports whether the row is a card that is not abstract. Queries search those by default.
func (r *row) concrete() bool { return r.Def != nil && !r.Def.Abstract }

// A field is a column, and its values in the form in which they are compared.
type field struct {
	*fields.Column
	cells func() []cell
}

// A cell is one row's value of a field.
type cell struct {
	present, numeric bool
	number           float64
	// folded has the items of a list on lines of their own.
	folded string
}

// New returns the index of a link that has no errors.
func New(linked *link.Linked) *Index {
	ix := &Index{Table: fields.New(linked), linked: linked, rowOf: map[link.Definition]int{}, fields: map[string]*field{}}
	for _, d := range linked.Definitions() {
		r := row{Card: fields.Card{Definition: d, Def: d.Card()}}
		r.folded = fold.Name(r.name())
		ix.rows = append(ix.rows, r)
	}
	slices.SortStableFunc(ix.rows, func(a, b row) int { return cmp.Compare(a.folded, b.folded) })
	for i, r := range ix.rows {
		ix.rowOf[r.Definition] = i
	}
	for _, c := range slices.Concat(ix.Table.Stats, ix.Table.Columns) {
		f := &field{c, sync.OnceValue(func() []cell { return ix.cells(c) })}
		keys := []string{c.Key}
		if c.Stat != nil {
			keys = append(keys, c.Stat.Qualified())
		}
		for _, key := range keys {
			ix.fields[fieldName(key)] = cmp.Or(ix.fields[fieldName(key)], f)
		}
	}
	ix.uses, ix.types = sync.OnceValue(ix.buildGraph), sync.OnceValue(ix.allTypes)
	ix.symbols, ix.palette = sync.OnceValue(ix.allSymbols), sync.OnceValue(ix.buildPalette)
	return ix
}

// fieldName normalizes a field's name: hit_points, "Hit Points" and hitpoints are the same.
func fieldName(key string) string {
	return cmp.Or(strings.ToLower(fold.Ident(fold.Name(key))), key)
}

func (ix *Index) cells(c *fields.Column) []cell {
	cells := make([]cell, len(ix.rows))
	for i, r := range ix.rows {
		switch {
		case r.Def != nil:
			cells[i] = cellOf(c.Of(r.Card))
		case c.Key == "name" || c.Key == "id":
			cells[i] = cell{present: true, folded: r.folded}
		case c.Key == "pack":
			cells[i] = cell{present: true, folded: fold.Name(r.Pack())}
		}
	}
	return cells
}

func cellOf(v fields.Value) cell {
	c := cell{present: v.Kind != fields.None, folded: fold.Name(v.String())}
	switch v.Kind {
	case fields.Int:
		c.number, c.numeric = float64(v.Int), true
	case fields.Decimal:
		c.number, c.numeric = v.Decimal, true
	case fields.Text, fields.Formula:
		c.number, c.numeric = printedNumber(v.Text)
	case fields.List:
		items := make([]string, len(v.List))
		for i, item := range v.List {
			items[i] = fold.Name(item)
		}
		c.folded = strings.Join(items, "\n")
	default:
	}
	return c
}

func (f *field) is(kind kernel.StatKind) bool { return f.Stat != nil && f.Stat.Kind == kind }

func (f *field) numeric() bool { return f.Kind == fields.Int || f.Kind == fields.Decimal }

// A Result is a card that a query found, or a definition of another kind.
type Result struct {
	// Card has a nil Def for a definition that is no card or group.
	fields.Card
	// Links are the uses for which uses: or usedby: found it.
	Links []Link
}

// Search returns what matches a query, by name unless the query orders it. The
// diagnostics point into the query. With an error among them there are no results.
func (ix *Index) Search(query string) ([]Result, link.Diagnostics) {
	e, problems := parse(query)
	if problems != nil {
		return nil, problems
	}
	c := &compiler{Index: ix}
	matches := c.compile(e, false)
	if c.problems.Err() != nil {
		return nil, c.problems
	}
	var found []int
	for i := range ix.rows {
		if (ix.rows[i].concrete() || slices.ContainsFunc(c.extraRows, func(t predicate) bool { return t(i) })) && matches(i) {
			found = append(found, i)
		}
	}
	c.sort(found)
	results := make([]Result, len(found))
	for n, i := range found {
		results[n].Card = ix.rows[i].Card
		for _, links := range c.links {
			results[n].Links = append(results[n].Links, links[i]...)
		}
	}
	return results, c.problems
}
