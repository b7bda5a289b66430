package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// A Setting is one place that gave a field of a definition its value.
type Setting struct {
	Key string `json:"key"`
	// Value is the JSON as it is written, on one line.
	Value string `json:"value"`
	// Written is the same with its lines and comments.
	Written string `json:"-"`
	// Pack wrote it, at a file:line, for a definition that may be a prototype.
	Pack       string `json:"pack"`
	At         string `json:"at"`
	Definition string `json:"definition"`
	// Replaced marks a value that a patch took the place of.
	Replaced bool `json:"replaced"`
}

// Settings says who set what: by key, and then in the order in which
// they applied.
func (d Definition) Settings() (list []Setting) {
	for _, f := range slices.Concat(d.e.fields.values(), d.e.stats.values()) {
		for i, v := range slices.Concat(f.replaced, []layer{f.value}, f.edits) {
			// What phrases gave is told by Reading.
			if v.node != nil && d.l.made[v.key].card == nil {
				list = append(list, Setting{
					Key: cmp.Or(f.value.key, v.key).Text, Value: strings.Join(strings.Fields(v.node.Source()), " "), Written: v.node.Source(),
					Pack: d.l.owners[v.node.File].Name(), At: v.key.String(), Definition: v.owner.id, Replaced: i < len(f.replaced),
				})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b Setting) int { return cmp.Compare(a.Key, b.Key) })
	return list
}

// Table finds a weighted table by id, in any of the packs.
func (l *Linked) Table(id string) (*kernel.Table, error) {
	e, err := l.l.entries[tableKind].find(nil, id)
	if err != nil {
		return nil, decode.WithSuggestion(err)
	}
	return e.table, nil
}

// Stat finds a stat by id, in any of the packs and in any letter case.
func (l *Linked) Stat(id string) (*kernel.Stat, error) {
	st, err := l.l.stats.find(nil, id)
	return st, decode.WithSuggestion(err)
}
