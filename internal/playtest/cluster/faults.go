package cluster

import (
	"context"
	"fmt"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// reproduceFaults plays the first game of each fault and loop again in this process. That gives its
// replay, and its position in the user's own files.
func reproduceFaults(g *loaded.Game, o sim.Options, report *sim.Report) error {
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
