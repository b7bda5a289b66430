//go:build unix

package cluster

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// A trial is one simulation, on a server of its own.
type trial struct {
	*testServer
	t   *testing.T
	sim []string
}

func newTrial(t *testing.T, args ...string) *trial {
	t.Parallel()
	return &trial{startServer(t), t, append([]string{"sim", "--json", "--details"}, args...)}
}

func (tr *trial) submit(args ...string) *process {
	return start(tr.t, slices.Concat(tr.sim, []string{"--nats", tr.ClientURL()}, args)...)
}

func (tr *trial) worker(env ...string) *process {
	return start(tr.t, append(env, "worker", "--nats", tr.ClientURL(), "--workers", "1", "-v")...).await("Waiting for games")
}

// wager is a pack whose bodies the tool does not have compiled.
var wager = must(filepath.Abs("../sim/testdata/wager"))

// agrees compares a submitter's report with a local run's, which it returns.
func (tr *trial) agrees(submitter *process, status int) *process {
	tr.t.Helper()
	got, local := submitter.output(status), start(tr.t, tr.sim...)
	if want := local.output(status); got != want || !strings.Contains(got, `"digest"`) {
		tr.t.Errorf("the cluster reports\n%.2000s\nand a local run\n%.2000s", got, want)
	}
	if left := tr.storedSubjects(); left != nil {
		tr.t.Errorf("the server still has %v", left)
	}
	return local
}

func TestTwoWorkersShareAJob(t *testing.T) {
	tr := newTrial(t, "duel", "--mod", "stormfront", "--games", "600", "--round-robin", "--vary", "Gull Rider.power=1,3")
	a, b := tr.worker(), tr.worker()
	tr.agrees(tr.submit("--batch", "25"), 0)
	for _, w := range []*process{a, b} {
		w.await("Playing").signal(syscall.SIGTERM).output(0)
	}
}

func TestAPilotSizesTheBatches(t *testing.T) {
	tr := newTrial(t, "eights", "--games", "60000")
	submitter := tr.submit().await("No worker for semantics version")
	tr.worker()
	tr.worker()
	tr.agrees(submitter, 0)
}

func TestAWorkerIsKilledInMidBatch(t *testing.T) {
	tr := newTrial(t, "eights", "--games", "50000")
	doomed := tr.worker()
	submitter := tr.submit("--batch", "25000")
	doomed.await("from game 0 on").signal(syscall.SIGKILL)
	a, b := tr.worker(), tr.worker()
	tr.agrees(submitter, 0)
	if !strings.Contains(a.log()+b.log(), "from game 0 on") {
		t.Errorf("nobody took the batch over:\n%s%s", a.log(), b.log())
	}
}

func TestTheServerRestarts(t *testing.T) {
	tr := newTrial(t, "eights", "--games", "60000")
	a, b := tr.worker(), tr.worker()
	submitter := tr.submit("--batch", "1000")
	a.await(`from game \d{4,} on`)
	tr.stop()
	for _, p := range []*process{a, b, submitter} {
		p.await("is lost")
	}
	tr.start()
	tr.agrees(submitter, 0)
}

func TestTheSubmitterIsStoppedAndRunAgain(t *testing.T) {
	for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(stop.String(), func(t *testing.T) {
			tr := newTrial(t, "eights", "--games", "50000")
			a, first := tr.worker(), tr.submit("--batch", "1000")
			a.await("from game 17000 on") // The submitter queues this one once it has counted a result.
			first.signal(stop)
			if stop == syscall.SIGINT && !strings.Contains(first.await("server keeps").output(0), `"interrupted":true`) {
				t.Errorf("there are no results so far: %s", first.output(0))
			}
			b, second := tr.worker(), tr.submit("--batch", "1000")
			tr.agrees(second.await("begun before"), 0)
			if log := a.log() + b.log(); strings.Count(log, "from game 0 on") != 1 {
				t.Errorf("the job began again:\n%s", log)
			}
		})
	}
}

func TestWorkersCompileOrInterpret(t *testing.T) {
	tr := newTrial(t, wager, "--games", "90", "--round-robin", "--vary", "Mouse.power=1,13,50")
	for env, note := range map[string]string{"PATH=": "no Go toolchain", "PATH=" + os.Getenv("PATH"): "Compiling"} {
		w, submitter := tr.worker(env, "CANTRIP_CACHE="+t.TempDir()), tr.submit("--batch", "20")
		local := tr.agrees(submitter, 1)
		w.await(note).signal(syscall.SIGINT).output(0)
		if compiled := strings.Contains(submitter.stdout.String(), `"backend":"compiled"`); compiled != (note == "Compiling") {
			t.Errorf("%s: the report names the wrong back end: %.300s", note, submitter.stdout.String())
		}
		replays, _ := filepath.Glob(filepath.Join(local.Dir, "*.replay"))
		if len(replays) != 1 {
			t.Fatalf("the replays are %v", replays)
		}
		want, _ := os.ReadFile(replays[0])
		if got, err := os.ReadFile(filepath.Join(submitter.Dir, filepath.Base(replays[0]))); err != nil || !bytes.Equal(got, want) {
			t.Errorf("the replay differs: %v", err)
		}
	}
}

func TestAWorkerThatCannotCompileInterprets(t *testing.T) {
	tr := newTrial(t, wager, "--games", "20", "--backend", "interp")
	tools := t.TempDir()
	err := os.WriteFile(filepath.Join(tools, "go"), []byte("#!/bin/sh\necho the linker is missing >&2\nexit 1\n"), 0o700)
	if err != nil {
		t.Fatal(err)
	}
	for why, env := range map[string][]string{
		"the linker is missing": {"PATH=" + tools, "CANTRIP_CACHE=" + t.TempDir()},
		"not a directory":       {"CANTRIP_CACHE=" + filepath.Join(tools, "go", "cache")},
	} {
		w, submitter := tr.worker(env...), tr.submit("--batch", "2", "--backend", "compiled").await("could not compile")
		tr.agrees(submitter, 0)
		if log := w.await(why).signal(syscall.SIGINT).log(); strings.Count(log, "cannot compile") != 1 {
			t.Errorf("the worker does not say it once:\n%s", log)
		}
	}
}

func TestWorkersWithoutADiskUseNoTries(t *testing.T) {
	tr := newTrial(t, "eights", "--games", "10")
	submitter := tr.submit()
	for range maxAttempts + 1 {
		tr.worker("TMPDIR=" + filepath.Join(os.DevNull, "tmp")).await("not a directory").signal(syscall.SIGTERM).output(0)
	}
	submitter.await("A worker cannot play.*not a directory")
	tr.worker()
	tr.agrees(submitter, 0)
}

func TestWorkersThatAreStoppedPolitelyUseNoTries(t *testing.T) {
	for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(stop.String(), func(t *testing.T) {
			tr := newTrial(t, "eights", "--games", "30000")
			submitter := tr.submit("--batch", "30000")
			for range maxAttempts + 1 {
				tr.worker().await("from game 0 on").signal(stop).output(0)
			}
			tr.worker().await("from game 0 on")
			tr.agrees(submitter, 0)
		})
	}
}

func TestTwoSubmittersShareAJob(t *testing.T) {
	tr := newTrial(t, "eights", "--games", "20000")
	a, b := tr.submit().await("No worker"), tr.submit().await("No worker")
	tr.worker()
	b.output(0)
	tr.agrees(a, 0)
	tr.agrees(b, 0)
}
