package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/scratch"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// BackgroundArgument is the one argument with which [Background] starts the tool again. The tool
// must then call [ServeBackground].
const BackgroundArgument = "__build-runner"

// Background finds runners for bots, and builds full ones.
//
// A build is a process of its own. So generating the code has low priority as the compiler has,
// and can be ended at any moment.
type Background struct{}

// Build returns the full runner for a link, which it builds unless it is there. When ctx ends it
// kills the build, and removes its files.
func (Background) Build(ctx context.Context, linked *link.Linked) (string, error) {
	dir, key, err := locateFullRunner(ctx, linked)
	if err != nil {
		return "", err
	}
	path, found := findRunner(dir, key.String())
	if found {
		return path, nil
	}
	packs, err := loaded.ZipPacks(linked)
	if err != nil {
		return "", err
	}
	folder, err := scratch.Dir("", "background")
	if err != nil {
		return "", err
	}
	defer folder.Remove()
	return backgroundOrder{packs, key.tool, folder.Path}.run(ctx)
}

// run has a new process do the build, and returns the path that it prints. That may have another
// key than the caller's link, which after edits need not be numbered as a fresh one is.
func (order backgroundOrder) run(ctx context.Context) (string, error) {
	tool, err := os.Executable()
	if err != nil {
		return "", err
	}
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, tool, BackgroundArgument)
	cmd.Args[0], cmd.Stdout, cmd.Stderr = "cantrip", &stdout, &stderr
	cmd.Env = append(os.Environ(), "TMPDIR="+order.Folder, "TMP="+order.Folder, "GOTMPDIR="+order.Folder)
	cmd.Cancel = func() error { return killTree(cmd.Process.Pid) }
	// The input stays open, since its end means that this process has died.
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return "", err
	}
	if err := startAtLowPriority(cmd); err != nil {
		return "", err
	}
	_ = json.NewEncoder(stdin).Encode(order) // If this fails, Wait says why.
	err = cmd.Wait()
	if err != nil && stderr.Len() > 0 {
		return "", errors.New(strings.TrimSpace(stderr.String()))
	}
	return stdout.String(), err
}

// A backgroundOrder is the input of a build's process.
type backgroundOrder struct {
	Packs loaded.ZippedPacks
	// Tool is that part of the key. The program on disk may have been replaced with one whose bots
	// play otherwise.
	Tool string
	// Folder has all its temporary files.
	Folder string
}

// ServeBackground does the build that is on standard input, prints the runner's path, and returns
// the exit status.
func ServeBackground() int {
	path, err := serveBackground()
	if err != nil {
		_, _ = fmt.Fprintln(os.Stderr, err)
		return 1
	}
	_, _ = fmt.Print(path)
	return 0
}

func serveBackground() (string, error) {
	var order backgroundOrder
	if err := json.NewDecoder(os.Stdin).Decode(&order); err != nil {
		return "", err
	}
	// If the caller has died, nobody else will remove the folder.
	defer scratch.RemoveAbandoned(filepath.Dir(order.Folder))
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		endChildren()
		cancel()
	}()
	linked, err := order.Packs.Link()
	if err != nil {
		return "", err
	}
	dir, key, err := locateFullRunner(ctx, linked)
	if err != nil {
		return "", err
	}
	if key.tool != order.Tool {
		return "", errors.New("cantrip has been updated since this command began")
	}
	if path, ok := findRunner(dir, key.String()); ok {
		return path, nil
	}
	return buildRunner(ctx, linked, plansFor(linked, false), fullRunnerMain, dir, key.String())
}
