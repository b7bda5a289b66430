package diag

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// MaxKept is how many errors a list keeps, and how many warnings. It is well above MaxShown,
	// since many may turn out to be follow-on errors of one mistake.
	MaxKept = 5000
	// MaxShown is how many errors are printed, and how many warnings.
	MaxShown = 200
	// maxText bounds the bytes of a message, which may quote a value of any length.
	maxText = 2000
)

// First returns the first n errors and the first n warnings of a list. Where it leaves some out, it
// ends with a diagnostic that says so, at the place of the first of those. Errors about unreadable
// files are counted separately, so that their follow-on errors cannot crowd them out.
func First(l List, n int) List {
	var kept, more List
	type class struct {
		severity   Severity
		unreadable bool
	}
	counts := map[class]int{}
	for _, d := range l {
		c := class{d.Severity, d.Unreadable}
		switch {
		case !d.More && counts[c] < n:
			counts[c]++
			kept = append(kept, d)
		case !slices.ContainsFunc(more, func(m Diagnostic) bool { return m.Severity == d.Severity }):
			message := fmt.Sprintf("there are more %ss, which are not shown; one is here", d.Severity)
			more = append(more, Diagnostic{Span: d.Span, Severity: d.Severity, Message: message, More: true})
		}
	}
	return append(kept, more...)
}

// Overflows reports whether a list has left out errors.
func Overflows(l List) bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.More && d.Severity == Error })
}

// Count returns a number that grows with each call of [Errorf]. A list's length does not, since a
// long list drops diagnostics.
func Count(l List) int {
	if len(l) == 0 {
		return 0
	}
	return len(l) + l[0].dropped
}

// Full reports in constant time whether [Errorf] has had to drop errors, so that there is little
// point in looking for more.
func Full(l List) bool { return len(l) > 0 && l[0].full }

// trimIfLong drops what a list need not keep, once that is at least half of it.
func trimIfLong(l *List) {
	if len(*l) >= 8*MaxKept {
		count := Count(*l)
		*l = l.Sorted()
		(*l)[0].dropped, (*l)[0].full = count-len(*l), Overflows(*l)
	}
}

// shorten takes the middle out of a text that is too long.
func shorten(text string) string {
	if len(text) <= maxText {
		return text
	}
	const part = maxText / 4
	return strings.ToValidUTF8(text[:part]+"..."+text[len(text)-part:], "")
}
