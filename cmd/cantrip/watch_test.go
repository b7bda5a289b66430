package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/internal/pack/starter"
)

func TestWatchRunsAgainOnSave(t *testing.T) {
	dir := t.TempDir()
	if _, err := starter.Game(dir); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	output, w := io.Pipe()
	root := rootCommand(newProgram())
	root.SetArgs([]string{"test", dir, "--watch"})
	root.SetOut(w)
	root.SetErr(w)
	go func() { w.CloseWithError(root.ExecuteContext(ctx)) }()
	lines := bufio.NewScanner(output)
	// A save in place may be seen half done, so a run with the text is waited for.
	expect := func(want string) {
		t.Helper()
		for seen := ""; !strings.Contains(seen, want) || !strings.HasPrefix(lines.Text(), "Watching"); seen += lines.Text() + "\n" {
			if !lines.Scan() {
				t.Fatalf("there is no %q in:\n%s", want, seen)
			}
		}
	}
	path := filepath.Join(dir, "cards.json")
	good, _ := os.ReadFile(path)
	save := func(via, old, edited string) {
		t.Helper()
		err := os.WriteFile(via, []byte(strings.Replace(string(good), old, edited, 1)), 0o666)
		if err != nil || os.Rename(via, path) != nil {
			t.Fatal("the file cannot be saved: ", err)
		}
	}
	expect(" 0 failed")
	save(path, "Opponent(), 2)", "Opponent(), 3)")
	expect("FAIL interp")
	save(filepath.Join(dir, ".cards.tmp"), "you.Draw", "you.Drow")
	expect("Drow")
	save(filepath.Join(dir, ".cards.tmp"), "", "")
	expect(" 0 failed")
	stop()
	if _, err := io.ReadAll(output); err != nil {
		t.Errorf("an interrupt ends it with %v", err)
	}
}
