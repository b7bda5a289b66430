package search

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// MarshalJSON gives the ids of both ends, and the place as file:line.
func (l Link) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		From string `json:"from"`
		To   string `json:"to"`
		Key  string `json:"key"`
		At   string `json:"at"`
	}{l.From.Pack() + ":" + l.From.ID(), l.To.Pack() + ":" + l.To.ID(), l.Key, l.At.String()})
}

// Columns returns the columns of some fields, named as in a query.
func (ix *Index) Columns(names []string) (columns []*fields.Column, err error) {
	for _, name := range names {
		key := fieldName(name)
		f := ix.firstField(append([]string{key}, aliases[key]...))
		if f == nil {
			return nil, errors.New(strings.TrimSuffix(fmt.Sprintf("no card has the field %q; %s", name, suggest.Question(name, ix.fieldNames())), "; "))
		}
		if !slices.Contains(columns, f.Column) {
			columns = append(columns, f.Column)
		}
	}
	return columns, nil
}

// AppendJSON appends a result as a JSON object on one line: a card's values in
// the columns, or in all if they are nil, and any "links". A definition of another
// kind has its name, kind and pack.
func (ix *Index) AppendJSON(b []byte, r Result, columns []*fields.Column) []byte {
	linked := r.Links != nil && columns == nil && ix.Table.Column("links") == nil
	if columns == nil {
		columns = ix.Table.Columns
	}
	if r.Def != nil {
		b = fields.AppendJSON(b, r.Card, columns)
	} else {
		other, _ := json.Marshal(struct {
			Name string `json:"name"`
			Kind string `json:"kind"`
			Pack string `json:"pack"`
		}{r.ID(), r.Kind(), r.Pack()})
		b = append(b, other...)
	}
	if linked {
		links, _ := json.Marshal(r.Links)
		b = append(append(append(b[:len(b)-1], `,"links":`...), links...), '}')
	}
	return b
}
