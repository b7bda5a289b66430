package jsonbody

import (
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A Set is the files that [Read] found, with their bodies. It is safe for
// concurrent use.
type Set struct {
	// Scope is what all the bodies share, and has the helpers. Its Names and
	// Literal may be filled in, from the decoded files for instance, until the
	// set is first checked, compiled or run.
	Scope *body.Scope

	files   []string
	trees   map[string]*jsontree.Node
	bodies  map[*jsontree.Node]Body
	sources []source
	units   []*body.Unit
}

// Files returns the names of the JSON files, as the file system has them and in
// the order in which [io/fs.WalkDir] meets them.
func (s *Set) Files() []string { return slices.Clone(s.files) }

// Units returns the bodies. That of [Body] n is at index n-1.
func (s *Set) Units() []*body.Unit { return slices.Clone(s.units) }

// Locate returns an error, with no message yet, that points at length bytes from
// a place in a body or in a helper. For a helper the body may be zero. The
// diagnostic's File.Position(Offset) gives the line and column.
func (s *Set) Locate(b Body, at body.Place, length int) Diagnostic {
	d := Diagnostic{Span: diag.Span{File: new(diag.File)}, Severity: diag.Error}
	if s.has(b) {
		d.Span, d.Card = s.sources[b-1].span(at.Offset, length), s.sources[b-1].label
	}
	if at.File != nil {
		file := &diag.File{Path: at.File.Path, Text: at.File.Text}
		d.Span = diag.Span{File: file, Offset: at.Offset, Length: length}
	}
	return d
}

func (s *Set) has(b Body) bool { return b > 0 && int(b) <= len(s.units) }

// A source is where a body is written.
type source struct {
	node  *jsontree.Node
	label string
}

func (s source) lines() []*jsontree.Node {
	if s.node.Kind == jsontree.Array {
		return s.node.Items
	}
	return []*jsontree.Node{s.node}
}

// span returns where a stretch of the body's text stands in its file.
func (s source) span(offset, length int) diag.Span {
	lines := s.lines()
	for i, line := range lines {
		if offset <= len(line.Text) || i == len(lines)-1 {
			return line.Within(offset, length)
		}
		offset -= len(line.Text) + 1
	}
	return s.node.Span
}
