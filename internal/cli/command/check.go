package command

import (
	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

func (p *Program) check() *cobra.Command {
	c := p.NewPackCommand("check", nil, "Report every problem in a game and its mods", "PACK\n  PACK --mod mymod --json", runCheck)
	c.TakeModsAsArgs()
	return c.Command
}

func runCheck(c *PackCommand) error {
	problems, err := c.Check()
	if err != nil {
		return err
	}
	errors := 0
	problems = diag.First(problems, diag.MaxShown)
	for _, d := range problems {
		c.Result(d, "%v", d)
		if d.Severity == diag.Error && !d.More {
			errors++
		}
	}
	switch {
	case c.JSON:
	case diag.Overflows(problems):
		c.Linef("More than %s", Count(errors, "error", "errors"))
	case errors > 0:
		c.Linef("%s", Count(errors, "error", "errors"))
	default:
		c.Linef("%s is fine: %s, %s", c.Title(),
			Count(len(c.Linked.Rules.Defs), "card", "cards"), Count(len(c.Linked.Units()), "body", "bodies"))
	}
	if problems.Err() != nil {
		return ErrReported
	}
	return nil
}
