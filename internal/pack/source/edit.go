package source

import (
	"path"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Reads reports whether a file, were it there, would be one of definitions, scenarios or
// helpers, or the manifest. It does not know of packs in folders below this one.
func (p *Pack) Reads(name string) bool {
	if name == manifestName {
		return true
	}
	for part := name; part != "."; part = path.Dir(part) {
		if p.leavesOut(part) {
			return false
		}
	}
	return !isAsset(name) && isParsed(name)
}

// FromManifest returns a pack that has no file but its manifest. The error is a [diag.List].
func FromManifest(root string, data []byte) (*Pack, error) {
	f := File{Path: manifestName, Data: data}
	p := &Pack{root: root, files: []File{f}, size: int64(len(data))}
	p.parse(&f)
	p.node, p.problems = f.Tree, f.problems
	if p.node == nil || !p.readManifest() {
		return nil, p.problems.Sorted()
	}
	return p, nil
}

// WithFolder returns a pack with p's manifest and the other files that its folder has now.
// It is made quicker by an earlier version, which may be nil.
func (p *Pack) WithFolder(earlier *Pack) (*Pack, error) {
	q := p.manifestOnly()
	q.earlier = successor(earlier, p.root).earlier
	q.earlier.onDisk = true
	defer func() { q.earlier = earlierVersion{} }()
	return inFolder(p.root, q.readFiles)
}

// WithFilesOf returns a pack with p's manifest and the other files of another version.
// It returns nil if the two ignore different files.
func (p *Pack) WithFilesOf(other *Pack) *Pack {
	if !slices.Equal(p.ignore, other.ignore) {
		return nil
	}
	q := p.manifestOnly()
	q.files, q.assets, q.size, q.imported = append(q.files, other.files[1:]...), other.assets, other.size, other.imported
	q.sortFiles()
	for _, d := range other.problems {
		if d.File != other.node.File {
			q.problems = append(q.problems, d)
		}
	}
	return q
}

func (p *Pack) manifestOnly() *Pack {
	problems := slices.DeleteFunc(slices.Clone(p.problems), func(d diag.Diagnostic) bool { return d.File != p.node.File })
	return &Pack{manifest: p.manifest, root: p.root, files: []File{p.files[0]}, size: int64(len(p.files[0].Data)), problems: problems}
}
