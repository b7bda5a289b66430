package importer

import (
	"cmp"
	"slices"

	"github.com/tailscale/hujson"
)

// pairNamesakes gives rows of one name the ids of the pack's cards of that name. The pair that
// has the most values in common goes first, and of equal pairs the earlier row and the earlier
// card. It returns how many cards it looked at.
func pairNamesakes(rows []*card, cards []object, taken map[defKey]bool) (looks int) {
	index := valueIndex{holders: map[cellValue]*holders{}, taken: make([]bool, len(cards))}
	everyCard := &holders{}
	for i, o := range cards {
		everyCard.cards, index.taken[i] = append(everyCard.cards, i), taken[cardKey(o.id())]
	}
	indexed := map[string]bool{}
	cells, most := make([][]sharedCell, len(rows)), 0
	for i, row := range rows {
		// The name counts as a value, so that a row with nothing else in common finds a card too.
		cells[i] = []sharedCell{{everyCard}}
		for key, cell := range row.Cells {
			if !indexed[key] {
				indexed[key] = true
				index.add(key, cards)
			}
			shared := sharedCell{index.holders[cellValue{key, cell.Number, true}], index.holders[cellValue{key, `"` + cell.Text, false}]}
			shared = slices.DeleteFunc(shared, func(h *holders) bool { return h == nil })
			if len(shared) > 0 {
				cells[i] = append(cells[i], shared)
			}
		}
		slices.SortFunc(cells[i], func(a, b sharedCell) int { return cmp.Compare(a.size(), b.size()) })
		most = max(most, len(cells[i]))
	}
	for likeness := most; likeness > 0; likeness-- {
		for i, row := range rows {
			if row.id != "" || len(cells[i]) < likeness {
				continue
			}
			if at := index.firstAlike(cells[i], likeness); at < len(cards) {
				row.id = cards[at].id()
				index.taken[at], taken[cardKey(row.id)] = true, true
			}
		}
	}
	return index.looks
}

// A valueIndex is an inverted index: it finds cards, by their numbers, from their values.
type valueIndex struct {
	holders map[cellValue]*holders
	taken   []bool
	looks   int
}

// A cellValue is a key's value, as a JSON literal or in canonical form.
type cellValue struct {
	key, text string
	literal   bool
}

// holders are the cards that have a value, in rising order. Those that are taken may be missing.
type holders struct{ cards []int }

// A sharedCell has the cards that agree with a cell, as a number or as a text.
type sharedCell []*holders

func (c sharedCell) size() (n int) {
	for _, h := range c {
		n += len(h.cards)
	}
	return n
}

func (c sharedCell) has(card int) bool {
	return slices.ContainsFunc(c, func(h *holders) bool {
		_, found := slices.BinarySearch(h.cards, card)
		return found
	})
}

func (x *valueIndex) add(key string, cards []object) {
	put := func(v cellValue, card int) {
		if x.holders[v] == nil {
			x.holders[v] = &holders{}
		}
		x.holders[v].cards = append(x.holders[v].cards, card)
	}
	for i, o := range cards {
		if v := o.holder(key).get(key); v != nil {
			put(cellValue{key, canonical(*v), false}, i)
			if l, ok := v.Value.(hujson.Literal); ok {
				put(cellValue{key, string(l), true}, i)
			}
		}
	}
}

// firstAlike returns the first free card that agrees with at least likeness of the cells, which
// come rarest first, or the number of cards if there is none.
func (x *valueIndex) firstAlike(cells []sharedCell, likeness int) int {
	first, mayDiffer := len(x.taken), len(cells)-likeness
	// Such a card agrees with one of any mayDiffer+1 cells, so the rarest are enough to search.
	for _, cell := range cells[:mayDiffer+1] {
		for _, h := range cell {
			for len(h.cards) > 0 && x.taken[h.cards[0]] {
				h.cards = h.cards[1:]
			}
			for _, card := range h.cards {
				if card >= first {
					break
				}
				x.looks++
				if !x.taken[card] && differsAtMost(cells, card, mayDiffer) {
					first = card
				}
			}
		}
	}
	return first
}

func differsAtMost(cells []sharedCell, card, most int) bool {
	for i := 0; i < len(cells) && most >= 0; i++ {
		if !cells[i].has(card) {
			most--
		}
	}
	return most >= 0
}
