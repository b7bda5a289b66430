package kernel

import (
	"cmp"
	"slices"
)

// A savedBelief is about an item or a card.
type savedBelief struct {
	Seat  Seat        `json:"seat"`
	Item  stamp       `json:"item,omitempty"`
	Card  ID          `json:"card,omitempty"`
	Items []savedItem `json:"items,omitempty"`
	Faces []savedFace `json:"faces,omitempty"`
}

type savedFace struct {
	Card  string `json:"card"`
	Token bool   `json:"token,omitempty"`
}

func (g *Game) saveBeliefs() (list []savedBelief) {
	if g.beliefs == nil {
		return nil
	}
	for key, guesses := range g.beliefs.items {
		if !g.holdsItem(stamp(key.of)) {
			continue
		}
		saved := savedBelief{Seat: key.seat, Item: stamp(key.of)}
		for _, guess := range guesses {
			it := g.saveItems([]item{guess.item}, g.itemIndex(guess.stamp) >= 0)[0]
			for _, r := range guess.args {
				it.Targets = append(it.Targets, saveRef(r))
			}
			saved.Items = append(saved.Items, it)
		}
		list = append(list, saved)
	}
	for key, guesses := range g.beliefs.cards {
		saved := savedBelief{Seat: key.seat, Card: ID(key.of)}
		for _, guess := range guesses {
			saved.Faces = append(saved.Faces, savedFace{g.rules.defs[guess.def].Qualified(), guess.token != 0})
		}
		list = append(list, saved)
	}
	slices.SortFunc(list, func(a, b savedBelief) int {
		return cmp.Or(cmp.Compare(a.Seat, b.Seat), cmp.Compare(a.Item, b.Item), cmp.Compare(a.Card, b.Card))
	})
	return list
}

// beliefs drops the guesses that the packs no longer allow: a game goes on without them.
func (l *loader) beliefs(list []savedBelief) {
	if len(list) == 0 {
		return
	}
	g, missing := l.g, l.missing
	b := g.liveBeliefs()
	for _, saved := range list {
		if saved.Card == 0 {
			b.items[beliefKey{l.player(saved.Seat), int32(l.stamp(saved.Item))}] = l.guessedItems(saved)
			continue
		}
		var cards []guessedCard
		for _, f := range saved.Faces {
			if d, ok := l.defs.lookup(f.Card); ok && !d.Abstract {
				cards = append(cards, guessedCard{d.index, token * objectFlags(Bool(f.Token))})
			}
		}
		b.cards[beliefKey{l.player(saved.Seat), int32(l.object(saved.Card))}] = cards
	}
	g.beliefs, l.missing = b, missing
}

func (l *loader) guessedItems(saved savedBelief) (guesses []guessedItem) {
	g, fits := l.g, l.waiting
	if g.itemIndex(saved.Item) >= 0 {
		fits = l.stacked
	}
	refs := len(g.refs)
	for _, it := range l.items(nil, saved.Items, fits) {
		args := slices.Clone(g.refsOf(it.targets))
		it.stamp, it.targets = saved.Item, span{}
		guesses = append(guesses, guessedItem{it, args})
	}
	g.refs = g.refs[:refs]
	return guesses
}
