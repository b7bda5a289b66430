package build

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/internal/base/scratch"
)

// ErrNoToolchain is matched by the errors that this machine causes, and not the game: Go
// is missing, too old or broken, or cannot fetch modules. Each is one line.
var ErrNoToolchain = errors.New("there is no Go toolchain on the PATH")

// A toolchainError says why the Go that is on the PATH cannot build.
type toolchainError string

func (e toolchainError) Error() string      { return string(e) }
func (toolchainError) Is(target error) bool { return target == ErrNoToolchain }

// asToolchainError returns a toolchainError that ends with the last line of Go's message,
// unless Go was interrupted.
func asToolchainError(ctx context.Context, what string, err error) error {
	if ctx.Err() != nil {
		return err
	}
	lines := strings.Split(strings.TrimSpace(err.Error()), "\n")
	return toolchainError(fmt.Sprintf("%s (%s)", what, strings.TrimSpace(lines[len(lines)-1])))
}

// goVersion returns the version of the Go that would build a game. Only the go command
// can tell, since it may hand over to a newer one for the sake of go.mod.
func goVersion(ctx context.Context) (string, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", ErrNoToolchain
	}
	data, err := fs.ReadFile(cantrip.Source(), "go.mod")
	if err != nil {
		return "", err
	}
	mod, err := modfile.ParseLax("go.mod", data, nil)
	if err != nil {
		return "", err
	}
	folder, err := scratch.Dir("", "version")
	if err != nil {
		return "", err
	}
	defer folder.Remove()
	if err := write(filepath.Join(folder.Path, "go.mod"), data); err != nil {
		return "", err
	}
	output, err := userToolchain(folder.Path).run(ctx, "env", "GOVERSION")
	if err != nil {
		return "", asToolchainError(ctx, "the Go toolchain on the PATH cannot run as Go "+mod.Go.Version+" or later", err)
	}
	// A version may stand among other words, as in "devel go1.27-abc" or "go1.26.1 X:boringcrypto".
	words := strings.Fields(string(output))
	if !slices.ContainsFunc(words, func(word string) bool {
		return version.Compare(version.Lang(word), version.Lang("go"+mod.Go.Version)) >= 0
	}) {
		return "", toolchainError(strings.Join(slices.Concat([]string{"the Go toolchain"}, words, []string{"is older than Go", mod.Go.Version}), " "))
	}
	return strings.Join(words, " "), nil
}

// diagnose returns the error for a failed build of pkg: a toolchainError if modules are
// missing, and else failure.
func (t *toolchain) diagnose(ctx context.Context, pkg string, failure error) error {
	offline := *t
	offline.env = slices.Concat(t.env, []string{"GOPROXY=off", "GONOPROXY=none"})
	if _, err := offline.run(ctx, "list", "-deps", pkg); err != nil {
		return asToolchainError(ctx, "the Go toolchain cannot fetch or load its modules", failure)
	}
	return failure
}
