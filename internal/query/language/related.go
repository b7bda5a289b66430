package language

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// Dependents returns the manifests of the mods that require a pack of a document's link, directly
// or not. It looks for them where a mod's game is looked for, and inside the pack.
func (s *Snapshot) Dependents(ctx context.Context, doc *Document, name string) ([]*Document, error) {
	required := doc.Linked.Symbols.PackNamed(name)
	if required == nil {
		return nil, nil
	}
	wider, root := *s, doc.Pack.Root()
	wider.workspace = append(slices.Clone(s.workspace), root, filepath.Join(filepath.Dir(root), "mods"))
	neighbours, names := findNeighbours(&wider, root), []string{name}
	if filepath.IsAbs(required.Root()) && required.Root() != root {
		neighbours = append(neighbours, findNeighbours(s, required.Root())...)
	}
	var roots []string
	seen := map[string]bool{}
	for i := 0; i < len(names); i++ {
		isRequired := func(d source.Dependency) bool { return d.Kind == source.Required && d.Name.Text == names[i] }
		for _, p := range append([]*source.Pack{doc.Pack}, neighbours...) {
			if slices.ContainsFunc(p.Dependencies(), isRequired) && !seen[realPath(p.Root())] {
				seen[realPath(p.Root())] = true
				roots, names = append(roots, p.Root()), append(names, p.Name())
			}
		}
	}
	docs, err := s.manifests(ctx, slices.DeleteFunc(roots, func(other string) bool { return other == root }))
	// A mod may be for another copy of the pack.
	return slices.DeleteFunc(docs, func(d *Document) bool {
		its := d.Linked.Symbols.PackNamed(name)
		return its == nil || its.Root() != required.Root()
	}), err
}

// Packs returns the manifests of the packs in the workspace, and of those with open files.
func (s *Snapshot) Packs(ctx context.Context) ([]*Document, error) {
	paths := slices.Collect(maps.Keys(s.unsaved))
	for _, dir := range s.workspace {
		for _, inner := range append(packsIn(dir, workspaceDepth), dir) {
			paths = append(paths, filepath.Join(inner, manifestName))
		}
	}
	roots := map[string]bool{}
	for _, path := range paths {
		roots[s.Root(path)] = true
	}
	delete(roots, "")
	return s.manifests(ctx, slices.Sorted(maps.Keys(roots)))
}

// manifests leaves out the packs that cannot be read. The documents have no File or Tree.
func (s *Snapshot) manifests(ctx context.Context, roots []string) (docs []*Document, err error) {
	for _, root := range roots {
		r, err := s.service.folder(root).check(ctx, s)
		if err == nil {
			docs = append(docs, r.document(filepath.Join(root, manifestName)))
		} else if !errors.Is(err, ErrNoPack) {
			return nil, err
		}
	}
	return docs, nil
}
