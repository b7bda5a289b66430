package world

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/rng"
)

// The search for histories is hill climbing: change one thing, play the segment, and keep
// the change unless the seat's transcript then differs more from the real one. It reads
// nothing of the real game but that transcript, so neither what it finds nor its failure
// can leak a secret.

// A history is a made-up version of all that a seat did not see in a segment: the hidden
// cards, the random numbers and the answers of the other seats.
type history struct {
	// deal is the seed for the hidden cards, for shuffles, and for the draws that are not listed.
	deal  uint64
	draws []draw
	// faces are forced on the cards that the history shows.
	faces []shownCard

	// offer is as for a transcript, once the history has been rated.
	offer []kernel.Option
	// number counts the histories that were found from one, and is zero for any other.
	number int
	// run is the number of the run that rated it.
	run int
	// similarity measures how much of the real transcript it reproduces, and differing lists
	// the lines that it gets wrong.
	similarity int
	differing  []int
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
	// A climb ends after maxTries, or after patience tries in a row without a gain.
	maxTries, patience = 2000, 400
	// After a climb of more than quickTries, further histories are variations of the last.
	quickTries = 40
	variations = 8
	// A search ends when it has done maxSearchWork, in the units of the kernel's budget, with
	// lineWork for each line.
	maxSearchWork = kernel.DefaultWork / 4
	lineWork      = 64
)

type historySearch struct {
	random rand.PCG
	found  []history
	work   int64
	// begun is set once the real segment has been recorded, slow after a long climb, and
	// failed once a climb has found no complete history.
	begun, slow, failed bool
}

func (r *stepReplayer) recordReal() {
	if !r.search.begun {
		r.search.begun = true
		r.record(nil, &r.real)
	}
}

// sample returns the n-th history, which need not be exact. It returns nil if none
// comes to the end of the segment.
func (r *stepReplayer) sample(n int) *history {
	s := &r.search
	n %= kernel.MaxHistories
	if s.failed {
		return nil
	}
	r.recordReal()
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
		h.number = len(s.found) + 1
		s.found = append(s.found, h)
	}
	return &s.found[n]
}

// climb returns the best complete history that it finds from a fresh start.
func (r *stepReplayer) climb() history {
	s := &r.search
	h := r.evaluate(history{deal: s.random.Uint64()})
	best, tries := h, 0
	for idle := 0; !best.exact && idle < patience && tries < maxTries && s.work < maxSearchWork; tries++ {
		next := r.evaluate(r.mutate(h))
		idle++
		if len(next.draws) == 0 {
			idle += 7 // Only the deal is left to change, and that seldom helps.
		}
		if next.similarity > h.similarity {
			idle = 0
		}
		if next.similarity >= h.similarity {
			h = next
		}
		if next.complete && (!best.complete || next.similarity >= best.similarity) {
			best = next
		}
	}
	s.slow = tries > quickTries || !best.exact
	return best
}

// vary returns a history that is as good as a complete one, and differs where it can.
func (r *stepReplayer) vary(h history) history {
	random := &r.search.random
	for i := range min(len(h.draws)+1, variations) {
		next := h.copy()
		if i == 0 || len(next.draws) == 0 {
			next.deal = random.Uint64()
		} else {
			next.draws[rng.Below(random, len(next.draws))].value = random.Uint64()
		}
		next = r.evaluate(next)
		if next.complete && next.similarity >= h.similarity {
			h = next
		}
	}
	return h
}

func (h *history) copy() history {
	return history{deal: h.deal, draws: slices.Clone(h.draws), faces: h.faces}
}

// mutate returns a copy of h with one change before a line that differs. Mostly that is
// a draw just before the first such line.
func (r *stepReplayer) mutate(h history) history {
	random, next := &r.search.random, h.copy()
	line := len(r.real.lines)
	if len(h.differing) > 0 {
		line = h.differing[rng.Below(random, 1+rng.Below(random, len(h.differing)))]
	}
	earlier := next.draws
	for len(earlier) > 0 && earlier[len(earlier)-1].line > line {
		earlier = earlier[:len(earlier)-1]
	}
	way := rng.Below(random, 10)
	if len(earlier) == 0 || way == 0 {
		return history{deal: random.Uint64(), draws: next.draws[:rng.Below(random, len(next.draws)+1)], faces: h.faces}
	}
	last := earlier[len(earlier)-1].line
	recent := earlier[slices.IndexFunc(earlier, func(d draw) bool { return d.line == last }):]
	switch way {
	case 1:
		for i := range recent {
			recent[i].value = random.Uint64()
		}
	case 2, 3, 4:
		r.redraw(&earlier[rng.Below(random, len(earlier))], line)
	default:
		r.redraw(&recent[rng.Below(random, len(recent))], line)
	}
	return next
}

// redraw gives a draw another value. For a large die it also tries the numbers in the real line.
func (r *stepReplayer) redraw(d *draw, line int) {
	random := &r.search.random
	d.value = random.Uint64()
	if d.options <= 20 || line >= len(r.real.lines) || rng.Below(random, 2) == 0 {
		return
	}
	numbers := strings.FieldsFunc(r.real.lines[line], func(c rune) bool { return c < '0' || c > '9' })
	if len(numbers) == 0 {
		return
	}
	n, err := strconv.ParseUint(numbers[rng.Below(random, len(numbers))], 10, 64)
	if err == nil {
		d.value = n - uint64(rng.Below(random, 2)) // Dice count from one.
	}
}

// evaluate plays a history and rates it. If it shows the wrong cards, it is played again with the right ones.
func (r *stepReplayer) evaluate(h history) history {
	r.record(&h, &r.latest)
	for range 2 {
		faces := r.wantedFaces()
		if slices.EqualFunc(faces, h.faces, func(a, b shownCard) bool { return a.id == b.id && a.shuffle == b.shuffle }) {
			break
		}
		h.faces = faces
		r.record(&h, &r.latest)
	}
	h.draws, h.complete, h.run = slices.Clone(r.draws), r.latest.complete, r.runs
	h.offer = append([]kernel.Option(nil), r.latest.offer...)
	seen := r.latest.lines
	for i, line := range r.real.lines {
		if i < len(seen) && seen[i] == line {
			h.similarity += 2 * len(line)
			continue
		}
		h.differing = append(h.differing, i)
		if i < len(seen) {
			h.similarity += sharedPrefix(seen[i], line)
		}
	}
	h.exact = h.complete && len(h.differing) == 0 && len(seen) == len(r.real.lines)
	if h.exact {
		h.similarity++
	}
	return h
}

// wantedFaces pairs each face that the real run showed with a card of the latest run: the one
// that lay in the same place, or else the one that was shown at the same point in the order.
func (r *stepReplayer) wantedFaces() (faces []shownCard) {
	for i, want := range r.real.shown {
		card, ok := r.latest.inSamePlace[i]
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
