package runner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// A Comparison says how far two back ends agreed.
type Comparison struct {
	// Games is how many were the same, which is also the number of the one that
	// differs, if any does.
	Games      int
	Difference *scenario.Difference
	// Faults counts the games in which the game or a counter had the same fault on both.
	Faults     int
	FirstFault *sim.GameFault
	// Specialised is set if the other back end played on a specialised kernel.
	Specialised bool
	// Unrun lists the bodies that no game ran on the first back end.
	Unrun []kernel.Body
}

// General returns a runner that simulates without a specialised kernel.
func General(run Runner) Runner {
	return func(ctx context.Context, job Job) (Outcome, error) {
		if job.Sim != nil {
			job.Sim = new(*job.Sim)
			job.Sim.General = true
		}
		return run(ctx, job)
	}
}

// verifyBatch is how many games each back end plays before they are compared.
const verifyBatch = 256

// Verify plays the same bot games on two back ends. It compares the games by their
// digests, which cover every event, and by their counters. The first pair that differs
// is played again and compared event by event.
func Verify(ctx context.Context, first, other Runner, o sim.Options) (r Comparison, err error) {
	both := func(job Job) (a, b Outcome, err error) {
		a, err = first(ctx, job)
		if err == nil {
			b, err = other(ctx, job)
		}
		if err == nil {
			err = ctx.Err()
		}
		return a, b, err
	}
	o.Each, o.Detail = true, true
	for total, step := o.Games, verifyBatch; r.Games < total; {
		o.First, o.Games = r.Games, min(step, total-r.Games)
		a, b, err := both(Job{Sim: &o})
		if err != nil {
			return r, err
		}
		if slices.Equal(a.Report.Digests, b.Report.Digests) {
			r.Difference = compareCounters(a.Report.Detail, b.Report.Detail)
			if r.Difference != nil && o.Games == 1 {
				return r, nil
			} else if r.Difference != nil {
				step, r.Difference = 1, nil // Counters are summed, so the game is looked for one by one.
				continue
			}
		}
		r.noteFaults(&a.Report)
		r.Unrun, r.Specialised = a.Unrun, b.Report.Specialised
		for i, digest := range a.Report.Digests {
			if other := b.Report.Digests[i]; digest != other {
				o.First = r.Games
				a, b, err := both(Job{Trace: &o})
				r.Difference = a.Trace.Compare(&b.Trace)
				if r.Difference == nil {
					// A difference that does not repeat is one all the same.
					r.Difference = &scenario.Difference{First: "digest " + digest.String(), Other: "digest " + other.String()}
				}
				return r, err
			}
			r.Games++
		}
	}
	return r, nil
}

func (r *Comparison) noteFaults(report *sim.Report) {
	faults, first := report.Faults, report.FirstFault
	counted := report.Detail.CounterFaults
	// One game may fault in several counters, so the most is all that is known.
	most := 0
	for _, id := range slices.Sorted(maps.Keys(counted)) {
		most, first = max(most, counted[id].Games), cmp.Or(first, new(counted[id]))
	}
	r.Faults, r.FirstFault = r.Faults+faults+most, cmp.Or(r.FirstFault, first)
}

// compareCounters covers the bodies of counters, which run when a game is over and
// leave no event.
func compareCounters(a, b *sim.Detail) *scenario.Difference {
	for i, e := range a.Entrants {
		for _, id := range slices.Sorted(maps.Keys(e.Counters)) {
			if first, other := e.Counters[id], b.Entrants[i].Counters[id]; first != other {
				describe := func(c sim.CounterScore, d *sim.Detail) string {
					if f, faulted := d.CounterFaults[id]; faulted {
						return f.Fault.Error()
					}
					return fmt.Sprintf("the counter %s sums to %d", id, c.Won.Sum+c.NotWon.Sum)
				}
				return &scenario.Difference{First: describe(first, a), Other: describe(other, b)}
			}
		}
	}
	return nil
}
