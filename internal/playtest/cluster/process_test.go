//go:build unix

package cluster

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

var toolDir string

func TestMain(m *testing.M) {
	var err error
	toolDir, err = os.MkdirTemp("", "cantrip-test-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(toolDir) }()
	m.Run()
}

var tool = sync.OnceValues(func() (string, error) {
	path := filepath.Join(toolDir, "cantrip")
	if output, err := exec.Command("go", "build", "-o", path, "../../../cmd/cantrip").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return path, nil
})

// A process is the tool, running.
type process struct {
	*exec.Cmd
	t      *testing.T
	stdout bytes.Buffer
	mu     sync.Mutex
	stderr []byte
	ended  chan struct{}
}

// start takes settings of the environment, and then the arguments.
func start(t *testing.T, args ...string) *process {
	t.Helper()
	short.Skip(t)
	path, err := tool()
	if err != nil {
		t.Fatal(err)
	}
	env := append(os.Environ(), "CANTRIP_CACHE="+filepath.Join(toolDir, "cache"), "TMPDIR="+t.TempDir())
	for ; strings.Contains(args[0], "="); args = args[1:] {
		env = append(env, args[0])
	}
	p := &process{Cmd: exec.CommandContext(t.Context(), path, args...), t: t, ended: make(chan struct{})}
	p.Dir, p.Env, p.Stdout, p.Stderr, p.WaitDelay = t.TempDir(), env, &p.stdout, p, time.Second
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() { <-p.ended })
	return p
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stderr = append(p.stderr, data...)
	return len(data), nil
}

func (p *process) log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.stderr)
}

// await waits until the process has said something.
func (p *process) await(pattern string) *process {
	p.t.Helper()
	for re, end := regexp.MustCompile(pattern), time.Now().Add(5*time.Minute); !re.MatchString(p.log()); {
		select {
		case <-p.ended:
			end = time.Time{}
		case <-time.After(2 * time.Millisecond):
		}
		if time.Now().After(end) && !re.MatchString(p.log()) {
			p.t.Fatalf("%v has not said %q, but:\n%s", p.Args[1:], pattern, p.log())
		}
	}
	return p
}

func (p *process) signal(s os.Signal) *process {
	p.t.Helper()
	if err := p.Process.Signal(s); err != nil {
		p.t.Fatalf("%v: %v:\n%s", p.Args[1:], err, p.log())
	}
	<-p.ended
	return p
}

var incidental = regexp.MustCompile(`"(seconds|backend)":[^,}]+`)

// output waits for the end, and leaves out what may differ between equal runs.
func (p *process) output(status int) string {
	p.t.Helper()
	<-p.ended
	if p.ProcessState.ExitCode() != status {
		p.t.Fatalf("%v ends with %v, want %d:\n%s", p.Args[1:], p.ProcessState, status, p.log())
	}
	return incidental.ReplaceAllString(p.stdout.String(), "")
}
