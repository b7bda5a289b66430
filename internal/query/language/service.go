// Package language is the language service: what an editor needs to know of packs while they
// are edited. It knows no protocol, and speaks in files and byte offsets.
//
// A [Service] holds unsaved text, and a [Snapshot] is that text at one moment. Nothing is read or
// checked until a snapshot is asked, so a burst of edits costs one check. Then:
//
//	folder.go    lays the text over the pack on disk, and parses only the files that changed
//	standin.go   puts text that parses in the place of a broken file, and maps places back
//	requires.go  finds the packs that a mod requires
//	check.go     checks the packs, one snapshot at a time
//	document.go  gives features a file with its link
//	related.go   finds the mods that require a pack, and the packs of the workspace
//	preview.go   checks edits that have not been made
//	fix.go       makes quick fixes of diagnostics
package language

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

const manifestName = "pack.json"

// ErrNoPack is the error for a file that is part of no pack that can be read.
var ErrNoPack = errors.New("the file is part of no pack")

// A Service holds an editor's unsaved text by absolute path. Its zero value is ready, and it
// is safe for concurrent use.
type Service struct {
	// Notify, if set before use, signals when a pack's folder or zip may have changed.
	// Without it, only [Service.Rescan] has the disk looked at again.
	Notify func(root string) <-chan struct{}
	// Changed, if set before use, is called when there is a new snapshot. It must not block.
	Changed func()

	mu      sync.Mutex
	current *Snapshot
	folders map[string]*folder
}

// A Snapshot is the unsaved text at one moment. Later edits do not reach it.
type Snapshot struct {
	service   *Service
	unsaved   map[string]string
	workspace []string
	// scans counts the calls of Rescan, so that what was seen on disk can tell its age.
	scans int
}

// Snapshot does not wait for any check. It returns the same one until something changes.
func (s *Service) Snapshot() *Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == nil {
		s.current = &Snapshot{service: s, unsaved: map[string]string{}}
	}
	return s.current
}

func (s *Service) update(change func(*Snapshot)) {
	s.Snapshot()
	s.mu.Lock()
	next := *s.current
	next.unsaved = maps.Clone(next.unsaved)
	change(&next)
	s.current = &next
	s.mu.Unlock()
	if s.Changed != nil {
		s.Changed()
	}
}

// SetText makes a file read as text, whatever is on disk.
func (s *Service) SetText(path, text string) {
	s.update(func(next *Snapshot) { next.unsaved[path] = text })
}

// DropText makes a file read as it is on disk again.
func (s *Service) DropText(path string) {
	s.update(func(next *Snapshot) { delete(next.unsaved, path) })
}

// SetWorkspace names the folders in which the packs that a mod requires are looked for.
func (s *Service) SetWorkspace(folders []string) {
	s.update(func(next *Snapshot) { next.workspace, next.scans = slices.Clone(folders), next.scans+1 })
}

// Rescan says that files may have changed on disk. Those that have are read when next needed.
func (s *Service) Rescan() { s.update(func(next *Snapshot) { next.scans++ }) }

// Document returns a file as it reads now, checked with all edits so far.
func (s *Service) Document(path string) (*Document, error) {
	return s.Snapshot().Document(context.Background(), path)
}

// folder returns the state of the pack at root, which is kept from its first use on.
func (s *Service) folder(root string) *folder {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.folders == nil {
		s.folders = map[string]*folder{}
	}
	if s.folders[root] == nil {
		s.folders[root] = newFolder(s, root)
	}
	return s.folders[root]
}

func (s *Service) hasFolder(root string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.folders[root] != nil
}

func (s *Service) roots() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.folders))
}

// Text returns a file's unsaved text as it was given, if it has any.
func (s *Snapshot) Text(path string) (string, bool) {
	text, ok := s.unsaved[path]
	return text, ok
}

// Root returns the nearest folder above a file that has a manifest, saved or not, or "".
func (s *Snapshot) Root(path string) string {
	for dir := filepath.Dir(path); filepath.IsAbs(dir) && dir != path; path, dir = dir, filepath.Dir(dir) {
		manifest := filepath.Join(dir, manifestName)
		_, isUnsaved := s.unsaved[manifest]
		if info, err := os.Stat(manifest); isUnsaved || err == nil && info.Mode().IsRegular() {
			return dir
		}
	}
	return ""
}

// nameIn returns the path within a pack of a file below its root.
func nameIn(root, path string) string {
	name, _ := filepath.Rel(root, path)
	return filepath.ToSlash(name)
}
