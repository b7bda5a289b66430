package randbody_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/paritytest"
	"github.com/cantrip-cards/cantrip/internal/dev/randbody"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
	"github.com/cantrip-cards/cantrip/interp"
)

const (
	batchSize = 250
	// mostShrunk is how many failures are shrunk in one run, each of its own kind.
	mostShrunk = 5
)

// TestThreeWays compares each body under Go, interpreted and compiled. For a
// long run: go test -run ThreeWays -timeout 0 -bodies 20000 -seed 1
func TestThreeWays(t *testing.T) {
	short.Skip(t)
	shrunk := map[string]bool{}
	for first, end := seeds(40); first < end; first += batchSize {
		var bodies []randbody.Body
		for seed := first; seed < min(first+batchSize, end); seed++ {
			bodies = append(bodies, randbody.Generate(seed, *size))
		}
		for i, f := range compareThreeWays(t, bodies) {
			if f.kind == "" {
				continue
			}
			seed := first + uint64(i)
			if shrunk[f.kind] || len(shrunk) == mostShrunk {
				t.Errorf("seed %d: %s", seed, f.kind)
				continue
			}
			shrunk[f.kind] = true
			small := shrink(t, bodies[i], f.kind)
			t.Errorf("seed %d: %s\n%s\n%s", seed, f.kind, compareThreeWays(t, []randbody.Body{small})[0].detail, small.Text())
		}
		t.Logf("tried seeds %d to %d", first, first+uint64(len(bodies))-1)
	}
}

// A failure is what is wrong with a body, or the zero value.
type failure struct {
	// kind stays the same while the body shrinks.
	kind, detail string
}

func shrink(t *testing.T, b randbody.Body, kind string) randbody.Body {
	return b.Shrink(checker(t), func(bodies []randbody.Body) (failed []bool) {
		var failures []failure
		if strings.HasPrefix(kind, notLoaded) {
			failures, _ = interpret(bodies)
		} else {
			failures = compareThreeWays(t, bodies)
		}
		for _, f := range failures {
			failed = append(failed, f.kind == kind)
		}
		return failed
	})
}

const notLoaded = "not loaded: "

var numbers = regexp.MustCompile(`\d+`)

// errorKind returns the gist of an error, without the names and places in it.
func errorKind(err error) string {
	text := numbers.ReplaceAllString(err.Error(), "")
	return text[:min(len(text), 80)]
}

// A trial is a body's job, and its outcomes when interpreted.
type trial struct {
	job         toyrun.Job
	interpreted []toyrun.Outcome
}

// try interprets a body with the default limits, and then with half the steps, and
// half the memory, that it used. The last two show whether the back ends run out at
// the same place.
func try(in *interp.Interpreter, b randbody.Body) (trial, error) {
	c, full := toyrun.Case{Name: "random", Text: b.Text()}, body.DefaultLimits()
	u := c.Unit()
	first, err := toyrun.Run(in, u)
	if err != nil {
		return trial{}, err
	}
	fewSteps, littleMemory := full, full
	fewSteps.Steps = (full.Steps - first.Left.Steps) / 2
	littleMemory.Memory = (full.Memory - first.Left.Memory) / 2
	result := trial{toyrun.Job{Case: c, Limits: []body.Limits{full, fewSteps, littleMemory}}, []toyrun.Outcome{first}}
	for _, limits := range result.job.Limits[1:] {
		o, err := toyrun.RunWithin(in, u, limits)
		if err != nil {
			return trial{}, err
		}
		result.interpreted = append(result.interpreted, o)
	}
	return result, nil
}

func interpret(bodies []randbody.Body) ([]failure, []trial) {
	failures, trials := make([]failure, len(bodies)), make([]trial, len(bodies))
	in := interp.New(toyapi.API())
	for i, b := range bodies {
		var err error
		trials[i], err = try(in, b)
		if err != nil {
			failures[i] = failure{notLoaded + errorKind(err), err.Error()}
		}
		in.Keep(nil)
	}
	return failures, trials
}

// compareThreeWays runs the bodies all three ways, and returns what is wrong with each.
func compareThreeWays(t *testing.T, bodies []randbody.Body) []failure {
	failures, trials := interpret(bodies)
	var loaded, specified []int
	var jobs []toyrun.Job
	var originals []randbody.Body
	for i, b := range bodies {
		if failures[i].kind != "" {
			continue
		}
		loaded, jobs = append(loaded, i), append(jobs, trials[i].job)
		if b.Specified {
			specified, originals = append(specified, i), append(originals, b)
		}
	}
	for n, c := range compile(t, jobs) {
		i := loaded[n]
		if c.err != nil {
			failures[i] = failure{"generated code does not build", c.err.Error()}
		} else if d := firstDifference(trials[i].interpreted, c.outcomes); d != "" {
			failures[i] = failure{"the back ends differ", d}
		}
	}
	for n, want := range runUnderGo(t, originals, goFlags()...) {
		i := specified[n]
		first := trials[i].interpreted[0]
		got := goResult{Fault: first.Fault}
		if first.Fault == "" {
			got.Quoted = strconv.Quote(first.Result)
		}
		if failures[i].kind == "" && got != want {
			failures[i] = failure{"both back ends differ from Go", fmt.Sprintf("they: %+v\n  Go: %+v", first, want)}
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

// firstDifference is empty if the back ends agree.
func firstDifference(interpreted, compiled []toyrun.Outcome) string {
	for i := range interpreted {
		if d := (paritytest.Report{Interpreted: interpreted[i], Compiled: compiled[i]}).Difference(); d != "" {
			return d
		}
	}
	return ""
}

type compiled struct {
	outcomes []toyrun.Outcome
	err      error
}

// compile builds and runs the bodies. If that fails, it bisects the list to find
// those at fault.
func compile(t *testing.T, jobs []toyrun.Job) []compiled {
	if len(jobs) == 0 {
		return nil
	}
	results := make([]compiled, len(jobs))
	outcomes, err := buildAndRun(t, jobs)
	switch half := len(jobs) / 2; {
	case err != nil && half > 0:
		return slices.Concat(compile(t, jobs[:half]), compile(t, jobs[half:]))
	case err != nil:
		results[0].err = err
	}
	for i, o := range outcomes {
		results[i].outcomes = o
	}
	return results
}

func buildAndRun(t *testing.T, jobs []toyrun.Job) ([][]toyrun.Outcome, error) {
	dir := t.TempDir()
	defer os.RemoveAll(dir) //nolint:errcheck // Early, for long runs; the test removes it anyway.
	if *plain {
		return paritytest.RunCompiled(dir, jobs, paritytest.Quick)
	}
	return paritytest.RunCompiled(dir, jobs, paritytest.Optimised)
}
