package symbols

import (
	"sort"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// A code is a body, a formula, a template or a file of helpers: a text, and where it is written.
type code struct {
	text string
	file *diag.File
	// lines are the JSON strings, and starts their offsets in text. A Go file has none.
	lines  []*jsontree.Node
	starts []int
	// rest is the current line from the offset restStart of text on. It spares each span
	// a reading of all the escapes before it.
	rest      jsontree.Node
	restStart int
}

func codeIn(n *jsontree.Node) *code {
	c := &code{text: decode.Reader{}.Lines(n), file: n.File, lines: decode.OneOrMany(n), restStart: -1}
	start := 0
	for _, line := range c.lines {
		c.starts, start = append(c.starts, start), start+len(line.Text)+1
	}
	return c
}

// span returns where a stretch of the text is written. It ends with the JSON string in which it begins.
func (c *code) span(offset, length int) diag.Span {
	if c.lines == nil {
		return diag.Span{File: c.file, Offset: offset, Length: length}
	}
	i := sort.SearchInts(c.starts, offset+1) - 1
	if c.restStart < c.starts[i] || c.restStart > offset {
		c.rest, c.restStart = *c.lines[i], c.starts[i]
	}
	span := c.rest.Within(offset-c.restStart, length)
	// The byte before the span takes the place of the opening quote.
	c.rest.Span = diag.Span{File: c.file, Offset: span.Offset - 1, Length: end(c.rest.Span) - span.Offset + 1}
	c.restStart = offset
	return span
}
