package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/base/watch"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

const (
	manifestName = "pack.json"
	// importRecord is the file that an import leaves in its pack.
	importRecord = "_import.json"
	maxFileSize  = 256 << 20
	maxPackSize  = 1 << 30
)

// Read reads the pack at the top of a file system. Messages show its files under
// root. The error, which may be a [diag.List], is for a pack that cannot be read
// at all; other problems are in [Pack.Problems].
func Read(fsys fs.FS, root string) (*Pack, error) {
	return Reread(fsys, root, nil)
}

// Reread is [Read], made quicker by an earlier version of the pack, which may be nil.
func Reread(fsys fs.FS, root string, earlier *Pack) (*Pack, error) {
	return successor(earlier, root).read(fsys)
}

// successor returns a pack that is ready to be read.
func successor(earlier *Pack, root string) *Pack {
	p := &Pack{root: root}
	if earlier != nil && earlier.root == root {
		p.earlier = earlierVersion{manifest: earlier.node, files: make(map[string]File, len(earlier.files))}
		for _, f := range earlier.files {
			p.earlier.files[f.Path] = f
		}
	}
	return p
}

func (p *Pack) read(fsys fs.FS) (*Pack, error) {
	defer func() { p.earlier = earlierVersion{} }()
	if _, err := fs.Stat(fsys, manifestName); errors.Is(err, fs.ErrNotExist) {
		p.fileError(manifestName, "there is no such file, so this is no pack").Suggestion = "the command `init` starts one"
		return nil, p.problems
	}
	if data, ok := p.readFile(fsys, manifestName); ok {
		f := File{Path: manifestName, Data: data}
		p.parse(&f)
		p.node, p.problems = f.Tree, append(p.problems, f.problems...)
	}
	if was := p.earlier.manifest; was != nil && p.node != nil && was.File.Text == p.node.File.Text {
		p.node = was
	}
	if p.node == nil || !p.readManifest() {
		return nil, p.problems.Sorted()
	}
	return p.readFiles(fsys)
}

func (p *Pack) readFiles(fsys fs.FS) (*Pack, error) {
	p.assets = map[string]bool{}
	parser := newParser(p)
	defer parser.finish()
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == "." || name == manifestName:
			return err
		case name == importRecord:
			p.imported = true
		case p.skips(fsys, name, entry):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case err != nil:
			p.fileError(name, "cannot be read: %v", withoutPath(err))
		case linksToFolder(fsys, name, entry):
			p.fileError(name, "a link to a folder is not followed").Severity = diag.Warning
		case !entry.IsDir():
			p.readEntry(fsys, name, parser)
		}
		if p.size > maxPackSize {
			return fs.SkipAll
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.root, withoutPath(err))
	}
	return p, nil
}

// linksToFolder goes by the name where a link leaves the pack, since nothing
// outside it is looked at.
func linksToFolder(fsys fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return false
	}
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir() || err != nil && path.Ext(name) == ""
}

// withoutPath takes the path off an error, since the message has it already.
func withoutPath(err error) error {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		return pathErr.Err
	}
	return err
}

func (p *Pack) displayPath(name string) string {
	return filepath.Join(p.root, filepath.FromSlash(name))
}

func (p *Pack) fileError(name, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(&p.problems, diag.Span{File: &diag.File{Path: p.displayPath(name)}}, format, args...)
}

func (p *Pack) skips(fsys fs.FS, name string, entry fs.DirEntry) bool {
	if entry.IsDir() {
		if _, err := fs.Stat(fsys, path.Join(name, manifestName)); err == nil {
			return true
		}
	}
	return p.leavesOut(name)
}

// leavesOut reports whether a file or folder is left out for its name.
func (p *Pack) leavesOut(name string) bool {
	base := path.Base(name)
	if base[0] == '.' || base[0] == '_' || strings.HasSuffix(unicode15.ToLower(base), ".schema.json") {
		return true
	}
	return slices.ContainsFunc(p.ignore, func(glob string) bool { return ignores(glob, name) })
}

// ignores matches a path as .gitignore would: a glob with no slash matches a
// name at any depth, and ** any number of folders.
func ignores(glob, name string) bool {
	glob = strings.TrimSuffix(strings.TrimPrefix(glob, "./"), "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	return matchSegments(strings.Split(strings.TrimPrefix(glob, "/"), "/"), strings.Split(name, "/"))
}

func matchSegments(glob, name []string) bool {
	// matched[i] is whether the globs so far match the first i segments.
	matched := make([]bool, len(name)+1)
	matched[0] = true
	for _, g := range glob {
		next := make([]bool, len(matched))
		for i := range next {
			if g == "**" {
				next[i] = matched[i] || i > 0 && next[i-1]
			} else if i > 0 && matched[i-1] {
				next[i], _ = path.Match(g, name[i-1])
			}
		}
		matched = next
	}
	return matched[len(name)]
}

func (p *Pack) readEntry(fsys fs.FS, name string, parser *parser) {
	switch {
	case isAsset(name):
		_, p.assets[name] = p.readFile(fsys, name)
	case isParsed(name):
		if _, ok := p.readFile(fsys, name); ok {
			parser.start(len(p.files) - 1)
		}
	}
}

func (p *Pack) readFile(fsys fs.FS, name string) ([]byte, bool) {
	f, err := p.readLimited(fsys, name)
	if err != nil {
		p.fileError(name, "cannot be read: %v", withoutPath(err))
		return nil, false
	}
	p.size += int64(len(f.Data))
	if p.size > maxPackSize {
		p.fileError(name, "the pack is too large: the limit is 1 GiB")
		return nil, false
	}
	p.files = append(p.files, f)
	return f.Data, true
}

var errFileSize = errors.New("the file is too large: the limit is 256 MiB")

func (p *Pack) readLimited(fsys fs.FS, name string) (File, error) {
	file := File{Path: name}
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return file, err
	case !info.Mode().IsRegular():
		return file, errors.New("it is not a plain file")
	case info.Size() > maxFileSize:
		return file, errFileSize
	case p.earlier.onDisk && time.Since(info.ModTime()) >= watch.ClockResolution:
		file.stamp = stamp{info.Size(), info.ModTime().UnixNano()}
		if earlier := p.earlier.files[name]; earlier.stamp == file.stamp && earlier.Data != nil {
			file.Data = earlier.Data
			return file, nil
		}
	}
	f, err := fsys.Open(name)
	if err != nil {
		return file, err
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(f, maxFileSize+1))
	if data.Len() > maxFileSize {
		err = errFileSize
	}
	file.Data = data.Bytes()
	return file, errors.Join(err, f.Close())
}

func isAsset(name string) bool { return strings.HasPrefix(name, "assets/") }

// isParsed reports whether a file that is no asset is JSON or has helpers.
func isParsed(name string) bool {
	return strings.HasSuffix(unicode15.ToLower(name), ".json") ||
		path.Dir(name) == "lib" && path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go")
}

// IsScenarioFile reports whether a JSON file holds scenarios, by its name.
func IsScenarioFile(name string) bool {
	return strings.HasSuffix(unicode15.ToLower(name), ".test.json")
}
