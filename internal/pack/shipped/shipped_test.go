package shipped_test

import (
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

func openShipped(tb testing.TB, name string, backend body.Backend) *loaded.Game {
	tb.Helper()
	pack, err := source.Open(name)
	if err != nil {
		tb.Fatal(err)
	}
	g, err := loaded.Open(backend, pack)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func simulate(tb testing.TB, g *loaded.Game, o sim.Options) sim.Report {
	tb.Helper()
	r, err := sim.Run(tb.Context(), g, o)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

const warmGames = 100

// warmTable returns a table whose memory has grown to fit the first games.
func warmTable(tb testing.TB, name string) *sim.Driver {
	tb.Helper()
	table, err := sim.NewDriver(openShipped(tb, name, shipped.Registry()), sim.Options{})
	for number := 0; err == nil && number < warmGames; number++ {
		err = table.PlayGame(number)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return table
}

func BenchmarkGames(b *testing.B) {
	for _, name := range source.Shipped() {
		b.Run(name, func(b *testing.B) {
			table, number, decisions := warmTable(b, name), 0, 0
			for b.Loop() {
				number++
				if table.PlayGame(number) != nil {
					b.Fatal("a game faulted")
				}
				decisions += table.Decisions()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(decisions), "ns/decision")
		})
	}
}

// BenchmarkClone copies a game that is half over into a reused one.
func BenchmarkClone(b *testing.B) {
	for _, name := range source.Shipped() {
		b.Run(name, func(b *testing.B) {
			table := warmTable(b, name)
			half := table.Decisions() / 2
			err := table.Start(table.Setup(warmGames - 1))
			for err == nil && table.Decisions() < half {
				err = table.Step()
			}
			if err != nil {
				b.Fatal(err)
			}
			clone := table.Clone()
			for b.Loop() {
				clone.CopyFrom(table.Game)
			}
		})
	}
}
