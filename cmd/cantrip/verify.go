package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/command"
	"github.com/cantrip-cards/cantrip/internal/loaded"
	"github.com/cantrip-cards/cantrip/internal/sim"
	"github.com/cantrip-cards/cantrip/internal/verify"
)

type verdict struct {
	Games   int                 `json:"games"`
	Status  string              `json:"status"`
	Message string              `json:"message"`
	Faults  int                 `json:"faults"`
	Replay  string              `json:"replay,omitempty"`
	Unrun   []command.BodyPlace `json:"unrun"`
}

func verifyCommand(p *command.Program) *cobra.Command {
	var options func() (sim.Options, error)
	var replay string
	c := p.NewPackCommand("verify", nil, "Play the same bot games on both back ends and compare them", "PACK --games 500",
		func(c *command.PackCommand) error {
			if err := c.Link(); err != nil {
				return err
			}
			if err := command.CheckReplayPath(replay); err != nil {
				return err
			}
			o, err := options()
			if err != nil {
				return err
			}
			runners, err := c.Runners(command.Both, true, nil)
			if err != nil {
				return err
			}
			r, err := verify.Run(c.Context(), runners[0].Run, runners[1].Run, o)
			if err != nil {
				return err
			}
			return reportVerdict(p, c, r, o, replay)
		})
	options = c.GameFlags(100)
	c.Flags().StringVar(&replay, "replay", "", "where to write the game that differs (default: NAME-SEED-GAME.replay)")
	return c.Command
}

func reportVerdict(p *command.Program, c *command.PackCommand, r verify.Result, o sim.Options, replay string) error {
	v := verdict{Games: r.Games, Status: "pass", Faults: r.Faults, Unrun: []command.BodyPlace{}}
	for _, b := range r.Unrun {
		v.Unrun = append(v.Unrun, c.PlaceOf(b))
	}
	v.Message = command.Count(r.Games, "game was", "games were") + " the same on both back ends"
	if len(c.Linked.Packs) > 1 {
		v.Message = c.Title() + ": " + v.Message
	}
	if f := r.FirstFault; f != nil {
		v.Status = "fail"
		v.Message += fmt.Sprintf(", but %d ended in a fault. The first, game %d: %v", r.Faults, f.Game, f.Fault)
	}
	if r.Difference != nil {
		v.Status, v.Message = "fail", fmt.Sprintf("game %d: %s", r.Games, c.Difference(r.Difference))
		v.Replay = cmp.Or(replay, fmt.Sprintf("%s-%d-%d.replay", c.Linked.Rules.Name, o.Seed, r.Games))
		if err := writeReplay(p, c, o, r.Games, v.Replay); err != nil {
			v.Replay, v.Message = "", fmt.Sprintf("%s\nIts replay could not be written: %v", v.Message, err)
		} else {
			v.Message += "\nThe interpreted game is in " + v.Replay
		}
	}
	if c.Result(v, "%s", v.Message); !c.JSON && r.Difference == nil {
		c.ListUnrun("game", r.Unrun)
	}
	if v.Status != "pass" {
		return command.ErrReported
	}
	return nil
}

func writeReplay(p *command.Program, c *command.PackCommand, o sim.Options, number int, path string) error {
	g, err := loaded.New(p.Interpreter, c.Linked)
	if err != nil {
		return err
	}
	replay, err := sim.Record(g, o, number)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, replay.Encode(), 0o666)
}
