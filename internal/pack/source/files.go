package source

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Files returns all the files that were read.
func (p *Pack) Files() []File { return p.files }

// DefinitionFiles returns the JSON of each file of definitions.
func (p *Pack) DefinitionFiles() []*jsontree.Node { return p.definitions }

// ScenarioFiles returns the JSON of each *.test.json.
func (p *Pack) ScenarioFiles() []*jsontree.Node { return p.scenarios }

// Helpers returns the Go files under lib/.
func (p *Pack) Helpers() []*diag.File { return p.helpers }

// HelpersCallOriginal reports whether a helper may call the body that its caller replaces.
func (p *Pack) HelpersCallOriginal() bool { return p.helpersCallOriginal }

// HasAsset reports whether there is a file at a path that begins with assets/.
func (p *Pack) HasAsset(name string) bool { return p.assets[name] }

// File returns one of the files that were read, by its path within the pack. The
// caller must not change the bytes.
func (p *Pack) File(name string) ([]byte, bool) {
	if i := slices.IndexFunc(p.files, func(f File) bool { return f.Path == name }); i >= 0 {
		return p.files[i].Data, true
	}
	return nil, false
}

// With returns the pack as it would be if a file of definitions or of scenarios held
// other data, or were added.
func (p *Pack) With(name string, data []byte) *Pack {
	replaced := func(n *jsontree.Node) bool { return n.File.Path == p.displayPath(name) }
	q := &Pack{
		manifest: p.manifest, root: p.root, assets: p.assets, helpers: p.helpers, helpersCallOriginal: p.helpersCallOriginal,
		problems: slices.Clone(p.problems), size: p.size, imported: p.imported,
		files:       slices.DeleteFunc(slices.Clone(p.files), func(f File) bool { return f.Path == name }),
		definitions: slices.DeleteFunc(slices.Clone(p.definitions), replaced), scenarios: slices.DeleteFunc(slices.Clone(p.scenarios), replaced),
	}
	tree := q.parse(name, data, &q.problems)
	q.files = append(q.files, File{name, data, tree})
	switch {
	case tree == nil:
	case IsScenarioFile(name):
		q.scenarios = append(q.scenarios, tree)
	default:
		q.definitions = append(q.definitions, tree)
	}
	return q
}
