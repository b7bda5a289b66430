package cluster

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// A ledger cuts a job into batches and sums up their results.
type ledger struct {
	job job
	checkpoint
	// tries has, for each open batch, the tries that workers have begun and not returned.
	tries map[batch]map[string]bool
}

// A checkpoint is all that a later submitter needs to go on with a job.
type checkpoint struct {
	Sum result `json:"sum"`
	// Size is the games of a batch, and zero until the pilot is back.
	Size int `json:"size"`
	// Next is the first game that has not been cut off, and Open has the batches
	// that have, but lack a result.
	Next int           `json:"next"`
	Open map[int]batch `json:"open"`
}

func newLedger(g *loaded.Game, j job) (*ledger, error) {
	l := &ledger{job: j, tries: map[batch]map[string]bool{}}
	l.checkpoint = checkpoint{Size: j.Size, Next: j.Sim.First, Open: map[int]batch{}}
	// A run of no games has the empty tallies, and finds what is wrong with the options.
	none := j.Sim
	none.Games = 0
	var err error
	l.Sum.Report, err = sim.Run(context.Background(), g, none)
	return l, err
}

func (l *ledger) left() int { return l.job.Sim.Games - l.Sum.Report.Games }

// cut opens the next batch, if there can be one yet.
func (l *ledger) cut() (b batch, ok bool) {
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

// fill cuts batches until n are open, and returns the new ones.
func (l *ledger) fill(n int) (fresh []batch) {
	for len(l.Open) < n {
		b, ok := l.cut()
		if !ok {
			break
		}
		fresh = append(fresh, b)
	}
	return fresh
}

// waiting returns the open batches in order.
func (l *ledger) waiting() []batch {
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

// maxTries is how often a batch may fail, or end its worker, before it is given up.
const maxTries = 5

// enter books an update, unless its batch has a result already. The error is a [Failure].
func (l *ledger) enter(u *update) error {
	b := u.Batch
	// Another submitter of this job may have come further.
	for more := true; more && l.Next <= b.First; {
		_, more = l.cut()
	}
	if l.Open[b.First] != b {
		return nil
	}
	spent := len(l.tries[b]) >= maxTries
	switch {
	case u.Status == statusDone:
		return l.addResult(b, &u.Result)
	case u.Status == statusReturned:
		delete(l.tries[b], u.Try)
	case u.Status == statusRefused, u.Status == statusFailed && spent:
		return &Failure{b.First, b.Games, u.Reason}
	case u.Status == statusBegun && spent:
		return &Failure{b.First, b.Games, fmt.Sprintf("%d workers took it and did not finish", maxTries)}
	case l.tries[b] == nil:
		l.tries[b] = map[string]bool{u.Try: true}
	default:
		l.tries[b][u.Try] = true
	}
	return nil
}

func (l *ledger) addResult(b batch, r *result) error {
	played := r.Report.Games
	if len(r.Report.Others) != len(l.Sum.Report.Others) || played < 1 || played > b.Games || played < b.Games && (!b.Pilot || r.Size < 1) {
		return &Failure{b.First, b.Games, "its result does not fit it"}
	}
	if b.Pilot {
		l.Size, l.Next = max(r.Size, 1), b.First+played
	}
	delete(l.Open, b.First)
	delete(l.tries, b)
	l.Sum.add(&r.Report)
	l.Sum.Interpreted = l.Sum.Interpreted || r.Interpreted
	return nil
}

// localFaults plays the first game of each fault and loop again, here. That gives its replay,
// and its place in the user's own files.
func localFaults(g *loaded.Game, o sim.Options, report *sim.Report) error {
	for v, t := range report.Tallies() {
		again := func(game, replays int) (sim.Report, error) {
			one := o
			one.First, one.Games, one.Replays, one.Progress = game, 1, replays, nil
			if o.Variants != nil {
				one.Variants = o.Variants[v : v+1]
			}
			return sim.Run(context.Background(), g, one)
		}
		for i, f := range t.Faulted {
			r, err := again(f.Game, max(o.Replays-i, 0))
			if err != nil {
				return err
			} else if len(r.Faulted) == 0 {
				return fmt.Errorf("game %d faulted on a worker, but does not here: %w", f.Game, f.Fault)
			}
			t.Faulted[i].Fault, t.Faulted[i].Replay = r.Faulted[0].Fault, r.Faulted[0].Replay
		}
		for i, e := range t.Endless[:min(len(t.Endless), o.Replays)] {
			r, err := again(e.Game, 1)
			if err != nil {
				return err
			} else if len(r.Endless) == 0 {
				return fmt.Errorf("game %d was endless on a worker, but is not here", e.Game)
			}
			t.Endless[i].Replay = r.Endless[0].Replay
		}
		if t.Detail == nil {
			continue
		}
		for id, f := range t.Detail.CounterFaults {
			r, err := again(f.Game, 0)
			if err != nil {
				return err
			} else if here, ok := r.Detail.CounterFaults[id]; ok {
				f.Fault = here.Fault
				t.Detail.CounterFaults[id] = f
			}
		}
	}
	if report.Faulted != nil {
		report.FirstFault = new(report.Faulted[0])
		report.FirstFault.Replay = nil
	}
	return nil
}
