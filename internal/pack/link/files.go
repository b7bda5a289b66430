package link

import "slices"

// Root returns the name under which the pack was opened or read.
func (p *Pack) Root() string { return p.root }

// File returns one of the files that were read, by its path within the pack. The
// caller must not change the bytes.
func (p *Pack) File(name string) ([]byte, bool) {
	if i := slices.IndexFunc(p.files, func(f file) bool { return f.path == name }); i >= 0 {
		return p.files[i].data, true
	}
	return nil, false
}

// With returns the pack as it would be if a file of definitions or of scenarios held
// other data, or were added.
func (p *Pack) With(name string, data []byte) *Pack {
	replaced := func(n *node) bool { return n.File.Path == p.shown(name) }
	q := &Pack{
		manifest: p.manifest, root: p.root, assets: p.assets, helpers: p.helpers, helpsOriginal: p.helpsOriginal,
		problems: slices.Clone(p.problems), size: p.size, imported: p.imported,
		files: slices.DeleteFunc(slices.Clone(p.files), func(f file) bool { return f.path == name }),
		defs:  slices.DeleteFunc(slices.Clone(p.defs), replaced), tests: slices.DeleteFunc(slices.Clone(p.tests), replaced),
	}
	tree := q.parse(name, data, &q.problems)
	q.files = append(q.files, file{name, data, tree})
	switch {
	case tree == nil:
	case isScenarioFile(name):
		q.tests = append(q.tests, tree)
	default:
		q.defs = append(q.defs, tree)
	}
	return q
}
