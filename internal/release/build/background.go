package build

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/scratch"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// BackgroundArgument is the one argument with which [Background] starts the tool again. The tool
// must then call [ServeBackground].
const BackgroundArgument = "__build-runner"

// Background finds and builds runners that have an interpreter too, so that they outlive edits.
//
// A build is a process of its own. So generating the code has low priority as the compiler has,
// and can be ended at any moment.
type Background struct{}

// Find returns the runner for a link, or else the one that was used last for a game of that name.
// The path is empty if there is neither, or no toolchain.
func (Background) Find(ctx context.Context, linked *link.Linked) (path string, exact bool) {
	c, err := locateRunner(ctx, linked)
	if err != nil {
		return "", false
	}
	path, exact = findRunner(c.dir, c.key)
	if !exact {
		path, _ = findRunner(c.dir, "*-"+c.family)
	}
	return path, exact
}

// Build builds the runner for a link, unless it is there. When ctx ends it kills the build, and
// removes its files.
func (Background) Build(ctx context.Context, linked *link.Linked) error {
	c, err := locateRunner(ctx, linked)
	if err != nil {
		return err
	}
	_, found := findRunner(c.dir, c.interpretingKey())
	if found {
		return nil
	}
	packs, err := loaded.ZipPacks(linked)
	if err != nil {
		return err
	}
	tool, err := os.Executable()
	if err != nil {
		return err
	}
	folder, err := scratch.Dir("", "background")
	if err != nil {
		return err
	}
	defer folder.Remove()

	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, tool, BackgroundArgument)
	cmd.Args[0], cmd.Stderr = "cantrip", &stderr
	cmd.Env = append(os.Environ(), "TMPDIR="+folder.Path, "TMP="+folder.Path, "GOTMPDIR="+folder.Path)
	cmd.Cancel = func() error { return killTree(cmd.Process.Pid) }
	// The input stays open, since its end means that this process has died.
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	if err := startAtLowPriority(cmd); err != nil {
		return err
	}
	_ = json.NewEncoder(stdin).Encode(backgroundOrder{packs, folder.Path}) // If this fails, Wait says why.
	err = cmd.Wait()
	if err != nil && stderr.Len() > 0 {
		return errors.New(strings.TrimSpace(stderr.String()))
	}
	return err
}

// A backgroundOrder is the input of a build's process.
type backgroundOrder struct {
	Packs loaded.ZippedPacks
	// Folder has all its temporary files.
	Folder string
}

// ServeBackground does the build that is on standard input, and returns the exit status.
func ServeBackground() int {
	if err := serveBackground(); err != nil {
		_, _ = fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func serveBackground() error {
	var order backgroundOrder
	if err := json.NewDecoder(os.Stdin).Decode(&order); err != nil {
		return err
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
		return err
	}
	c, err := locateRunner(ctx, linked)
	if err != nil {
		return err
	}
	_, err = buildRunner(ctx, linked, interpretingRunnerMain, c.dir, c.interpretingKey())
	return err
}

// runnerFamily hashes what the runners for all versions of a game have in common.
func runnerFamily(linked *link.Linked, goVersion string) (string, error) {
	h := sha256.New()
	_, _ = fmt.Fprintln(h, goVersion, runtime.GOOS, runtime.GOARCH, linked.Packs[0].Name())
	err := hashSource(h)
	return fmt.Sprintf("%x", h.Sum(nil)[:16]), err
}
