package effects

import (
	"cmp"
	"slices"
	"strings"
)

// stackTraceEnd is how many lines of a long stack trace are kept at each end.
const stackTraceEnd = 10

// stackTrace has a line for each running body and helper, the innermost first. It is empty if
// only one body runs and is in no helper, since the fault's own place then says it all.
func (run *runner) stackTrace() string {
	var lines []string
	for c := run.current; c.depth > 0; c = c.outer {
		unit := run.program.units[c.body-1]
		frames, omitted := c.budget.Stack(unit)
		for i, frame := range frames {
			lines = append(lines, cmp.Or(frame.Helper, unit.Label)+" at "+run.program.sources.FileAndLine(c.body, frame.Place))
			// Calls that were not recorded leave a gap, which a recursion needs no mark for.
			if i == 0 && omitted > 0 && frames[1].Helper != frame.Helper {
				lines = append(lines, "...")
			}
		}
	}
	// A recursion repeats its line, and so does a call that calls back, such as slices.SortFunc.
	lines = slices.Compact(lines)
	if more := len(lines) - 2*stackTraceEnd; more > 1 {
		lines = slices.Replace(lines, stackTraceEnd, stackTraceEnd+more, "...")
	}
	if len(lines) == 1 {
		return ""
	}
	return strings.Join(lines, "\n")
}
