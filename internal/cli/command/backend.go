package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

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

func (c *PackCommand) backendFlag(initial Backend, choices ...Backend) *backendFlag {
	f := &backendFlag{initial, choices}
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

// A BackendRunner is a runner with the back end that it uses.
type BackendRunner struct {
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

// Runners returns a runner for each chosen back end, the interpreter first. Unless the choice is
// required, a machine that cannot compile gets only the interpreter, and a note says so.
func (c *PackCommand) Runners(choice Backend, required bool, scenarios []*scenario.Scenario) (list []BackendRunner, err error) {
	p := c.program
	var compiled runner.Runner
	if choice != Interp {
		compiled, err = c.compiledRunner(scenarios)
		if noCompiler, ok := errors.AsType[NoCompiler](err); ok && !required {
			Notef(c.Command, "%s", noCompiler.Note())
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
		list = append(list, BackendRunner{Interp, runner.Local(g, scenarios)})
	}
	if compiled != nil {
		list = append(list, BackendRunner{Compiled, compiled})
	}
	return list, nil
}

func (c *PackCommand) compiledRunner(scenarios []*scenario.Scenario) (runner.Runner, error) {
	g, err := loaded.New(c.program.Compiled(), c.Linked)
	switch {
	case err == nil && (!c.Specialised || c.program.Compile == nil || !c.program.Specialises(c.Linked)):
		return runner.Local(g, scenarios), nil
	case c.program.Compile == nil:
		return nil, err
	}
	run, err := c.program.Compile(c.Command, c.Linked, c.names, c.Specialised)
	if _, ok := errors.AsType[NoCompiler](err); ok && g != nil {
		return runner.Local(g, scenarios), nil
	}
	return run, err
}

// A run of so many random games is worth building a specialised kernel for. A shipped game, which is ready
// at once and will not be played again after an edit, needs more. A game of bots that think counts as many.
const (
	manyGames        = 2000
	manyShippedGames = 1_000_000
	thinkingWeight   = 100
)

// isLong reports whether a simulation is worth building a specialised kernel for.
func (c *PackCommand) isLong(o sim.Options) bool {
	games := o.Games * max(len(o.Variants), 1)
	if slices.ContainsFunc(o.Bots, func(name string) bool { return name != "random" }) {
		games *= thinkingWeight
	}
	isFolder := func(name string) bool { return !slices.Contains(source.Shipped(), name) }
	return games >= manyShippedGames || games >= manyGames && slices.ContainsFunc(c.names, isFolder)
}

// Game returns the game with no build: a body runs compiled if the program has its code.
func (c *PackCommand) Game() (*loaded.Game, error) { return loaded.New(c.program.mixed(), c.Linked) }
