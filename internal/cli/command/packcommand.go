package command

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A PackCommand is a command that works on a game and its mods.
type PackCommand struct {
	*cobra.Command
	*Output
	program *Program
	mods    []string
	// modsAsArgs is set by TakeModsAsArgs.
	modsAsArgs bool
	// completeRest is for the first argument after PACK.
	completeRest cobra.CompletionFunc

	// Linked is set by Link, and Rest has the arguments after PACK.
	Linked *link.Linked
	Rest   []string
	names  []string
	// Specialised has Runners build a kernel that is specialised for the rules, where that pays.
	Specialised bool
}

// NewPackCommand returns a command that takes PACK, unless it is a release's,
// then the named arguments, --mod and --json. In the example, PACK stands for the
// program's name, the command's and a pack.
func (p *Program) NewPackCommand(name string, args []string, short, example string, run func(*PackCommand) error) *PackCommand {
	call := p.Name + " " + name
	if !p.Release {
		args, call = append([]string{"PACK"}, args...), call+" mygame"
	}
	c := &PackCommand{program: p, Command: &cobra.Command{
		Use: strings.Join(append([]string{name}, args...), " "), Short: short,
		Example: "  " + strings.ReplaceAll(example, "PACK", call),
	}}
	c.Output = NewOutput(c.Command)
	c.Flags().StringArrayVar(&c.mods, "mod", nil, "add a mod: a folder, a zip or a shipped pack; may be repeated")
	c.RunE = func(_ *cobra.Command, args []string) error {
		c.splitArgs(args)
		return run(c)
	}
	c.Args, c.ValidArgsFunction = c.exactArgs(args), c.completeArgs
	CompleteFlag(c.Command, "mod", CompletePacks)
	return c
}

// exactArgs is [Args], with a hint for a mod that was given without --mod.
func (c *PackCommand) exactArgs(names []string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		err := Args(names...)(cmd, args)
		if len(args) > len(names) {
			c.splitArgs(args)
			if i := slices.IndexFunc(c.Rest, IsPack); i >= 0 {
				return fmt.Errorf("%w\nA mod is added with --mod %s", err, c.Rest[i])
			}
		}
		return err
	}
}

// splitArgs sorts the arguments into packs and the rest.
func (c *PackCommand) splitArgs(args []string) {
	switch {
	case c.modsAsArgs:
		c.names = slices.Concat(c.mods, args)
	case c.program.Release:
		c.names, c.Rest = c.mods, args
	case len(args) > 0:
		c.names, c.Rest = append(args[:1:1], c.mods...), args[1:]
	}
}

// TakeModsAsArgs lets a release's command, which must have no other arguments, be
// given mods without --mod. It is for those that work on a mod's files.
func (c *PackCommand) TakeModsAsArgs() {
	if c.program.Release {
		c.Use, c.Args, c.modsAsArgs = c.Use+" [MOD...]", cobra.ArbitraryArgs, true
	}
}

// Names returns PACK and the mods, as they were given.
func (c *PackCommand) Names() []string { return c.names }

// Check sets Linked and returns all its problems.
func (c *PackCommand) Check() (problems link.Diagnostics, err error) {
	c.Linked, problems, err = c.program.Link(c.names)
	return problems, err
}

// Link sets Linked and prints its warnings. It fails if the packs have errors.
func (c *PackCommand) Link() error { return c.reportProblems(c.Check()) }

// reportProblems returns the errors of a link, or else prints its warnings.
func (c *PackCommand) reportProblems(problems link.Diagnostics, err error) error {
	if err == nil {
		err = problems.Err()
	}
	if err == nil && len(problems) > 0 {
		Notef(c.Command, "%v", problems)
	}
	return err
}

// Playable fails for a game that has no rules to play by.
func (c *PackCommand) Playable() error {
	if len(c.Linked.Rules.Phases) == 0 {
		return ContentError{fmt.Errorf(`%s cannot be played: it has no "rules" with "phases" (see the game that init writes)`, c.Linked.Rules.Name)}
	}
	return nil
}

// IsPack reports whether an argument names a pack, valid or not, without reading it.
func IsPack(name string) bool {
	return slices.Contains(source.Shipped(), name) || name != "" && exists(filepath.Join(name, "pack.json")) ||
		strings.EqualFold(filepath.Ext(name), ".zip") && exists(name)
}

// LinkOnly is the tool's [Program.Link] without the checking of bodies.
func LinkOnly(names []string) (*link.Linked, link.Diagnostics, error) {
	if len(names) == 0 {
		return nil, nil, os.ErrNotExist
	}
	packs := make([]*source.Pack, len(names))
	for i, name := range names {
		var err error
		packs[i], err = source.Open(name)
		if err != nil {
			return nil, nil, err
		}
	}
	linked, problems := link.Link(packs[0], packs[1:]...)
	return linked, problems, nil
}

// Title names the linked game and its mods, as in "duel with mymod".
func (c *PackCommand) Title() string {
	var mods []string
	for _, p := range c.Linked.Packs[1:] {
		mods = append(mods, p.Name())
	}
	if mods == nil {
		return c.Linked.Packs[0].Name()
	}
	return c.Linked.Packs[0].Name() + " with " + strings.Join(mods, " and ")
}
