package interp

import (
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
)

// yaegi's search for a position fills a map with the nodes that it has seen, so
// allocations show whether it ran.
func TestUnwindingIgnoresTheSizeOfTheScript(t *testing.T) {
	allocations := func(lines int) float64 {
		in := New(toyapi.API())
		u := toyrun.Case{
			Text: `if dive(0) > 0 { long(0) }; return ""`,
			Lib:  "func dive(n int) int { return dive(n) }\nfunc long(n int) {" + strings.Repeat("n++;", lines) + "}",
		}.Unit()
		return testing.AllocsPerRun(1, func() {
			if o, err := toyrun.Run(in, u); err != nil || o.Fault != body.Depth {
				t.Errorf("got %+v, %v", o, err)
			}
		})
	}
	if short, long := allocations(1), allocations(300); long > short+200 {
		t.Errorf("%v allocations beside a long function, and %v beside a short one", long, short)
	}
}
