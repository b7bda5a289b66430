package scratch_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/base/scratch"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// TestMain also serves as a process that fills a folder, stages a file, and waits.
func TestMain(m *testing.M) {
	parent := os.Getenv("SCRATCH_HOLDER")
	if parent == "" {
		os.Exit(m.Run())
	}
	dir := must(scratch.Dir(parent, "test"))
	defer dir.Remove()
	defer must(atomicfile.Stage(filepath.Join(parent, "out"), nil, 0o666)).Discard()
	fmt.Println(os.WriteFile(filepath.Join(dir.Path, "work"), nil, 0o666))
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func startHolder(t *testing.T, parent string) (kill func()) {
	cmd := exec.Command(must(os.Executable()))
	cmd.Env = append(os.Environ(), "SCRATCH_HOLDER="+parent)
	must(cmd.StdinPipe())
	out := must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	kill = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	t.Cleanup(kill)
	must(bufio.NewReader(out).ReadString('\n'))
	return kill
}

func names(dir string) (list []string) {
	for _, e := range must(os.ReadDir(dir)) {
		list = append(list, e.Name())
	}
	return list
}

func TestOnlyWhatKilledProcessesLeftIsRemoved(t *testing.T) {
	for name, next := range map[string]func(parent string){
		"by a new folder": func(parent string) { must(scratch.Dir(parent, "other")).Remove() },
		"by a new file":   func(parent string) { must(atomicfile.Stage(filepath.Join(parent, "other"), nil, 0o666)).Discard() },
	} {
		t.Run(name, func(t *testing.T) {
			parent := t.TempDir()
			for _, usersOwn := range []string{"cantrip-build-1", "cantrip-notes.tmp", ".out.123", "cantrip-build-1.lock"} {
				_ = must(os.Create(filepath.Join(parent, usersOwn))).Close()
			}
			startHolder(t, parent)
			want := names(parent)
			startHolder(t, parent)()
			if left := names(parent); len(left) != len(want)+4 {
				t.Fatalf("the killed process should leave a folder, a file and their locks: %q", left)
			}
			next(parent)
			if got := names(parent); !slices.Equal(got, want) {
				t.Errorf("left are %q, want %q", got, want)
			}
		})
	}
}

// The children of a killed process may make its folder again after the lock has gone.
func TestAFolderWithNoLockIsAbandoned(t *testing.T) {
	parent := t.TempDir()
	dir := must(scratch.Dir(parent, "test"))
	dir.Remove()
	if err := os.Mkdir(dir.Path, 0o777); err != nil {
		t.Fatal(err)
	}
	scratch.RemoveAbandoned(parent)
	if left := names(parent); left != nil {
		t.Errorf("left are %q", left)
	}
}

func TestFoldersThatAreMadeAtOnceSurviveEachOther(t *testing.T) {
	short.Skip(t)
	parent := t.TempDir()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 100 {
				dir := must(scratch.Dir(parent, "test"))
				file := filepath.Join(dir.Path, "work")
				if err := errors.Join(os.WriteFile(file, nil, 0o666), os.Remove(file)); err != nil {
					t.Error(err)
				}
				dir.Remove()
			}
		})
	}
	group.Wait()
	if left := names(parent); left != nil {
		t.Errorf("left are %q", left)
	}
}
