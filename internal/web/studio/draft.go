package studio

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
)

// A draft is a document as it is being edited: some JSON, and what was typed into its fields.
type draft struct {
	document
	Base  string `json:"base"`
	Edits []edit `json:"edits"`
}

// source returns the draft as it would be written.
func (d draft) source() (source string, err error) {
	source = strings.ReplaceAll(d.Base, "\r", "")
	for _, e := range d.Edits {
		source, err = e.apply(source)
		if err != nil {
			return "", err
		}
	}
	n, err := jsonedit.Parse(source)
	switch {
	case err != nil:
		return "", err
	case n.Kind != jsontree.Object || n.Source() != strings.TrimSpace(source):
		return "", errors.New("a definition is one object, with its comments inside the braces")
	}
	return n.Source(), nil
}

// A draftReport is all that the editor shows of a draft.
type draftReport struct {
	Source   string `json:"source"`
	Pack     string `json:"pack"`
	ReadOnly string `json:"read_only,omitempty"`
	// Theirs is what the file has now, if that is not the draft's original.
	Theirs   *document `json:"theirs,omitempty"`
	Root     *field    `json:"root"`
	Problems []problem `json:"problems"`
	// Tile is nil while the draft is no definition, or cannot be linked.
	Tile      *tile    `json:"tile,omitempty"`
	Unread    []string `json:"unread,omitempty"`
	Generated string   `json:"generated"`
}

// A problem is in a field of the draft, or else at a place that the draft breaks.
type problem struct {
	Severity diag.Severity `json:"severity"`
	Message  string        `json:"message"`
	Path     jsonedit.Path `json:"path"`
	// From and To are a stretch of a body.
	From      int       `json:"from"`
	To        int       `json:"to"`
	Elsewhere *location `json:"elsewhere,omitempty"`
}

// A checkedDraft is the last good version, linked again with a draft in place.
type checkedDraft struct {
	linked *link.Linked
	object *jsontree.Node
	// units are the bodies that are written in the draft, and offsets where each begins.
	units   []*body.Unit
	offsets []int
}

func (s *Server) checkDraft(_ context.Context, d draft) (out draftReport, err error) {
	v := s.current()
	out.Source, err = d.source()
	if err != nil {
		return out, err
	}
	f, err := v.fileAt(d.File)
	if err != nil {
		return out, err
	}
	out.Pack = f.pack.Name()
	if f.readOnly != nil {
		out.ReadOnly = f.readOnly.Error()
	}
	root, err := f.latest()
	if err != nil {
		return out, err
	}
	old, same := d.findIn(root)
	if old == nil {
		return out, errors.New("this is no longer in " + d.File)
	} else if !same {
		out.Theirs = new(documentOf(old))
	}
	c, problems, err := s.checkWith(v, f, old, out.Source)
	if err != nil {
		return out, err
	}
	outline := schema.NewOutline(c.linked.Symbols, c.linked.Symbols.PackNamed(out.Pack))
	out.Root, out.Problems = c.fieldOf(c.object, jsonedit.Path{}, outline.File(f.name)), []problem{}
	for _, d := range shownProblems(slices.DeleteFunc(problems, func(d diag.Diagnostic) bool { return d.Severity != diag.Error && !c.contains(d.Span) })) {
		out.Problems = append(out.Problems, c.problemOf(d, out.Root))
	}
	c.addPreview(&out)
	return out, nil
}

// checkWith checks a version with another text in place of an object.
func (s *Server) checkWith(v *version, f file, old *jsontree.Node, edited string) (*checkedDraft, link.Diagnostics, error) {
	text := []byte(jsonedit.Replace(old, edited))
	given := slices.Clone(v.linked.Given)
	at := slices.Index(given, f.pack)
	if at < 0 {
		at, given = len(given), append(given, f.pack)
	}
	f.pack = f.pack.With(f.name, text)
	given[at] = f.pack
	root, err := f.parse(text)
	if err != nil {
		return nil, nil, err
	}
	c := &checkedDraft{object: document{}.nearest(root, func(n *jsontree.Node) bool { return n.Offset == old.Offset })}
	linked, problems := s.packs.Check(given[0], given[1:]...)
	c.linked = linked
	for i, u := range linked.Units() {
		if at := linked.Locate(kernel.Body(i+1), body.Place{}, 0).Span; c.contains(at) {
			c.units, c.offsets = append(c.units, u), append(c.offsets, at.Offset)
		}
	}
	return c, problems, nil
}

func (c *checkedDraft) contains(at diag.Span) bool {
	return at.File.Path == c.object.File.Path && containsOffset(c.object, at.Offset)
}

// unitIn returns the body that a JSON value is. It is nil unless the value is written in Go, and so
// for a formula or rules text.
func (c *checkedDraft) unitIn(n *jsontree.Node, text string) *body.Unit {
	for i, u := range c.units {
		if containsOffset(n, c.offsets[i]) && u.Text == text {
			return u
		}
	}
	return nil
}

func (c *checkedDraft) problemOf(d diag.Diagnostic, root *field) problem {
	p := problem{Severity: d.Severity, Message: strings.TrimSuffix(d.Message+"; "+d.Suggestion, "; ")}
	if !c.contains(d.Span) {
		p.Elsewhere = new(locationOf(d.Span))
		return p
	}
	f := root.at(d.Offset)
	p.Path = f.Path
	if f.Form == goForm {
		p.From, p.To = f.index(d.Offset), f.index(d.Offset+d.Length)
	}
	return p
}

// addPreview adds the draft's tile, its unread sentences and its generated Go to a report.
func (c *checkedDraft) addPreview(out *draftReport) {
	if c.linked.Rules == nil {
		return
	}
	for _, d := range c.linked.Definitions() {
		if at := d.Source().Span; out.Tile == nil && c.contains(at) && at.Offset == c.object.Offset {
			out.Tile = &tilesOf(c.linked.Rules, []link.Definition{d})[0]
			if d.Card() != nil {
				out.Unread = c.linked.Unread(d.Card())
			}
		}
	}
	if len(c.units) > 0 {
		// A body with an error has no code, and its problem says why.
		if files, err := gen.Files(effectsapi.API(), c.units, gen.Options{Package: "registry"}); err == nil {
			out.Generated = bodiesFirst(string(files[0].Content))
		}
	}
}

// bodiesFirst returns a generated file without its imports and its registry, and with the bodies
// before their helpers.
func bodiesFirst(text string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return text
	}
	var bodies, helpers []string
	for _, decl := range file.Decls {
		start, name := decl.Pos(), ""
		if fn, ok := decl.(*ast.FuncDecl); ok {
			name = fn.Name.Name
			if fn.Doc != nil {
				start = fn.Doc.Pos()
			}
		} else if decl.(*ast.GenDecl).Tok == token.IMPORT {
			continue
		}
		switch code := text[start-file.FileStart : decl.End()-file.FileStart]; {
		case strings.HasPrefix(name, "body_"):
			bodies = append(bodies, code)
		case name != "Registry" && name != "compiled":
			helpers = append(helpers, code)
		}
	}
	return strings.Join(append(bodies, helpers...), "\n\n")
}
