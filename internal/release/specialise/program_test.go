package specialise

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	_ "github.com/cantrip-cards/cantrip/internal/pack/shipped" // Test packs require some.
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A job has testdata/compare play some packs, with specialised code and without.
type job struct {
	// With SavedWith, the games go on from saves that were made with those packs.
	Packs, SavedWith []string
	// There is a game for each list of Answers, and then Games more with random ones, or with Bots.
	Answers [][]int
	Games   int
	Bots    []string
}

type report struct {
	// Specialised and General have the last questions, the fault, the digest and the result of each game.
	Specialised, General []string
	// SpecialisedGames counts those that were so as they started, and Calls the calls of specialised code.
	SpecialisedGames, Calls int
	// Unloaded are the bodies whose general code the specialised games have not needed.
	Unloaded []kernel.Body
}

// check fails the test unless specialised code has played, and played as general code does.
func (r report) check(t *testing.T, name func(game int) string) {
	t.Helper()
	if r.SpecialisedGames < len(r.General) || r.Calls == 0 {
		t.Errorf("%s: general code has played", name(0))
	}
	r.checkSameGames(t, name)
}

func (r report) checkSameGames(t *testing.T, name func(game int) string) {
	t.Helper()
	if len(r.General) == 0 {
		t.Errorf("%s: no games", name(0))
	}
	reported := map[string]bool{}
	for i, want := range r.General {
		if got := r.Specialised[i]; got != want && !reported[name(i)] {
			reported[name(i)] = true
			t.Errorf("%s, game %d:\nspecialised: %s\n    general: %s", name(i), i, got, want)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func linkPacks(t *testing.T, names ...string) *link.Linked {
	t.Helper()
	var packs []*source.Pack
	for _, name := range names {
		packs = append(packs, must(source.Open(name)))
	}
	linked, problems := link.Link(packs[0], packs[1:]...)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return linked
}

func writeFile(t *testing.T, name string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Error(err)
	}
	if err := os.WriteFile(name, data, 0o666); err != nil {
		t.Error(err)
	}
}

// newModule returns the folder of an exported copy of the source.
func newModule(t *testing.T) string {
	dir := t.TempDir()
	err := fs.WalkDir(cantrip.Source(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			writeFile(t, filepath.Join(dir, name), must(Export(name, must(fs.ReadFile(cantrip.Source(), name)))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func writeBodies(t *testing.T, dir, path string, units []*body.Unit) {
	files, err := gen.Files(effectsapi.API(), units, gen.Options{Package: filepath.Base(path), ImportPath: module + "/" + path})
	if err != nil {
		t.Error(err)
	}
	for _, f := range files {
		writeFile(t, filepath.Join(dir, path, f.Name), f.Content)
	}
}

func generate(t *testing.T, dir string, plan *Plan) []byte {
	path := "game/plan" + plan.Key() + "/rules"
	writeBodies(t, dir, path, plan.Units())
	code, err := plan.Generate(t.Context(), Module{Dir: dir, Flags: []string{"-trimpath"}, Bodies: module + "/" + path}, "specialised")
	if err != nil {
		t.Error(err)
	}
	return code
}

// play builds one program that is specialised for some plans, and has it do the jobs.
func play(t *testing.T, plans []*Plan, jobs []job) (reports []report) {
	t.Helper()
	dir, imports := newModule(t), "package main\n"
	var generating sync.WaitGroup
	for i, plan := range plans {
		path := fmt.Sprintf("game/plan%02d/specialised", i)
		imports += fmt.Sprintf("import _ %q\n", module+"/"+path)
		generating.Go(func() { writeFile(t, filepath.Join(dir, path, "specialised.go"), generate(t, dir, plan)) })
	}
	var units []*body.Unit
	var linked []string
	for _, j := range jobs {
		for _, packs := range [][]string{j.Packs, j.SavedWith} {
			if key := strings.Join(packs, "\n"); packs != nil && !slices.Contains(linked, key) {
				linked, units = append(linked, key), append(units, linkPacks(t, packs...).Units()...)
			}
		}
	}
	writeBodies(t, dir, "game/registry", units)
	writeFile(t, filepath.Join(dir, "game", "imports.go"), []byte(imports))
	writeFile(t, filepath.Join(dir, "game", "main.go"), must(os.ReadFile("testdata/compare/main.go")))
	generating.Wait()
	if t.Failed() {
		t.FailNow()
	}
	program := filepath.Join(dir, "program.exe")
	run(t, dir, nil, "go", "build", "-trimpath", "-ldflags=-s -w", "-gcflags=./game/...=-dwarf=false", "-gcflags=./game/registry/...=-N -l -dwarf=false", "-o", program, "./game")
	if err := json.Unmarshal(run(t, ".", must(json.Marshal(jobs)), program), &reports); err != nil {
		t.Fatal(err)
	}
	return reports
}

func run(t *testing.T, dir string, input []byte, name string, args ...string) []byte {
	t.Helper()
	// Wrong code may never end.
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, name, args...)
	command.Dir, command.Stdin, command.Stderr = dir, bytes.NewReader(input), &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, &stderr)
	}
	return out
}
