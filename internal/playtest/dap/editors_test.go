package dap

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-dap"

	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBreakpointsInsideALongStatement(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(hive)); err != nil {
		t.Fatal(err)
	}
	file := writeFile(t, filepath.Join(dir, "long.json"), `[{"name": "Long", "if": [
"you.Get(Life) > 1 &&",
"  you.Get(Life) < 99"], "effect": [
"n := 1; g.Log(n,",
"  double(2))",
"f := func() {",
"  // Inside.",
"  g.Log(3)",
"}",
"f()"]},
{"name": "First", "if": "you.Get(Life) > 2", "effect": [
"g.Log(4)"]},
{"name": "Second", "effect": "g.Log(5)", "if": [
"you.Get(Life) > 3"]}]`)
	writeFile(t, filepath.Join(dir, "long.test.json"), `{"name": "long", "steps": [{"run": "Long"}]}`)
	c := connect(t)
	c.must("launch", object{"pack": dir, "scenario": "long"})
	for at, movesTo := range map[string]string{"< 99": "> 1 &&", "double(2)": "n := 1", "Inside": "g.Log(3)", "First": "First", "Second": "Second"} {
		b := c.setBreakpoints(file, dap.SourceBreakpoint{Line: c.line(file, at)})[0]
		if !b.Verified || b.Line != c.line(file, movesTo) {
			t.Errorf("a breakpoint at %q gives %+v, want it at %q", at, b, movesTo)
		}
	}
	c.breakAt(file, "double(2)", "")
	c.move("configurationDone", "breakpoint", file, "n := 1")
	c.wantValue(0, "n", "1")
	c.finish()
}

func TestFramesHaveThePathThatTheEditorUses(t *testing.T) {
	target, _ := filepath.Abs(hive)
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	for pack, file := range map[string]string{link: cards, hive: filepath.Join(link, "cards.json")} {
		c := connect(t)
		c.must("launch", object{"pack": pack, "scenario": "swarm"})
		c.breakAt(file, "rolled", "")
		c.move("configurationDone", "breakpoint", file, "rolled")
	}
}

func TestAPathMayStartFromThePack(t *testing.T) {
	c := launch(t, "swarm")
	c.must("setBreakpoints", dap.SetBreakpointsArguments{Source: dap.Source{Path: "lib/math.go"}, Lines: []int{c.line(helpers, "return twice")}})
	c.move("configurationDone", "breakpoint", helpers, "return twice")
}

func TestBreakpointsInACopyOfAShippedFile(t *testing.T) {
	replay, _ := recordReplay(t, "eights")
	pack, err := source.Open("eights")
	if err != nil {
		t.Fatal(err)
	}
	const code = "g.Shuffle(Deck)"
	var name, text string
	for _, tree := range pack.DefinitionFiles() {
		if name == "" && strings.Contains(tree.File.Text, code) {
			name, text = tree.File.Path, tree.File.Text
		}
	}
	c := connect(t)
	c.must("launch", object{"pack": "eights", "replay": replay})
	file := writeFile(t, filepath.Join(t.TempDir(), filepath.Base(name)), "\n"+text)
	if b := c.setBreakpoints(file, dap.SourceBreakpoint{Line: c.line(file, code)})[0]; b.Verified {
		t.Error("a breakpoint in a copy that was edited is verified")
	}
	writeFile(t, file, strings.ReplaceAll(text, "\n", "\r\n"))
	byName := c.must("setBreakpoints", dap.SetBreakpointsArguments{Source: dap.Source{Path: name}, Lines: []int{c.line(file, code)}})
	if b := byName.(*dap.SetBreakpointsResponse).Body.Breakpoints[0]; !b.Verified {
		t.Errorf("a breakpoint in %s gives %+v", name, b)
	}
	c.breakAt(file, code, "")
	c.move("configurationDone", "breakpoint", file, code)
}

func TestContinueStartsAGameThatWasNeverConfigured(t *testing.T) {
	c := launch(t, "swarm")
	c.breakAt(cards, "rolled", "")
	c.move("continue", "breakpoint", cards, "rolled")
	c.finish()
	c.refuses("reverseContinue", nil, "the game has ended")
}

func TestHitCountsAndLogMessagesAreRefused(t *testing.T) {
	c := launch(t, "swarm")
	line := c.line(cards, "rolled")
	for _, b := range c.setBreakpoints(cards, dap.SourceBreakpoint{Line: line, HitCondition: "2"}, dap.SourceBreakpoint{Line: line, LogMessage: "here"}) {
		if b.Verified || !strings.Contains(b.Message, "not supported") {
			t.Errorf("the breakpoint is %+v", b)
		}
	}
	c.move("configurationDone", "end", "", "")
}

func TestTheEndOfInputLetsTheGameFinish(t *testing.T) {
	var in, out bytes.Buffer
	for i, command := range []string{"initialize", "launch", "configurationDone"} {
		data, _ := json.Marshal(object{"seq": i + 1, "type": "request", "command": command, "arguments": object{"pack": hive, "scenario": "swarm"}})
		if err := dap.WriteBaseMessage(&in, data); err != nil {
			t.Fatal(err)
		}
	}
	err := Serve(t.Context(), openPacks, &in, &out)
	if err != nil || !strings.Contains(out.String(), "ok   swarm") || !strings.Contains(out.String(), `"terminated"`) {
		t.Errorf("the session ends with %v, after\n%s", err, &out)
	}
}
