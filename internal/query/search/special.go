package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// specialTerms are the terms that name no field, such as is: and uses:. A stat of the same name takes
// precedence. init fills the map, since a literal would be an initialization cycle.
var specialTerms map[string]func(*compiler, word) predicate

func init() {
	specialTerms = map[string]func(*compiler, word) predicate{
		"is": (*compiler).is, "not": (*compiler).not, "has": (*compiler).has, "kind": (*compiler).kind,
		"uses": (*compiler).users, "usedby": (*compiler).usedBy,
		"deck": (*compiler).inDeck, "extends": (*compiler).extends, "group": (*compiler).extends,
		"order": (*compiler).orderBy, "sort": (*compiler).orderBy, "direction": (*compiler).direction,
	}
}

// isTerms are what is: asks, beside stats that are true or false.
var isTerms = map[string]func(*compiler) predicate{
	"playable": func(c *compiler) predicate {
		return c.cards(func(r *row) bool { return len(c.linked.Unread(r.Def)) == 0 })
	},
	"unplayable": func(c *compiler) predicate {
		return c.cards(func(r *row) bool { return len(c.linked.Unread(r.Def)) > 0 })
	},
	"abstract": func(c *compiler) predicate { return c.alsoSearch(c.cards(func(r *row) bool { return r.Def.Abstract })) },
	"vanilla": func(c *compiler) predicate {
		return c.cards(func(r *row) bool {
			d := r.Def
			return d.Text == "" && d.Spell == nil && len(d.Traits.Abilities)+len(d.Traits.Modifiers)+len(fields.Keywords(d)) == 0
		})
	},
	"hybrid": func(c *compiler) predicate {
		return c.field("cost").where(func(x *cell) bool { return strings.Contains(strings.ReplaceAll(x.folded, "/p}", ""), "/") })
	},
	"unused": func(c *compiler) predicate {
		g := c.uses()
		return func(i int) bool { return len(g.into[i]) == 0 }
	},
}

func (c *compiler) cards(holds func(*row) bool) predicate {
	return func(i int) bool { return c.rows[i].Def != nil && holds(&c.rows[i]) }
}

func (c *compiler) is(w word) predicate {
	name := fieldName(w.text)
	if f := c.fields[name]; f != nil && f.Stat != nil && f.Kind == fields.Bool {
		return f.where(func(x *cell) bool { return x.folded == "true" })
	}
	if trait := isTerms[name]; trait != nil {
		return trait(c)
	}
	known := slices.Sorted(maps.Keys(isTerms))
	for _, st := range c.Table.Stats {
		if st.Kind == fields.Bool {
			known = append(known, st.Key)
		}
	}
	return c.fail(w, cmp.Or(suggest.Question(w.text, known), "a card can be "+strings.Join(known, ", ")), "%q is nothing that a card can be", w.text)
}

func (c *compiler) not(w word) predicate {
	c.negative = !c.negative
	return c.is(w).negated()
}

// has asks for a value of the card's own or an inherited one: a default is none.
func (c *compiler) has(w word) predicate {
	f := c.field(w.text)
	if f == nil {
		return c.unknownField(w)
	}
	cells := f.cells()
	return func(i int) bool { return cells[i].present && (f.Stat == nil || !f.Of(c.rows[i].Card).Default) }
}

func (c *compiler) kind(w word) predicate {
	want, kinds := fold.Name(w.text), map[string]bool{"any": true}
	for _, r := range c.rows {
		kinds[r.Kind()] = true
	}
	if !kinds[want] {
		return c.warn(w, slices.Collect(maps.Keys(kinds)), "there is no definition of the kind %q", w.text)
	}
	return c.alsoSearch(func(i int) bool { return want == "any" || c.rows[i].Kind() == want })
}

// named returns the rows of some kinds, or of any, that have an id or else a name.
func (c *compiler) named(w word, kinds ...string) (found []int) {
	fits := func(d link.Definition) bool { return kinds == nil || slices.Contains(kinds, d.Kind()) }
	for _, d := range c.linked.Named("", w.text) {
		if fits(d) {
			found = append(found, c.rowOf[d])
		}
	}
	if found != nil {
		return found
	}
	var known []string
	want := fold.Name(w.text)
	for i, r := range c.rows {
		if fits(r.Definition) {
			known = append(known, r.ID())
			if r.folded == want {
				found = append(found, i)
			}
		}
	}
	if found == nil {
		c.fail(w, suggest.Question(w.text, known), "there is no %s %q", append(kinds, "definition")[0], w.text)
	}
	return found
}

// linkedRows matches the rows at the other end of some rows' links.
func (c *compiler) linkedRows(rows []int, uses [][]use) predicate {
	links := map[int][]Link{}
	for _, i := range rows {
		for _, u := range uses[i] {
			links[u.other] = append(links[u.other], u.Link)
		}
	}
	if !c.negative {
		c.links = append(c.links, links)
	}
	return c.alsoSearch(func(i int) bool { return links[i] != nil })
}

func (c *compiler) users(w word) predicate  { return c.linkedRows(c.named(w), c.uses().into) }
func (c *compiler) usedBy(w word) predicate { return c.linkedRows(c.named(w), c.uses().from) }

func (c *compiler) inDeck(w word) predicate {
	listed := map[link.Definition]bool{}
	for _, deck := range c.named(w, "deck") {
		for _, ref := range c.rows[deck].References() {
			listed[ref.To] = true
		}
	}
	return func(i int) bool { return listed[c.rows[i].Definition] }
}

func (c *compiler) extends(w word) predicate {
	ancestors := c.named(w, "card", "group")
	return c.cards(func(r *row) bool {
		return slices.ContainsFunc(ancestors, func(i int) bool { return r.Def != c.rows[i].Def && r.Def.Extends(c.rows[i].Def) })
	})
}

func (c *compiler) orderBy(w word) predicate {
	c.order = c.field(w.text)
	if c.order == nil {
		return c.unknownField(w)
	}
	if slices.Contains(costFields, fieldName(c.order.Key)) {
		c.order = c.field("mv")
	}
	return always
}

func (c *compiler) direction(w word) predicate {
	text := fold.Name(w.text)
	c.descending = text == "desc" || text == "descending"
	if !c.descending && text != "asc" && text != "ascending" {
		return c.fail(w, "", "the direction is asc or desc, not %q", w.text)
	}
	return always
}
