package runner

import (
	"context"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/conform"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// A Runner does jobs for one game.
type Runner func(context.Context, Job) (Outcome, error)

// A Job has one of Test, Sim, Trace and Conform set.
type Job struct {
	// Test plays the scenarios whose names hold this text.
	Test *string
	// Among narrows a Test to some of its results, by their indexes in rising order.
	Among []int
	// Condensed gives a Test's traces as by [scenario.Trace.Condense].
	Condensed bool
	Sim       *sim.Options
	// Trace plays the first game of a run and records it.
	Trace *sim.Options
	// Conform runs the conformance kit's check of specialised play on the games of a run.
	Conform *sim.Options
}

// An Outcome has the field for its job set.
type Outcome struct {
	Tests    []scenario.Result
	Report   sim.Report
	Trace    scenario.Trace
	Findings []conform.Finding
	// Unrun lists the bodies that did not run.
	Unrun []kernel.Body
}

// Local returns a runner that works in this process.
func Local(g *loaded.Game, scenarios []*scenario.Scenario) Runner {
	return func(ctx context.Context, job Job) (out Outcome, err error) {
		switch {
		case job.Test != nil:
			out.Tests = playScenarios(ctx, g, scenarios, job)
			err = ctx.Err()
		case job.Sim != nil:
			out.Report, err = sim.Run(ctx, g, *job.Sim)
		case job.Trace != nil:
			out.Trace, err = traceGame(g, *job.Trace)
		case job.Conform != nil:
			_, out.Findings, err = CheckGames(ctx, g, []conform.Check{conform.Specialised}, *job.Conform)
		}
		out.Unrun = g.Unrun()
		return out, err
	}
}

func playScenarios(ctx context.Context, g *loaded.Game, scenarios []*scenario.Scenario, job Job) (results []scenario.Result) {
	text := fold.Name(*job.Test)
	named := slices.DeleteFunc(slices.Clone(scenarios), func(s *scenario.Scenario) bool { return !strings.Contains(fold.Name(s.Name), text) })
	for i, s := range named {
		_, among := slices.BinarySearch(job.Among, i)
		if ctx.Err() != nil || job.Among != nil && !among {
			continue
		}
		result := s.Play(g.NewGame())
		if job.Condensed {
			result.Trace.Condense()
		}
		results = append(results, result)
	}
	return results
}

// CheckGames is [conform.CheckGames] on the games of a run.
func CheckGames(ctx context.Context, g *loaded.Game, checks []conform.Check, o sim.Options) (played int, found []conform.Finding, err error) {
	table, err := sim.NewDriver(g, o)
	if err != nil {
		return 0, nil, err
	}
	return conform.CheckGames(ctx, g, checks, o.Games, table.Setup)
}

func traceGame(g *loaded.Game, o sim.Options) (t scenario.Trace, err error) {
	driver, err := sim.NewDriver(g, o)
	if err != nil {
		return t, err
	}
	// The first game is the real one. Later ones are its bots' determinizations.
	traced := false
	driver.Use(kernel.NewGame(g.Linked().Rules, func(e *kernel.Game) kernel.Runner {
		if traced {
			return g.NewRunner(e)
		}
		traced = true
		return t.RecordQueries(g.NewRunner(e))
	}))
	driver.Observe(t.Add)
	_ = driver.PlayGame(o.First) // A fault is the trace's last line.
	t.Digest = driver.Digest()
	return t, nil
}
