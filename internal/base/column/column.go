// Package column measures and lines up text by the columns that it takes in a
// terminal, where a character may take two, or none.
package column

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	softHyphen = '\u00ad'
	joiner     = '\u200d'
	asEmoji    = '\ufe0f'
)

// widths yields each character's offset, and the columns that it adds to those before it.
func widths(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		// last is the width of what the next character may be joined to.
		last, joined := 0, false
		for at, r := range text {
			n := 0
			switch {
			case r < utf8.RuneSelf || r == softHyphen:
				n, last = 1, 1
			case r == asEmoji && last == 1:
				n, last = 1, 2
			case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) || isLaterJamo(r):
			case last == 2 && (joined && unicode.Is(unicode.So, r) || isSkinTone(r)):
			case isWide(r):
				n, last = 2, 2
			default:
				n, last = 1, 1
			}
			joined = r == joiner
			if !yield(at, n) {
				return
			}
		}
	}
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

// isLaterJamo reports whether a Korean letter continues a syllable.
func isLaterJamo(r rune) bool { return r >= 0x1160 && r <= 0x11ff }
func isSkinTone(r rune) bool  { return r >= 0x1f3fb && r <= 0x1f3ff }

// Width returns the columns that a line takes.
func Width(text string) (columns int) {
	for _, n := range widths(text) {
		columns += n
	}
	return columns
}

// Pad adds spaces until a text takes some columns.
func Pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(columns-Width(text), 0))
}

// Cut returns as much of a text as fits in some columns.
func Cut(text string, columns int) string {
	for at, n := range widths(text) {
		columns -= n
		if columns < 0 {
			return text[:at]
		}
	}
	return text
}

// Align lines up cells that end in tabs, two spaces apart. A line with fewer cells
// begins the later columns anew.
func Align(text string) string {
	var rows [][]string
	for line := range strings.Lines(text) {
		rows = append(rows, strings.Split(line, "\t"))
	}
	var b strings.Builder
	var open []int
	for y, row := range rows {
		last := len(row) - 1
		open = open[:min(len(open), last)]
		for x := len(open); x < last; x++ {
			widest := 0
			for end := y; end < len(rows) && x < len(rows[end])-1; end++ {
				widest = max(widest, Width(rows[end][x]))
			}
			open = append(open, widest+2)
		}
		for x, columns := range open {
			b.WriteString(Pad(row[x], columns))
		}
		b.WriteString(row[last])
	}
	return b.String()
}
