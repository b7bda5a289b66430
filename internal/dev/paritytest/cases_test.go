package paritytest

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// TestKnownCases runs bodies that raw yaegi is known to get wrong, against the
// results of compiled Go or, where Go leaves the order open, those of docs/reference/language.md.
func TestKnownCases(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	data, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var known []struct {
		Name      string
		Body      []string
		Want      string
		MayRefuse bool `json:"may_refuse"`
	}
	if err := json.Unmarshal(data, &known); err != nil {
		t.Fatal(err)
	}
	cases := make([]Case, len(known))
	for i, k := range known {
		cases[i] = Case{Name: k.Name, Text: strings.Join(k.Body, "\n")}
	}
	reports := Run(t, cases)
	checkProbesChangeNothing(t, cases, reports)
	checkStillFits(t, "known", cases, reports)
	for i, r := range reports {
		switch k := known[i]; {
		case len(r.Problems) > 0 && k.MayRefuse && !strings.Contains(r.Problems[0].Message, "bug in Cantrip"):
			t.Logf("refused: %v", r.Problems[0])
		case len(r.Problems) > 0:
			t.Errorf("refused: %v", r.Problems[0])
		case r.Difference() != "":
			t.Errorf("%s:\n%s", k.Name, r.Difference())
		case r.Compiled.Fault != "" || r.Compiled.Result != k.Want:
			t.Errorf("%s: got %+v, want %q", k.Name, r.Compiled, k.Want)
		}
	}
}
