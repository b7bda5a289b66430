package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
	"github.com/cantrip-cards/cantrip/interp"
)

// TestLongCodeRunsOutSooner gives a loop a number of turns that must fit, and one that
// would take too long. Each n++ is two operations.
func TestLongCodeRunsOutSooner(t *testing.T) {
	const steps, work = 1000, 1000 * body.WorkPerStep
	long := strings.Repeat("n++;", 200)
	in := interp.New(toyapi.API())
	for _, test := range []struct {
		name, turn    string
		fits, tooMany int
	}{
		{"short", strings.Repeat("n++;", 30), steps, 10 * steps},
		{"long", long, work / 440, steps},
		{"long branch not taken", "if n < 0 {" + long + "}", steps, 100 * steps},
		{"long branch taken", "if n >= 0 {" + long + "}", work / 440, steps},
		{"long branch that continues", "if n >= 0 {" + long + "continue }", work / 440, steps},
		{"many short branches", strings.Repeat("if n >= 0 { n++ };", 200), work / 660, steps},
	} {
		for turns, want := range map[int]body.FaultKind{test.fits: "", test.tooMany: body.Steps} {
			text := fmt.Sprintf(`n := 0; for range %d {%s}; return ""`, turns, test.turn)
			o, err := toyrun.RunWithin(in, toyrun.Case{Text: text}.Unit(), body.Limits{Steps: steps})
			if err != nil || o.Fault != want {
				t.Errorf("%s: %d turns give the fault %q, want %q (%v)", test.name, turns, o.Fault, want, err)
			}
		}
	}
}
