package jsonbody

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

const maxFileSize = 256 << 20

// Read reads the *.json files of a file system, at any depth, and the helpers in
// lib/*.go. It skips *.schema.json, and names that begin with . or _. The JSON
// may have comments and trailing commas. Messages show the files under root.
//
// If the files have problems, the error is [Diagnostics]. The Go in them is not
// checked.
func Read(fsys fs.FS, root string, format Format) (*Set, error) {
	patterns, err := patternsOf(format)
	if err != nil {
		return nil, err
	}
	r := &reader{
		fsys: fsys, root: root, patterns: patterns, label: format.Label,
		set: &Set{Scope: &body.Scope{Name: "lib"}, trees: map[string]*jsontree.Node{}, bodies: map[*jsontree.Node]Body{}},
	}
	if err := fs.WalkDir(fsys, ".", r.visit); err != nil {
		return nil, fmt.Errorf("%s: %w", root, withoutPath(err))
	}
	if err := r.problems.Sorted().Err(); err != nil {
		return nil, err
	}
	return r.set, nil
}

type reader struct {
	fsys     fs.FS
	root     string
	patterns []pattern
	label    string
	set      *Set
	problems diag.List
}

func (r *reader) visit(name string, entry fs.DirEntry, err error) error {
	switch base := strings.ToLower(path.Base(name)); {
	case name == ".":
		return err
	case base[0] == '.' || base[0] == '_' || strings.HasSuffix(base, ".schema.json"):
		if entry.IsDir() {
			return fs.SkipDir
		}
	case err != nil:
		r.unreadable(name, err)
	case entry.IsDir():
	case path.Ext(base) == ".json":
		r.readJSON(name)
	case path.Dir(name) == "lib" && path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
		if f := r.readText(name); f != nil {
			r.set.Scope.Files = append(r.set.Scope.Files, body.File{Path: f.Path, Text: f.Text})
		}
	}
	return nil
}

func (r *reader) readJSON(name string) {
	f := r.readText(name)
	if f == nil {
		return
	}
	if tree := jsontree.Parse(f, &r.problems); tree != nil {
		r.set.files, r.set.trees[name] = append(r.set.files, name), tree
		r.find(tree, nil, "")
	}
}

func (r *reader) readText(name string) *diag.File {
	var data []byte
	info, err := fs.Stat(r.fsys, name)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a plain file")
	case info.Size() > maxFileSize:
		err = errors.New("the file is too large: the limit is 256 MiB")
	default:
		data, err = fs.ReadFile(r.fsys, name)
	}
	if err != nil {
		r.unreadable(name, err)
		return nil
	}
	if f, ok := jsontree.Decode(r.shown(name), data, &r.problems); ok {
		return f
	}
	return nil
}

func (r *reader) shown(name string) string { return filepath.Join(r.root, filepath.FromSlash(name)) }

func (r *reader) unreadable(name string, err error) {
	diag.Errorf(&r.problems, diag.Span{File: &diag.File{Path: r.shown(name)}}, "cannot be read: %v", withoutPath(err))
}

// withoutPath strips the path from an error, since the message has it already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
