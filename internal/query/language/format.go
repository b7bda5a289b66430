package language

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/packfmt"
)

// Format returns what `cantrip fmt` would do to the file, in order. What does not parse is left alone.
func (d *Document) Format() (edits []Edit) {
	formatter := packfmt.New(d.Pack, d.Linked.Packs...)
	isThis := func(f *diag.File) bool { return f.Path == d.File.Path && f.Text == d.File.Text }
	trees := d.Pack.DefinitionFiles()
	var changes []jsonedit.Edit
	if i := slices.IndexFunc(trees, func(n *jsontree.Node) bool { return isThis(n.File) }); i >= 0 {
		changes = formatter.Definitions(trees[i])
	} else if slices.ContainsFunc(d.Pack.Helpers(), isThis) {
		changes = formatter.Helpers(d.File)
	}
	for _, c := range changes {
		edits = append(edits, Edit{diag.Span{File: d.File, Offset: c.Offset, Length: c.Length}, c.Text})
	}
	return edits
}
