package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/release/build"
)

// A recordingBackend lists the bodies that it is asked for.
type recordingBackend struct {
	body.Backend
	texts *[]string
}

func (r recordingBackend) Load(u *body.Unit) (body.Func, error) {
	*r.texts = append(*r.texts, u.Text)
	return r.Backend.Load(u)
}

// writeScoreMod writes a mod of eights that replaces its score, which only bots run.
func writeScoreMod(t *testing.T, score string) (dir string, linked *link.Linked) {
	dir = t.TempDir()
	for name, text := range map[string]string{
		"pack.json":  `{"format": 1, "name": "rated", "requires": {"eights": ">=0.0.0"}}`,
		"rules.json": `{"patch": {"rules": "Crazy Eights"}, "score": "` + score + `"}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	linked, problems, err := command.LinkOnly([]string{"eights", dir})
	if err != nil || problems.Err() != nil {
		t.Fatal(err, problems)
	}
	return dir, linked
}

func TestPlayInterpretsOnlyTheBodiesOfAMod(t *testing.T) {
	t.Chdir(t.TempDir())
	mod, _ := writeScoreMod(t, "you.Seat() * 7")
	var interpreted []string
	p := newProgram()
	p.Interpreter, p.Builder = recordingBackend{p.Interpreter, &interpreted}, nil
	status, output := execute(p, "play", "eights", "--mod", mod, "--bots", "greedy,greedy", "--seed", "1")
	if status != 0 || len(interpreted) != 1 || interpreted[0] != "you.Seat() * 7" {
		t.Errorf("the status is %d, and it interpreted %q\n%s", status, interpreted, output)
	}
}

// An onlyFinder uses the runners that there are, and tells when it is asked for another.
type onlyFinder struct {
	build.Background
	asked chan struct{}
}

func (f onlyFinder) Build(context.Context, *link.Linked) (string, error) {
	close(f.asked)
	return "", errors.ErrUnsupported
}

func TestARunnerIsBuiltInTheBackgroundAndOutlivesAnEdit(t *testing.T) {
	short.Skip(t)
	t.Setenv("CANTRIP_CACHE", t.TempDir())
	mod, first := writeScoreMod(t, "you.Seat() * 7")
	if _, err := (build.Background{}).Build(t.Context(), first); err != nil {
		t.Fatal(err)
	}
	if _, exact := (build.Background{}).Find(t.Context(), first); !exact {
		t.Error("the runner is not found")
	}
	if _, err := build.Runner(t.Context(), first, false, func() { t.Error("sim would build it again") }); err != nil {
		t.Error(err)
	}

	if runtime.GOOS == "linux" {
		checkClientBecomesRunner(t, mod)
	}

	_, edited := writeScoreMod(t, "you.Seat() * 8")
	var saves [2][]byte
	for i, inRunner := range []bool{false, true} {
		var interpreted []string
		g, err := loaded.New(recordingBackend{newProgram().Interpreter, &interpreted}, edited)
		if err != nil {
			t.Fatal(err)
		}
		if inRunner {
			finder := onlyFinder{asked: make(chan struct{})}
			background := runner.NewBackground(finder, nil)
			t.Cleanup(background.Close)
			// The runner starts when a bot first thinks, which it does in a twin of the game.
			twin := g.On(newProgram().Interpreter)
			background.Follow(twin, false)
			playGreedily(t, twin)
			<-finder.asked
			background.Follow(g, false)
		}
		saves[i] = playGreedily(t, g)
		if thoughtHere := slices.Contains(interpreted, "you.Seat() * 8"); thoughtHere == inRunner {
			t.Errorf("with a runner: %v; the bots thought here: %v", inRunner, thoughtHere)
		}
	}
	if !bytes.Equal(saves[0], saves[1]) {
		t.Error("the runner's bots play another game")
	}
}

// checkClientBecomesRunner starts the tool as a user would, with no go command to be found.
func checkClientBecomesRunner(t *testing.T, mod string) {
	tool, err := exec.LookPath("cantrip")
	if err != nil {
		t.Fatal(err)
	}
	var replies []string
	for cache, want := range map[string]string{os.Getenv("CANTRIP_CACHE"): "runner-", t.TempDir(): "cantrip"} {
		cmd := exec.CommandContext(t.Context(), tool, "client", "eights", "--mod", mod)
		cmd.Env = []string{"CANTRIP_CACHE=" + cache}
		stdin, inErr := cmd.StdinPipe()
		stdout, outErr := cmd.StdoutPipe()
		if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		_, writeErr := fmt.Fprintln(stdin, `{"op": "new", "seed": "1"}`)
		reply, readErr := bufio.NewReader(stdout).ReadString('\n')
		program, linkErr := os.Readlink(fmt.Sprintf("/proc/%d/exe", cmd.Process.Pid))
		if err := errors.Join(writeErr, readErr, linkErr, stdin.Close(), cmd.Wait()); err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(filepath.Base(program), want) {
			t.Errorf("%s answered, want %s", program, want)
		}
		replies = append(replies, reply)
	}
	if replies[0] != replies[1] || !strings.Contains(replies[0], `"ok":true`) {
		t.Errorf("the replies are %q", replies)
	}
}

// playGreedily returns the save after some answers.
func playGreedily(t *testing.T, g *loaded.Game) []byte {
	m, err := g.NewMatch(kernel.Setup{Seed: 1})
	for answers := 0; answers < 12 && err == nil; answers++ {
		var answer int
		seat := m.Waiting()[0]
		answer, err = g.Consult(t.Context(), loaded.Consultation{Match: m, Seat: seat, Bot: "greedy"})
		err = errors.Join(err, m.Answer(seat, answer))
	}
	if err != nil {
		t.Fatal(err)
	}
	return m.Save()
}

func TestACancelledBuildLeavesNothingBehind(t *testing.T) {
	short.Skip(t)
	_, linked := writeScoreMod(t, "you.Seat() * 9")
	cache, temporary := t.TempDir(), t.TempDir()
	t.Setenv("CANTRIP_CACHE", cache)
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, temporary)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for ctx.Err() == nil {
			if compiling, _ := filepath.Glob(filepath.Join(temporary, "*", "*", "go-build*", "b*")); compiling != nil {
				return
			}
			time.Sleep(time.Millisecond)
		}
	}()
	if _, err := (build.Background{}).Build(ctx, linked); err == nil {
		t.Error("the build was not cancelled")
	}
	files, _ := filepath.Glob(filepath.Join(temporary, "*"))
	runners, _ := filepath.Glob(filepath.Join(cache, "runners", "*"))
	if len(files)+len(runners) > 0 {
		t.Errorf("it left %v and %v", files, runners)
	}
}
