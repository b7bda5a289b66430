// Package paritytest runs batches of bodies both interpreted and compiled, for tests that
// compare the two.
//
// The bodies call the API of package toy. [Run] interprets them in this process. Meanwhile
// it generates their code into a temporary module (build.go), and runs that as a program
// which takes the cases on its standard input.
package paritytest

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
	"github.com/cantrip-cards/cantrip/interp"
)

// A Case is the body of a func(table Table) string on the toy API.
type Case = toyrun.Case

// An Outcome is all that can be observed of one run.
type Outcome = toyrun.Outcome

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
	var jobs []toyrun.Job
	var units []*body.Unit
	var accepted []*Report
	for i, c := range cases {
		u := c.Unit()
		reports[i].Problems = front.Check(api, nil, []*body.Unit{u})
		if len(reports[i].Problems) == 0 {
			jobs = append(jobs, toyrun.Job{Case: c, Limits: []body.Limits{body.DefaultLimits()}})
			units, accepted = append(units, u), append(accepted, &reports[i])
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
			accepted[i].Interpreted, accepted[i].Err = toyrun.Run(in, u)
			in.Keep(nil)
		}
	}()
	outcomes, err := RunCompiled(t.TempDir(), jobs, Optimised)
	<-interpreted
	if err != nil {
		t.Fatal(err)
	}
	for i, o := range outcomes {
		accepted[i].Compiled = o[0]
	}
	return reports
}

const serveJobs = `package main

import (
	"log"
	"os"

	"` + module + `/internal/dev/toy/toyrun"
	"` + scratch + `/registry"
)

func main() {
	if err := toyrun.Serve(registry.Registry(), os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
`

// RunCompiled builds the jobs' cases into one program in an empty folder, runs it,
// and returns the outcomes of each job.
func RunCompiled(dir string, jobs []toyrun.Job, mode BuildMode) ([][]Outcome, error) {
	units := make([]*body.Unit, len(jobs))
	for i, job := range jobs {
		units[i] = job.Case.Unit()
	}
	if err := Build(dir, toyapi.API(), units, serveJobs, mode); err != nil {
		return nil, err
	}
	var in bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(jobs); err != nil {
		return nil, err
	}
	run := exec.Command(filepath.Join(dir, Program))
	run.Stdin = &in
	out, err := output(run)
	if err != nil {
		return nil, err
	}
	var outcomes [][]Outcome
	err = gob.NewDecoder(bytes.NewReader(out)).Decode(&outcomes)
	return outcomes, err
}
