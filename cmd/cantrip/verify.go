package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/conform"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/internal/release/build"
)

type verifyReport struct {
	Games   int                 `json:"games"`
	Status  string              `json:"status"`
	Message string              `json:"message"`
	Faults  int                 `json:"faults"`
	Replay  string              `json:"replay,omitempty"`
	Unrun   []command.BodyPlace `json:"unrun"`
	// Specialised says whether the games were played on a specialised kernel too.
	Specialised bool `json:"specialised"`
	// Checked is how many games the conformance kit went through.
	Checked  int       `json:"checked"`
	Findings []finding `json:"findings"`
}

type finding struct {
	Check   string `json:"check"`
	Game    int    `json:"game"`
	Message string `json:"message"`
	*command.BodyPlace
}

func verifyCommand(p *command.Program) *cobra.Command {
	var options func() (sim.Options, error)
	var replay string
	var skip []string
	c := p.NewPackCommand("verify", nil, "Compare bot games on both back ends, and look for secrets given away", "PACK --games 500",
		func(c *command.PackCommand) error {
			if err := c.Link(); err != nil {
				return err
			}
			if err := command.CheckReplayPath(replay); err != nil {
				return err
			}
			checks, err := checksWithout(skip)
			if err != nil {
				return err
			}
			o, err := options()
			if err != nil {
				return err
			}
			c.Specialised = slices.ContainsFunc(checks, isSpecialisedCheck)
			runners, err := c.Runners(command.Both, true, nil)
			if err != nil {
				return err
			}
			r, err := runner.Verify(c.Context(), runners[0].Run, runner.General(runners[1].Run), o)
			if err != nil {
				return err
			}
			v := newVerifyReport(p, c, r, o, replay)
			if v.Status == "pass" {
				err = addConformanceFindings(p, c, o, checks, runners[1].Run, &v)
			}
			if err != nil {
				return err
			}
			return printVerifyReport(c, v, r)
		})
	options = c.GameFlags(100)
	c.Flags().StringVar(&replay, "replay", "", "where to write the game that differs (default: NAME-SEED-GAME.replay)")
	c.Flags().StringSliceVar(&skip, "skip", nil, "checks of the conformance kit to leave out, such as hidden,stats")
	return c.Command
}

func checksWithout(skip []string) (checks []conform.Check, err error) {
	var names []string
	for _, check := range conform.Checks {
		names = append(names, check.Name)
		if !slices.Contains(skip, check.Name) {
			checks = append(checks, check)
		}
	}
	for _, name := range skip {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("--skip: there is no check %q, only %s", name, strings.Join(names, ", "))
		}
	}
	return checks, nil
}

func newVerifyReport(p *command.Program, c *command.PackCommand, r runner.Comparison, o sim.Options, replay string) verifyReport {
	v := verifyReport{Games: r.Games, Status: "pass", Faults: r.Faults, Unrun: []command.BodyPlace{}, Findings: []finding{}}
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
		path, err := writeReplay(p, c, o, r.Games, replay)
		if err != nil {
			v.Message += fmt.Sprintf("\nIts replay could not be written: %v", err)
		} else {
			v.Replay = path
			v.Message += "\nThe interpreted game is in " + path
		}
	}
	return v
}

func printVerifyReport(c *command.PackCommand, v verifyReport, r runner.Comparison) error {
	c.Result(v, "%s", v.Message)
	if !c.JSON && r.Difference == nil {
		c.ListUnrun("game", r.Unrun)
	}
	if v.Status != "pass" {
		return command.ErrReported
	}
	return nil
}

// addConformanceFindings runs the conformance kit, and adds what it finds to a report.
func addConformanceFindings(p *command.Program, c *command.PackCommand, o sim.Options, checks []conform.Check, compiled runner.Runner, v *verifyReport) error {
	g, err := loaded.New(p.Interpreter, c.Linked)
	if err != nil {
		return err
	}
	checked, found, err := runner.CheckGames(c.Context(), g, slices.DeleteFunc(checks, isSpecialisedCheck), o)
	if err == nil && c.Specialised {
		var more []conform.Finding
		more, err = compareSpecialised(c, o, compiled, v)
		found = append(found, more...)
	}
	if err != nil {
		return err
	}
	v.Checked = checked
	games := command.Count(checked, "game", "games")
	if len(found) == 0 {
		v.Message += "\nThe conformance kit found nothing in " + games
		return nil
	}
	v.Status = "fail"
	v.Message += fmt.Sprintf("\nThe conformance kit has %s in %s:", command.Count(len(found), "finding", "findings"), games)
	for _, f := range found {
		out := finding{Check: f.Check, Game: f.Game, Message: f.Message}
		v.Message += fmt.Sprintf("\n  %s: game %d: %s", f.Check, f.Game, f.Message)
		if f.Body != 0 {
			out.BodyPlace = new(c.PlaceOf(f.Body))
			v.Message += "\n    " + c.Describe(f.Body)
		}
		v.Findings = append(v.Findings, out)
	}
	return nil
}

func isSpecialisedCheck(check conform.Check) bool { return check.Name == conform.Specialised.Name }

// compareSpecialised runs the kit's check of that name in the compiled program. If that has a
// specialised kernel, it also plays all the games on it and on the general one.
func compareSpecialised(c *command.PackCommand, o sim.Options, compiled runner.Runner, v *verifyReport) ([]conform.Finding, error) {
	out, err := compiled(c.Context(), runner.Job{Conform: &o})
	if err != nil || !build.Specialises(c.Linked) {
		return out.Findings, err
	}
	r, err := runner.Verify(c.Context(), runner.General(compiled), compiled, o)
	v.Specialised = r.Specialised
	if r.Difference != nil {
		message := "the specialised kernel plays it differently from the general one"
		out.Findings = append(out.Findings, conform.Finding{Check: conform.Specialised.Name, Game: r.Games, Message: message})
	} else if r.Specialised {
		v.Message += ", and on the specialised kernel"
	}
	return out.Findings, err
}

// writeReplay writes the replay of one game to path, or if that is empty under a free name, and
// returns where.
func writeReplay(p *command.Program, c *command.PackCommand, o sim.Options, number int, path string) (string, error) {
	g, err := loaded.New(p.Interpreter, c.Linked)
	if err != nil {
		return "", err
	}
	replay, err := sim.Record(g, o, number)
	if err != nil {
		return "", err
	}
	if path == "" {
		return command.WriteUnderFreeName(fmt.Sprintf("%s-%d-%d", c.Linked.Rules.Name, o.Seed, number), ".replay", replay.Encode())
	}
	// A run takes long enough for a file to have been put in the way.
	if err := command.CheckReplayPath(path); err != nil {
		return "", err
	}
	return path, atomicfile.Write(path, replay.Encode(), 0o666)
}
