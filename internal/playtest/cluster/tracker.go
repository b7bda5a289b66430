package cluster

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// A tracker splits a job into batches, tracks the attempts at each, and sums up their results.
type tracker struct {
	job job
	checkpoint
	// attempts has, for each open batch, the attempts that workers have begun and not withdrawn.
	attempts map[batch]map[string]bool
}

// A checkpoint is all that a later submitter needs to go on with a job.
type checkpoint struct {
	Sum result `json:"sum"`
	// Size is the games of a batch, and zero until the pilot is back.
	Size int `json:"size"`
	// Next is the first game that is in no batch yet. Open has the batches that still lack a
	// result, by their first games.
	Next int           `json:"next"`
	Open map[int]batch `json:"open"`
}

func newTracker(g *loaded.Game, j job) (*tracker, error) {
	l := &tracker{job: j, attempts: map[batch]map[string]bool{}}
	l.checkpoint = checkpoint{Size: j.Size, Next: j.Sim.First, Open: map[int]batch{}}
	// A run of no games has the empty tallies, and finds what is wrong with the options.
	none := j.Sim
	none.Games = 0
	var err error
	l.Sum.Report, err = sim.Run(context.Background(), g, none)
	return l, err
}

func (l *tracker) left() int { return l.job.Sim.Games - l.Sum.Report.Games }

// openNext opens the next batch, if any games are left for one.
func (l *tracker) openNext() (b batch, ok bool) {
	rest := l.job.Sim.First + l.job.Sim.Games - l.Next
	if rest == 0 {
		return b, false
	}
	b = batch{First: l.Next, Games: rest, Pilot: l.Size == 0}
	if !b.Pilot {
		b.Games = min(l.Size, rest)
	}
	l.Open[b.First], l.Next = b, l.Next+b.Games
	return b, true
}

// fill opens batches until n are open, and returns the new ones.
func (l *tracker) fill(n int) (fresh []batch) {
	for len(l.Open) < n {
		b, ok := l.openNext()
		if !ok {
			break
		}
		fresh = append(fresh, b)
	}
	return fresh
}

// waiting returns the open batches in order.
func (l *tracker) waiting() []batch {
	return slices.SortedFunc(maps.Values(l.Open), func(a, b batch) int { return a.First - b.First })
}

// A Failure is a batch that the workers have given up.
type Failure struct {
	First, Games int
	Reason       string
}

func (f *Failure) Error() string {
	return fmt.Sprintf("the batch of %d games from game %d on has failed: %s", f.Games, f.First, f.Reason)
}

// maxAttempts is how often a batch may fail, or crash its worker, before it is given up.
const maxAttempts = 5

// apply applies an update, unless its batch has a result already. The error is a [Failure].
func (l *tracker) apply(u *update) error {
	b := u.Batch
	// Another submitter of this job may have come further.
	for more := true; more && l.Next <= b.First; {
		_, more = l.openNext()
	}
	if l.Open[b.First] != b {
		return nil
	}
	spent := len(l.attempts[b]) >= maxAttempts
	switch {
	case u.Status == statusDone:
		return l.addResult(b, &u.Result)
	case u.Status == statusReturned:
		delete(l.attempts[b], u.Attempt)
	case u.Status == statusRefused, u.Status == statusFailed && spent:
		return &Failure{b.First, b.Games, u.Reason}
	case u.Status == statusBegun && spent:
		return &Failure{b.First, b.Games, fmt.Sprintf("%d workers took it and did not finish", maxAttempts)}
	case l.attempts[b] == nil:
		l.attempts[b] = map[string]bool{u.Attempt: true}
	default:
		l.attempts[b][u.Attempt] = true
	}
	return nil
}

func (l *tracker) addResult(b batch, r *result) error {
	played := r.Report.Games
	if len(r.Report.Others) != len(l.Sum.Report.Others) || played < 1 || played > b.Games || played < b.Games && (!b.Pilot || r.Size < 1) {
		return &Failure{b.First, b.Games, "its result does not fit it"}
	}
	if b.Pilot {
		l.Size, l.Next = max(r.Size, 1), b.First+played
	}
	delete(l.Open, b.First)
	delete(l.attempts, b)
	l.Sum.add(&r.Report)
	l.Sum.Interpreted = l.Sum.Interpreted || r.Interpreted
	return nil
}
