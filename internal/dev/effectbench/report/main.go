// Report times the effects of package effectbench and prints a table.
//
// The forms of an effect take turns, round after round, so that a machine that
// drifts treats them alike. A figure is the median of its rounds. A turn is long
// enough to include collecting its garbage, and starts with none.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	bench "github.com/cantrip-cards/cantrip/internal/dev/effectbench"
)

func main() {
	rounds := flag.Int("rounds", 9, "how many turns each form takes")
	turn := flag.Duration("turn", 20*time.Millisecond, "about how long a turn lasts")
	flag.Parse()
	runtime.GOMAXPROCS(1)

	forms, effects := bench.Forms(), bench.Effects()
	fmt.Printf("| Effect, ns (allocations) |")
	for _, form := range forms {
		fmt.Printf(" %s |", form)
	}
	fmt.Println("\n| --- |" + strings.Repeat(" ---: |", len(forms)))
	logSums := map[bench.Form]float64{}
	for _, name := range effects {
		var all []*series
		for _, form := range forms {
			all = append(all, newSeries(form, name, *turn))
		}
		for range max(*rounds, 1) {
			for _, s := range all {
				runtime.GC()
				s.times = append(s.times, float64(s.run(s.count))/float64(s.count))
			}
		}
		fmt.Printf("| %s |", name)
		for i, s := range all {
			fmt.Printf(" %.0f (%.0f) |", s.median(), s.allocations())
			logSums[forms[i]] += math.Log(s.median())
		}
		fmt.Println()
	}
	mean := func(form bench.Form) float64 { return math.Exp(logSums[form] / float64(len(effects))) }
	fmt.Printf("| geometric mean |")
	for _, form := range forms {
		fmt.Printf(" %.0f |", mean(form))
	}
	fmt.Print("\n\n")
	for _, pair := range [][2]bench.Form{
		{bench.Generated, bench.Budgeted}, {bench.Generated, bench.Unbudgeted}, {bench.Lua, bench.Generated},
		{bench.Stoppable, bench.Generated}, {bench.Yaegi, bench.Generated},
	} {
		fmt.Printf("%s / %s: %.2f\n", pair[0], pair[1], mean(pair[0])/mean(pair[1]))
	}
}

// A series is the turns of one effect in one form.
type series struct {
	fixture *bench.Fixture
	count   int       // runs in a turn
	times   []float64 // nanoseconds a run
}

func newSeries(form bench.Form, name string, turn time.Duration) *series {
	fixture, err := bench.NewFixture(form, name)
	if err != nil {
		log.Fatal(err)
	}
	s := &series{fixture: fixture, count: 1}
	s.run(1)
	took := s.run(s.count)
	for ; took < turn/4; took = s.run(s.count) {
		s.count *= 2
	}
	s.count = max(1, int(time.Duration(s.count)*turn/took))
	return s
}

func (s *series) run(n int) time.Duration {
	start := cpuTime()
	if err := s.fixture.Run(n); err != nil {
		log.Fatal(err)
	}
	return cpuTime() - start
}

func (s *series) median() float64 { return slices.Sorted(slices.Values(s.times))[len(s.times)/2] }

func (s *series) allocations() float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s.run(s.count)
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs-before.Mallocs) / float64(s.count)
}
