package studio

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A file is a JSON file of a pack, which need not exist yet.
type file struct {
	pack *source.Pack
	// name is its path within the pack, with slashes.
	name string
	// readOnly says why it cannot be written, or is nil.
	readOnly error
}

// path is how diagnostics and pages name the file.
func (f file) path() string { return filepath.Join(f.pack.Root(), filepath.FromSlash(f.name)) }

func (v *version) readOnly(p *source.Pack) error {
	given := slices.Contains(v.linked.Given, p)
	if _, err := os.Stat(filepath.Join(p.Root(), "pack.json")); err == nil && given {
		return nil
	}
	if info, err := os.Stat(p.Root()); err == nil && given && !info.IsDir() && !slices.Contains(source.Shipped(), p.Root()) {
		return fmt.Errorf("%s is read-only, since it is a zip: unpack it to edit it", p.Name())
	}
	return fmt.Errorf("%s is read-only, since it ships with Cantrip: to change it, start a mod with `cantrip init`", p.Name())
}

// writablePack returns the pack that takes new definitions: the last that can be written, since it
// may name what the others define.
func (v *version) writablePack() (*source.Pack, error) {
	for _, p := range slices.Backward(v.linked.Given) {
		if v.readOnly(p) == nil {
			return p, nil
		}
	}
	return nil, v.readOnly(v.linked.Given[len(v.linked.Given)-1])
}

// fileAt finds the pack of a file by its path. Of packs inside one another it is the one
// that has read the file, or else the inner one.
func (v *version) fileAt(path string) (found file, err error) {
	for _, p := range v.linked.Packs {
		name, err := filepath.Rel(p.Root(), path)
		if err != nil || !filepath.IsLocal(name) {
			continue
		}
		_, has := p.File(filepath.ToSlash(name))
		if has || found.pack == nil || len(name) < len(found.name) {
			found = file{p, filepath.ToSlash(name), v.readOnly(p)}
		}
		if has {
			break
		}
	}
	hidden := slices.ContainsFunc(strings.Split(found.name, "/"), func(part string) bool { return strings.IndexAny(part, "._") == 0 })
	if hidden || found.name == "pack.json" || !strings.EqualFold(filepath.Ext(found.name), ".json") {
		return file{}, fmt.Errorf("%s holds no definitions or scenarios of these packs: open it in your own editor", path)
	}
	return found, nil
}

// bytes returns what the file holds now, which may be newer than the last good version.
func (f file) bytes() ([]byte, error) {
	if f.readOnly != nil {
		if data, ok := f.pack.File(f.name); ok {
			return data, nil
		}
		return nil, fmt.Errorf("%s: %w", f.path(), fs.ErrNotExist)
	}
	root, err := os.OpenRoot(f.pack.Root())
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return root.ReadFile(f.name)
}

// parse takes the pack's own tree if it can, since a file may be large.
func (f file) parse(data []byte) (*jsontree.Node, error) {
	for _, known := range f.pack.Files() {
		if known.Path == f.name && known.Tree != nil && bytes.Equal(known.Data, data) {
			return known.Tree, nil
		}
	}
	var problems diag.List
	if text, ok := jsontree.Decode(f.path(), data, &problems); ok {
		if root := jsontree.Parse(text, &problems); root != nil {
			return root, nil
		}
	}
	return nil, problems
}

func (f file) read() (*jsontree.Node, error) {
	data, err := f.bytes()
	if err != nil {
		return nil, err
	}
	return f.parse(data)
}

// rewrite gives a file the text that edit makes of what it holds now, and reloads. A file
// that is not there holds an empty list.
func (s *Server) rewrite(f file, edit func(root *jsontree.Node) (string, error)) error {
	if f.readOnly != nil {
		return f.readOnly
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	found, err := f.bytes()
	old := found
	if errors.Is(err, fs.ErrNotExist) {
		old = []byte("[]\n")
	} else if err != nil {
		return err
	}
	root, err := f.parse(old)
	if err != nil {
		return fmt.Errorf("%w: mend the file first\n%w", errConflict, err)
	}
	text, err := edit(root)
	if err == nil && text != root.File.Text {
		err = f.replace(found, jsonedit.Encode(old, root.File.Text, text))
		s.reload()
	}
	return err
}

// replace writes the file atomically, unless it no longer holds old.
func (f file) replace(old, data []byte) error {
	path, perm := f.path(), fs.FileMode(0o666)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		perm = info.Mode().Perm()
		if perm&0o200 == 0 {
			return fmt.Errorf("%s is write-protected", f.path())
		}
	}
	staged, err := atomicfile.Stage(path, data, perm)
	if err != nil {
		return err
	}
	// Staging takes a while, so look once more.
	if now, _ := f.bytes(); !bytes.Equal(now, old) {
		staged.Discard()
		return fmt.Errorf("%w: %s has just been changed by another program", errConflict, f.path())
	}
	return staged.Commit()
}

// appendToFile appends a definition or a scenario to a file in the top folder of the writable pack,
// which it creates if need be, and returns where it stands.
func (s *Server) appendToFile(name, source string) (at location, err error) {
	pack, err := s.current().writablePack()
	if err != nil {
		return at, err
	}
	f := file{pack: pack, name: name}
	err = s.rewrite(f, func(root *jsontree.Node) (text string, err error) {
		text = root.File.Text
		if root.Kind != jsontree.Array {
			text = jsonedit.Replace(root, "[\n"+root.Source()+"\n]")
		}
		text, err = jsonedit.Set(text, jsonedit.Path{"end"}, source)
		if err != nil {
			return "", err
		}
		root, err = jsonedit.Parse(text)
		if err == nil {
			at = location{f.path(), locationOf(root.Items[len(root.Items)-1].Span).Line}
		}
		return text, err
	})
	return at, err
}
