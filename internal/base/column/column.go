// Package column measures and lines up text by the columns that it takes in a
// terminal, where a character may take two, or none.
package column

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Width returns the columns that a line takes.
func Width(text string) int { return uniseg.StringWidth(text) }

// Pad adds spaces until a text takes some columns.
func Pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(columns-Width(text), 0))
}

// Cut returns as much of a text as fits in some columns. It splits no grapheme cluster.
func Cut(text string, columns int) string {
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		columns -= clusters.Width()
		if columns < 0 {
			start, _ := clusters.Positions()
			return text[:start]
		}
	}
	return text
}

// Align lines up tab-terminated cells, two spaces apart. As in text/tabwriter, a column
// spans only the adjacent lines that have a cell in it.
func Align(text string) string {
	var rows [][]string
	for line := range strings.Lines(text) {
		rows = append(rows, strings.Split(line, "\t"))
	}
	var b strings.Builder
	var widths []int
	for y, row := range rows {
		last := len(row) - 1
		widths = widths[:min(len(widths), last)]
		for x := len(widths); x < last; x++ {
			widest := 0
			for end := y; end < len(rows) && x < len(rows[end])-1; end++ {
				widest = max(widest, Width(rows[end][x]))
			}
			widths = append(widths, widest+2)
		}
		for x, columns := range widths {
			b.WriteString(Pad(row[x], columns))
		}
		b.WriteString(row[last])
	}
	return b.String()
}
