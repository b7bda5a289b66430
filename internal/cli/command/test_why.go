package command

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/reason"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// nameOperands adds the false operands to the failures of refused steps. Finding them takes the
// interpreter, which a compiled runner lacks, so each such scenario is played here once more. The
// fuller words go to each back end that failed in the same way.
func (t *testCommand) nameOperands(scenarios []*scenario.Scenario, outcomes []runner.Outcome) {
	refused := map[string][]*scenario.Result{}
	for _, outcome := range outcomes {
		for i := range outcome.Tests {
			if r := &outcome.Tests[i]; r.Refused {
				refused[r.Name] = append(refused[r.Name], r)
			}
		}
	}
	if len(refused) == 0 || t.program.Interpreter == nil {
		return
	}
	game, err := loaded.New(t.program.Interpreter, t.Linked)
	if err != nil {
		return // The failures stand as they are.
	}
	withOperands := reason.NewDescriber(t.Linked, t.program.Interpreter)
	for _, s := range scenarios {
		if refused[s.Name] == nil {
			continue
		}
		probed := *s
		probed.Reasons = withOperands
		plain, fuller := s.Play(game.NewGame()).Failure, probed.Play(game.NewGame()).Failure
		for _, r := range refused[s.Name] {
			if r.Failure == plain {
				r.Failure = fuller
			}
		}
	}
}

// pointToWhy shows how to ask about the first scenario that failed with no reason given, if the
// program has the command.
func (t *testCommand) pointToWhy(results []scenario.Result) {
	i := slices.IndexFunc(results, func(r scenario.Result) bool { return r.Failure != "" && !r.Refused })
	isWhy := func(c *cobra.Command) bool { return c.Name() == "why" }
	if i < 0 || len(t.Rest) > 0 || !slices.ContainsFunc(t.Root().Commands(), isWhy) {
		return
	}
	call := []string{"why"}
	if !t.program.Release {
		call = append(call, t.names[0])
	}
	call = append(call, "CARD", "--scenario", results[i].Name)
	for _, mod := range t.mods {
		call = append(call, "--mod", mod)
	}
	Notef(t.Command, "To see why a card's trigger did not fire: %s", t.program.Call(call...))
}
