//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"regexp"
	"syscall"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// TestRunner checks that a compiled runner gives the interpreter's figures, and
// its results so far when it and the tool are signalled together, as by Ctrl-C.
func TestRunner(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	cache := t.TempDir()
	sim := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "cantrip", "sim", "../../internal/playtest/sim/testdata/wager", "--json", "--round-robin", "--vary", "Mouse.power=1,2")
		cmd.Args, cmd.Env = append(cmd.Args, args...), append(os.Environ(), "CANTRIP_CACHE="+cache)
		return cmd
	}
	figures := func(backend string) string {
		lines, err := sim("--games", "60", "--backend", backend).Output()
		if err != nil {
			t.Fatal(err)
		}
		return regexp.MustCompile(`"(seconds|backend)":[^,]+`).ReplaceAllString(string(lines), "")
	}
	if interpreted, compiled := figures("interp"), figures("compiled"); interpreted != compiled {
		t.Errorf("the back ends differ:\n%s\n%s", interpreted, compiled)
	}

	var line bytes.Buffer
	cmd := sim("--games", "2000000000", "--progress", "--workers", "1")
	cmd.Stdout, cmd.SysProcAttr = &line, &syscall.SysProcAttr{Setpgid: true}
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	progress := regexp.MustCompile(`% +[1-9]\d* of 2000000000 games`)
	for lines := bufio.NewScanner(stderr); lines.Scan() && !progress.Match(lines.Bytes()); {
		t.Log(lines.Text())
	}
	if err := syscall.Kill(-cmd.Process.Pid, syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, stderr)
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	var results [2]struct {
		Games       int
		Interrupted bool
		Counters    []struct{ Mean struct{ N int } }
	}
	for i, lines := 0, json.NewDecoder(&line); i < len(results); i++ {
		if r := &results[i]; lines.Decode(r) != nil || !r.Interrupted || r.Games == 0 || r.Games != results[0].Games || r.Counters[0].Mean.N != 2*r.Games {
			t.Errorf("the results are %+v", results)
		}
	}
}
