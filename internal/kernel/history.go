package kernel

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// The search for histories is hill climbing: change one thing, play the stretch, and keep
// the change unless the seat's transcript then differs more from the real one. It reads
// nothing of the real game but that transcript, so what it finds tells no secret, and
// neither does its failure.

// A history is one way from the start of a stretch to its end.
type history struct {
	// deal is the seed for the hidden cards, for shuffles, and for the draws that are not listed.
	deal  uint64
	draws []draw
	// faces says what the cards that get shown are to be.
	faces []shownCard

	// run is the number of the replay that rated it.
	run int
	// likeness measures how much of the real transcript it gives, and differing lists
	// the lines that it does not.
	likeness  int
	differing []int
	// complete is as for a transcript, and exact is set if nothing differs.
	complete, exact bool
}

// A draw is a random number, or an answer of another seat.
type draw struct {
	value   uint64
	options int
	// line is how many lines the seat had read before.
	line int
}

const (
	// maxHistories is how many the worlds of one prompt share.
	maxHistories = 16
	// A climb ends after maxTries, or after patience tries in a row without a gain.
	maxTries, patience = 2000, 400
	// After a climb of more than quickTries, further histories are variations of the last.
	quickTries = 40
	variations = 8
	// A search ends when it has done maxSearchWork, as work.go counts it and lineWork for each line.
	maxSearchWork = DefaultWork / 4
	lineWork      = 64
)

type historySearch struct {
	random rand.PCG
	found  []history
	work   int64
	// begun is set once the real stretch has been witnessed, and slow after a long climb.
	begun, slow, failed bool
}

func (r *replayer) witnessReal() {
	if !r.search.begun {
		r.search.begun = true
		r.witness(nil, &r.real)
	}
}

// sample returns the n-th history, which need not be exact. It returns nil if none
// comes to the end of the stretch.
func (r *replayer) sample(n int) *history {
	s := &r.search
	n %= maxHistories
	if s.failed {
		return nil
	}
	r.witnessReal()
	for len(s.found) <= n {
		if len(s.found) > 0 && s.work > maxSearchWork {
			return &s.found[n%len(s.found)]
		}
		var h history
		if !s.slow {
			h = r.climb()
		}
		if len(s.found) > 0 && !h.exact {
			h = r.vary(s.found[len(s.found)-1])
		}
		if !h.complete {
			s.failed = true
			return nil
		}
		s.found = append(s.found, h)
	}
	return &s.found[n]
}

// climb returns the best complete history that it finds from a fresh start.
func (r *replayer) climb() history {
	s := &r.search
	h := r.try(history{deal: s.random.Uint64()})
	best, tries := h, 0
	for idle := 0; !best.exact && idle < patience && tries < maxTries && s.work < maxSearchWork; tries++ {
		next := r.try(r.mend(h))
		idle++
		if len(next.draws) == 0 {
			idle += 7 // Only the deal is left to change, and that seldom helps.
		}
		if next.likeness > h.likeness {
			idle = 0
		}
		if next.likeness >= h.likeness {
			h = next
		}
		if next.complete && (!best.complete || next.likeness >= best.likeness) {
			best = next
		}
	}
	s.slow = tries > quickTries || !best.exact
	return best
}

// vary returns a history that is as good as a complete one, and differs where it can.
func (r *replayer) vary(h history) history {
	random := &r.search.random
	for i := range min(len(h.draws)+1, variations) {
		next := h.copy()
		if i == 0 || len(next.draws) == 0 {
			next.deal = random.Uint64()
		} else {
			next.draws[below(random, len(next.draws))].value = random.Uint64()
		}
		next = r.try(next)
		if next.complete && next.likeness >= h.likeness {
			h = next
		}
	}
	return h
}

func (h *history) copy() history {
	return history{deal: h.deal, draws: slices.Clone(h.draws), faces: h.faces}
}

// mend changes something that comes before a line that differs, mostly just before the first.
func (r *replayer) mend(h history) history {
	random, next := &r.search.random, h.copy()
	line := len(r.real.lines)
	if len(h.differing) > 0 {
		line = h.differing[below(random, 1+below(random, len(h.differing)))]
	}
	earlier := next.draws
	for len(earlier) > 0 && earlier[len(earlier)-1].line > line {
		earlier = earlier[:len(earlier)-1]
	}
	way := below(random, 10)
	if len(earlier) == 0 || way == 0 {
		return history{deal: random.Uint64(), draws: next.draws[:below(random, len(next.draws)+1)], faces: h.faces}
	}
	last := earlier[len(earlier)-1].line
	recent := earlier[slices.IndexFunc(earlier, func(d draw) bool { return d.line == last }):]
	switch way {
	case 1:
		for i := range recent {
			recent[i].value = random.Uint64()
		}
	case 2, 3, 4:
		r.redraw(&earlier[below(random, len(earlier))], line)
	default:
		r.redraw(&recent[below(random, len(recent))], line)
	}
	return next
}

// redraw gives a draw another value. For a large die it also tries the numbers in the real line.
func (r *replayer) redraw(d *draw, line int) {
	random := &r.search.random
	d.value = random.Uint64()
	if d.options <= 20 || line >= len(r.real.lines) || below(random, 2) == 0 {
		return
	}
	numbers := strings.FieldsFunc(r.real.lines[line], func(c rune) bool { return c < '0' || c > '9' })
	if len(numbers) == 0 {
		return
	}
	n, err := strconv.ParseUint(numbers[below(random, len(numbers))], 10, 64)
	if err == nil {
		d.value = n - uint64(below(random, 2)) // Dice count from one.
	}
}

// try plays a history and rates it. If it shows the wrong cards, it is played again with the right ones.
func (r *replayer) try(h history) history {
	r.witness(&h, &r.latest)
	for range 2 {
		faces := r.wantedFaces()
		if slices.EqualFunc(faces, h.faces, func(a, b shownCard) bool { return a.id == b.id && a.shuffle == b.shuffle }) {
			break
		}
		h.faces = faces
		r.witness(&h, &r.latest)
	}
	h.draws, h.complete, h.run = slices.Clone(r.draws), r.latest.complete, r.runs
	seen := r.latest.lines
	for i, line := range r.real.lines {
		if i < len(seen) && seen[i] == line {
			h.likeness += 2 * len(line)
			continue
		}
		h.differing = append(h.differing, i)
		if i < len(seen) {
			h.likeness += sharedPrefix(seen[i], line)
		}
	}
	h.exact = h.complete && len(h.differing) == 0 && len(seen) == len(r.real.lines)
	if h.exact {
		h.likeness++
	}
	return h
}

// standsAfter reports whether the table is still as a history left it.
func (r *replayer) standsAfter(h *history) bool { return h.run == r.runs && !r.toPrompt }

// wantedFaces gives the faces that the real run showed to the cards that lay in the same
// places in the last one, or else to those that it showed in the same order.
func (r *replayer) wantedFaces() (faces []shownCard) {
	for i, want := range r.real.shown {
		card, ok := r.latest.lying[i]
		if !ok && i < len(r.latest.shown) {
			card = r.latest.shown[i]
		}
		if card.id != 0 {
			want.id, want.shuffle = card.id, card.shuffle
			faces = append(faces, want)
		}
	}
	return faces
}

func sharedPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func promptRange(p *Prompt) string { return strconv.Itoa(p.Min) + " " + strconv.Itoa(p.Min+p.Len()) }

// whereabouts says what a seat knows of where an object is.
func (g *Game) whereabouts(seat Seat, id ID) string {
	z := g.Zone(id)
	if z == nil {
		return ""
	}
	where := " " + g.zoneName(z, g.Controller(id))
	if g.canLocate(seat, id) {
		return where + " " + strconv.Itoa(g.Position(id))
	}
	return where
}
