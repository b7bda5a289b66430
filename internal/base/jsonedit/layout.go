package jsonedit

import (
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
)

// A part is where an item is written, or a key with its value.
type part struct{ start, end int }

func parts(n *jsontree.Node) (list []part) {
	for _, item := range n.Items {
		list = append(list, part{item.Offset, item.Offset + item.Length})
	}
	for _, m := range n.Members {
		list = append(list, part{m.Key.Offset, m.Value.Offset + m.Value.Length})
	}
	return list
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// Indent returns the blanks with which the line of an offset begins.
func Indent(text string, at int) string {
	line := text[lineStart(text, at):at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func beginsLine(text string, at int) bool { return lineStart(text, at)+len(Indent(text, at)) == at }

// skip passes comments and some kinds of blank.
func skip(text string, at int, blanks string) int {
	for at < len(text) {
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			at += len(comment)
		case strings.HasPrefix(rest, "/*"):
			at += strings.Index(rest[2:], "*/") + 4
		case strings.IndexByte(blanks, rest[0]) >= 0:
			at++
		default:
			return at
		}
	}
	return at
}

// commaAfter returns where the comma that follows a value is, or -1.
func commaAfter(text string, end int) int {
	if at := skip(text, end, " \t\n"); text[at] == ',' {
		return at
	}
	return -1
}

// insert returns the whole text with values put into a list or an object, laid out like
// their neighbour. Later lines of a value are indented like its first.
func insert(n *jsontree.Node, index int, values ...string) string {
	text, list := n.File.Text, parts(n)
	if len(list) == 0 {
		at, joined := n.Offset+1, strings.Join(values, ", ")
		if indent := Indent(text, n.Offset); strings.Contains(joined, "\n") {
			joined = strings.ReplaceAll("\n"+joined, "\n", "\n"+indent+"  ") + "\n" + indent
		}
		return text[:at] + joined + text[at:]
	}
	neighbour := list[max(index-1, 0)]
	newLine, gap := "\n"+Indent(text, neighbour.start), " "
	if beginsLine(text, neighbour.start) {
		gap = newLine
	}
	joined := strings.ReplaceAll(strings.Join(values, "\x00"), "\n", newLine)
	joined = strings.ReplaceAll(joined, "\x00", ","+gap)
	if index == 0 {
		return text[:neighbour.start] + joined + "," + gap + text[neighbour.start:]
	}
	// A comment that ends the neighbour's line stays with it.
	comma := commaAfter(text, neighbour.end)
	switch eol := skip(text, max(neighbour.end, comma+1), " \t"); {
	case gap != newLine || text[eol] != '\n':
		return text[:neighbour.end] + "," + gap + joined + text[neighbour.end:]
	case comma < 0:
		return text[:neighbour.end] + "," + text[neighbour.end:eol] + gap + joined + text[eol:]
	default:
		return text[:eol] + gap + joined + "," + text[eol:]
	}
}

// remove takes out a part with a comma, and its line if nothing else stood there.
func remove(text string, list []part, i int) string {
	start, end := list[i].start, list[i].end
	comma := commaAfter(text, end)
	if comma >= 0 {
		text = text[:comma] + text[comma+1:]
	}
	next := len(text) - len(strings.TrimLeft(text[end:], " \t"))
	switch ownLine := beginsLine(text, start); {
	case ownLine && text[next] == '\n':
		start, end = lineStart(text, start), next+1
	case ownLine || comma >= 0 && text[next] != '\n':
		end = next
	default:
		start = len(strings.TrimRight(text[:start], " \t"))
	}
	text = text[:start] + text[end:]
	if comma < 0 && i > 0 {
		comma = commaAfter(text, list[i-1].end)
		text = text[:comma] + text[comma+1:]
	}
	return text
}
