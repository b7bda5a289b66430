package build

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/scratch"
)

// pinnedEnv are the settings that would change a program's bytes. Go takes an empty
// one from the file that `go env -w` writes, so that file is turned off.
var pinnedEnv = []string{
	"GOENV=off", "GOWORK=off", "GOFLAGS=-mod=readonly", "GO111MODULE=on", "CGO_ENABLED=0",
	"GOAMD64=v1", "GOARM64=v8.0", "GOWASM=", "GOEXPERIMENT=", "GOFIPS140=off",
	"GO_EXTLINK_ENABLED=", "GO_LDSO=", "GOCOMPILEDEBUG=", "GOCLOBBERDEADHASH=",
}

// inheritedEnv are the settings of that file that still count: where things are kept,
// where they come from, and what compiles C for a plugin.
var inheritedEnv = []string{
	"GOCACHE", "GOCACHEPROG", "GOMODCACHE", "GOPATH", "GOTMPDIR", "GOTOOLCHAIN", "CC",
	"GOPROXY", "GONOPROXY", "GOPRIVATE", "GOSUMDB", "GONOSUMDB", "GOINSECURE", "GOAUTH", "GOVCS",
}

// A toolchain is the go command, at work in one module.
type toolchain struct {
	dir string
	env []string
	// root is GOROOT.
	root string
	// work has the temporary files of go and its tools, which leave them when they are
	// killed. The caller removes it.
	work scratch.Entry
}

// userToolchain is the go command with the user's file of settings still on.
func userToolchain(dir string) *toolchain {
	return &toolchain{dir: dir, env: slices.Concat(os.Environ(), pinnedEnv, []string{"GOENV=" + os.Getenv("GOENV")})}
}

func newToolchain(ctx context.Context, dir string, t Target, cgo bool) (*toolchain, error) {
	tool := userToolchain(dir)
	output, err := tool.run(ctx, append([]string{"env", "-json", "GOROOT"}, inheritedEnv...)...)
	if err != nil {
		return nil, err
	}
	var settings map[string]string
	if err := json.Unmarshal(output, &settings); err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	tool.root = settings["GOROOT"]
	for _, name := range inheritedEnv {
		tool.env = append(tool.env, name+"="+settings[name])
	}
	tool.work, err = scratch.Dir(settings["GOTMPDIR"], "go")
	if err != nil {
		return nil, err
	}
	tool.env = append(tool.env, "GOTMPDIR="+tool.work.Path, "TMPDIR="+tool.work.Path)
	t = t.resolved()
	tool.env = append(tool.env, "GOENV=off", "GOOS="+t.OS, "GOARCH="+t.Arch)
	if cgo {
		tool.env = append(tool.env, "CGO_ENABLED=1")
	}
	return tool, nil
}

func (t *toolchain) run(ctx context.Context, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = t.dir, t.env, &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}
