package link

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/phrase"
)

// codeKeys are those by which a card says itself what it does. Its text is then
// only for people.
var codeKeys = []string{"effect", "abilities", "modifiers", "targets", "if", "star"}

// A reading is what became of a card's rules text.
type reading struct {
	unread      []string
	stops       map[string]string
	phrases     []*phrase.Phrase
	fields      *node
	definitions []*node
}

// A made is a string that phrases made for a card.
type made struct {
	phrase.Made
	card *entry
}

// readTexts gives the cards that have no code what their text stands for. It
// runs when all that text may name is declared, and before anything is built.
func (l *linker) readTexts() {
	sound, grammars := l.declarePhrases(), map[*member]*phrase.Grammar{}
	for _, m := range l.members {
		if sound {
			grammars[m] = l.grammarOf(m)
		}
	}
	for _, e := range l.live(cardKind) {
		r, found := l.reader(e.id), &reading{}
		for _, n := range decode.OneOrMany(e.get("unread")) {
			found.unread = append(found.unread, r.Text(n))
		}
		// The text is read by the pack that wrote it, which may be a patch's.
		text, by := e.get("text"), e.pack
		if text != nil && l.owners[text.File].visible(by) {
			by = l.owners[text.File]
		}
		hasCode := slices.ContainsFunc(codeKeys, func(key string) bool { return e.get(key) != nil })
		if g := grammars[by]; g != nil && !hasCode && !e.def.Abstract {
			l.readText(e, g, found)
		}
		if found.unread != nil || found.phrases != nil {
			l.readings[e.def] = found
		}
	}
}

func (l *linker) readText(e *entry, g *phrase.Grammar, found *reading) {
	card := phrase.Card{Name: e.id, At: e.at}
	if name := e.get("name"); decode.IsString(name) {
		card.Name = name.Text
	}
	for _, t := range e.def.Tags {
		card.Types = append(card.Types, t.ID)
	}
	card.Lines = slices.DeleteFunc(slices.Clone(decode.OneOrMany(e.get("text"))), func(n *node) bool { return !decode.IsString(n) })
	read := g.Read(card)
	found.stops = read.Stops
	found.phrases, found.unread = read.Phrases, append(found.unread, read.Unread...)
	if found.unread != nil {
		return
	}
	found.fields, found.definitions = read.Fields, read.Definitions
	for _, t := range read.Types {
		l.typeNamed(t).mentioned = true
	}
	for _, n := range append([]*node{read.Fields}, read.Definitions...) {
		l.adopt(e, n, read.Made)
	}
	for _, n := range read.Definitions {
		l.defineMade(e, n)
	}
	l.giveFields(e, read.Fields)
}

// adopt notes the strings that were made for a card. Each is placed in a pack that
// sees all the phrases which had a part in it, so that its names mean what they
// meant to their writers, whatever the card's own pack declares.
func (l *linker) adopt(e *entry, n *node, strings map[*node]phrase.Made) {
	if m, ok := strings[n]; ok {
		l.made[n] = made{m, e}
		for _, p := range m.Text {
			switch at := l.owners[n.File]; {
			case p.From == nil || at.visible(l.owners[p.From.File]):
			case l.owners[p.From.File].visible(at):
				n.Span = p.From.Span
			default:
				n.Span = m.Line.Span
			}
		}
	}
	for _, item := range n.Items {
		l.adopt(e, item, strings)
	}
	for _, m := range n.Members {
		l.adopt(e, m.Key, strings)
		l.adopt(e, m.Value, strings)
	}
}

// defineMade adds a definition that a text needs, such as a token, unless another
// card's text has done so.
func (l *linker) defineMade(card *entry, n *node) {
	if k, id := kindOfNode(n); decode.IsString(id) && k != groupKind {
		for _, b := range l.entries[k].matches(l.owners[n.File], id.Text) {
			if same := bytes.EqualFold(phrase.Fingerprint(nil, b.value.object), phrase.Fingerprint(nil, n)); same && b.value.madeFor != nil {
				return
			}
		}
	}
	if e := l.define(n); e != nil {
		e.madeFor = card
		l.inherit(e)
		if e.kind.declare != nil {
			e.kind.declare(l, e)
		}
	}
}

// giveFields sets what phrases gave. Lists and costs add to the card's own.
func (l *linker) giveFields(e *entry, fields *node) {
	l.eachField(l.reader(e.id), e, fields, nil, func(f *field, v layer, _ bool) {
		switch own := f.value.node; {
		case own != nil && own.Kind != jsontree.Null && v.key.Text == "cost":
			both := *v.node
			both.Text = own.Text + ", " + both.Text
			f.value.node, l.joined[own] = &both, true
		case v.key.Text == "keywords":
			add := &node{Span: v.node.Span, Kind: jsontree.Object, Members: []jsontree.Member{{Key: &node{Text: "add"}, Value: v.node}}}
			f.edits = append(slices.Clip(f.edits), layer{v.key, add, e})
		default:
			f.value = v
		}
	})
}

// Unread returns the sentences of a card's rules text that no phrase reads, with
// ~ for the card's own name. A card that has any is unplayable: it gets nothing
// from its text, and decks leave it out.
func (l *Linked) Unread(d *kernel.Def) []string { return l.l.unread(d) }

func (l *linker) unread(d *kernel.Def) []string {
	if r := l.readings[d]; r != nil {
		return r.unread
	}
	return nil
}

// A Sentence is one that no phrase reads.
type Sentence struct {
	Text string `json:"sentence"`
	// Stop is its end, from where no phrase goes on, if that is known.
	Stop string `json:"stop,omitempty"`
	// Cards are the ids of those that have it.
	Cards []string `json:"cards"`
}

// UnreadSentences returns all that make cards unplayable, the commonest first.
func (l *Linked) UnreadSentences() []Sentence {
	byText := map[string]Sentence{}
	for _, e := range l.l.live(cardKind) {
		for _, text := range slices.Compact(slices.Sorted(slices.Values(l.Unread(e.def)))) {
			if !e.def.Abstract {
				byText[text] = Sentence{text, cmp.Or(byText[text].Stop, l.l.readings[e.def].stops[text]), append(byText[text].Cards, e.id)}
			}
		}
	}
	return slices.SortedFunc(maps.Values(byText), func(a, b Sentence) int {
		return cmp.Or(cmp.Compare(len(b.Cards), len(a.Cards)), cmp.Compare(a.Text, b.Text))
	})
}

// A Reading is what phrases made of a playable card's text.
type Reading struct {
	// Phrases are the ids of those that were used, each with its pack in front.
	Phrases []string
	// Fields is an object with the keys that the card was given, and Definitions
	// are those that were made for it.
	Fields      *jsontree.Node
	Definitions []*jsontree.Node
	// Stops has the Stop of each [Sentence] that is unread.
	Stops map[string]string
}

// Reading reports false for a card that got nothing from phrases. An unplayable
// one still has the Phrases of the lines that were read.
func (l *Linked) Reading(d *kernel.Def) (Reading, bool) {
	r := l.l.readings[d]
	if r == nil {
		return Reading{}, false
	}
	var ids []string
	for _, p := range r.phrases {
		if id := l.l.owners[p.At.File].Name() + ":" + p.ID; !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return Reading{ids, r.fields, r.definitions, r.stops}, r.fields != nil
}
