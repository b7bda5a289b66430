package language

import (
	"archive/zip"
	"cmp"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/watch"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

const (
	// workspaceDepth and maxFolders bound the search of a workspace, which may be a home folder.
	workspaceDepth = 6
	maxFolders     = 5000
	// maxManifest is how much of a manifest is read, which in a zip may be of any size.
	maxManifest = 64 << 20
)

// withRequired returns a pack and then those that it requires, directly or not. A pack that is
// not found is left to the linker, which takes the shipped one or reports it.
func (f *folder) withRequired(s *Snapshot, own version) []version {
	versions := []version{own}
	for i := 0; i < len(versions); i++ {
		for _, d := range versions[i].pack.Dependencies() {
			if d.Kind != source.Required || slices.ContainsFunc(versions, func(v version) bool { return v.pack.Name() == d.Name.Text }) {
				continue
			}
			if v, found := f.findRequired(s, d); found {
				versions = append(versions, v)
			}
		}
	}
	return versions
}

// findRequired returns the nearest pack of the name whose version fits, or else the nearest.
func (f *folder) findRequired(s *Snapshot, d source.Dependency) (best version, found bool) {
	c := &f.checker
	if c.neighbours == nil || s.scans > c.scans {
		c.neighbours, c.scans = findNeighbours(s, f.root), s.scans
	}
	for _, n := range c.neighbours {
		// A pack that is in use may have an unsaved name, or one that its broken manifest once had.
		_, isEdited := s.unsaved[filepath.Join(n.Root(), manifestName)]
		if n.Name() != d.Name.Text && !isEdited && !s.service.hasFolder(n.Root()) {
			continue
		}
		v, err := s.service.folder(n.Root()).read(s)
		switch {
		case err != nil || v.pack.Name() != d.Name.Text:
		case d.Allows(v.pack):
			return v, true
		case !found && !slices.Contains(source.Shipped(), d.Name.Text):
			best, found = v, true
		}
	}
	return best, found
}

// findNeighbours lists, nearest first, the packs around the one at root: the pack that holds it,
// those beside it, those beside its folder of mods, those with open files, and the workspace's.
// Each has only its manifest, and comes once however many links lead to it.
func findNeighbours(s *Snapshot, root string) []*source.Pack {
	neighbours, seen := []*source.Pack{}, map[string]bool{realPath(root): true}
	spellings := s.spellings()
	add := func(paths ...string) {
		first := len(neighbours)
		for _, path := range paths {
			if path == "" {
				continue
			}
			data, err := manifestAt(path)
			if err != nil {
				continue
			}
			if target := realPath(path); !seen[target] {
				seen[target] = true
				n, _, _ := readManifest(cmp.Or(spellings[target], path), data, nil)
				neighbours = append(neighbours, n)
			}
		}
		slices.SortStableFunc(neighbours[first:], func(a, b *source.Pack) int { return copyRank(a) - copyRank(b) })
	}
	parent := filepath.Dir(root)
	add(s.Root(root))
	add(packsIn(parent, 1)...)
	if filepath.Base(parent) == "mods" {
		add(packsIn(filepath.Dir(parent), 1)...)
	}
	for _, path := range slices.Sorted(maps.Keys(s.unsaved)) {
		add(s.Root(path))
	}
	for _, dir := range s.workspace {
		add(append([]string{dir}, packsIn(dir, workspaceDepth)...)...)
	}
	return neighbours
}

// spellings returns the roots of the packs in use by their real paths. A pack that is reached
// through a link must keep the root under which the editor has its files.
func (s *Snapshot) spellings() map[string]string {
	roots := s.service.roots()
	for _, path := range slices.Sorted(maps.Keys(s.unsaved)) {
		roots = append(roots, s.Root(path))
	}
	spellings := map[string]string{}
	for _, root := range roots {
		if root != "" {
			spellings[realPath(root)] = root
		}
	}
	return spellings
}

// realPath follows links, if the path exists.
func realPath(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}

// copyRank puts a folder that is named after its pack before what may be a backup or a release of it.
func copyRank(p *source.Pack) int {
	switch {
	case filepath.Base(p.Root()) == p.Name():
		return 0
	case hasZipName(p.Root()):
		return 2
	}
	return 1
}

// packsIn lists the folders and zips down to some depth that may be packs, the shallowest first.
func packsIn(dir string, depth int) (paths []string) {
	level, budget := []string{dir}, maxFolders
	for range depth {
		var next []string
		for _, dir := range level[:min(len(level), budget)] {
			budget--
			entries, _ := os.ReadDir(dir)
			for _, e := range entries {
				switch path := filepath.Join(dir, e.Name()); {
				case watch.Ignored(e.Name()) || e.Name() == "node_modules":
				case e.IsDir():
					paths, next = append(paths, path), append(next, path)
				case e.Type()&fs.ModeSymlink != 0 || hasZipName(path):
					paths = append(paths, path)
				}
			}
		}
		level = next
	}
	return paths
}

// manifestAt reads the manifest of a folder or a zip, and nothing else of it.
func manifestAt(path string) ([]byte, error) {
	fsys, name := os.DirFS(path), manifestName
	if isZip(path) {
		archive, err := zip.OpenReader(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = archive.Close() }()
		fsys = archive
		top, _ := fs.Glob(fsys, manifestName)
		if nested, _ := fs.Glob(fsys, "*/"+manifestName); top == nil && nested != nil {
			name = nested[0]
		}
	}
	if info, err := fs.Stat(fsys, name); err != nil || !info.Mode().IsRegular() {
		return nil, ErrNoPack
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxManifest))
}
