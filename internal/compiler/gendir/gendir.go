// Package gendir keeps a folder of generated files up to date. It knows its own
// files by their header, and touches no others.
package gendir

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
)

// A Plan is what it takes to bring a folder up to date.
type Plan struct {
	dir    string
	write  []gen.File
	remove []string
}

// Compare plans how to make dir hold files. It fails if one would replace a file
// that was not generated.
func Compare(dir string, files []gen.File) (*Plan, error) {
	p := &Plan{dir: dir}
	for _, f := range files {
		switch old, err := read(p.path(f.Name)); {
		case errors.Is(err, fs.ErrNotExist):
			p.write = append(p.write, f)
		case err != nil:
			return nil, err
		case !generated(old):
			return nil, fmt.Errorf("%s is in the way, and was not generated: move it, or choose another folder", p.path(f.Name))
		case !bytes.Equal(old, f.Content):
			p.write = append(p.write, f)
		}
	}
	top, _ := fs.Glob(os.DirFS(dir), "*.go")
	shards, _ := fs.Glob(os.DirFS(dir), "internal/shard*/*.go")
	for _, name := range append(top, shards...) {
		if slices.ContainsFunc(files, func(f gen.File) bool { return f.Name == name }) {
			continue
		}
		if old, err := read(p.path(name)); err == nil && generated(old) {
			p.remove = append(p.remove, name)
		}
	}
	return p, nil
}

// read undoes the line ends that a checkout on Windows may have given a file.
func read(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), err
}

func generated(content []byte) bool { return bytes.HasPrefix(content, []byte(gen.Header+"\n")) }

func (p *Plan) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

// Stale returns the files that are missing, out of date or left over.
func (p *Plan) Stale() (paths []string) {
	for _, f := range p.write {
		paths = append(paths, p.path(f.Name))
	}
	for _, name := range p.remove {
		paths = append(paths, p.path(name))
	}
	return paths
}

// Apply carries the plan out. It replaces no file until all are written.
func (p *Plan) Apply() error {
	var staged []atomicfile.Staged
	defer func() {
		for _, s := range staged {
			s.Discard()
		}
	}()
	for _, f := range p.write {
		if err := os.MkdirAll(filepath.Dir(p.path(f.Name)), 0o777); err != nil {
			return err
		}
		s, err := atomicfile.Stage(p.path(f.Name), f.Content, 0o666)
		if err != nil {
			return err
		}
		staged = append(staged, s)
	}
	for _, s := range staged {
		if err := s.Commit(); err != nil {
			return err
		}
	}
	for _, name := range p.remove {
		if err := os.Remove(p.path(name)); err != nil {
			return err
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			_ = os.Remove(p.path(dir)) // only if it is empty now
		}
	}
	return nil
}

// ImportPath returns the import path of a folder, which need not exist, or ""
// if it lies in no module.
func ImportPath(dir string) string {
	dir, err := filepath.Abs(dir)
	for below := ""; err == nil && filepath.Dir(dir) != dir; dir, below = filepath.Dir(dir), path.Join(filepath.Base(dir), below) {
		if data, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return path.Join(modfile.ModulePath(data), below)
		}
	}
	return ""
}
