package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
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
		c.take(args)
		return run(c)
	}
	c.Args, c.ValidArgsFunction = c.exactly(args), c.completeArgs
	CompleteFlag(c.Command, "mod", CompletePacks)
	return c
}

// exactly is [Args], with a hint for a mod that stands without its flag.
func (c *PackCommand) exactly(names []string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		err := Args(names...)(cmd, args)
		if len(args) > len(names) {
			c.take(args)
			if i := slices.IndexFunc(c.Rest, IsPack); i >= 0 {
				return fmt.Errorf("%w\nA mod is added with --mod %s", err, c.Rest[i])
			}
		}
		return err
	}
}

// take sorts the arguments into packs and the rest.
func (c *PackCommand) take(args []string) {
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
func (c *PackCommand) Link() error { return c.accept(c.Check()) }

func (c *PackCommand) accept(problems link.Diagnostics, err error) error {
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

// A Backend is a way to run bodies.
type Backend string

// The back ends, and the choice of both.
const (
	Interp   Backend = "interp"
	Compiled Backend = "compiled"
	Both     Backend = "both"
)

// A backendFlag is the value of --backend.
type backendFlag struct {
	chosen  Backend
	choices []Backend
}

func (c *PackCommand) backendFlag(usual Backend, choices ...Backend) *backendFlag {
	f := &backendFlag{usual, choices}
	c.Flags().Var(f, "backend", "how to run bodies")
	CompleteFlag(c.Command, "backend", Words(choices...))
	return f
}

func (f *backendFlag) String() string { return string(f.chosen) }

func (f *backendFlag) Type() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(f.choices), "[]"), " ", "|")
}

func (f *backendFlag) Set(text string) error {
	f.chosen = Backend(text)
	if !slices.Contains(f.choices, f.chosen) {
		return errors.New("it must be " + f.Type())
	}
	return nil
}

// A NamedRunner is a runner and its back end.
type NamedRunner struct {
	Backend Backend
	Run     runner.Runner
}

// NoCompiler is the error when this machine can compile no bodies at all.
type NoCompiler struct{ Reason error }

func (n NoCompiler) Error() string { return "these bodies cannot be compiled: " + n.Reason.Error() }

// Note is the line for a command that interprets instead.
func (n NoCompiler) Note() string {
	reason := n.Reason.Error()
	return strings.ToUpper(reason[:1]) + reason[1:] + ", so the bodies are only interpreted."
}

// Runners returns a runner for each chosen back end, the interpreter first. If
// the choice was only the default, it makes do with what there is and says so.
func (c *PackCommand) Runners(choice Backend, insist bool, scenarios []*scenario.Scenario) (list []NamedRunner, err error) {
	p := c.program
	var compiled runner.Runner
	if choice != Interp {
		compiled, err = c.compiled(scenarios)
		if lack, ok := errors.AsType[NoCompiler](err); ok && !insist {
			Notef(c.Command, "%s", lack.Note())
		} else if err != nil {
			return nil, err
		}
	}
	if p.Interpreter == nil && choice == Interp {
		return nil, errors.New("this release has no interpreter: its bodies are compiled")
	}
	if p.Interpreter != nil && (choice != Compiled || compiled == nil) {
		g, err := loaded.New(p.Interpreter, c.Linked)
		if err != nil {
			return nil, err
		}
		list = append(list, NamedRunner{Interp, runner.Local(g, scenarios)})
	}
	if compiled != nil {
		list = append(list, NamedRunner{Compiled, compiled})
	}
	return list, nil
}

func (c *PackCommand) compiled(scenarios []*scenario.Scenario) (runner.Runner, error) {
	g, err := loaded.New(c.program.Compiled(), c.Linked)
	switch {
	case err == nil:
		return runner.Local(g, scenarios), nil
	case c.program.Compile == nil:
		return nil, err
	}
	return c.program.Compile(c.Command, c.Linked, c.names)
}

// Game returns the game on the fastest back end that needs no building.
func (c *PackCommand) Game() (*loaded.Game, error) {
	g, err := loaded.New(c.program.Compiled(), c.Linked)
	if err != nil && c.program.Interpreter != nil {
		g, err = loaded.New(c.program.Interpreter, c.Linked)
	}
	if err == nil {
		g.SetEarlierBackend(c.program.anyBodies())
	}
	return g, err
}

// Describe returns where a body is and whose, such as "bees.json:4: hive:Drone effect".
func (c *PackCommand) Describe(b kernel.Body) string {
	return fmt.Sprintf("%s: %s", c.Linked.Locate(b, body.Place{}, 0).Span, c.Linked.Units()[b-1].Label)
}

// A BodyPlace is what Describe says, as data.
type BodyPlace struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Card string `json:"card"`
	// Body is its label, such as "hive:Drone effect".
	Body string `json:"body"`
}

// PlaceOf returns where a body is and whose.
func (c *PackCommand) PlaceOf(b kernel.Body) BodyPlace {
	at := c.Linked.Locate(b, body.Place{}, 0)
	line, _ := at.File.Position(at.Offset)
	return BodyPlace{at.File.Path, line, at.Card, c.Linked.Units()[b-1].Label}
}

// ListUnrun prints the bodies that never ran.
func (c *PackCommand) ListUnrun(what string, bodies []kernel.Body) {
	if len(bodies) > 0 {
		c.Linef("No %s ran %s:", what, Count(len(bodies), "body", "bodies"))
	}
	for _, b := range bodies {
		c.Linef("    %s", c.Describe(b))
	}
}
