package source

import (
	"errors"
	"fmt"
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
		return OpenShipped(name)
	case errors.Is(err, fs.ErrNotExist):
		return nil, notFoundError(name)
	case err != nil:
		return nil, err
	case info.IsDir():
		p := successor(earlier, name)
		p.earlier.onDisk = true
		return inFolder(name, p.read)
	case unicode15.EqualFold(path.Ext(name), ".json"):
		return nil, packError(name, "this is one file, and a pack is a folder or a zip: name the folder that has pack.json")
	case info.Size() > maxPackSize:
		return nil, packError(name, "the pack is too large: the limit is 1 GiB")
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return ReadZip(data, name)
}

// OpenScenarios is [Open] for a pack that is wanted only for its scenarios. It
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

// OpenShipped reads one of the [Shipped] packs, whatever the working directory holds.
func OpenShipped(name string) (*Pack, error) {
	sub, err := fs.Sub(packs.Files(), name)
	if err != nil {
		return nil, err
	}
	return (&Pack{root: name, shipped: true}).read(sub)
}

type notFoundError string

func (notFoundError) Is(target error) bool { return target == fs.ErrNotExist }

func (m notFoundError) Error() string {
	text := fmt.Sprintf("%s is no folder, zip or shipped pack (%s)", string(m), strings.Join(Shipped(), ", "))
	if meant, ok := suggest.Closest(string(m), Shipped()); ok {
		text += "; did you mean " + meant + "?"
	}
	return text
}

func packError(root, format string, args ...any) error {
	var problems diag.List
	diag.Errorf(&problems, diag.Span{File: &diag.File{Path: root}}, format, args...)
	return problems
}
