package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

type request struct {
	// Packs are the game and its mods, as cards.Open takes them.
	Packs []string
	Job   Job
	// Progress asks for a simulation's progress.
	Progress bool
}

// A reply is a line of the program's output. All but the last have only Played.
type reply struct {
	Played  *int
	Outcome Outcome
	Error   string
}

// Remote returns a runner that starts a program for each job. See [Start].
func Remote(program string, packs []string) Runner {
	return func(ctx context.Context, job Job) (Outcome, error) {
		run, stop, err := Start(program, packs)
		if err != nil {
			return Outcome{}, err
		}
		defer stop()
		return run(ctx, job)
	}
}

// Start starts a program whose main calls Serve. It does jobs one at a time, until
// stop is called or a job's context ends.
func Start(program string, packs []string) (run Runner, stop func(), err error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program)
	cmd.Stderr = &stderr
	stdin, stdout, err := startWithPipes(cmd)
	if err != nil {
		return nil, nil, err
	}
	// The end of its input stops the program, also when this process dies.
	wait := sync.OnceValue(func() error {
		_ = stdin.Close()
		_, _ = io.Copy(io.Discard, stdout)
		return cmd.Wait()
	})
	replies := json.NewDecoder(stdout)
	return func(ctx context.Context, job Job) (Outcome, error) {
		input, err := json.Marshal(request{packs, job, job.Sim != nil && job.Sim.Progress != nil})
		if err != nil {
			return Outcome{}, err
		}
		_, _ = stdin.Write(input) // If this fails, wait says why.
		defer context.AfterFunc(ctx, func() { _ = stdin.Close() })()
		r, err := lastReply(replies, job)
		if err != nil {
			err = errors.Join(wait(), err)
			first, _, _ := bytes.Cut(stderr.Bytes(), []byte("\n"))
			return Outcome{}, fmt.Errorf("the compiled game stopped: %s: %w", first, err)
		}
		if r.Error != "" {
			return Outcome{}, errors.New(r.Error)
		}
		return r.Outcome, nil
	}, func() { _ = wait() }, nil
}

func startWithPipes(cmd *exec.Cmd) (stdin io.WriteCloser, stdout io.Reader, err error) {
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	err = errors.Join(inErr, outErr)
	if err == nil {
		err = cmd.Start()
	}
	return stdin, stdout, err
}

// lastReply reads a job's output, and passes on the progress in it.
func lastReply(lines *json.Decoder, job Job) (reply, error) {
	for {
		var r reply
		if err := lines.Decode(&r); err != nil || r.Played == nil {
			return r, err
		}
		job.Sim.Progress(*r.Played)
	}
}

// Serve is a runner's main function, and returns the exit status. The interpreter may be nil. Only
// bots use it, for the bodies that have been edited since the build.
func Serve(registry *body.Registry, interpreter body.Backend) int {
	signal.Ignore(os.Interrupt) // The caller gets it too, and closes the input.
	if !slices.Equal(os.Args[1:], []string{botsArgument}) {
		return serveJobs(registry)
	}
	if err := serveBots(registry, interpreter, os.Stdin, os.Stdout); err != nil {
		_, _ = fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

// serveJobs does the jobs on standard input, which are all for one game.
func serveJobs(registry *body.Registry) int {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	requests := make(chan request)
	go func() {
		defer close(requests)
		defer stop()
		for input := json.NewDecoder(os.Stdin); ; {
			var req request
			if input.Decode(&req) != nil {
				return
			}
			requests <- req
		}
	}()
	var run Runner
	for req := range requests {
		if req.Progress {
			req.Job.Sim.Progress = func(games int) { _, _ = fmt.Printf(`{"Played": %d}`+"\n", games) }
		}
		var r reply
		var err error
		if run == nil {
			run, err = open(registry, req.Packs)
		}
		if err == nil {
			r.Outcome, err = run(ctx, req.Job)
		}
		if err != nil {
			r.Error = err.Error()
		}
		if json.NewEncoder(os.Stdout).Encode(r) != nil {
			return 1
		}
	}
	return 0
}

func open(registry *body.Registry, names []string) (Runner, error) {
	packs := make([]*source.Pack, len(names))
	for i, name := range names {
		var err error
		packs[i], err = source.Open(name)
		if err != nil {
			return nil, err
		}
	}
	g, err := loaded.Open(registry, packs[0], packs[1:]...)
	if err != nil {
		return nil, err
	}
	scenarios, _ := scenario.Read(g.Linked())
	return Local(g, scenarios), nil
}
