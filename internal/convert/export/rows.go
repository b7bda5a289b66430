package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// A sheet is for editing and importing again. So it has each card as a designer would write it,
// without what phrases generate from its text, or an import derives from its cells.

// sheet returns the header and the rows.
func (e *Export) sheet() *sheet {
	cards := e.authoredCards()
	s := &sheet{rows: make([][]fields.Value, 1+len(cards))}
	add := func(header string, inferred bool, value func(fields.Card) fields.Value) {
		if header != cardfile.Name && !slices.ContainsFunc(cards, func(c fields.Card) bool { return value(c).Kind != fields.None }) {
			return
		}
		s.rows[0], s.inferred = append(s.rows[0], text(header)), append(s.inferred, inferred)
		for i, card := range cards {
			s.rows[i+1] = append(s.rows[i+1], value(card))
		}
	}
	ownIDs := slices.ContainsFunc(cards, func(c fields.Card) bool { return c.Def.ID != c.Def.Name })
	invalidColumns := e.invalidValueColumns()
	stamped := map[string]func(fields.Card) fields.Value{}
	addStamped := func(key, header string, inferred bool, value func(fields.Card) fields.Value) {
		stamped[key] = value
		add(header, inferred, value)
	}
	for _, c := range e.columns {
		key, foreign := strings.CutPrefix(c.Key, "x-")
		header := headerOf(c)
		switch {
		case c.Key == "unread" && c.Derived:
			addStamped(c.Key, header, false, func(card fields.Card) fields.Value { return ownUnread(card, invalidColumns) })
		case c.Derived || c.Key == "id" && !ownIDs || foreign && invalidColumns[key] == c:
		default:
			addStamped(c.Key, header, c.Stat != nil || foreign || c.Key == "id", func(card fields.Card) fields.Value { return e.cell(c, invalidColumns[c.Key], card) })
		}
	}
	if e.counted != nil {
		n := counts(e.counted)
		addStamped(e.countHeader(), e.countHeader(), false, func(c fields.Card) fields.Value { return fields.Value{Kind: fields.Int, Int: n[c.Def]} })
	}
	add(cardfile.StampHeader, false, e.stamper(stamped))
	return s
}

func headerOf(c *fields.Column) string {
	if c.Stat != nil && c.Key == c.Stat.ID {
		return cardfile.StatHeader(c.Key)
	}
	return c.Key
}

// countHeader names the deck, unless the game has no other.
func (e *Export) countHeader() string {
	if len(e.linked.Rules.Decks) == 1 {
		return cardfile.Count
	}
	return cardfile.DeckPrefix + e.deckID(e.counted)
}

func (e *Export) deckID(d *kernel.Deck) string {
	if found, _ := e.linked.Deck(d.ID); found == d {
		return d.ID
	}
	return d.Qualified()
}

// stamper returns a function for a row's stamp, given one for each of its cells, by key.
func (e *Export) stamper(cells map[string]func(fields.Card) fields.Value) func(fields.Card) fields.Value {
	mixed := slices.ContainsFunc(e.cards, func(c fields.Card) bool { return c.Pack() != e.cards[0].Pack() })
	made := e.isGenerated()
	return func(card fields.Card) fields.Value {
		if e.client {
			return fields.Value{}
		}
		stamp := cardfile.Stamp{Generated: made(card), Digests: map[string]string{}}
		if mixed {
			stamp.Pack = card.Pack()
		}
		for key, cell := range cells {
			if text := cell(card).String(); text != "" {
				stamp.Digests[key] = cardfile.Digest(text)
			}
		}
		stamp.Digests[cardfile.ID] = cardfile.Digest(card.Def.ID)
		return text(stamp.String())
	}
}

// authoredCards leaves out the tokens that phrases generated.
func (e *Export) authoredCards() []fields.Card {
	return slices.DeleteFunc(slices.Clone(e.cards), e.isGenerated())
}

// isGenerated returns a predicate for the cards that phrases generated.
func (e *Export) isGenerated() func(fields.Card) bool {
	type place struct {
		id string
		at diag.Span
	}
	made := map[place]bool{}
	for def := range e.byDef {
		reading, _ := e.linked.Reading(def)
		for _, n := range reading.Definitions {
			if id := cmp.Or(n.Get("id"), n.Get("name")); id != nil {
				made[place{id.Text, id.Span}] = true
			}
		}
	}
	return func(c fields.Card) bool { return made[place{c.ID(), c.At()}] }
}

// invalidValueColumns returns, for a key such as cost, the column x-cost in which an import kept the
// values that were no valid cost. An export writes them back into the original column.
func (e *Export) invalidValueColumns() map[string]*fields.Column {
	invalidColumns := map[string]*fields.Column{}
	for _, c := range e.columns {
		i := slices.IndexFunc(e.columns, func(x *fields.Column) bool { return x.Key == "x-"+c.Key })
		if i < 0 || c.Derived || c.Key != cardfile.Cost && (c.Stat == nil || c.Stat.Kind == kernel.TextStat) {
			continue
		}
		if x := e.columns[i]; !slices.ContainsFunc(e.cards, func(card fields.Card) bool {
			return x.Of(card).Kind != fields.None && c.Of(card).Kind != fields.None && !c.Of(card).Default
		}) {
			invalidColumns[c.Key] = x
		}
	}
	return invalidColumns
}

// ownUnread returns the card's key "unread", without the entries that an import derives again.
func ownUnread(card fields.Card, invalidColumns map[string]*fields.Column) fields.Value {
	var list []string
	if n := card.Field("unread"); n != nil {
		for _, item := range append([]*jsontree.Node{n}, n.Items...) {
			if key, _, _ := strings.Cut(item.Text, " "); item.Text != "" && item.Text != "no cost" && invalidColumns[key] == nil {
				list = append(list, item.Text)
			}
		}
	}
	return listCell(list)
}

func listCell(list []string) fields.Value {
	v := fields.Value{Kind: fields.List, List: list}
	if len(list) == 0 {
		return fields.Value{}
	} else if slices.ContainsFunc(list, func(id string) bool { return strings.ContainsAny(id, ",;\n") }) {
		inJSON, _ := v.MarshalJSON()
		return text(string(inJSON))
	}
	return v
}

// uninherited are the keys that a card never inherits.
var uninherited = []string{"name", "id", "was", "abstract", "translations", "extends"}

func (e *Export) cell(c, invalid *fields.Column, card fields.Card) fields.Value {
	if invalid != nil && invalid.Of(card).Kind != fields.None {
		return invalid.Of(card)
	}
	v := e.valueWithoutPhrases(c, card)
	inherits := func(p *kernel.Def) bool { return e.valueWithoutPhrases(c, e.byDef[p]).Kind != fields.None }
	if v.Kind == fields.None && !strings.HasPrefix(c.Key, "x-") && !slices.Contains(uninherited, c.Key) && slices.ContainsFunc(card.Def.Parents, inherits) {
		// An empty cell would inherit what the card has taken away.
		return fields.Value{Kind: fields.Formula, Text: "null"}
	}
	return asCell(v)
}

func asCell(v fields.Value) fields.Value {
	if v.Kind == fields.List {
		return listCell(v.List)
	}
	return v
}

// valueWithoutPhrases returns a value without what phrases added to it.
func (e *Export) valueWithoutPhrases(c *fields.Column, card fields.Card) fields.Value {
	v := c.Of(card)
	reading, _ := e.linked.Reading(card.Def)
	given := reading.Fields.Get(c.Key)
	switch {
	case given == nil:
		return v
	case v.Kind == fields.List:
		v.List = slices.DeleteFunc(slices.Clone(v.List), func(id string) bool {
			return slices.ContainsFunc(append([]*jsontree.Node{given}, given.Items...), func(n *jsontree.Node) bool { return fold.Name(n.Text) == fold.Name(id) })
		})
		if len(v.List) > 0 {
			return v
		}
	case c.Key == cardfile.Cost:
		if own, added := strings.CutSuffix(v.Text, ", "+given.Text); added {
			return text(own)
		}
	}
	return fields.Value{}
}
