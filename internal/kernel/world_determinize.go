package kernel

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel/rng"
)

// determinize turns a real state into one of a seat's worlds, and so the games that wait for
// it. The result depends on the seed and on what the seat may know, such as which cards
// are hidden, but not on where they were.
func (g *Game) determinize(seat Seat, seed uint64) {
	random := rng.New(seed)
	g.withOuter(nil, func(g *Game, _ []ID) {
		pick := random.Uint64()
		g.guessItems(seat, pick)
		g.guessMadeCards(seat, pick)
		g.guessTiming(seat, pick)
		g.beliefs, g.firstMade = nil, 0
		g.forgetValues(seat)
		mingled := g.scatter(seat, &random)
		places := g.hiddenPlaces(seat, nil)
		g.takeFaces(places)
		if mingled {
			g.guessHomes(seat, &random)
			places = g.hiddenPlaces(seat, nil)
		}
		g.dealFaces(places, &random)
		g.guessGhosts(seat, places, &random)
	})
	g.Reseed(random.Uint64())
	// Others are asked only if they have a choice, so the count of decisions tells of their cards.
	g.digest, g.decisions, g.suspects = 0, 0, g.suspects[:0]
}

// redeterminize makes another world of one that has been played on.
func (g *Game) redeterminize(seat Seat, seed uint64) {
	random := rng.New(seed)
	g.withOuter(nil, func(g *Game, _ []ID) {
		g.forgetValues(seat)
		g.shuffleFaces(g.hiddenPlaces(seat, nil), &random)
	})
	g.Reseed(random.Uint64())
}

// hidesStat reports whether a stat is secret from a seat on what another controls.
func (g *Game) hidesStat(seat Seat, st *Stat, of Seat) bool {
	return st.Sight != Everyone && !hasSeat(g.seatsWithSight(st.Sight, of), seat)
}

// hidesChange reports whether a lasting change is secret from a seat. Who controls a card is not.
func (g *Game) hidesChange(seat Seat, l *lastingChange) bool {
	if l.property == statProperty(g.rules.Builtin.Controller) {
		return false
	}
	return !g.Sees(seat, l.on.id) || !l.property.isTag() && g.hidesStat(seat, g.rules.Stats[l.property], g.Controller(l.on.id))
}

func isSecret(st *Stat) bool { return st.Sight != Everyone }

// forgetValues takes away the own values and lasting changes that a seat cannot see.
func (g *Game) forgetValues(seat Seat) {
	g.forgetMasked(seat)
	secrets := slices.ContainsFunc(g.rules.Stats, isSecret)
	for id := TheGame; int(id) < len(g.objects); id++ {
		switch o := &g.objects[id]; {
		case o.row == 0:
		case !g.Sees(seat, id):
			g.dropRow(o)
		case secrets:
			g.forgetSecretStats(seat, id, g.values[o.row:])
		}
	}
	g.lasting = slices.DeleteFunc(g.lasting, func(l lastingChange) bool { return g.hidesChange(seat, &l) })
}

func (g *Game) forgetSecretStats(seat Seat, id ID, row []Value) {
	for _, st := range g.rules.Stats {
		if g.hidesStat(seat, st, g.Controller(id)) {
			row[st.index] = 0
		}
	}
}

// visibleValues returns what a seat sees of the own values and the lasting changes that a
// card has kept from an earlier state.
func (g *Game) visibleValues(seat Seat, id ID, earlier *state) (row []Value, changes []lastingChange) {
	if int(id) < len(earlier.objects) && earlier.objects[id].row != 0 {
		row = slices.Clone(earlier.values[earlier.objects[id].row:][:len(g.rules.Stats)])
		now := g.values[g.objects[id].row:]
		for i := range row {
			if row[i] != now[i] {
				row[i] = 0
			}
		}
		g.forgetSecretStats(seat, id, row)
	}
	for _, l := range g.lasting {
		if l.on.id == id && l.stamp <= earlier.clock && !g.hidesChange(seat, &l) && l.property != statProperty(g.rules.Builtin.Controller) {
			changes = append(changes, l)
		}
	}
	return row, changes
}

// rulesKnownTo returns the rules with defaults in place of the printed values that are
// secret from a seat. It knows those that it sees on some card, or would on its own.
func (g *Game) rulesKnownTo(seat Seat) *Rules {
	var hidden []Reprint
	for _, st := range g.rules.Stats {
		if !isSecret(st) || !slices.ContainsFunc(g.rules.columnOf(st), func(v Value) bool { return v != st.Default }) {
			continue
		}
		known := make([]bool, len(g.rules.defs))
		for id, o := range g.objects {
			if g.Sees(seat, ID(id)) {
				known[o.def] = known[o.def] || !g.hidesStat(seat, st, o.controller)
			} else if o.shufflePool >= 0 && g.dealt(seat, ID(id)) {
				known[o.printed] = known[o.printed] || !g.hidesStat(seat, st, Seat(o.shufflePool))
			}
		}
		for _, d := range g.rules.Defs {
			if !known[d.index] {
				hidden = append(hidden, Reprint{d, st, st.Default})
			}
		}
	}
	if hidden == nil {
		return g.rules
	}
	return g.rules.Reprinted(hidden)
}

// useRules changes to rules that differ from the game's in printed values alone.
func (g *Game) useRules(r *Rules) {
	if g.rules != r {
		g.rules, g.viewCopy = r, nil
		g.invalidateAll()
	}
}

// guessGhosts gives hidden last-known values the face that their card has in this world.
func (g *Game) guessGhosts(seat Seat, places []ID, random *rand.PCG) {
	for _, id := range g.lastKnownIDs {
		if g.Sees(seat, id) {
			continue
		}
		o := &g.objects[id]
		card := g.cardOfGhost(o.stamp)
		if card == 0 && len(places) > 0 {
			card = places[rng.Below(random, len(places))]
		}
		o.def, o.printed = g.objects[card].printed, g.objects[card].printed
		o.flags = o.flags&^token | g.objects[card].flags&token
		if o.flags&faceDown == 0 {
			o.position = noPosition // It lay in a hidden zone.
		}
	}
}

// cardOfGhost returns the card that had a stamp, if an item still tells.
func (g *Game) cardOfGhost(at stamp) ID {
	for _, it := range slices.Concat(g.stack, g.pending, g.scheduled) {
		for _, r := range [...]Ref{it.self, it.event.Before(), it.event.Source} {
			if r.stamp == at && g.objects[r.id].flags&lastKnown == 0 {
				return r.id
			}
		}
	}
	return 0
}

// Age orders objects by when they were made. In a bot's world, a hidden card has the
// age of the one that it stands for.
func (g *Game) Age(id ID) int {
	if int(id) < len(g.ages) {
		return int(g.ages[id])
	}
	return int(id)
}

func (g *Game) attachmentsByAge(host ID) []ID {
	var cards []ID
	for id := range ID(len(g.objects)) {
		if g.objects[id].host == host {
			cards = append(cards, id)
		}
	}
	slices.SortFunc(cards, func(a, b ID) int { return g.Age(a) - g.Age(b) })
	return cards
}

// takeFaces lists what the cards in some places are, in an order that tells nothing of which is where.
func (g *Game) takeFaces(places []ID) {
	for id := ID(len(g.ages)); int(id) < len(g.objects); id++ {
		g.ages = append(g.ages, id)
	}
	d := &g.dealer
	faces := d.taking[:0]
	for _, id := range places {
		o := &g.objects[id]
		faces = append(faces, face{g.pool(id), g.PrintedDef(id).hash + uint64(o.flags&token), o.printed, g.ages[id], o.flags & token})
	}
	// The worlds of one prompt mostly begin with the same faces.
	d.taking = faces
	if slices.Equal(faces, d.taken) {
		return
	}
	d.taken, d.taking, d.faces = faces, d.taken, append(d.faces[:0], faces...)
	slices.SortFunc(d.faces, func(a, b face) int {
		switch {
		case a.pool != b.pool:
			return cmp.Compare(a.pool, b.pool)
		case a.hash != b.hash:
			return cmp.Compare(a.hash, b.hash)
		}
		return int(a.age - b.age)
	})
}

// dealFaces deals the faces that were taken, each in its pool.
func (g *Game) dealFaces(places []ID, random *rand.PCG) {
	for i, f := range g.dealer.faces {
		o := &g.objects[places[i]]
		o.def, o.printed, o.flags, g.ages[places[i]] = f.def, f.def, o.flags&^token|f.token, f.age
	}
	g.shuffleFaces(places, random)
}
