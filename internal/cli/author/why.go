package author

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/query/explain"
	"github.com/cantrip-cards/cantrip/internal/query/why"
)

type whyFlags struct {
	scenario, replay, target string
	at                       int
	all                      bool
}

func whyCommand(p *command.Program) *cobra.Command {
	var f whyFlags
	c := p.NewPackCommand("why", []string{"NAME"}, "Say why an action was not offered, a target not allowed, or a trigger did not fire",
		"PACK Drone --scenario \"a swarm\"\n  PACK Zap --target \"p2's Drone\" --scenario \"a swarm\" --at 2\n  PACK Drone --replay game.replay",
		func(c *command.PackCommand) error { return f.run(p, c) })
	c.Long = c.Short + `.

NAME is a card, such as Drone or "p2's Drone", a label that the scenario gives with "as",
an action, a named ability, or game for the rules' own abilities. The scenario or the
replay is played again, and each ability is shown where it worked and where it came
nearest. The answers name hidden cards.`
	flags := c.Flags()
	flags.StringVar(&f.scenario, "scenario", "", "the `name` of a scenario, or a part of it")
	flags.StringVar(&f.replay, "replay", "", "the `file` of a replay or a save")
	flags.StringVar(&f.target, "target", "", "ask whether NAME may target this `card` or player")
	flags.IntVar(&f.at, "at", 0, "look only at step `N` of the scenario, or decision N of the replay")
	flags.BoolVar(&f.all, "all", false, "show every offer and event, as --json does")
	c.CompleteArg(func() []string { return c.IDs("card", "action", "ability") })
	return c.Command
}

func (f *whyFlags) run(p *command.Program, c *command.PackCommand) error {
	if (f.scenario == "") == (f.replay == "") {
		return errors.New("give either --scenario NAME or --replay FILE")
	}
	if err := c.Link(); err != nil {
		return err
	}
	game, err := c.Game()
	if err != nil {
		return err
	}
	q := why.Question{Name: c.Rest[0], Target: f.target, Interpreter: p.Interpreter}
	if c.Flags().Changed("at") {
		q.At = &f.at
	}
	answer, err := f.ask(game, q)
	if err != nil {
		return err
	}
	lines := answer.Notes
	if c.JSON {
		for _, finding := range answer.Findings {
			c.Result(finding, "")
		}
	} else {
		lines = answer.Lines(f.all)
	}
	for _, line := range lines {
		c.Linef("%s", line)
	}
	return nil
}

func (f *whyFlags) ask(game *loaded.Game, q why.Question) (*why.Answer, error) {
	if f.scenario != "" {
		s, err := explain.Scenario(game, f.scenario)
		if err != nil {
			return nil, err
		}
		return why.Scenario(game, s, q)
	}
	data, err := os.ReadFile(f.replay)
	if err != nil {
		return nil, err
	}
	unfit := func(err error) error { return command.ContentError{Err: fmt.Errorf("%s: %w", f.replay, err)} }
	if match.IsSave(data) {
		game, m, err := game.Resume(data)
		if err != nil {
			return nil, unfit(err)
		}
		return why.Match(game, m, q)
	}
	recorded, err := match.ReadReplay(data)
	if err != nil {
		return nil, unfit(err)
	}
	answer, err := why.Replay(game, recorded, q)
	if errors.As(err, new(*kernel.Mismatch)) {
		return nil, unfit(err)
	}
	return answer, err
}
