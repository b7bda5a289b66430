package author

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/query/apidoc"
)

func apiCommand(p *command.Program) *cobra.Command {
	var packless bool
	c := withoutBodyChecks(p).NewPackCommand("api", []string{"NAME"}, "Print what a body may use: the effect API, and a pack's names and helpers",
		"PACK\n  PACK Player\n  PACK draw --mod mymod", func(c *command.PackCommand) error { return runAPI(c, packless) })
	c.Long = c.Short + `.

NAME narrows it to a type such as Card, a group of names such as Stats, a call
such as Card.Move, or all that has a word in its name.`
	most, run := c.Args, c.RunE
	c.Use = "api [PACK] [NAME]"
	if p.Release {
		c.Use = "api [NAME]"
	}
	c.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) < 2 {
			return nil
		}
		return most(cmd, args)
	}
	c.RunE = func(cmd *cobra.Command, args []string) error {
		packless = !p.Release && len(args) < 2 && (len(args) == 0 || !command.IsPack(args[0]))
		if packless {
			args = append([]string{""}, args...)
		}
		return run(cmd, args)
	}
	c.CompleteArg(func() []string {
		r, _ := reference(c)
		return namesIn(r)
	})
	return c.Command
}

// reference returns the API with what the command's packs declare. Their errors do
// not stop it, since it is wanted most while a body is wrong.
func reference(c *command.PackCommand) (apidoc.Reference, error) {
	r, err := apidoc.Effects()
	if err != nil {
		return r, err
	}
	problems, err := c.Check()
	if err != nil {
		return r, err
	}
	if c.Linked == nil || len(c.Linked.Scopes()) == 0 {
		return r, problems.Err()
	}
	r.Entries = append(r.Entries, apidoc.Declared(c.Linked.Scopes())...)
	return r, nil
}

func namesIn(r apidoc.Reference) (names []string) {
	for _, e := range r.Entries {
		names = append(append(names, e.On...), e.Name)
	}
	return names
}

func runAPI(c *command.PackCommand, packless bool) error {
	var r apidoc.Reference
	var err error
	switch {
	case !packless:
		r, err = reference(c)
	case len(c.Names()) > 1:
		err = errors.New("PACK is missing: --mod needs the game too")
	default:
		r, err = apidoc.Effects()
	}
	if err != nil {
		return err
	}
	if len(c.Rest) > 0 {
		all := r
		r = all.Find(c.Rest[0])
		if len(r.Entries) == 0 {
			hint := ""
			if meant, ok := suggest.Closest(c.Rest[0], namesIn(all)); ok {
				hint = "; did you mean " + meant + "?"
			} else if packless {
				hint = ", and it is no pack"
			}
			return fmt.Errorf("nothing that a body may use has %q in its name%s", c.Rest[0], hint)
		}
	}
	if !c.JSON {
		c.Linef("%s", r.Text())
		return nil
	}
	for _, e := range r.Entries {
		c.Result(e, "")
	}
	return nil
}
