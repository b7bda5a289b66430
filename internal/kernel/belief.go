package kernel

import (
	"cmp"
	"maps"
	"slices"
)

// A stretch may leave secrets in the state that no deal of faces undoes: the arguments of
// a scheduled ability, an item on the stack that was not fully announced, a card made out
// of sight. Whether such a thing is a secret shows only in how it came about: a number may
// be a constant or a hidden die. So when the stretch ends, it is played again for each seat
// with histories that are made up, and what those leave behind takes the place of the real
// thing in that seat's worlds. A constant comes out the same every time.

// beliefs has what each seat takes such things to be. It never changes, so clones share it.
type beliefs struct {
	// items are by their stamps. An empty list stands for a scheduled ability of which the
	// seat knows nothing. An item that is missing has been made with nobody keeping track.
	items map[beliefKey][]guessedItem
	// cards are by their IDs. An empty list stands for any card, and one that is missing is known.
	cards map[beliefKey][]guessedCard
}

type beliefKey struct {
	seat Seat
	of   int32
}

// A guessedItem has its targets apart from the state.
type guessedItem struct {
	item
	args []Ref
}

func (a guessedItem) equals(b guessedItem) bool {
	return a.item == b.item && slices.Equal(a.args, b.args)
}

type guessedCard struct {
	def   int32
	token objectFlags
}

// sureAfter is how many histories must agree for no more to be sought.
const sureAfter = 4

// An origin is how far a game had come when a stretch began.
type origin struct {
	clock   stamp
	objects ID
}

// originIn is for the game that is being played now, which need not be the one of start.
func (g *Game) originIn(start *state) origin {
	switch depth := g.SubGames(); {
	case depth > start.subGames():
		return origin{0, firstPlayer + ID(g.seats)}
	case depth < start.subGames():
		start = start.outer
	}
	return origin{start.clock, ID(len(start.objects))}
}

// A believer brings the beliefs of one seat up to the end of a stretch.
type believer struct {
	real *Game
	seat Seat
	origin
	// scheduled, stacked and made are what the seat may not know in full: indexes of
	// the real lists, and the IDs of cards.
	scheduled, stacked []int
	made               []ID
}

// formBeliefs follows a stretch, or the part of one before a prompt.
// For each seat that has something to guess, ready gives a replayer of the stretch.
func (g *Game) formBeliefs(start *state, seats seatSet, ready func(Seat) *replayer) {
	since := g.originIn(start)
	next := g.beliefs
	if g.hasStaleBeliefs() {
		next = g.liveBeliefs()
	}
	for seat := range Seat(g.seats) {
		b := believer{real: g, seat: seat, origin: since}
		if !admitted(seats, seat) || !b.findSecrets() {
			continue
		}
		if next == g.beliefs {
			next = g.liveBeliefs()
		}
		b.sample(ready(seat), next)
	}
	if next != nil && len(next.items)+len(next.cards) == 0 {
		next = nil
	}
	g.beliefs, g.firstMade, g.rescheduled = next, 0, false
}

func (g *Game) holdsItem(at stamp) bool {
	has := func(it item) bool { return it.stamp == at }
	_, scheduled := slices.BinarySearchFunc(g.scheduled, at, func(it item, at stamp) int { return cmp.Compare(it.stamp, at) })
	return scheduled || slices.ContainsFunc(g.stack, has)
}

func (g *Game) hasStaleBeliefs() bool {
	if g.beliefs == nil {
		return false
	}
	for key := range g.beliefs.items {
		if !g.holdsItem(stamp(key.of)) {
			return true
		}
	}
	for key := range g.beliefs.cards {
		if g.Sees(key.seat, ID(key.of)) {
			return true
		}
	}
	return false
}

// liveBeliefs returns a copy without the items that are gone and the cards that have been seen.
func (g *Game) liveBeliefs() *beliefs {
	b := &beliefs{map[beliefKey][]guessedItem{}, map[beliefKey][]guessedCard{}}
	if g.beliefs != nil {
		maps.Copy(b.items, g.beliefs.items)
		maps.Copy(b.cards, g.beliefs.cards)
	}
	maps.DeleteFunc(b.items, func(key beliefKey, _ []guessedItem) bool { return !g.holdsItem(stamp(key.of)) })
	maps.DeleteFunc(b.cards, func(key beliefKey, _ []guessedCard) bool { return g.Sees(key.seat, ID(key.of)) })
	return b
}

func (b *believer) findSecrets() bool {
	g := b.real
	for i := range g.scheduled {
		it := &g.scheduled[i]
		if a := g.rules.abilities[it.ability]; it.stamp > b.clock || g.rescheduled && a.Kind == Replacement && a.Repeats {
			b.scheduled = append(b.scheduled, i)
		}
	}
	for i := range g.stack {
		if it := &g.stack[i]; it.stamp > b.clock && !g.announced(b.seat, it) {
			b.stacked = append(b.stacked, i)
		}
	}
	for id := g.firstMade; id != 0 && int(id) < len(g.objects); id++ {
		if g.objects[id].flags&ghost == 0 && !g.Sees(b.seat, id) {
			b.made = append(b.made, id)
		}
	}
	return len(b.scheduled)+len(b.stacked)+len(b.made) > 0
}

func (b *believer) sample(r *replayer, into *beliefs) {
	g := b.real
	items, cards := make([][]guessedItem, len(b.scheduled)+len(b.stacked)), make([][]guessedCard, len(b.made))
	agreed := func() bool {
		return !slices.ContainsFunc(items, func(list []guessedItem) bool { return !allEqual(list, guessedItem.equals) }) &&
			!slices.ContainsFunc(cards, func(list []guessedCard) bool { return !allEqual(list, equalCards) })
	}
	for n := 0; n < maxHistories && (n != sureAfter || !agreed()); n++ {
		h := r.sample(n)
		if h == nil || n > 0 && r.search.work > maxSearchWork {
			break
		}
		r.witness(h, &r.latest)
		if r.table.SubGames() == g.SubGames() {
			b.collectItems(r.table, items)
			b.collectCards(r.table, cards)
		}
	}
	for i, list := range items {
		var key beliefKey
		if i < len(b.scheduled) {
			key = beliefKey{b.seat, int32(g.scheduled[b.scheduled[i]].stamp)}
		} else {
			key = beliefKey{b.seat, int32(g.stack[b.stacked[i-len(b.scheduled)]].stamp)}
		}
		switch {
		case len(list) == 0:
			delete(into.items, key)
		case i < len(b.scheduled) && !allEqual(list, func(a, b guessedItem) bool { return a.ability == b.ability }):
			into.items[key] = nil // It would go when the real one does, which would tell how long that lasts.
		default:
			into.items[key] = shortened(list, guessedItem.equals)
		}
	}
	for i, list := range cards {
		into.cards[beliefKey{b.seat, int32(b.made[i])}] = shortened(list, equalCards)
	}
}

func equalCards(a, b guessedCard) bool { return a == b }

func allEqual[T any](list []T, equal func(a, b T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !equal(x, list[0]) })
}

func shortened[T any](list []T, equal func(a, b T) bool) []T {
	if len(list) > 1 && allEqual(list, equal) {
		return list[:1]
	}
	return list
}

func (b *believer) collectItems(world *Game, items [][]guessedItem) {
	collect := func(real, imagined []item, indexes []int, items [][]guessedItem) {
		isNew := func(it item) bool { return it.stamp > b.clock }
		firstReal, firstImagined := slices.IndexFunc(real, isNew), slices.IndexFunc(imagined, isNew)
		for n, i := range indexes {
			at := firstImagined + i - firstReal
			if !isNew(real[i]) {
				at = slices.IndexFunc(imagined, func(it item) bool { return it.stamp == real[i].stamp })
			} else if firstImagined < 0 {
				continue
			}
			if at >= 0 && at < len(imagined) && (imagined[at].ability == real[i].ability || !b.real.seesSource(b.seat, &real[i])) {
				items[n] = append(items[n], b.guessOf(world, &imagined[at], &real[i]))
			}
		}
	}
	collect(b.real.scheduled, world.scheduled, b.scheduled, items)
	collect(b.real.stack, world.stack, b.stacked, items[len(b.scheduled):])
}

// guessOf puts an item of a world in the terms of the real game.
func (b *believer) guessOf(world *Game, imagined, real *item) guessedItem {
	g := b.real
	guess := guessedItem{item: *imagined}
	guess.stamp, guess.targets = real.stamp, span{}
	translate := func(imagined *Ref, real Ref) {
		if real.id != 0 && g.seesRef(b.seat, real) {
			*imagined = real
		} else {
			*imagined = b.translate(world, *imagined)
		}
	}
	translate(&guess.self, real.self)
	translate(&guess.event.Subject, real.event.Subject)
	translate(&guess.event.Source, real.event.Source)
	if guess.event.Subject == real.event.Subject {
		guess.event.before = real.event.before
	} else if guess.event.before > b.clock {
		guess.event.before = guess.event.Subject.stamp
	}
	for _, r := range world.refsOf(imagined.targets) {
		guess.args = append(guess.args, g.argumentFor(b.seat, b.translate(world, r)))
	}
	return guess
}

// translate returns the real thing that is where a world's is.
func (b *believer) translate(world *Game, r Ref) Ref {
	g, z := b.real, world.Zone(r.id)
	switch {
	case r.item > b.clock:
		if i := world.itemIndex(r.item); i >= 0 && i < len(g.stack) {
			return g.Item(len(g.stack) - 1 - i)
		}
	case r.item == 0 && z != nil && world.current(r):
		if id := g.At(z, world.Controller(r.id), world.Position(r.id)); id != 0 {
			return g.RefTo(id)
		}
	case r.stamp <= b.clock && r.id < b.objects:
		return r
	}
	return Ref{}
}

func (b *believer) collectCards(world *Game, cards [][]guessedCard) {
	made := func(g *Game) (ids []ID) {
		for id := b.objects; int(id) < len(g.objects); id++ {
			if g.objects[id].flags&ghost == 0 && !g.Sees(b.seat, id) {
				ids = append(ids, id)
			}
		}
		return ids
	}
	// Those in front were made before the stretch, with nobody keeping track.
	cards = cards[len(cards)-len(made(b.real)):]
	for i, id := range made(world) {
		if o := &world.objects[id]; i < len(cards) {
			cards[i] = append(cards[i], guessedCard{o.printed, o.flags & token})
		}
	}
}
