package cluster

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// BenchmarkQueueCost has one worker play a round robin in batches of about a second,
// and reports the share of the whole run, clean-up included, in which it did not play.
func BenchmarkQueueCost(b *testing.B) {
	s, g := startServer(b), shippedGame(b, "duel")
	var playing, batches atomic.Int64
	s.work(Worker{Workers: 1, Open: func(ctx context.Context, packs []string, _ bool) (Player, error) {
		p, err := openShipped(ctx, packs, false)
		return Player{Run: func(ctx context.Context, job runner.Job) (runner.Outcome, error) {
			out, err := p.Run(ctx, job)
			playing.Add(int64(out.Report.Seconds * float64(time.Second)))
			return out, err
		}}, err
	}, Begun: func(int, int) { batches.Add(1) }})
	server := s.connect()
	for b.Loop() {
		if _, err := server.Submit(b.Context(), g, Request{Sim: sim.Options{Games: 30_000, Seating: sim.RoundRobin, Detail: true}}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(100-100*float64(playing.Load())/float64(b.Elapsed()), "%-not-playing")
	b.ReportMetric(b.Elapsed().Seconds()/float64(batches.Load()), "s/batch")
}

// BenchmarkBatchRate has workers answer at once, with a round robin's whole tally.
// The server, the submitter and the workers share the machine.
func BenchmarkBatchRate(b *testing.B) {
	const workers, size, batches = 32, 120, 3000
	s, g := startServer(b), shippedGame(b, "duel")
	o := sim.Options{Games: size, Seating: sim.RoundRobin, Detail: true}
	report, err := sim.Run(b.Context(), g, o)
	if err != nil {
		b.Fatal(err)
	}
	for range workers {
		s.work(Worker{Open: func(context.Context, []string, bool) (Player, error) {
			return Player{Run: func(context.Context, runner.Job) (runner.Outcome, error) { return runner.Outcome{Report: report}, nil }}, nil
		}})
	}
	server := s.connect()
	for o.Games = size * batches; b.Loop(); {
		if _, err := server.Submit(b.Context(), g, Request{Sim: o, Batch: size}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(batches*b.N)/b.Elapsed().Seconds(), "batches/s")
	b.ReportMetric(float64(len(encode(result{Report: report}))), "B/result")
}
