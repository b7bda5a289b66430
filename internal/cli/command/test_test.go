package command

import (
	"context"
	"slices"
	"testing"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

func TestCondensedTracesThatDifferNameTheEvent(t *testing.T) {
	var runners []BackendRunner
	var results [][]scenario.Result
	for _, last := range []string{"p1 draws", "p2 draws"} {
		trace := func(text string) scenario.Trace {
			return scenario.Trace{Events: []scenario.TraceEvent{{Text: "turn 1"}, {Text: text}}}
		}
		condensed := []scenario.Result{{Trace: trace("the same")}, {Trace: trace(last)}}
		for i := range condensed {
			condensed[i].Trace.Condense()
		}
		results = append(results, condensed)
		runners = append(runners, BackendRunner{Interp, func(_ context.Context, job runner.Job) (runner.Outcome, error) {
			if job.Condensed || !slices.Equal(job.Among, []int{1}) {
				t.Errorf("played %+v again, want only the second scenario, whole", job)
			}
			return runner.Outcome{Tests: []scenario.Result{{Trace: trace(last)}}}, nil
		}})
	}
	c := &testCommand{PackCommand: &PackCommand{}}
	c.Command = &cobra.Command{}
	if err := c.compare(runners, results[0], results[1]); err != nil {
		t.Fatal(err)
	}
	const want = "the back ends differ at event 2\n  interp:   p1 draws\n  compiled: p2 draws"
	for _, r := range results {
		if r[0].Failure != "" || r[1].Failure != want {
			t.Errorf("got the failures %q and %q, want none and %q", r[0].Failure, r[1].Failure, want)
		}
	}
}
