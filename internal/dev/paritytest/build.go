package paritytest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/gen"
)

const (
	module = "github.com/cantrip-cards/cantrip"
	// scratch lies within module's path, so that it may import internal packages.
	scratch = module + "/scratch"
)

// Program is the name of the executable that [Build] leaves in its folder.
const Program = "program.exe"

// A BuildMode says how thoroughly generated code is built.
type BuildMode int

const (
	// Optimised builds as a release does, and runs go vet on the generated code.
	Optimised BuildMode = iota
	// Quick leaves out the optimiser and go vet, and takes a fraction of the time.
	Quick
)

var goCommands = map[BuildMode][][]string{
	Optimised: {{"build", "-ldflags=-w", "-o", Program, "."}, {"vet", "./registry/..."}},
	Quick:     {{"build", "-gcflags=./registry/...=-N -l -dwarf=false", "-ldflags=-s -w", "-o", Program, "."}},
}

// Build generates and builds a program in an empty folder. Its main package may
// import the units' code as github.com/cantrip-cards/cantrip/scratch/registry,
// and internal packages too.
func Build(dir string, api *body.API, units []*body.Unit, main string, mode BuildMode) error {
	files, err := gen.Files(api, units, gen.Options{Package: "registry", ImportPath: scratch + "/registry"})
	if err != nil {
		return err
	}
	root, err := output(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module))
	if err != nil {
		return err
	}
	sources := map[string]string{
		"go.mod":  "module " + scratch + "\n\ngo 1.26.0\n",
		"go.work": fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", strings.TrimSpace(string(root))),
		"main.go": main,
	}
	for _, f := range files {
		sources["registry/"+f.Name] = string(f.Content)
	}
	for name, text := range sources {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	for _, args := range goCommands[mode] {
		command := exec.Command("go", args...)
		command.Dir, command.Env = dir, append(os.Environ(), "GOWORK="+filepath.Join(dir, "go.work"), "GOFLAGS=")
		if _, err := output(command); err != nil {
			return err
		}
	}
	return nil
}

func output(command *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, &stderr)
	}
	return out, nil
}
