// Package packfmt puts a pack's bodies and helpers in gofmt's form. It gives edits, and leaves
// all else in a file as it is.
//
//	packfmt.go  the edits of a file and of a pack
//	gofmt.go    the Go of one body, or of one file of helpers
//	lines.go    writing a body's new lines into its JSON
//	patches.go  keeping the order in which patches apply
//	write.go    replacing a folder's files
package packfmt

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A Formatter formats the files of one pack. It is not safe for concurrent use.
type Formatter struct {
	pack   *source.Pack
	bodies *merge.BodyFinder
	// ordering is what [orderingPrefixes] gives for the pack.
	ordering map[*jsontree.Node]int
	// Problems has what was left alone so far, and why.
	Problems diag.List
}

// New returns a formatter for p, which may have errors. The packs that it requires are taken
// from others, or else from the shipped ones.
func New(p *source.Pack, others ...*source.Pack) *Formatter {
	return &Formatter{pack: p, bodies: merge.NewBodyFinder(p, others...), ordering: orderingPrefixes(p)}
}

// syntax finds syntax errors in the words that `check` has for them. It needs no API.
var syntax = sync.OnceValue(func() *front.Compiler {
	c, err := front.New(nil)
	if err != nil {
		panic(err) // Only an API can be at fault.
	}
	return c
})

// A Change is what formatting does to one file.
type Change struct {
	File *diag.File
	// Edits are in order, and do not overlap. There is at least one.
	Edits []jsonedit.Edit
}

// Changes returns those of all the pack's files, by path.
func (f *Formatter) Changes() (changes []Change) {
	for _, d := range f.pack.Problems() {
		if d.Severity == diag.Error && d.File != f.pack.Manifest().File {
			f.Problems = append(f.Problems, d)
		}
	}
	for _, tree := range f.pack.DefinitionFiles() {
		changes = append(changes, Change{tree.File, f.Definitions(tree)})
	}
	for _, file := range f.pack.Helpers() {
		changes = append(changes, Change{file, f.Helpers(file)})
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.File.Path, b.File.Path) })
	return slices.DeleteFunc(changes, func(c Change) bool { return len(c.Edits) == 0 })
}

// CardValue formats the JSON of a card's value, as it is written in a list of cards with one key
// on each line. The key must be no stat. What does not parse is left alone.
func CardValue(key, value string) string {
	before, after := "{\"name\": \"\",\n    "+jsonedit.Quote(key)+": ", "\n}"
	card, err := jsonedit.Parse(before + value + after)
	if err != nil {
		return value
	}
	f := Formatter{bodies: new(merge.BodyFinder)}
	text := jsonedit.Apply(card.File.Text, f.Definitions(card))
	return text[len(before) : len(text)-len(after)]
}

// Definitions returns the edits of a file of definitions, in order.
func (f *Formatter) Definitions(tree *jsontree.Node) (edits []jsonedit.Edit) {
	indents := indentScanner{text: tree.File.Text}
	for _, item := range decode.OneOrMany(tree) {
		for _, n := range f.bodies.In(item) {
			edit, changed := f.body(n, indents.at(n.Offset))
			switch {
			case !changed:
			case edit.Offset < item.Offset+f.ordering[item]:
				d := diag.Errorf(&f.Problems, n.Span, "this body is left as it is, since its text decides which of two patches of one definition applies first")
				d.Severity, d.Suggestion = diag.Warning, "make one patch of them"
			default:
				edits = append(edits, edit)
			}
		}
	}
	return edits
}

func (f *Formatter) body(n *jsontree.Node, indent string) (edit jsonedit.Edit, changed bool) {
	text, _ := jsonedit.Lines(n)
	if problems := syntax().BodySyntax(text); len(problems) > 0 {
		f.report(problems, func(offset, length int) diag.Span { return spanInBody(n, offset, length) })
		return edit, false
	}
	formatted, err := settle(text, formatBody)
	if err == nil && formatted != text {
		if problems := syntax().BodySyntax(formatted); len(problems) > 0 {
			err = errors.New("then " + problems[0].Message)
		}
	}
	if err != nil {
		diag.Errorf(&f.Problems, n.Span, "this body cannot be formatted: %v", err)
		return edit, false
	}
	written := writeLines(n, indent, strings.Split(formatted, "\n"))
	return jsonedit.Difference(n.Offset, n.Source(), written), written != n.Source()
}

// Helpers returns the edits of a Go file.
func (f *Formatter) Helpers(file *diag.File) []jsonedit.Edit {
	if problems := syntax().HelperSyntax(file.Text); len(problems) > 0 {
		f.report(problems, func(offset, length int) diag.Span { return diag.Span{File: file, Offset: offset, Length: length} })
		return nil
	}
	formatted, err := settle(file.Text, formatHelpers)
	switch {
	case err != nil:
		diag.Errorf(&f.Problems, diag.Span{File: file}, "this file cannot be formatted: %v", err)
	case formatted != file.Text:
		return []jsonedit.Edit{jsonedit.Difference(0, file.Text, formatted)}
	}
	return nil
}

func (f *Formatter) report(problems []front.Problem, span func(offset, length int) diag.Span) {
	for _, p := range problems {
		diag.Errorf(&f.Problems, span(p.Place.Offset, p.Length), "%s", p.Message).Suggestion = p.Suggestion
	}
}
