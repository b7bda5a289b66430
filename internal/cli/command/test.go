package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

const (
	scenarioSuffix = ".test.json"
	mixedLabel     = "mixed"
)

type testLine struct {
	Test    string   `json:"test"`
	Backend Backend  `json:"backend"`
	Status  string   `json:"status"`
	Message string   `json:"message"`
	Trace   []string `json:"trace,omitempty"`
	// The place is that of an error in a file of scenarios.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Col  int    `json:"col,omitempty"`
}

type testCommand struct {
	*PackCommand
	backend *backendFlag
	only    string
	traced  bool
	watched bool
	// tested are the packs whose scenarios are played.
	tested []*source.Pack
	// mixed is set if the compiled back end interprets some bodies.
	mixed bool
}

const releaseTestHelp = `Play the scenarios in DIR, or with no DIR those of the game and its mods.

DIR is the game's source, a folder of *.test.json files, or a mod, which is loaded.`

func (p *Program) test() *cobra.Command {
	var args []string
	example := "PACK\n  PACK --backend interp --run \"Drone\" --trace"
	if p.Release {
		args, example = []string{"DIR"}, "PACK mymod\n  PACK --mod mymod --run \"Drone\" --trace"
	}
	t := &testCommand{}
	t.PackCommand = p.NewPackCommand("test", args, "Play the scenarios", example, func(*PackCommand) error {
		if t.watched {
			return t.watch(t.run)
		}
		return t.run()
	})
	if p.Release {
		t.Use, t.Long, t.completeRest = "test [DIR]", releaseTestHelp, CompletePacks
		most := t.Args
		t.Args = func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return most(cmd, args)
		}
	}
	t.backend = t.backendFlag(Both, Interp, Compiled, Both)
	t.Flags().StringVar(&t.only, "run", "", "play only the scenarios whose names hold this `text`")
	t.Flags().BoolVar(&t.traced, "trace", false, "print all that happens in each scenario")
	if p.Notify != nil {
		t.Flags().BoolVar(&t.watched, "watch", false, "play them again whenever a file is saved, interpreted unless --backend says otherwise")
	}
	return t.Command
}

func (t *testCommand) scenarios() ([]*scenario.Scenario, error) {
	if len(t.Rest) > 0 {
		return t.scenariosIn(t.Rest[0])
	}
	if err := t.Link(); err != nil {
		return nil, err
	}
	if t.program.Release && len(t.names) == 0 && IsPack(".") {
		Notef(t.Command, "These are the game's own scenarios. For those in this folder: %s", t.program.Call("test", "."))
	}
	t.tested = t.Linked.Given
	list, problems := scenario.ReadPacks(t.Linked, t.tested...)
	if len(list)+len(problems) == 0 {
		Notef(t.Command, "warning: %s has no *%s with a scenario", t.Title(), scenarioSuffix)
	}
	return list, problems.Err()
}

// scenariosIn links a release for its DIR argument, and returns the scenarios there.
func (t *testCommand) scenariosIn(name string) ([]*scenario.Scenario, error) {
	dir, err := source.OpenScenarios(name)
	if err != nil {
		return nil, err
	}
	var problems link.Diagnostics
	if dir.IsMod() {
		t.Linked, problems, err = t.program.LinkWith(t.names, dir)
	} else {
		problems, err = t.Check()
	}
	if err := t.reportProblems(problems, err); err != nil {
		return nil, err
	}
	t.tested = []*source.Pack{dir}
	list, problems := scenario.ReadPacks(t.Linked, dir)
	if len(list)+len(problems) == 0 {
		return nil, fmt.Errorf("there is no *%s with a scenario in %s", scenarioSuffix, name)
	}
	return list, problems.Err()
}

// failUnreadable reports each error in a file of scenarios as a failed test.
func (t *testCommand) failUnreadable(problems link.Diagnostics) {
	backends := []Backend{t.backend.chosen}
	if t.program.Interpreter == nil {
		backends = []Backend{Compiled}
	} else if t.backend.chosen == Both {
		backends = []Backend{Interp, Compiled}
	}
	for _, d := range diag.First(problems, diag.MaxShown) {
		if d.Severity != diag.Error || !strings.HasSuffix(d.File.Path, scenarioSuffix) {
			continue
		}
		line := testLine{Test: cmp.Or(d.Card, d.File.Path), Status: "fail", File: d.File.Path}
		line.Message = strings.TrimSuffix(fmt.Sprintf("%v: %s; %s", d.Span, d.Message, d.Suggestion), "; ")
		line.Line, line.Col = d.File.Position(d.Offset)
		for _, line.Backend = range backends {
			t.Result(line, "")
		}
	}
}

func (t *testCommand) run() error {
	if t.watched && !t.Flags().Changed("backend") {
		t.backend.chosen = Interp
	}
	scenarios, err := t.scenarios()
	if problems := (link.Diagnostics)(nil); t.JSON && errors.As(err, &problems) {
		t.failUnreadable(problems)
	}
	if err != nil {
		return err
	}
	runners, err := t.Runners(t.backend.chosen, t.Flags().Changed("backend"), scenarios)
	if err != nil {
		return err
	}
	t.mixed = t.countInterpreted() > 0
	outcomes := make([]runner.Outcome, len(runners))
	for i, r := range runners {
		outcomes[i], err = r.Run(t.Context(), runner.Job{Test: &t.only, Condensed: !t.traced})
		if err != nil {
			return err
		}
	}
	if len(outcomes[0].Tests) == 0 && t.only != "" {
		return fmt.Errorf("no scenario has %q in its name", t.only)
	}
	t.nameOperands(scenarios, outcomes)
	if len(outcomes) == 2 {
		if err := t.compare(runners, outcomes[0].Tests, outcomes[1].Tests); err != nil {
			return err
		}
	}
	passed, failed := 0, 0
	for i := range outcomes[0].Tests {
		for j, r := range runners {
			result := &outcomes[j].Tests[i]
			t.report(r.Backend, result)
			if result.Failure == "" {
				passed++
			} else {
				failed++
			}
		}
	}
	if t.only == "" && !t.watched {
		t.ListUnrun("scenario", slices.DeleteFunc(outcomes[0].Unrun, func(b kernel.Body) bool {
			return !slices.ContainsFunc(t.tested, func(p *source.Pack) bool { return p.Name() == t.Linked.Writer(b) }) ||
				slices.ContainsFunc(t.Linked.Rules.Counters, func(c *kernel.Counter) bool { return c.Value == b })
		}))
	}
	if failed > 0 && !t.JSON && !t.watched {
		t.pointToWhy(outcomes[0].Tests)
	}
	t.Linef("%d passed, %d failed%s", passed, failed, t.summarySuffix(runners[len(runners)-1].Backend))
	if failed > 0 {
		return ErrReported
	}
	return nil
}

// summarySuffix is the text after the totals. It names the mods, and says if some bodies were
// interpreted.
func (t *testCommand) summarySuffix(last Backend) string {
	switch {
	case last == Compiled && t.mixed:
		return fmt.Sprintf(": %s; %s is %s", t.Title(), mixedLabel, t.backendLabel(Compiled))
	case len(t.Linked.Packs) > 1:
		return ": " + t.Title()
	}
	return ""
}

var errScenariosChanged = errors.New("the scenarios changed while they ran: try again")

// compare fails both results of a scenario whose traces differ. It plays those again with whole
// traces, to say where.
func (t *testCommand) compare(runners []BackendRunner, interp, compiled []scenario.Result) error {
	if len(interp) != len(compiled) {
		return errScenariosChanged
	}
	var differing []int
	for i := range interp {
		if interp[i].Trace.Compare(&compiled[i].Trace) != nil {
			differing = append(differing, i)
		}
	}
	if differing == nil {
		return nil
	}
	var again [2][]scenario.Result
	for j, r := range runners {
		outcome, err := r.Run(t.Context(), runner.Job{Test: &t.only, Among: differing})
		if err != nil {
			return err
		}
		if len(outcome.Tests) != len(differing) {
			return errScenariosChanged
		}
		again[j] = outcome.Tests
	}
	for k, i := range differing {
		d := cmp.Or(again[0][k].Trace.Compare(&again[1][k].Trace), interp[i].Trace.Compare(&compiled[i].Trace))
		for _, r := range []*scenario.Result{&interp[i], &compiled[i]} {
			r.Failure = strings.TrimSpace(t.Difference(d) + "\n" + r.Failure)
		}
	}
	return nil
}

func (t *testCommand) report(backend Backend, r *scenario.Result) {
	line := testLine{Test: r.Name, Backend: backend, Status: "pass", Message: r.Failure}
	var details []string
	if t.traced {
		for _, e := range r.Trace.Events {
			line.Trace, details = append(line.Trace, e.Text), append(details, "| "+e.Text)
		}
	}
	mark := "ok  "
	if r.Failure != "" {
		line.Status, mark, details = "fail", "FAIL", append(details, strings.Split(r.Failure, "\n")...)
	}
	if t.watched && !t.JSON && details == nil {
		return // A pass would push the failures off the screen.
	}
	if backend == Compiled && t.mixed {
		backend = mixedLabel
	}
	t.Result(line, "%s %-8s %s", mark, backend, strings.Join(append([]string{r.Name}, details...), "\n       "))
}
