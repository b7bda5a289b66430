package packfmt

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// spanInBody returns where a stretch of a body's text stands in its file.
func spanInBody(n *jsontree.Node, offset, length int) diag.Span {
	lines := decode.OneOrMany(n)
	for len(lines) > 1 && offset > len(lines[0].Text) {
		offset, lines = offset-len(lines[0].Text)-1, lines[1:]
	}
	return lines[0].Within(offset, length)
}

// An indentScanner finds the indentation at rising offsets of a text. It reads the text once, even
// if that is a single line.
type indentScanner struct {
	text               string
	scanned, lineStart int
}

func (s *indentScanner) at(offset int) string {
	if i := strings.LastIndexByte(s.text[s.scanned:offset], '\n'); i >= 0 {
		s.lineStart = s.scanned + i + 1
	}
	s.scanned = offset
	return leadingBlanks(s.text[s.lineStart:offset])
}

// writeLines returns the JSON of a body with new lines. A string becomes a list if it has
// several. A list keeps its layout and comments, except that one on a single line is broken up if
// it gains lines. A line that has not changed keeps its escapes.
func writeLines(n *jsontree.Node, indent string, lines []string) string {
	old := decode.OneOrMany(n)
	if slices.EqualFunc(old, lines, func(item *jsontree.Node, line string) bool { return item.Text == line }) {
		return n.Source()
	}
	if n.Kind == jsontree.String && len(lines) == 1 {
		return jsonedit.Quote(lines[0])
	}
	spelt := map[string]string{}
	for _, item := range old {
		spelt[item.Text] = item.Source()
	}
	layout := layoutOf(n, indent, len(lines) > len(old))
	var b strings.Builder
	b.WriteString("[" + layout.head)
	for i, gap := range layout.gapsAfter(old, lines) {
		if spelt[lines[i]] == "" {
			spelt[lines[i]] = jsonedit.Quote(lines[i])
		}
		b.WriteString(spelt[lines[i]] + gap)
	}
	return b.String() + "]"
}

// A listLayout is all that stands between a list's brackets, apart from its items.
type listLayout struct {
	head, tail string
	// gaps are between the items, each with its comma, and newGap is for an added one.
	gaps   []string
	newGap string
}

func layoutOf(n *jsontree.Node, indent string, grows bool) listLayout {
	var l listLayout
	if n.Kind == jsontree.Array {
		text, end := n.File.Text, n.Offset+len("[")
		for _, item := range n.Items {
			l.gaps, end = append(l.gaps, text[end:item.Offset]), item.Offset+item.Length
		}
		l.head, l.gaps, l.tail = l.gaps[0], l.gaps[1:], text[end:n.Offset+n.Length-len("]")]
	}
	for _, gap := range append([]string{l.head}, l.gaps...) {
		if at := strings.LastIndexByte(gap, '\n'); at >= 0 {
			l.newGap = ",\n" + leadingBlanks(gap[at+1:])
			return l
		}
	}
	l.newGap = ", "
	if grows {
		l.breakUp(indent)
	}
	return l
}

// breakUp puts each item of a one-line list on a line of its own.
func (l *listLayout) breakUp(indent string) {
	inner := "\n" + indent + indentStep
	if strings.HasPrefix(indent, "\t") {
		inner = "\n" + indent + "\t"
	}
	l.head, l.newGap = strings.TrimRight(l.head, " \t")+inner, ","+inner
	l.tail = strings.TrimRight(l.tail, " \t\n") + "\n" + indent
	for i, gap := range l.gaps {
		l.gaps[i] = strings.TrimRight(gap, " \t") + inner
	}
}

func leadingBlanks(s string) string { return s[:len(s)-len(strings.TrimLeft(s, " \t"))] }

// gapsAfter returns what follows each new line. An old gap, with its comments, stays behind the
// code that it followed.
func (l listLayout) gapsAfter(old []*jsontree.Node, lines []string) []string {
	after, last := make([]string, len(lines)), len(lines)-1
	// at is the new line that the old items have reached, and ahead how much further it reaches.
	at, ahead := 0, weight(lines[0])
	for i, gap := range l.gaps {
		ahead -= weight(old[i].Text)
		for at < last && (ahead < 0 || ahead == 0 && weight(lines[at+1]) == 0 && (after[at] != "" || isOnlyCloser(lines[at+1], old[i].Text, old[i+1].Text))) {
			at++
			ahead += weight(lines[at])
		}
		after[at] = joinGaps(after[at], gap)
	}
	for i := range last {
		if after[i] == "" {
			after[i] = l.newGap
		}
	}
	if rest := withoutComma(after[last]); strings.TrimSpace(rest) != "" {
		after[last] = appendToComments(rest, l.tail)
	} else {
		after[last] = l.tail
	}
	return after
}

// isOnlyCloser reports whether a new line without weight, such as ")", was the end of one old
// item and not the start of the next.
func isOnlyCloser(line, item, next string) bool {
	line = strings.TrimSpace(line)
	return line != "" && strings.HasSuffix(strings.TrimSpace(item), line) && !strings.HasPrefix(strings.TrimSpace(next), line)
}

// weight counts the characters of some Go that gofmt neither adds nor drops.
func weight(code string) (n int) {
	for _, r := range code {
		if !strings.ContainsRune(" \t\r\n;,()", r) {
			n++
		}
	}
	return n
}

// joinGaps returns one gap with the comments of two. The first may be empty.
func joinGaps(first, second string) string {
	comments := withoutComma(second)
	switch {
	case strings.TrimSpace(withoutComma(first)) == "":
		return second
	case strings.TrimSpace(comments) == "":
		return first
	}
	return appendToComments(first, comments)
}

// appendToComments joins two stretches of space and comments without a blank line between them.
func appendToComments(first, second string) string {
	if strings.HasPrefix(second, "\n") {
		return strings.TrimRight(first, " \t\n") + second
	}
	return first + strings.TrimLeft(second, " \t")
}

var beforeComma = regexp.MustCompile(`^((?:\s|//.*\n|/\*(?s:.*?)\*/)*),`)

func withoutComma(gap string) string { return beforeComma.ReplaceAllString(gap, "$1") }
