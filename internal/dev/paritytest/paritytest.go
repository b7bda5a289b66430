// Package paritytest runs batches of bodies both interpreted and compiled, for
// tests that compare the two.
package paritytest

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/dev/paritytest/play"
	"github.com/cantrip-cards/cantrip/internal/dev/paritytest/toyapi"
	"github.com/cantrip-cards/cantrip/interp"
)

// A Case is the body of a func(table Table) string on the toy API.
type Case = play.Case

// An Outcome is all that can be observed of one run.
type Outcome = play.Outcome

// A Report tells what became of a case.
type Report struct {
	// Problems are the front end's. If there are any, the case did not run.
	Problems              []front.Problem
	Interpreted, Compiled Outcome
	// Err is a failure to load the case in the interpreter.
	Err error
}

// Difference describes how the back ends differ, or is empty if they agree in
// result, log, fault, place and what they spent.
func (r Report) Difference() string {
	switch {
	case r.Err != nil:
		return r.Err.Error()
	case !reflect.DeepEqual(r.Interpreted, r.Compiled):
		return fmt.Sprintf("interpreted: %+v\n   compiled: %+v", r.Interpreted, r.Compiled)
	}
	return ""
}

// Run checks the cases and runs those that pass on both back ends, with one Go
// build for all. It fails the test if the generated code does not build or vet.
func Run(t testing.TB, cases []Case) []Report {
	t.Helper()
	api := toyapi.API()
	reports := make([]Report, len(cases))
	var accepted []Case
	var units []*body.Unit
	var theirs []*Report
	for i, c := range cases {
		u := c.Unit()
		reports[i].Problems = front.Check(api, nil, []*body.Unit{u})
		if len(reports[i].Problems) == 0 {
			accepted, units, theirs = append(accepted, c), append(units, u), append(theirs, &reports[i])
		}
	}
	if len(units) == 0 {
		return reports
	}
	interpreted := make(chan struct{})
	go func() {
		defer close(interpreted)
		in := interp.New(api)
		for i, u := range units {
			theirs[i].Interpreted, theirs[i].Err = play.Run(in, u)
			in.Keep(nil)
		}
	}()
	outcomes, err := compiled(t.TempDir(), api, accepted, units)
	<-interpreted
	if err != nil {
		t.Fatal(err)
	}
	for i, o := range outcomes {
		theirs[i].Compiled = o
	}
	return reports
}

const (
	module = "github.com/cantrip-cards/cantrip"
	// scratch lies within module's path, so that it may import internal packages.
	scratch = module + "/scratch"

	mainSource = `package main

import (
	"log"
	"os"

	"` + module + `/internal/dev/paritytest/play"
	"` + scratch + `/registry"
)

func main() {
	if err := play.Serve(registry.Registry(), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
`
)

func compiled(dir string, api *body.API, cases []Case, units []*body.Unit) ([]Outcome, error) {
	if err := Build(dir, api, units, mainSource); err != nil {
		return nil, err
	}
	var in bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(cases); err != nil {
		return nil, err
	}
	run := exec.Command(filepath.Join(dir, Program))
	run.Stdin = &in
	out, err := output(run)
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	return outcomes, gob.NewDecoder(bytes.NewReader(out)).Decode(&outcomes)
}

// Program is the name of the executable that [Build] leaves in its folder.
const Program = "program.exe"

// Build generates, vets and builds a program in an empty folder. Its main
// package may import the units' code as
// github.com/cantrip-cards/cantrip/scratch/registry, and internal packages too.
func Build(dir string, api *body.API, units []*body.Unit, main string) error {
	return build(dir, api, units, main, [][]string{{"build", "-ldflags=-w", "-o", Program, "."}, {"vet", "./registry/..."}})
}

// BuildPlain is [Build] with no optimiser and no vet, which takes a fraction of the time.
func BuildPlain(dir string, api *body.API, units []*body.Unit, main string) error {
	return build(dir, api, units, main, [][]string{{"build", "-gcflags=./registry/...=-N -l -dwarf=false", "-ldflags=-s -w", "-o", Program, "."}})
}

func build(dir string, api *body.API, units []*body.Unit, main string, commands [][]string) error {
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
	for _, args := range commands {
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
