package link

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/cards/packs"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Shipped returns the names of the packs that come with Cantrip.
func Shipped() (names []string) {
	entries, _ := fs.ReadDir(packs.Files(), ".")
	for _, e := range entries {
		if e.IsDir() {
			names = append(names, e.Name())
		}
	}
	return names
}

// Open reads a pack, like [Read], from a folder or a zip file, or else the
// shipped pack of that name. If there is none, the error matches
// [fs.ErrNotExist]. A pack reads nothing outside its own folder.
func Open(name string) (*Pack, error) { return Reopen(name, nil) }

// Reopen is [Open], made quicker by an earlier version of the pack, which may be nil.
func Reopen(name string, earlier *Pack) (*Pack, error) {
	info, err := os.Stat(name)
	_, manifestErr := os.Stat(path.Join(name, manifestName))
	switch {
	case slices.Contains(Shipped(), name) && manifestErr != nil:
		return openShipped(name)
	case errors.Is(err, fs.ErrNotExist):
		return nil, missingPack(name)
	case err != nil:
		return nil, err
	case info.IsDir():
		p := &Pack{root: name, earlier: map[string]file{}}
		// A file's problems are found by parsing it.
		if earlier != nil && earlier.root == name && len(earlier.problems) == 0 {
			for _, f := range earlier.files {
				p.earlier[f.path] = f
			}
		}
		return inFolder(name, p.read)
	case unicode15.EqualFold(path.Ext(name), ".json"):
		return nil, refuse(name, "this is one file, and a pack is a folder or a zip: name the folder that has pack.json")
	case info.Size() > maxPackSize:
		return nil, refuse(name, "the pack is too large: the limit is 1 GiB")
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return ReadZip(data, name)
}

// OpenScenarios is [Open] for a pack that is only for [Linked.ScenariosOf]. It
// also takes a folder of scenarios that has no manifest.
func OpenScenarios(name string) (*Pack, error) {
	info, err := os.Stat(name)
	if _, manifestErr := os.Stat(path.Join(name, manifestName)); err != nil || !info.IsDir() || manifestErr == nil {
		return Open(name)
	}
	return inFolder(name, (&Pack{root: name}).readFiles)
}

func inFolder(name string, read func(fs.FS) (*Pack, error)) (*Pack, error) {
	root, err := os.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return read(root.FS())
}

func openShipped(name string) (*Pack, error) {
	sub, err := fs.Sub(packs.Files(), name)
	if err != nil {
		return nil, err
	}
	return (&Pack{root: name, shipped: true}).read(sub)
}

type missingPack string

func (missingPack) Is(target error) bool { return target == fs.ErrNotExist }

func (m missingPack) Error() string {
	text := fmt.Sprintf("%s is no folder, zip or shipped pack (%s)", string(m), strings.Join(Shipped(), ", "))
	if meant, ok := suggest.Closest(string(m), Shipped()); ok {
		text += "; did you mean " + meant + "?"
	}
	return text
}

func refuse(root, format string, args ...any) error {
	var problems diag.List
	diag.Errorf(&problems, diag.Span{File: &diag.File{Path: root}}, format, args...)
	return problems
}

// ReadZip is [Read] for a zip, whose pack may lie in a single folder. It refuses
// one that holds links, paths that climb out, or more than a pack may.
func ReadZip(data []byte, root string) (*Pack, error) {
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, refuse(root, "this is neither a pack's folder nor a zip of one: %v", err)
	}
	var size uint64
	var folders []string
	for _, f := range z.File {
		name := strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(f.Name, `\`, "/"), "./"), "/")
		switch {
		case name == "" && f.Name != "/":
		case !fs.ValidPath(name) || strings.Index(name, ":") == 1:
			return nil, refuse(root, "the zip holds %q, a path that leads outside the pack", f.Name)
		case !f.Mode().IsRegular() && !f.Mode().IsDir():
			return nil, refuse(root, "the zip holds %q, which is a link or a device and no plain file", f.Name)
		case path.Base(name) == manifestName && strings.Count(name, "/") <= 1 && name[0] != '_':
			folders = append(folders, path.Dir(name))
		}
		size += min(f.UncompressedSize64, maxPackSize+1)
		if size > maxPackSize {
			return nil, refuse(root, "the zip unpacks to too much: the limit is 1 GiB")
		}
	}
	if len(folders) != 1 {
		return Read(z, root)
	}
	sub, err := fs.Sub(z, folders[0])
	if err != nil {
		return nil, err
	}
	return Read(sub, root)
}

// WriteZip writes the files that were read as a zip. The same files give the
// same bytes. A pack with a file that could not be read is refused.
func (p *Pack) WriteZip(w io.Writer) error { return p.writeZip(w, p.files) }

// WriteRules is WriteZip for only what a game is played by. Scenarios are left out, and
// assets are there but empty. It reads as a pack with the same hash.
func (p *Pack) WriteRules(w io.Writer) error {
	var files []file
	for _, f := range p.files {
		if p.assets[f.path] {
			files = append(files, file{path: f.path})
		} else if !isScenarioFile(f.path) {
			files = append(files, f)
		}
	}
	return p.writeZip(w, files)
}

func (p *Pack) writeZip(w io.Writer, files []file) error {
	if err := p.problems.Sorted().Err(); err != nil {
		return err
	}
	z := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.path, Method: zip.Deflate}
		header.SetMode(0o644)
		entry, err := z.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return z.Close()
}
