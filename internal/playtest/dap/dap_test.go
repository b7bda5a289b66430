package dap

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-dap"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/interp"
)

func TestStepping(t *testing.T) {
	c := launch(t, "swarm")
	c.breakAt(cards, "total, bees :=", "")
	c.move("configurationDone", "breakpoint", cards, "total, bees :=")
	c.move("next", "step", cards, "for i, bee")
	c.move("next", "step", cards, "n := double")
	c.move("stepIn", "step", helpers, "twice := k")
	c.move("next", "step", helpers, "return twice")
	c.wantStack("double @math.go:5", "hive:Swarm effect @cards.json:12", "hive:play effect, for Swarm @rules.json:5",
		"action of p1: play Swarm", "scenario: swarm @hive.test.json:3")
	c.wantLocals(0, "k twice")
	c.wantLocals(1, "g self you targets e total bees i bee")
	c.wantValue(1, "bee.Name()", `"Swarm"`)
	c.move("stepOut", "step", cards, "n := double")
	c.move("next", "step", cards, "total += n")
	c.move("next", "step", cards, "for i, bee")
	c.move("next", "step", cards, "n := double")
	c.move("next", "step", cards, "total += n")
	c.wantValue(0, "i", "1")
	c.move("stepOut", "step", hive+"/rules.json", `"action": "play"`)
	c.finish()
	if !strings.Contains(c.output, "p1: play Swarm\n") || !strings.HasSuffix(c.output, "ok   swarm\n") {
		t.Errorf("the output is\n%s", c.output)
	}
}

func TestGoingBackwards(t *testing.T) {
	c := launch(t, "swarm")
	c.breakAt(cards, "rolled", "")
	c.move("configurationDone", "breakpoint", cards, "rolled")
	c.wantValue(0, "you.Get(Life)", "41")
	c.move("stepBack", "step", cards, "you.Add(Life, total")
	c.wantValue(0, "you.Get(Life)", "20")
	c.move("stepBack", "step", cards, "for i, bee")
	c.move("stepBack", "step", cards, "total += n")
	c.move("stepBack", "step", cards, "n := double")
	c.move("stepIn", "step", helpers, "twice := k")
	c.move("stepBack", "step", cards, "n := double")

	c.breakAt(helpers, "return twice", "")
	c.move("reverseContinue", "breakpoint", helpers, "return twice")
	c.wantValue(1, "i", "1")
	c.move("reverseContinue", "breakpoint", helpers, "return twice")
	c.wantValue(1, "i", "0")
	c.move("reverseContinue", "entry", "", "")
	c.move("stepBack", "entry", "", "")
	c.setBreakpoints(helpers)
	c.move("continue", "breakpoint", cards, "rolled")
	c.finish()
	if n := strings.Count(c.output, "p1: play Swarm"); n != 1 {
		t.Errorf("the action was printed %d times", n)
	}
}

func TestWhereBreakpointsGo(t *testing.T) {
	c := launch(t, "swarm")
	for _, want := range []struct{ file, at, condition, movesTo, refusal string }{
		{file: cards, at: `"effect": [`, movesTo: "total, bees"},
		{file: cards, at: "Each counts", movesTo: "n := double"},
		{file: helpers, at: "func double", movesTo: "twice := k"},
		{file: cards, at: `"name": "Swarm"`, refusal: "no body"},
		{file: helpers, at: "return 7", refusal: "no helper that a body uses"},
		{file: cards, at: "total += n", condition: "totl > 1", refusal: "undefined: totl"},
		{file: cards, at: "total += n", condition: "total", refusal: "not bool"},
		{file: cards, at: "total += n", condition: "g.Random(2) == 0", refusal: "a query cannot"},
		{file: "testdata/frost/cards.json", at: "cold", refusal: "no part of the packs"},
	} {
		b := c.setBreakpoints(want.file, dap.SourceBreakpoint{Line: c.line(want.file, want.at), Condition: want.condition})[0]
		if b.Verified != (want.refusal == "") || !strings.Contains(b.Message, want.refusal) || b.Verified && b.Line != c.line(want.file, want.movesTo) {
			t.Errorf("%+v gives %+v", want, b)
		}
	}
	if b := c.setBreakpoints(cards, dap.SourceBreakpoint{Line: 9999})[0]; b.Verified {
		t.Errorf("a line past the end gives %+v", b)
	}
}

func TestConditions(t *testing.T) {
	c := launch(t, "swarm")
	c.breakAt(cards, "total += n", `bee.Is("Drone") && n > 0`)
	c.move("configurationDone", "breakpoint", cards, "total += n")
	c.wantValue(0, "n", "8")
	c.breakAt(cards, "you.Add(Life, total", "bees[total].Exists()")
	c.move("continue", "breakpoint", cards, "you.Add(Life, total")
	if !strings.Contains(c.output, "condition failed: index fault") {
		t.Errorf("the output is\n%s", c.output)
	}
	c.finish()

	// On one line, a condition belongs to the statement that has its variables.
	c = launch(t, "spin")
	c.breakAt(cards, "Spinner", "i == 3")
	c.move("configurationDone", "breakpoint", cards, "Spinner")
	c.wantValue(0, "i", "3")
}

func TestInheritedAndPatchedBodies(t *testing.T) {
	const patch = "testdata/frost/cards.json"
	c := connect(t)
	c.must("launch", object{"pack": hive, "mods": []string{"testdata/frost"}, "scenario": "drones"})
	c.breakAt(patch, "cold", "")
	c.breakAt(cards, "done", `self.Name() == "Big Drone"`)
	c.move("configurationDone", "breakpoint", patch, "cold")
	c.move("continue", "breakpoint", patch, "cold")
	c.move("continue", "breakpoint", cards, "done")
	c.wantStack("hive:Drone effect, for Big Drone @cards.json:2", "hive:Drone effect, for Big Drone @cards.json:3", "scenario: drones @hive.test.json:4")
	c.finish()
}

func TestRulesText(t *testing.T) {
	c := launch(t, "honey")
	c.breakAt(cards, "Gain 5 life", "")
	c.move("configurationDone", "breakpoint", cards, "Gain 5 life")
	c.wantStack("hive:Honey effect: you.Add(Life, 5) @cards.json:23", "scenario: honey @hive.test.json:6")
	c.setBreakpoints(cards)
	c.breakAt(hive+"/rules.json", `"phrase"`, "")
	c.move("next", "step", cards, "Gain 5 life")
	c.wantValue(0, "you.Get(Life)", "25")
	c.move("reverseContinue", "breakpoint", hive+"/rules.json", `"phrase"`)
}

// The file has a byte-order mark, CRLF, an emoji and escapes, in a folder with a space.
func TestColumnsInFilesAsPeopleSaveThem(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my hive")
	if err := os.CopyFS(dir, os.DirFS(hive)); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "cards.json")
	data, _ := os.ReadFile(file)
	if err := os.WriteFile(file, []byte("\ufeff"+strings.ReplaceAll(string(data), "\n", "\r\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	before, _, _ := strings.Cut(strings.Split(string(data), "\n")[1], "you.Add")
	column := 1 + len(utf16.Encode([]rune(before)))
	c := connect(t)
	// An editor may set breakpoints before it launches.
	c.setBreakpoints(file, dap.SourceBreakpoint{Line: 2, Column: column})
	c.must("launch", object{"pack": "my hive", "cwd": filepath.Dir(dir), "scenario": "drones"})
	c.move("configurationDone", "breakpoint", file, "you.Add(Life, 1)")
	if got := c.stack()[0].Column; got != column {
		t.Errorf("the column is %d, want %d", got, column)
	}
}

func TestTheEventsBehindABody(t *testing.T) {
	c := launch(t, "sting")
	c.breakAt(cards, "self.Add(Power, e.Amount", "")
	c.move("configurationDone", "breakpoint", cards, "self.Add(Power, e.Amount")
	c.wantStack("hive:Guard effect @cards.json:21", "event: sting 3, of p2, by Wasp #4",
		"earlier: hive:Wasp effect @cards.json:19", "earlier: hive:play effect, for Wasp @rules.json:5", "earlier: action of p1: play Wasp",
		"scenario: sting @hive.test.json:5")
	c.wantVariable("Locals/e/amount", "3")
	c.wantVariable("Locals/e/subject/life", "17")
	c.wantVariable("Locals/e/source/zone", "field")
	c.wantValue(0, "e.Source().Name()", `"Wasp"`)
}

func TestCardsAndPlayersOpen(t *testing.T) {
	c := launch(t, "swarm")
	c.breakAt(cards, "total += n", `bee.Is("Drone")`)
	c.move("configurationDone", "breakpoint", cards, "total += n")
	c.wantVariable("Locals/bee/power", "4")
	c.wantVariable("Locals/bee/power/base", "1")
	c.wantVariable("Locals/bee/controller/life", "20")
	c.wantVariable("Locals/bees/[0]/name", "Swarm")
	c.wantVariable("Locals/you/hand", "[]")
	c.wantVariable("Locals/e", "none")
	c.wantVariable("Game/p1/field/[2]/name", "Queen")
	c.wantVariable("Game/phase", "main")
}

func TestScopesAndExpressions(t *testing.T) {
	c := launch(t, "scopes")
	c.breakAt(cards, "g.Log(x)", "")
	c.move("configurationDone", "breakpoint", cards, "g.Log(x)")
	c.wantLocals(0, "g self you targets e comb list boxed bump x")
	c.wantVariable("Locals/x", `"inner"`)
	c.wantVariable("Locals/comb/next/next/counts", `{"a": 1, "b": 2}`)
	c.wantVariable("Locals/boxed/honey", "3")
	c.wantValue(0, `comb.next.honey + comb.counts["b"] + double(len(x))`, "15")
	c.wantValue(0, "share * float64(len(pair{}))", "1")
	c.wantValue(0, "EndOfTurn", "EndOfTurn")

	// These write to their variables, and the scenario's log shows that they had copies.
	c.wantValue(0, "comb.drain()", "2")
	c.wantValue(0, "func() []int { slices.Sort(list); return list }()", "[1, 2, 3]")
	for expression, why := range map[string]string{
		"func() int { bump(); return 1 }()": "cannot call a function value",
		"you.Draw(1)":                       "a query cannot",
		"you.Add(Life, 1)":                  "a query cannot",
		"list[len(x)]":                      "index fault",
		"func() int { for {} }()":           "out of steps",
		"boxed.(cell)":                      "cannot look into an interface",
		"v":                                 "undefined: v",
		"x = 2":                             "no Go expression",
		"":                                  "no Go expression",
	} {
		c.refuses("evaluate", object{"expression": expression}, why)
	}

	c.move("next", "step", cards, "range upTo")
	c.wantVariable("Locals/x", "1")
	c.move("next", "step", cards, "x += v")
	c.wantLocals(0, "g self you targets e x comb list boxed bump v")
	c.move("next", "step", cards, "range upTo")
	c.move("next", "step", cards, "x += v")
	c.move("next", "step", cards, "range upTo")
	c.move("next", "step", cards, `"bump()"`)
	c.move("stepIn", "step", cards, "bump := func")
	c.wantVariable("Locals/x", "2")
	c.finish()
}

func TestAFaultStops(t *testing.T) {
	c := launch(t, "fault")
	c.move("configurationDone", "exception", helpers, "total / parts")
	c.wantStack("share @math.go:9", "hive:Divider effect @cards.json:24", "scenario: fault @hive.test.json:7")
	c.wantVariable("Locals/parts", "0")
	c.wantValue(0, "total + you.Get(Life)", "26")
	if info := c.must("exceptionInfo", nil).(*dap.ExceptionInfoResponse).Body; info.ExceptionId != "divide fault" {
		t.Errorf("the exception is %+v", info)
	}
	c.move("stepBack", "step", helpers, "total / parts")
	c.move("stepBack", "step", cards, "Divider")
	c.move("continue", "exception", helpers, "total / parts")
	c.move("continue", "end", "", "")
	if c.exitCode != 1 || !strings.Contains(c.output, "FAIL fault\n") {
		t.Errorf("the exit code is %d, and the output\n%s", c.exitCode, c.output)
	}
}

func TestGoingBackFromAFailure(t *testing.T) {
	c := launch(t, "wrong")
	c.must("setExceptionBreakpoints", object{"filters": []string{failureFilter}})
	c.move("configurationDone", "exception", hive+"/hive.test.json", `"wrong"`)
	c.wantValue(0, "you.Get(Life)", "25")
	c.breakAt(cards, "Gain 5 life", "")
	c.move("reverseContinue", "breakpoint", cards, "Gain 5 life")
	c.move("continue", "exception", "", "")
	c.move("continue", "end", "", "")
}

// A scenario tries such a step on a copy of its game.
func TestAStepThatIsExpectedToBeIllegal(t *testing.T) {
	c := launch(t, "illegal")
	c.breakAt(cards, "Picky", "")
	c.move("configurationDone", "breakpoint", cards, "Picky")
	c.wantStack("hive:Picky filter @cards.json:44", "target for p1: Picky", "scenario: illegal @hive.test.json:12")
	c.wantValue(0, "it.Get(Power)", "1")
	c.setBreakpoints(cards)
	c.finish()
}

func TestPause(t *testing.T) {
	c := launch(t, "spin")
	c.breakAt(cards, "Spinner", "")
	c.move("configurationDone", "breakpoint", cards, "Spinner")
	// This condition makes the loop last for hours.
	c.breakAt(cards, "Spinner", "func() bool { n := i; for range 100000 { n++ }; return n < 0 }()")
	c.must("continue", nil)
	c.refuses("stackTrace", nil, "not stopped")
	c.move("pause", "pause", cards, "Spinner")
	c.must("continue", nil)
	c.must("disconnect", nil)
}

func TestBadRequests(t *testing.T) {
	c := connect(t)
	c.refuses("next", nil, "not stopped")
	c.refuses("frobnicate", nil, "not supported")
	c.refuses("attach", nil, "not supported")
	c.refuses("launch", nil, `"pack" is missing`)
	c.refuses("launch", object{"pack": 3}, `"pack" must be a string`)
	c.refuses("launch", object{"pack": "nowhere", "scenario": "x"}, "no folder")
	c.refuses("launch", object{"pack": hive}, "either")
	c.refuses("launch", object{"pack": hive, "scenario": "swarn"}, `did you mean "swarm"`)
	c.refuses("launch", object{"pack": hive, "replay": cards}, "no cantrip replay")
	c.must("launch", object{"pack": hive, "scenario": "swar", "stopOnEntry": true})
	c.move("configurationDone", "entry", "", "")
	c.refuses("scopes", object{"frameId": 99}, "no frame")
	c.refuses("variables", object{"variablesReference": -1}, "no variable")
	c.refuses("variables", object{"variablesReference": "x"}, "cannot unmarshal")
	c.finish()
}

type firstOption struct{}

func (firstOption) Decide(*kernel.Prompt) int { return 0 }

// recordReplay plays a game with the ordinary interpreter.
func recordReplay(t *testing.T, pack string) (file string, digest uint64) {
	linked, _, err := openPacks([]string{pack})
	if err != nil {
		t.Fatal(err)
	}
	game, err := loaded.New(interp.New(effectsapi.API()), linked)
	if err != nil {
		t.Fatal(err)
	}
	table, recorder := game.NewGame(), new(match.Recorder)
	if err := recorder.Start(table, kernel.Setup{Seed: 7}, firstOption{}); err != nil {
		t.Fatal(err)
	}
	if err := table.Play(); err != nil {
		t.Fatal(err)
	}
	file = filepath.Join(t.TempDir(), "game.replay")
	if err := os.WriteFile(file, recorder.Replay(game.Origin()).Encode(), 0o666); err != nil {
		t.Fatal(err)
	}
	return file, table.Digest()
}

// A cached query is not run, so if looking filled or emptied a cache, the stops would differ.
func TestLookingChangesNothing(t *testing.T) {
	file, digest := recordReplay(t, hive)
	stops := func(look bool) (places []string) {
		c := connect(t)
		c.must("launch", object{"pack": hive, "replay": file, "stopOnEntry": true})
		c.breakAt(cards, `"add": {"go"`, "")
		for c.must("configurationDone", nil); c.stopped() != "end"; c.must("stepIn", nil) {
			top := c.stack()[0]
			places = append(places, fmt.Sprint(top.Name, top.Line, top.Column))
			if look {
				c.must("evaluate", object{"expression": "g.Cards(Field).Sum(Power)"})
				c.variables(c.scopes(0)[1].VariablesReference)
			}
		}
		if !strings.HasSuffix(c.output, fmt.Sprintf("plays as it was recorded, with the digest %016x\n", digest)) {
			t.Errorf("the output is\n%s", c.output)
		}
		return places
	}
	plain, watched := strings.Join(stops(false), "\n"), strings.Join(stops(true), "\n")
	if !strings.Contains(plain, "hive:Queen") {
		t.Error("the modifier, which is the cached query, never stopped")
	}
	if plain != watched {
		t.Errorf("the stops were\n%s\nand with a watch\n%s", plain, watched)
	}
}

func TestAShippedPackHasItsSourceServed(t *testing.T) {
	file, _ := recordReplay(t, "eights")
	c := connect(t)
	c.must("launch", object{"pack": "eights", "replay": file, "stopOnEntry": true})
	c.move("configurationDone", "entry", "", "")
	top := c.stack()[0]
	text := c.must("source", object{"sourceReference": top.Source.SourceReference}).(*dap.SourceResponse).Body.Content
	if line := strings.Split(text, "\n")[top.Line-1]; !strings.Contains(line, "g.Shuffle(Deck)") {
		t.Errorf("the first stop is at %s", line)
	}
	c.must("setBreakpoints", dap.SetBreakpointsArguments{Source: *top.Source, Lines: []int{top.Line + 1}})
	c.move("continue", "breakpoint", "", "")
	c.finish()
}
