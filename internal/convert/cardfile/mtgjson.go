package cardfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// isMTGJSON reports whether a value is a card of any version of MTGJSON.
func isMTGJSON(card gjson.Result) bool {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return card.Get(key).Exists() })
	}
	// A designer's own JSON may borrow a key or two, and must not lose the others.
	return card.IsObject() && has("name") && has("type", "types") && !has("type_line", "object", Effect) &&
		(has("layout", "uuid", "multiverseid") && has("types", "manaCost") || has("supertypes") && has("colorIdentity"))
}

// The lists of cards that a set or a deck has.
var mtgjsonLists = []string{"cards", "commander", "mainBoard"}

// readMTGJSON reads a set, a deck, all sets by code or in a list, or all cards by
// name, each with or without the wrapping of version 5. It reports whether the
// document is one of those.
func (d jsonDocument) readMTGJSON(top gjson.Result) bool {
	if data := top.Get("data"); top.IsObject() && data.Type == gjson.JSON {
		top = data
	}
	isSet := func(v gjson.Result) bool {
		return v.IsObject() && slices.ContainsFunc(mtgjsonLists, func(key string) bool { return v.Get(key).IsArray() })
	}
	type group struct {
		set   string
		cards []member
	}
	var groups []group
	tokens, all := 0, members(top)
	if isSet(top) {
		all = []member{{value: top}}
	}
	for _, m := range all {
		switch {
		case isSet(m.value):
			g := group{set: cmp.Or(m.value.Get("code").Str, m.key)}
			for _, list := range members(m.value) {
				if slices.Contains(mtgjsonLists, list.key) {
					g.cards = append(g.cards, members(list.value)...)
				} else if list.key == "tokens" || list.key == "sideBoard" {
					tokens += len(members(list.value))
				}
			}
			groups = append(groups, g)
		case m.value.IsArray():
			groups = append(groups, group{cards: members(m.value)})
		case len(groups) == 0 || groups[len(groups)-1].set != "":
			groups = append(groups, group{cards: []member{m}})
		default:
			groups[len(groups)-1].cards = append(groups[len(groups)-1].cards, m)
		}
	}
	// Inside a set, weaker evidence of MTGJSON is enough than in a bare list.
	known := func(g group) bool {
		return slices.ContainsFunc(g.cards[:min(len(g.cards), 50)], func(m member) bool {
			return isMTGJSON(m.value) || g.set != "" && m.value.Get("manaCost").Exists() && !m.value.Get(Effect).Exists()
		})
	}
	if !slices.ContainsFunc(groups, known) {
		return false
	}
	d.begin("MTGJSON", magicColumns)
	for _, g := range groups {
		d.addMTGJSON(g.set, g.cards)
	}
	if tokens > 0 {
		d.notef("Left out, being tokens or in a sideboard: %d.", tokens)
	}
	return true
}

// addMTGJSON adds the cards of a set. From version 5 on, each face is a record
// under the whole card's name; before that, it has a name of its own.
func (d jsonDocument) addMTGJSON(set string, list []member) {
	type face struct {
		side string
		card *Card
	}
	wholes, faces := map[string]*Card{}, map[*Card][]face{}
	for _, m := range list {
		c := d.newCard(d.at(m.value))
		d.setMagic(c, "set", set)
		other := d.setMagicFields(c, m.value, "faceName", "side", "layout", "count", "supertypes", "types", "subtypes")
		if c.Cells[Type].Text == "" {
			front := strings.TrimSpace(joined(other["supertypes"], " ") + " " + joined(other["types"], " "))
			d.setMagic(c, Type, strings.TrimSuffix(front+" — "+joined(other["subtypes"], " "), " — "))
		}
		d.set(c, Count, jsonCell(other["count"]))
		c.identity, c.Faced = rulesIdentity(c), facedLayouts[foldHeader(other["layout"].Str)]
		name := c.Cells[Name].Text
		if other["faceName"].Str == "" || !strings.Contains(name, " // ") {
			continue
		}
		whole := wholes[name]
		if whole == nil {
			whole = &Card{At: c.At, Cells: map[string]Cell{}, Copies: 1, Faced: c.Faced}
			wholes[name], d.Cards[len(d.Cards)-1] = whole, whole
		} else {
			d.Cards = d.Cards[:len(d.Cards)-1]
		}
		d.setMagic(c, Name, other["faceName"].Str)
		faces[whole] = append(faces[whole], face{other["side"].Str, c})
	}
	for name, whole := range wholes {
		slices.SortStableFunc(faces[whole], func(a, b face) int { return cmp.Compare(a.side, b.side) })
		var inOrder []*Card
		for _, f := range faces[whole] {
			inOrder = append(inOrder, f.card)
		}
		d.joinFaces(whole, inOrder)
		if whole.Faced {
			d.setMagic(whole, Name, name)
		}
	}
}

// setMagicFields sets the fields that are kept, and returns those that are asked for.
func (d jsonDocument) setMagicFields(c *Card, record gjson.Result, wanted ...string) map[string]gjson.Result {
	others := map[string]gjson.Result{}
	for _, m := range members(record) {
		key, known := d.magicKeys[m.key]
		if !known {
			key = magicKeys[foldHeader(m.key)]
			d.magicKeys[m.key] = key
		}
		switch {
		case slices.Contains(wanted, m.key):
			others[m.key] = m.value
		case key == "":
			d.leaveOut(m.key)
		default:
			d.setMagic(c, key, joined(m.value, " "))
		}
	}
	return others
}
