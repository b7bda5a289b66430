// Package language is the language service: what an editor needs to know of packs while they
// are edited. It knows no protocol, and speaks in files and byte offsets.
package language

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// ErrNoPack is the error for a file that is part of no pack that can be read.
var ErrNoPack = errors.New("the file is part of no pack")

// A Service holds an editor's unsaved text by absolute path. Its zero value is ready, and it
// is safe for concurrent use.
type Service struct {
	mu      sync.Mutex
	unsaved map[string]string
}

// SetText makes a file read as text, whatever is on disk.
func (s *Service) SetText(path, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unsaved == nil {
		s.unsaved = map[string]string{}
	}
	s.unsaved[path] = text
}

// DropText makes a file read as it is on disk again.
func (s *Service) DropText(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.unsaved, path)
}

// Document returns a file as it reads now, checked with all edits so far.
func (s *Service) Document(path string) (*Document, error) {
	return s.Snapshot().Document(context.Background(), path)
}

// A Snapshot is the unsaved text at one moment. Later edits do not reach it.
type Snapshot struct{ unsaved map[string]string }

// Snapshot does not wait for any check.
func (s *Service) Snapshot() *Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return &Snapshot{maps.Clone(s.unsaved)}
}

// Text returns a file's unsaved text as it was given, if it has any.
func (s *Snapshot) Text(path string) (string, bool) {
	text, ok := s.unsaved[path]
	return text, ok
}

// QuickDocument is [Snapshot.Document], but does not wait for a slow check: it may be stale.
func (s *Snapshot) QuickDocument(ctx context.Context, path string) (*Document, error) {
	return s.Document(ctx, path)
}

// Document returns a file, and waits until its pack is checked with the snapshot's text.
func (s *Snapshot) Document(_ context.Context, path string) (*Document, error) {
	root := filepath.Dir(path)
	for {
		if _, err := os.Stat(filepath.Join(root, "pack.json")); err == nil {
			break
		}
		if root == filepath.Dir(root) {
			return nil, ErrNoPack
		}
		root = filepath.Dir(root)
	}
	pack, err := source.Open(root)
	if err != nil {
		return nil, ErrNoPack
	}
	for file, text := range s.unsaved {
		name, within := strings.CutPrefix(file, root+string(filepath.Separator))
		if within && name != "pack.json" && filepath.Ext(name) == ".json" {
			pack = pack.With(filepath.ToSlash(name), []byte(text))
		}
	}
	d := &Document{Name: filepath.ToSlash(path[len(root)+1:]), Pack: pack}
	d.Linked, d.Problems = check.Packs(pack)
	data, _ := pack.File(d.Name)
	if text, ok := s.unsaved[path]; ok {
		data = []byte(text)
	}
	d.File, _ = jsontree.Decode(path, data, new(diag.List))
	if filepath.Ext(path) == ".json" {
		d.Tree = jsontree.Parse(d.File, new(diag.List))
	}
	for _, f := range pack.Files() {
		if f.Path == d.Name && f.Tree != nil {
			d.File, d.Tree = f.Tree.File, f.Tree
		}
	}
	return d, nil
}
