package link

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// strayTypes warns of a type that one card has and nothing asks for, if a slip of the
// hand would make it of one that matters. Types need no declaring, so nothing else would.
func (d *doubter) strayTypes() {
	prints := map[*kernel.Tag]int{}
	for _, e := range d.cards {
		for _, t := range e.def.Tags {
			prints[t]++
		}
	}
	for _, e := range d.cards {
		for _, t := range e.def.Tags {
			if !e.pack.IsImported() && e.madeFor == nil && !t.Keyword && prints[t] == 1 {
				d.checkType(e, t)
			}
		}
	}
}

func (d *doubter) checkType(e *entry, t *kernel.Tag) {
	for _, meant := range d.rules.Tags {
		if meant.Keyword || !suggest.IsTypo(t.ID, meant.ID) || slices.Contains(e.def.Tags, meant) || !d.asksFor(meant) || d.asksFor(t) {
			continue
		}
		for _, n := range d.nodes(e, "type") {
			if fold.Name(n.Text) == fold.Name(t.ID) {
				d.warn(e, n.Span, "no other card has the type %q, and no rule names it", t.ID).
					Suggestion = fmt.Sprintf(`did you mean %q? If not, list it under "types" in pack.json`, meant.ID)
			}
		}
		return
	}
}

// asksFor reports whether a manifest, a definition, a body or a helper names a type.
func (d *doubter) asksFor(t *kernel.Tag) bool {
	if d.askedFor[t] {
		return true
	}
	ident := fold.Ident(t.ID)
	whole := regexp.MustCompile(`(^|[^\pL\pN_])` + regexp.QuoteMeta(ident) + `($|[^\pL\pN_])`)
	names := func(text string) bool { return strings.Contains(text, ident) && whole.MatchString(text) }
	return slices.ContainsFunc(d.units, func(u *body.Unit) bool { return names(u.Text) }) ||
		slices.ContainsFunc(d.members, func(m *member) bool {
			return slices.ContainsFunc(m.Helpers(), func(f *diag.File) bool { return names(f.Text) })
		})
}
