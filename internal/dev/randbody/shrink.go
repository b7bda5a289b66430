package randbody

import (
	"cmp"
	"slices"
	"strings"
)

// A span of marked text is: opening, its replacement, middle, its own text, closing.
// Putting the replacement for the text keeps a body safe, finite and, if it was, specified.
const (
	opening = '\x01'
	middle  = '\x02'
	closing = '\x03'
)

func replaceable(text, replacement string) string {
	return string(opening) + replacement + string(middle) + text + string(closing)
}

func removable(statement string) string { return replaceable(statement, "") }

type span struct {
	start, middle, end int // in the marked text
	from, to           int // in the plain text
}

type parsed struct {
	marked, text string
	spans        []span // those in use, inner before outer
}

func parseSpans(marked string) parsed {
	var text strings.Builder
	var spans, stack []span
	replacements := 0 // how many replacements enclose this byte
	for i := range len(marked) {
		switch last := len(stack) - 1; marked[i] {
		case opening:
			stack = append(stack, span{start: i, from: text.Len()})
			replacements++
		case middle:
			stack[last].middle = i
			replacements--
		case closing:
			stack[last].end, stack[last].to = i+1, text.Len()
			if replacements == 0 {
				spans = append(spans, stack[last])
			}
			stack = stack[:last]
		default:
			if replacements == 0 {
				text.WriteByte(marked[i])
			}
		}
	}
	return parsed{marked, text.String(), spans}
}

// without returns p with replacements for the given spans.
func (p parsed) without(spans ...span) parsed {
	var marked strings.Builder
	done := 0
	for _, s := range slices.SortedFunc(slices.Values(spans), func(a, b span) int { return cmp.Compare(a.start, b.start) }) {
		if s.start >= done {
			marked.WriteString(p.marked[done:s.start])
			marked.WriteString(p.marked[s.start+1 : s.middle])
			done = s.end
		}
	}
	return parseSpans(marked.String() + p.marked[done:])
}

// A Checker returns the offsets of the type errors in a body's text.
type Checker func(text string) []int

// repaired drops whatever no longer compiles, and reports whether that worked.
func (p parsed) repaired(check Checker) (parsed, bool) {
	for {
		offsets := check(p.text)
		if len(offsets) == 0 {
			return p, true
		}
		var broken []span
		for _, offset := range offsets {
			i := slices.IndexFunc(p.spans, func(s span) bool { return s.from <= offset && offset < s.to })
			if i < 0 {
				return p, false
			}
			broken = append(broken, p.spans[i])
		}
		p = p.without(broken...)
	}
}

// Shrink returns a body that still fails, from which no one statement or
// expression can be dropped. fails reports which of some bodies fail: it gets
// many at a time, since each call may need a compiler.
func (b Body) Shrink(check Checker, fails func([]Body) []bool) Body {
	current := parseSpans(b.marked)
	// try returns the indexes of the cuts that leave a failing body, and those bodies.
	try := func(cuts [][]span) (indexes []int, results []parsed) {
		var bodies []Body
		var tried []int
		seen := map[string]bool{}
		for i, cut := range cuts {
			if p, ok := current.without(cut...).repaired(check); ok && !seen[p.text] {
				seen[p.text] = true
				bodies, tried = append(bodies, Body{b.Specified, p.marked}), append(tried, i)
			}
		}
		if bodies == nil {
			return nil, nil
		}
		for i, failed := range fails(bodies) {
			if failed {
				indexes, results = append(indexes, tried[i]), append(results, parseSpans(bodies[i].marked))
			}
		}
		return indexes, results
	}
	// The largest spans go first, a batch at a time, because large bodies are
	// slow to compile.
	const batch = 32
	for skip := 0; skip < len(current.spans); {
		spans := slices.Clone(current.spans)
		slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(b.to-b.from, a.to-a.from) })
		spans = spans[skip:min(skip+batch, len(spans))]
		indexes, results := try(slices.Collect(slices.Chunk(spans, 1)))
		if indexes == nil {
			skip += batch
			continue
		}
		// Cuts that work alone mostly work together.
		var cuts [][]span
		var together []span
		for _, i := range indexes {
			together = append(together, spans[i])
			cuts = append(cuts, together)
		}
		_, more := try(cuts[1:])
		current = slices.MinFunc(append(results, more...), func(a, b parsed) int { return cmp.Compare(len(a.marked), len(b.marked)) })
		skip = 0
	}
	return Body{b.Specified, current.marked}
}
