package paritytest

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/released"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
	"github.com/cantrip-cards/cantrip/interp"
)

// limitsLine is a line of a file in testdata/limits: the tightest limits that a case once fitted.
const limitsLine = "%q fits steps %d, depth %d, memory %d\n"

// checkStillFits runs each case within its recorded limits. A later version may spend less
// on a body, but never more. It only interprets, since [Report.Difference] checks that
// compiled code spends the same. When the tests are recording, it adds the cases that have
// no line.
func checkStillFits(t *testing.T, corpus string, cases []Case, reports []Report) {
	t.Helper()
	path := "testdata/limits/" + corpus + ".txt"
	record, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	in, recorded := interp.New(toyapi.API()), map[string]bool{}
	for line := range strings.Lines(string(record)) {
		var name string
		var limits body.Limits
		_, err := fmt.Sscanf(line, limitsLine, &name, &limits.Steps, &limits.Depth, &limits.Memory)
		i := slices.IndexFunc(cases, func(c Case) bool { return c.Name == name })
		if err != nil || i < 0 {
			t.Fatalf("%s: this is the line of no case: %s", path, line)
		}
		recorded[name] = true
		if err := fits(in, cases[i].Unit(), limits); err != nil {
			t.Errorf("%s no longer fits %+v: %v", name, limits, err)
		}
		in.Keep(nil)
	}
	if !released.Recording() {
		return
	}
	for i, c := range cases {
		if !recorded[c.Name] && len(reports[i].Problems) == 0 {
			l := tightestLimits(in, c.Unit())
			record = fmt.Appendf(record, limitsLine, c.Name, l.Steps, l.Depth, l.Memory)
		}
	}
	if err := os.WriteFile(path, record, 0o666); err != nil {
		t.Fatal(err)
	}
}

func fits(backend body.Backend, u *body.Unit, limits body.Limits) error {
	o, err := toyrun.RunWithin(backend, u, limits)
	if o.Fault != "" {
		return errors.New(o.Message)
	}
	return err
}

func tightestLimits(backend body.Backend, u *body.Unit) body.Limits {
	l := body.DefaultLimits()
	l.Steps = sort.Search(l.Steps, func(n int) bool { l.Steps = n; return fits(backend, u, l) == nil })
	l.Depth = sort.Search(l.Depth, func(n int) bool { l.Depth = n; return fits(backend, u, l) == nil })
	l.Memory = int64(sort.Search(int(l.Memory), func(n int) bool { l.Memory = int64(n); return fits(backend, u, l) == nil }))
	return l
}
