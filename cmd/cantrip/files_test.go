//go:build unix

package main

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// A shell runs command lines in a folder, with a temporary folder and a cache of its own.
type shell struct {
	t                *testing.T
	dir, temp, cache string
}

func newShell(t *testing.T) shell {
	t.Parallel()
	return shell{t, t.TempDir(), t.TempDir(), t.TempDir()}
}

func (s shell) command(line string) *exec.Cmd {
	cmd := exec.Command("sh", "-ec", line)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "TMPDIR="+s.temp, "GOTMPDIR=", "CANTRIP_CACHE="+s.cache)
	return cmd
}

// want runs a line, which must end with a status and print a text.
func (s shell) want(status int, text, line string) {
	s.t.Helper()
	cmd := s.command(line)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(out), text) {
		s.t.Fatalf("%s: want status %d and %q, got %v:\n%s", line, status, text, err, out)
	}
}

// start runs a command whose input stays open. kill ends it and its children as kill -9 does.
func (s shell) start(line string) (output io.Reader, kill func()) {
	cmd := s.command("exec " + line)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, errIn := cmd.StdinPipe()
	output, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		s.t.Fatal(err)
	}
	kill = func() {
		if cmd.ProcessState == nil {
			_, _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL), cmd.Wait()
		}
	}
	s.t.Cleanup(kill)
	return output, kill
}

func TestOneGameAtATimeHasASave(t *testing.T) {
	short.Skip(t)
	s := newShell(t)
	sit := func(flags string) (kill func()) {
		output, kill := s.start("cantrip play eights " + flags)
		if _, err := bufio.NewReader(output).ReadString('>'); err != nil {
			t.Fatal("there is no prompt: ", err)
		}
		return kill
	}
	for _, flags := range []string{"--seed 3 --save a.save", "--resume a.save"} {
		kill := sit(flags)
		s.want(0, "", "cp a.save before")
		s.want(2, "a.save is in use", "echo 1 | cantrip play eights --resume ./a.save")
		s.want(2, "a.save is in use", "echo 1 | cantrip play eights --save a.save")
		s.want(0, "a.save is in use", "echo save a.save | cantrip play eights")
		s.want(0, "--resume b.save", "echo 1 | cantrip play eights --resume a.save --save b.save")
		s.want(0, "", "cmp a.save before; rm before b.save")
		kill()
	}
	s.want(0, "--resume a.save", "echo 1 | cantrip play eights --resume a.save")
	s.want(2, "is no replay", "echo save r | cantrip play eights --replay r")
	s.want(0, "[a.save r]", `echo [$(ls -A)]`)
}

func TestAKilledBuildIsClearedAwayAndADamagedRunnerBuiltAgain(t *testing.T) {
	short.Skip(t)
	s := newShell(t)
	const test = "cantrip test game --backend compiled"
	s.want(0, "", "cantrip init game")
	_, kill := s.start(test)
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		if atWork, _ := fs.Glob(os.DirFS(s.temp), "*/go-build*"); atWork != nil {
			break
		} else if time.Since(start) > time.Minute {
			t.Fatal("go build does not work in a folder of the tool's")
		}
	}
	kill()
	s.want(0, "cantrip-build-", "ls $TMPDIR")
	s.want(0, "Compiling", test)
	s.want(0, "[]", "echo [$(ls -A $TMPDIR)]")
	s.want(1, "", test+" 2>&1 | grep Compiling")
	s.want(0, "Compiling", `for f in $CANTRIP_CACHE/runners/*; do echo garbage > "$f"; done; `+test)
}

func TestNewFilesFollowTheUmask(t *testing.T) {
	short.Skip(t)
	for umask, want := range map[string]fs.FileMode{"002": 0o664, "077": 0o600} {
		t.Run(umask, func(t *testing.T) {
			s := newShell(t)
			s.want(0, "", "umask "+umask+`
				cantrip init game
				cantrip schema game -o schema.json
				cantrip pack game -o game.zip
				cantrip gen game -o registry
				cantrip export game -o cards.db
				printf 'name,power\nAnt,1\n' > ants.csv
				cantrip import ants.csv -o ants
				cantrip sim eights --games 2 --html report.html
				cantrip play eights --replay game.replay`)
			err := filepath.Walk(s.dir, func(path string, info fs.FileInfo, err error) error {
				if err == nil && !info.IsDir() && info.Mode() != want {
					t.Errorf("%s has the mode %o", path, info.Mode())
				}
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}
