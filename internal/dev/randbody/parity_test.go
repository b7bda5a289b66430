package randbody_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/bind"
	"github.com/cantrip-cards/cantrip/internal/dev/paritytest"
	"github.com/cantrip-cards/cantrip/internal/dev/randbody"
	"github.com/cantrip-cards/cantrip/internal/dev/randbody/play"
	"github.com/cantrip-cards/cantrip/internal/dev/randbody/toyapi"
	"github.com/cantrip-cards/cantrip/interp"
)

const (
	batchSize = 250
	// mostShrunk is how many failures are shrunk in one run, each of its own sort.
	mostShrunk = 5
)

// TestThreeWays compares each body under Go, interpreted and compiled. For a
// long run: go test -run ThreeWays -timeout 0 -bodies 20000 -seed 1
func TestThreeWays(t *testing.T) {
	shrunk := map[string]bool{}
	for first, end := seeds(40); first < end; first += batchSize {
		var bodies []randbody.Body
		for seed := first; seed < min(first+batchSize, end); seed++ {
			bodies = append(bodies, randbody.Generate(seed, *size))
		}
		for i, f := range judge(t, bodies) {
			if f.sort == "" {
				continue
			}
			seed := first + uint64(i)
			if shrunk[f.sort] || len(shrunk) == mostShrunk {
				t.Errorf("seed %d: %s", seed, f.sort)
				continue
			}
			shrunk[f.sort] = true
			small := shrink(t, bodies[i], f.sort)
			t.Errorf("seed %d: %s\n%s\n%s", seed, f.sort, judge(t, []randbody.Body{small})[0].detail, small.Text())
		}
		t.Logf("tried seeds %d to %d", first, first+uint64(len(bodies))-1)
	}
}

func TestBindingsAreCurrent(t *testing.T) {
	want, err := bind.Generate(bind.Options{Pattern: toyPath, Package: "toyapi"})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("toyapi/api.go"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("toyapi is stale (%v): run go generate", err)
	}
}

// A failure is what is wrong with a body, or the zero value.
type failure struct {
	// sort stays the same while the body shrinks.
	sort, detail string
}

func shrink(t *testing.T, b randbody.Body, sort string) randbody.Body {
	return b.Shrink(checker(t), func(bodies []randbody.Body) (failed []bool) {
		var failures []failure
		if strings.HasPrefix(sort, notLoaded) {
			failures, _ = interpret(bodies)
		} else {
			failures = judge(t, bodies)
		}
		for _, f := range failures {
			failed = append(failed, f.sort == sort)
		}
		return failed
	})
}

const notLoaded = "not loaded: "

var numbers = regexp.MustCompile(`\d+`)

// errorSort returns the gist of an error, without the names and places in it.
func errorSort(err error) string {
	text := numbers.ReplaceAllString(err.Error(), "")
	return text[:min(len(text), 80)]
}

func interpret(bodies []randbody.Body) ([]failure, []play.Outcomes) {
	failures, outcomes := make([]failure, len(bodies)), make([]play.Outcomes, len(bodies))
	in := interp.New(toyapi.API())
	for i, b := range bodies {
		var err error
		outcomes[i], err = play.Try(in, b.Text())
		if err != nil {
			failures[i] = failure{notLoaded + errorSort(err), err.Error()}
		}
		in.Keep(nil)
	}
	return failures, outcomes
}

// judge runs the bodies all three ways, and returns what is wrong with each.
func judge(t *testing.T, bodies []randbody.Body) []failure {
	failures, interpreted := interpret(bodies)
	var loaded, fixed []int
	var texts []string
	var originals []randbody.Body
	for i, b := range bodies {
		if failures[i].sort != "" {
			continue
		}
		loaded, texts = append(loaded, i), append(texts, b.Text())
		if b.Fixed {
			fixed, originals = append(fixed, i), append(originals, b)
		}
	}
	for n, c := range compile(t, texts) {
		switch i := loaded[n]; {
		case c.err != nil:
			failures[i] = failure{"generated code does not build", c.err.Error()}
		case c.outcomes != interpreted[i]:
			failures[i] = failure{"the back ends differ", differences(interpreted[i], c.outcomes)}
		}
	}
	for n, want := range runUnderGo(t, originals, goFlags()...) {
		i := fixed[n]
		if got := interpreted[i][0]; failures[i].sort == "" && want != (goResult{got.Quoted, got.Fault}) {
			failures[i] = failure{"both back ends differ from Go", fmt.Sprintf("they: %+v\n  Go: %+v", got, want)}
		}
	}
	return failures
}

func goFlags() []string {
	if *plain {
		return []string{"-gcflags=-N -l -dwarf=false"}
	}
	return nil
}

func differences(interpreted, compiled play.Outcomes) string {
	for i := range interpreted {
		if interpreted[i] != compiled[i] {
			return fmt.Sprintf("interpreted: %+v\n   compiled: %+v", interpreted[i], compiled[i])
		}
	}
	return ""
}

const player = `package main

import (
	"log"
	"os"

	"github.com/cantrip-cards/cantrip/internal/dev/randbody/play"
	"github.com/cantrip-cards/cantrip/scratch/registry"
)

func main() {
	if err := play.Serve(registry.Registry(), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
`

type compiled struct {
	outcomes play.Outcomes
	err      error
}

// compile builds and runs the bodies. If that fails, it halves the list to find
// those at fault.
func compile(t *testing.T, texts []string) []compiled {
	results := make([]compiled, len(texts))
	if len(texts) == 0 {
		return nil
	}
	outcomes, err := buildAndRun(t, texts)
	switch half := len(texts) / 2; {
	case err != nil && half > 0:
		return slices.Concat(compile(t, texts[:half]), compile(t, texts[half:]))
	case err != nil:
		results[0].err = err
	}
	for i, o := range outcomes {
		results[i].outcomes = o
	}
	return results
}

func buildAndRun(t *testing.T, texts []string) (outcomes []play.Outcomes, err error) {
	var units []*body.Unit
	for _, text := range texts {
		units = append(units, play.Unit(text))
	}
	dir := t.TempDir()
	defer os.RemoveAll(dir) //nolint:errcheck // Early, for long runs; the test removes it anyway.
	build := paritytest.Build
	if *plain {
		build = paritytest.BuildPlain
	}
	if err := build(dir, toyapi.API(), units, player); err != nil {
		return nil, err
	}
	var in, stderr bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(texts); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(t.Context(), filepath.Join(dir, paritytest.Program))
	cmd.Stdin, cmd.Stderr = &in, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, &stderr)
	}
	err = gob.NewDecoder(bytes.NewReader(out)).Decode(&outcomes)
	return outcomes, err
}
