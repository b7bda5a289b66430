package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// An alteredBackend runs other code for one body.
type alteredBackend struct {
	body.Backend
	label, old, new string
}

func (s alteredBackend) Load(u *body.Unit) (body.Func, error) {
	if u.Label == s.label {
		u = &body.Unit{Text: strings.Replace(u.Text, s.old, s.new, 1), Signature: u.Signature, Scope: u.Scope}
	}
	return s.Backend.Load(u)
}

func execute(p *command.Program, args ...string) (status int, output string) {
	var out bytes.Buffer
	root := rootCommand(p)
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&out)
	return command.Execute(root), out.String()
}

func wantAll(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("the output lacks %q:\n%s", part, output)
		}
	}
}

// The scenario expects nothing of the hand, so only the traces can tell.
func TestTestFailsWhenBackEndsDiffer(t *testing.T) {
	p := newProgram()
	p.Registry = testpacks.Registry()
	args := []string{"test", "../../internal/dev/testpacks/packs/hive", "--run", "Queen"}
	if status, output := execute(p, args...); status != 0 {
		t.Fatalf("with honest back ends the status is %d:\n%s", status, output)
	}
	p.Interpreter = alteredBackend{p.Interpreter, "hive:Queen effect", `Field)`, `Field); you.Create("Pebble", Hand)`}
	status, output := execute(p, args...)
	if status != 1 {
		t.Errorf("the status is %d, want 1", status)
	}
	wantAll(t, output, "differ at event 2", "bees.json:22: hive:Queen effect", "Pebble is created in p1's hand", "0 passed, 2 failed")
}

func TestVerifyFailsWhenBackEndsDiffer(t *testing.T) {
	for _, skew := range []alteredBackend{
		{label: "eights:draw effect", old: "Draws, 1", new: "Draws, 2"},
		{label: "eights:draw effect", old: "g.Add(Draws, 1)", new: ""},
		{label: "eights:draw effect", old: "you.Draw(1)", new: "you.Draw(1 / len(targets))"},
		{label: "eights:play cards", old: "Is(8)", new: "Is(9)"},
	} {
		p, path := newProgram(), filepath.Join(t.TempDir(), "game.replay")
		skew.Backend = p.Interpreter
		p.Interpreter = skew
		status, output := execute(p, "verify", "eights", "--games", "3", "--replay", path)
		if status != 1 {
			t.Errorf("%s: the status is %d, want 1", skew.new, status)
		}
		wantAll(t, output, "game 0: the back ends differ at event", skew.label, "rules.json:", "interp:", "compiled:")
		data, err := os.ReadFile(path)
		if err == nil {
			_, err = match.ReadReplay(data)
		}
		if err != nil {
			t.Errorf("%s: the replay: %v", skew.new, err)
		}
	}
}

func TestVerifyNamesItsReplayAroundAFileInTheWay(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("eights-1-0.replay", []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	p := newProgram()
	p.Interpreter = alteredBackend{p.Interpreter, "eights:draw effect", "Draws, 1", "Draws, 2"}
	_, output := execute(p, "verify", "eights", "--games", "3")
	wantAll(t, output, "is in eights-1-0-2.replay")
	if kept, _ := os.ReadFile("eights-1-0.replay"); string(kept) != "mine" {
		t.Errorf("the file in the way now holds %.40q", kept)
	}
}

// A counter's body runs when the game is over, so no event can tell.
func TestVerifyFailsWhenCountersDiffer(t *testing.T) {
	short.Skip(t)
	p := newProgram()
	p.Interpreter = alteredBackend{p.Interpreter, "wager:points value", "you.Get(Points) + 0", "you.Get(Points) + 1000 + 0"}
	status, output := execute(p, "verify", "../../internal/playtest/sim/testdata/wager", "--games", "3", "--decks", "Middle",
		"--replay", filepath.Join(t.TempDir(), "game.replay"))
	if status != 1 {
		t.Errorf("the status is %d, want 1", status)
	}
	wantAll(t, output, "game 0: the back ends differ", "the counter wager:points sums to 2009", "the counter wager:points sums to 9")
}
