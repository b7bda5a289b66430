package kernel

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// A segment may leave secrets in the state that no deal of faces undoes: the arguments of
// a scheduled ability, an item on the stack that was not fully announced, a card made out
// of sight. Whether such a thing is a secret shows only in how it came about: a number may
// be a constant or a hidden die. So when the segment ends, it is played again for each seat
// with histories that are made up, and what those leave behind takes the place of the real
// thing in that seat's worlds. A constant comes out the same every time.

// beliefs has what each seat takes such things to be. It never changes, so clones share it.
type beliefs struct {
	// items are by their stamps. An empty list stands for a scheduled ability of which the
	// seat knows nothing. An item that is missing has been made with nobody keeping track.
	items map[beliefKey][]guessedItem
	// cards are by their IDs. An empty list stands for any card, and one that is missing is known.
	cards map[beliefKey][]guessedCard
	// durations are by the stamps of lasting changes. They and orders have only what differs from the truth.
	durations map[beliefKey][]Duration
	orders    map[Seat]guessedOrder
}

func (b *beliefs) size() int { return len(b.items) + len(b.cards) + len(b.durations) + len(b.orders) }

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

// An origin is how far a game had come when a segment began.
type origin struct {
	clock   stamp
	objects ID
	order   guessedOrder
}

// originIn is for the game that is being played now, which need not be the one of start.
func (g *Game) originIn(start *state) origin {
	switch depth := g.SubGames(); {
	case depth > start.subGames():
		return origin{0, firstPlayer + ID(g.seats), g.order()}
	case depth < start.subGames():
		start = start.outer
	}
	return origin{start.clock, ID(len(start.objects)), start.order()}
}

// A believer brings the beliefs of one seat up to the end of a segment.
type believer struct {
	real *Game
	seat Seat
	origin
	// scheduled, stacked and made are what the seat may not know in full: indexes of
	// the real lists, and the IDs of cards.
	scheduled, stacked []int
	made               []ID
	changes            []*lastingChange
	// reordered is set if the order of play is among them, and expected is the seat's from before.
	reordered bool
	expected  guessedOrder
}

// MaxHistories is how many sampled histories a belief rests on, and the worlds of one prompt share.
const MaxHistories = 16

// A HistorySampler replays a segment for one seat with made-up secrets. Each method returns
// the game in which that ends, which is valid until the next call.
type HistorySampler interface {
	// PlayMatching plays the n-th history that looks to the seat like the real one, as far
	// as one could be found. It returns nil if there is none, or the search is out of work.
	PlayMatching(n int) *Game
	// PlayAny plays a fresh history, whatever the seat would see in it. It returns nil if
	// that does not reach the end of the segment.
	PlayAny() *Game
}

// BeginSegment captures the state at which a segment begins, for [Game.UpdateBeliefs].
func (g *Game) BeginSegment(start *Snapshot) {
	start.Capture(g)
	g.rescheduled = false
}

// A game that is past these limits may be looping, and must not be replayed many times over.
const (
	maxResolutionsForBeliefs = 500
	maxWorkForBeliefs        = DefaultWork / 32
)

// UpdateBeliefs brings every seat's beliefs up to the end of the segment that began at start.
// It calls sampler for each seat that has something to guess.
func (g *Game) UpdateBeliefs(start *Snapshot, sampler func(Seat) HistorySampler) {
	if g.beliefs == nil && g.firstMade == 0 && len(g.scheduled)+len(g.stack)+len(g.lasting) == 0 && g.nextSeat == NoSeat && g.reversed == start.state.reversed {
		return
	}
	if g.resolutions > maxResolutionsForBeliefs || g.workDone() > maxWorkForBeliefs {
		return
	}
	g.formBeliefs(&start.state, allSeats, false, sampler)
}

// UpdateBeliefsAtPrompt brings the beliefs of a prompt's seat from the start of a segment up
// to the prompt. g is a copy of the game that waits there.
func (g *Game) UpdateBeliefsAtPrompt(snapshot *Snapshot, p *Prompt, histories HistorySampler) {
	// A match's own game may have older beliefs than the start of its segment.
	start := &snapshot.state
	if g.SubGames() < start.subGames() {
		start = start.outer
	}
	g.beliefs, g.outer, g.firstMade = start.beliefs, start.outer, cmp.Or(start.firstMade, ID(len(start.objects)))
	g.formBeliefs(start, seatBit(p.Seat), p.Kind != ChooseAction, func(Seat) HistorySampler { return histories })
}

// CopyBeliefs gives the snapshot the beliefs of a game that is in the same state.
func (s *Snapshot) CopyBeliefs(g *Game) {
	s.state.beliefs, s.state.firstMade, s.state.outer = g.beliefs, g.firstMade, g.outer
}

// formBeliefs follows a segment, or with toPrompt the part of one before a prompt.
// For each seat that has something to guess, ready gives a replayer of the segment.
func (g *Game) formBeliefs(start *state, seats seatSet, toPrompt bool, sampler func(Seat) HistorySampler) {
	since := g.originIn(start)
	next := g.beliefs
	if g.hasStaleBeliefs() {
		next = g.liveBeliefs()
	}
	for seat := range Seat(g.seats) {
		b := believer{real: g, seat: seat, origin: since, expected: since.order}
		if !hasSeat(seats, seat) || !b.findSecrets(toPrompt) {
			continue
		}
		if g.SubGames() == start.subGames() {
			b.expected = start.orderFor(seat)
		}
		if next == g.beliefs {
			next = g.liveBeliefs()
		}
		b.sample(sampler(seat), toPrompt, next)
	}
	if next != nil && next.size() == 0 {
		next = nil
	}
	g.beliefs, g.firstMade, g.rescheduled = next, 0, false
}

func (g *Game) holdsItem(at stamp) bool {
	has := func(it item) bool { return it.stamp == at }
	_, scheduled := slices.BinarySearchFunc(g.scheduled, at, func(it item, at stamp) int { return cmp.Compare(it.stamp, at) })
	return scheduled || slices.ContainsFunc(g.stack, has)
}

// liveBeliefs returns a copy without what is gone or has been seen.
func (g *Game) liveBeliefs() *beliefs {
	b := &beliefs{map[beliefKey][]guessedItem{}, map[beliefKey][]guessedCard{}, map[beliefKey][]Duration{}, map[Seat]guessedOrder{}}
	if old := g.beliefs; old != nil {
		maps.Insert(b.items, live(old.items, g.itemIsLive))
		maps.Insert(b.cards, live(old.cards, g.cardIsHidden))
		maps.Insert(b.durations, live(old.durations, g.changeIsLive))
		maps.Insert(b.orders, live(old.orders, g.orderIsUntold))
	}
	return b
}

func (g *Game) hasStaleBeliefs() bool {
	b := g.beliefs
	return b != nil && (hasStale(b.items, g.itemIsLive) || hasStale(b.cards, g.cardIsHidden) ||
		hasStale(b.durations, g.changeIsLive) || hasStale(b.orders, g.orderIsUntold))
}

func (g *Game) itemIsLive(key beliefKey) bool   { return g.holdsItem(stamp(key.of)) }
func (g *Game) cardIsHidden(key beliefKey) bool { return !g.Sees(key.seat, ID(key.of)) }
func (g *Game) orderIsUntold(seat Seat) bool    { return !g.beliefs.orders[seat].shownBy(g.turn) }
func (g *Game) changeIsLive(key beliefKey) bool {
	return slices.ContainsFunc(g.lasting, func(l lastingChange) bool { return l.stamp == stamp(key.of) })
}

func live[K comparable, V any](all map[K]V, isLive func(K) bool) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for key, v := range all {
			if isLive(key) && !yield(key, v) {
				return
			}
		}
	}
}

func hasStale[K comparable, V any](all map[K]V, isLive func(K) bool) bool {
	for key := range all {
		if !isLive(key) {
			return true
		}
	}
	return false
}

func (b *believer) findSecrets(toPrompt bool) bool {
	g := b.real
	for i := range g.scheduled {
		it := &g.scheduled[i]
		if a := g.rules.abilities[it.ability]; it.stamp > b.clock || (g.rescheduled || toPrompt) && a.Kind == Replacement && a.Repeats {
			b.scheduled = append(b.scheduled, i)
		}
	}
	for i := range g.stack {
		if it := &g.stack[i]; it.stamp > b.clock && !g.announced(b.seat, it) {
			b.stacked = append(b.stacked, i)
		}
	}
	for id := g.firstMade; id != 0 && int(id) < len(g.objects); id++ {
		if g.objects[id].flags&lastKnown == 0 && !g.Sees(b.seat, id) {
			b.made = append(b.made, id)
		}
	}
	b.changes, b.reordered = b.newChanges(g), b.mayMistakeOrder(toPrompt)
	return b.reordered || len(b.scheduled)+len(b.stacked)+len(b.made)+len(b.changes) > 0
}

func (b *believer) sample(histories HistorySampler, toPrompt bool, into *beliefs) {
	g := b.real
	if !toPrompt && !b.reordered && len(b.scheduled)+len(b.stacked)+len(b.made) == 0 && b.believeFixedDurations(histories, into) {
		return
	}
	items, cards := make([][]guessedItem, len(b.scheduled)+len(b.stacked)), make([][]guessedCard, len(b.made))
	durations := make([][]Duration, len(b.changes))
	var orders []guessedOrder
	// A few that agree by chance would tell the order, since a change of it is not announced.
	agreed := func() bool {
		return !b.reordered && eachAllEqual(items, guessedItem.equals) && eachAllEqual(cards, equal) && eachAllEqual(durations, equal)
	}
	for n := 0; n < MaxHistories && (n != sureAfter || !agreed()); n++ {
		world := histories.PlayMatching(n)
		if world == nil {
			break
		}
		if world.SubGames() == g.SubGames() {
			b.collectItems(world, items)
			b.collectCards(world, cards)
			b.collectDurations(world, durations)
			orders = append(orders, world.order())
		}
	}
	b.believeItems(items, into)
	b.believeDurations(durations, into)
	for i, list := range cards {
		into.cards[beliefKey{b.seat, int32(b.made[i])}] = shortened(list, equal)
	}
	if b.reordered {
		b.believeOrder(orders, into)
	}
}

func (b *believer) believeItems(items [][]guessedItem, into *beliefs) {
	g := b.real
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
}

func equal[T comparable](a, b T) bool { return a == b }

func eachAllEqual[T any](lists [][]T, equal func(a, b T) bool) bool {
	return !slices.ContainsFunc(lists, func(list []T) bool { return !allEqual(list, equal) })
}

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
	guess.stamp, guess.targets = real.stamp, refSpan{}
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
	case r.item == 0 && z != nil && world.isCurrent(r):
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
			if g.objects[id].flags&lastKnown == 0 && !g.Sees(b.seat, id) {
				ids = append(ids, id)
			}
		}
		return ids
	}
	// Those in front were made before the segment, with nobody keeping track.
	cards = cards[len(cards)-len(made(b.real)):]
	for i, id := range made(world) {
		if o := &world.objects[id]; i < len(cards) {
			cards[i] = append(cards[i], guessedCard{o.printed, o.flags & token})
		}
	}
}
