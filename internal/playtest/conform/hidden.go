package conform

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// checkHiddenCards takes each step again with other cards in the place of those that
// stay hidden from a seat throughout.
func checkHiddenCards(c *Playthrough) error {
	var dealt kernel.ID
	everSeen := map[kernel.Seat]map[kernel.ID]bool{}
	return c.rerunSteps(func(r stepRerun) error {
		if dealt == 0 {
			dealt = r.before.LastID()
		}
		if everSeen[r.seat] == nil {
			everSeen[r.seat] = map[kernel.ID]bool{}
		}
		maps.Copy(everSeen[r.seat], r.real.seen[r.at])
		keep := slices.AppendSeq(c.declaredCards(r.before, r.real.faceDown), maps.Keys(r.real.seen[r.at]))
		r.twin.CopyFrom(r.before)
		r.twin.Redeal(r.seat, r.seed, keep...)
		if r.twin.SubGames() == 0 {
			c.substitute(r, func(id kernel.ID) bool { return id > dealt && !everSeen[r.seat][id] && !slices.Contains(keep, id) })
		}
		if _, found := r.compare(r.run(nil)); found != nil {
			found.message += " with other hidden cards. If that is meant, Reveal the card or say it with g.Disclose"
			return found
		}
		return nil
	})
}

// declaredCards returns the cards that the packs allow to show while face down, and that are face
// down or might turn so, since another card is. A twin must keep them as they are.
func (c *Playthrough) declaredCards(g *kernel.Game, faceDown map[kernel.ID]bool) (keep []kernel.ID) {
	anyOther := false
	for id := range cardsOf(g) {
		anyOther = anyOther || (faceDown[id] || g.FaceDown(id)) && !c.declared(g.Def(id))
	}
	for id := range cardsOf(g) {
		if (anyOther || faceDown[id] || g.FaceDown(id)) && c.declared(g.Def(id)) {
			keep = append(keep, id)
		}
	}
	return keep
}

// substitute replaces a card that was created out of the seat's sight with a random one, where
// dealing again cannot change it because all its owner's hidden cards are the same.
func (c *Playthrough) substitute(r stepRerun, madeUnseen func(kernel.ID) bool) {
	g := r.twin
	hidden := slices.DeleteFunc(slices.Collect(cardsOf(g)), func(id kernel.ID) bool { return g.Sees(r.seat, id) })
	for _, owner := range viewers(g) {
		own := slices.DeleteFunc(slices.Clone(hidden), func(id kernel.ID) bool { return g.Owner(id) != owner })
		i := slices.IndexFunc(own, madeUnseen)
		if i < 0 || slices.ContainsFunc(own, func(id kernel.ID) bool { return g.Def(id) != g.Def(own[0]) }) {
			continue
		}
		defs := g.Rules().Defs
		other := defs[rand.New(rand.NewPCG(r.seed, 0)).IntN(len(defs))]
		if !other.Abstract && !c.declared(other) {
			g.Substitute(own[i], other)
		}
	}
}

// checkSecretStats takes each step again with other values for the stats that are secret from a
// seat. A difference is no leak where the rules use the secret up: where the kernel's own log lines
// show them acting on it, where it is overwritten, or where the game ends.
func checkSecretStats(c *Playthrough) error {
	if !slices.ContainsFunc(c.game.Linked().Rules.Stats, func(st *kernel.Stat) bool { return st.Sight != kernel.Everyone }) {
		return nil
	}
	return c.rerunSteps(func(r stepRerun) error {
		var first *leak
		for _, evensUp := range []bool{true, false} {
			r.twin.CopyFrom(r.before)
			vary := secretStatChanger(r.twin, r.seat, evensUp)
			vary()
			twin := r.run(vary)
			if r.real.over || !twin.finished || !slices.Equal(r.real.kernelLines(r.at), twin.kernelLines(0)) {
				return nil
			}
			at, found := r.compare(twin)
			rewrites := func(m observation) bool { return m.shape.topic == view.ValueTopic && m.shown[r.at] == "" }
			if first == nil && found != nil && !slices.ContainsFunc(r.real.observations[at:], rewrites) {
				first = found
			}
		}
		if first == nil {
			return nil
		}
		first.message += " with other secret stats. If that is meant, say it with g.Disclose"
		return first
	})
}

// secretStatChanger returns a function that changes each stat that is secret from a seat, unless it
// still has the value that the function gave it. Neighbours' values go opposite ways, so that
// any comparison of them may come out otherwise.
func secretStatChanger(g *kernel.Game, seat kernel.Seat, evensUp bool) func() {
	type key struct {
		id   kernel.ID
		stat *kernel.Stat
	}
	given := map[key]kernel.Value{}
	return func() {
		for id, st := range g.SecretStats(seat) {
			if v, ok := given[key{id, st}]; !ok || v != g.Stored(id, st) {
				given[key{id, st}] = g.Vary(id, st, id%2 == 0 == evensUp)
			}
		}
	}
}

// kernelLines returns the lines that one of the seats is told, without those of bodies and answers.
func (w *stepRecorder) kernelLines(at int) (lines []any) {
	for _, m := range w.unlogged() {
		if m.shape.isLine && !m.shape.detail && m.shown[at] != "" {
			lines = append(lines, m.shown[at])
		}
	}
	return lines
}
