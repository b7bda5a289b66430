package studio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A deckEntry is an item of a deck's "cards", as it is written.
type deckEntry struct {
	step  string
	def   *kernel.Def
	count int
}

var errDerivedDeck = errors.New("this one is more than a list in one file: it is patched, inherits, or has cards that are unplayable or defined in it")

// deckFile returns a deck's file and the entries written there. It fails if the deck cannot be
// edited through them alone.
func (v *version) deckFile(d link.Definition) (f file, entries []deckEntry, err error) {
	f, err = v.fileAt(d.Source().File.Path)
	if err != nil || f.readOnly != nil {
		return f, nil, cmp.Or(err, fmt.Errorf("this one is in %s, which is read-only", d.Pack()))
	}
	list := d.Source().Get("cards")
	if list == nil || list.Kind != jsontree.Array && list.Kind != jsontree.Object {
		return f, nil, errDerivedDeck
	}
	var written []*kernel.Def
	add := func(step string, card, count *jsontree.Node) {
		e := deckEntry{step: step, count: 1}
		if count != nil {
			n, _ := count.Int()
			e.count = int(min(max(n, 0), maxDeck))
		}
		e.def, _ = v.linked.Card(d.Pack() + ":" + card.Text)
		if e.def == nil {
			e.def, _ = v.linked.Card(card.Text)
		}
		entries, written = append(entries, e), append(written, slices.Repeat([]*kernel.Def{e.def}, e.count)...)
	}
	for i, item := range list.Items {
		add(strconv.Itoa(i), cmp.Or(item.Get("card"), item), item.Get("count"))
	}
	for _, m := range list.Members {
		add(m.Key.Text, m.Key, m.Value)
	}
	deck, err := v.linked.Deck(qualified(d))
	if err != nil || !slices.Equal(deck.Cards, written) || slices.ContainsFunc(entries, func(e deckEntry) bool { return e.def == nil }) {
		return f, nil, errDerivedDeck
	}
	return f, entries, nil
}

// changeDeck edits only the entries whose counts differ, so their order and comments stay.
func (s *Server) changeDeck(v *version, r deckDraft, wanted []*kernel.Def) error {
	d, err := v.definition(reference{r.ID, "deck"})
	if err != nil {
		return err
	}
	f, entries, err := v.deckFile(d)
	if err != nil {
		return err
	}
	deck, _ := v.linked.Deck(r.ID)
	if err := v.checkDeckFits(wanted, f.pack, deck.Zone); err != nil {
		return err
	}
	return s.rewrite(f, func(root *jsontree.Node) (text string, err error) {
		path, found := pathTo(root, r.Written)
		if !found || r.Written != d.Source().Source() {
			return "", fmt.Errorf("%w: the deck has been changed in %s meanwhile. Save this as a new deck, or revert it", errConflict, f.path())
		}
		path = append(path, "cards")
		list, more := path.In(root), countCopies(wanted)
		for _, def := range deck.Cards {
			more[def]--
		}
		text = root.File.Text
		// From the end, so that a removal moves no entry that is still to be edited.
		for _, e := range slices.Backward(entries) {
			count, at := max(e.count+more[e.def], 0), append(slices.Clip(path), e.step)
			more[e.def] -= count - e.count
			switch {
			case count == e.count || err != nil:
			case count == 0:
				text, err = jsonedit.Remove(text, at)
			case list.Kind == jsontree.Object:
				text, err = jsonedit.Set(text, at, strconv.Itoa(count))
			case at.In(root).Kind == jsontree.Object:
				text, err = jsonedit.Set(text, append(at, "count"), strconv.Itoa(count))
			default:
				text, err = jsonedit.Set(text, at, listItem(at.In(root).Text, count))
			}
		}
		for _, def := range wanted {
			switch id := v.shortID(def); {
			case more[def] == 0 || err != nil:
			case list.Kind == jsontree.Object:
				text, err = jsonedit.Set(text, append(slices.Clip(path), id), strconv.Itoa(more[def]))
			default:
				text, err = jsonedit.Set(text, append(slices.Clip(path), "end"), listItem(id, more[def]))
			}
			more[def] = 0
		}
		return text, err
	})
}

// pathTo returns the path of the deck object that has this source text.
func pathTo(n *jsontree.Node, source string) (jsonedit.Path, bool) {
	for i, item := range n.Items {
		if rest, ok := pathTo(item, source); ok {
			return append(jsonedit.Path{strconv.Itoa(i)}, rest...), true
		}
	}
	for _, m := range n.Members {
		if rest, ok := pathTo(m.Value, source); ok {
			return append(jsonedit.Path{m.Key.Text}, rest...), true
		}
	}
	return nil, n.Get("deck") != nil && n.Source() == source
}

func countCopies(deck []*kernel.Def) map[*kernel.Def]int {
	counts := map[*kernel.Def]int{}
	for _, def := range deck {
		counts[def]++
	}
	return counts
}

// shortID leaves a card's pack out unless another has that id too.
func (v *version) shortID(def *kernel.Def) string {
	if found, _ := v.linked.Card(def.ID); found == def {
		return def.ID
	}
	return def.Qualified()
}

func listItem(id string, count int) string {
	if count == 1 {
		return jsonedit.Quote(id)
	}
	return fmt.Sprintf(`{"card": %s, "count": %d}`, jsonedit.Quote(id), count)
}

func (v *version) newDeckSource(name string, zone *kernel.Zone, deck []*kernel.Def) string {
	source := "{\n  \"deck\": " + jsonedit.Quote(name) + ",\n"
	if zone != v.linked.Rules.DrawFrom {
		source += "  \"zone\": " + jsonedit.Quote(zone.ID) + ",\n"
	}
	var items []string
	counts := countCopies(deck)
	for _, def := range deck {
		if counts[def] > 0 {
			items, counts[def] = append(items, "\n    "+listItem(v.shortID(def), counts[def])), 0
		}
	}
	return source + "  \"cards\": [" + strings.Join(items, ",") + "\n  ]\n}"
}
