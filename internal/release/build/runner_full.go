package build

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"syscall"

	"github.com/cantrip-cards/cantrip/internal/base/cachedir"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A full runner also has an interpreter, so that it outlives edits, and the commands play, serve
// and client. It takes longer to build, so only [Background] builds one.
const fullRunnerMain = `package main

import (
	"os"

	"DIR/registry"
	"MODULE/internal/cli/command"
	"MODULE/internal/pack/effectsapi"
	"MODULE/internal/playtest/runner"
	"MODULE/interp"
)

func main() {
	compiled, interpreter := registry.Registry(), interp.New(effectsapi.API())
	if len(os.Args) > 1 && os.Args[1] == "` + commandArgument + `" {
		os.Args = os.Args[1:]
		os.Exit(command.ExecuteInRunner(compiled, interpreter))
	}
	os.Exit(runner.Serve(compiled, interpreter))
}
`

// commandArgument tells a full runner that the tool's arguments follow.
const commandArgument = "command"

// A fullRunnerKey has the parts of a full runner's key, by which it is found in three ways.
type fullRunnerKey struct {
	// plain is [runnerKey], so that it serves for jobs too.
	plain string
	// game is a hash of the game's name, and tool of this program's source. They are the same after
	// an edit.
	game, tool string
	// code is plain without the version of Go, which only the go command could tell.
	code string
}

func (k fullRunnerKey) String() string { return k.plain + "-" + k.game + "-" + k.tool + "-" + k.code }

func gameHash(linked *link.Linked) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(linked.Packs[0].Name())))
}

func newFullRunnerKey(plain string, linked *link.Linked) (fullRunnerKey, error) {
	h := sha256.New()
	_, _ = fmt.Fprintln(h, runtime.GOOS, runtime.GOARCH)
	sourceErr := hashSource(h)
	code, keyErr := runnerKey(linked, "")
	return fullRunnerKey{plain, gameHash(linked), fmt.Sprintf("%.8x", h.Sum(nil)), code}, errors.Join(sourceErr, keyErr)
}

func locateFullRunner(ctx context.Context, linked *link.Linked) (dir string, key fullRunnerKey, err error) {
	dir, plain, err := locateRunner(ctx, linked)
	if err != nil {
		return "", key, err
	}
	key, err = newFullRunnerKey(plain, linked)
	return dir, key, err
}

// Find returns a runner for a link, or else the full one that was used last for a game of that
// name. The path is empty if there is neither, or no toolchain.
func (Background) Find(ctx context.Context, linked *link.Linked) (path string, exact bool) {
	dir, plain, err := locateRunner(ctx, linked)
	if err != nil {
		return "", false
	}
	path, exact = findRunner(dir, plain)
	if exact {
		return path, true
	}
	key, err := newFullRunnerKey("*", linked)
	if err != nil {
		return "", false
	}
	key.code = "*"
	path, _ = findRunner(dir, key.String())
	return path, false
}

// ExecRunner replaces this process with the full runner for a link, which gets its arguments. It
// starts no go command. It returns if there is no such runner, or the system cannot do that, as
// Windows cannot.
func ExecRunner(linked *link.Linked) {
	dir, err := cachedir.Path(runnersDir)
	// Most games have none, and then need not pay for their keys.
	if err != nil || lastUsedFirst(dir, "*-"+gameHash(linked)+"-*") == nil {
		return
	}
	key, err := newFullRunnerKey("*", linked)
	if err != nil {
		return
	}
	if path, ok := findRunner(dir, key.String()); ok {
		_ = syscall.Exec(path, slices.Concat([]string{os.Args[0], commandArgument}, os.Args[1:]), os.Environ())
	}
}
