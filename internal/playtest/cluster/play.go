package cluster

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// pilotLength is how long a pilot plays.
const pilotLength = time.Second / 4

func (w *worker) play(ctx context.Context, id jobID, b batch) (result, error) {
	j, err := w.job(ctx, id)
	if err != nil {
		return result{}, err
	}
	game, err := w.open(ctx, id, j)
	if err != nil {
		return result{}, err
	}
	if w.Begun != nil {
		w.Begun(b.First, b.Games)
	}
	r, o := result{Interpreted: game.Interpreted}, j.Sim
	o.Workers, o.Each, o.Replays = w.Workers, false, 0
	// A pilot doubles its games until they have taken long enough. Its first round
	// also loads the game, and is not timed.
	width := cmp.Or(w.Workers, runtime.GOMAXPROCS(0))
	for o.Games = width; r.Report.Games < b.Games; o.Games *= 2 {
		rest := b.Games - r.Report.Games
		o.First, o.Games = b.First+r.Report.Games, min(o.Games, rest)
		if !b.Pilot {
			o.Games = rest
		}
		start := time.Now()
		report, err := game.play(ctx, o)
		if err != nil {
			w.games.drop(game)
			return result{}, err
		}
		r.add(&report)
		if playing := time.Duration(report.Seconds * float64(time.Second)); b.Pilot && playing >= pilotLength && o.First > b.First {
			r.Size = max(adviseSize(o.Games, playing, time.Since(start)-playing), width)
			break
		}
	}
	return r, nil
}

// play fails unless all the games were played.
func (g *cachedGame) play(ctx context.Context, o sim.Options) (sim.Report, error) {
	out, err := g.Run(ctx, runner.Job{Sim: &o})
	if err == nil && out.Report.Games != o.Games {
		err = errors.Join(errors.New("the games were cut short"), ctx.Err())
	}
	for _, t := range out.Report.Tallies() {
		for _, f := range t.Faulted {
			f.Fault.File = g.relative(f.Fault.File)
		}
	}
	return out.Report, err
}
