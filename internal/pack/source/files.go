package source

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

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

// With returns the pack as it would be if a file of definitions, of scenarios or of helpers held
// other data, or were added.
func (p *Pack) With(name string, data []byte) *Pack {
	if old, ok := p.File(name); ok && bytes.Equal(old, data) {
		return p
	}
	q := &Pack{
		manifest: p.manifest, root: p.root, assets: p.assets, problems: slices.Clone(p.problems), size: p.size, imported: p.imported,
		files: slices.DeleteFunc(slices.Clone(p.files), func(f File) bool { return f.Path == name }),
	}
	q.problems = slices.DeleteFunc(q.problems, func(d diag.Diagnostic) bool { return d.File.Path == p.displayPath(name) })
	f := File{Path: name, Data: data}
	q.parse(&f)
	// Files are in the order of a walk, after the manifest.
	at := slices.IndexFunc(q.files, func(other File) bool {
		return other.Path != manifestName && slices.Compare(strings.Split(other.Path, "/"), strings.Split(name, "/")) > 0
	})
	if at < 0 {
		at = len(q.files)
	}
	q.files, q.problems = slices.Insert(q.files, at, f), append(q.problems, f.problems...)
	q.sortFiles()
	return q
}

var selectsOriginal = regexp.MustCompile(`\.\s*Original`).MatchString

// sortFiles sorts what the files hold into definitions, scenarios and helpers.
func (p *Pack) sortFiles() {
	for _, f := range p.files {
		switch {
		case f.helper != nil:
			p.helpers = append(p.helpers, f.helper)
			p.helpersCallOriginal = p.helpersCallOriginal || selectsOriginal(f.helper.Text)
		case f.Tree == nil:
		case IsScenarioFile(f.Path):
			p.scenarios = append(p.scenarios, f.Tree)
		default:
			p.definitions = append(p.definitions, f.Tree)
		}
	}
}

// SameAssets reports whether two packs have assets of the same names.
func (p *Pack) SameAssets(other *Pack) bool { return maps.Equal(p.assets, other.assets) }
