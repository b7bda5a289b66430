// Package cards reads packs: the folders or zips of JSON files that make a game or a
// mod. The root package links them into a game.
package cards

import (
	"io/fs"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// Format returns the newest version of the pack format, which is read along with all
// earlier ones.
func Format() int { return source.Format }

// A Pack is the files of a game or a mod, read but not yet linked. It never changes, and
// may be part of any number of games.
type Pack source.Pack

// Open reads a pack from a folder or a zip file, or else the shipped pack of that name.
// If there is none, the error matches [fs.ErrNotExist]; otherwise it is as for Read. A
// pack reads nothing outside its own folder.
func Open(name string) (*Pack, error) { return public(source.Open(name)) }

// Read reads the pack in a file system's folder root, as an [embed.FS] holds it, or if that
// has none, the one at its top. Messages show the files under root. The error, which may
// be [Diagnostics], is for a pack that cannot be read at all; other problems are reported
// when it is linked.
func Read(fsys fs.FS, root string) (*Pack, error) {
	if folder, err := fs.Sub(fsys, root); err == nil {
		if _, err := fs.Stat(folder, "pack.json"); err == nil {
			fsys = folder
		}
	}
	return public(source.Read(fsys, root))
}

// ReadZip is Read for a zip, whose pack may lie in a single folder. It refuses one that
// holds links, paths that climb out, or more than a pack may.
func ReadZip(data []byte, root string) (*Pack, error) { return public(source.ReadZip(data, root)) }

func public(p *source.Pack, err error) (*Pack, error) { return (*Pack)(p), err }

// Shipped returns the names of the packs that come with Cantrip.
func Shipped() []string { return source.Shipped() }

// Name returns the name in the manifest.
func (p *Pack) Name() string { return (*source.Pack)(p).Name() }

// Version returns the version in the manifest.
func (p *Pack) Version() string { return (*source.Pack)(p).Version() }

// Title returns the manifest's title, or else the name.
func (p *Pack) Title() string { return (*source.Pack)(p).Title() }

// Description returns the manifest's description.
func (p *Pack) Description() string { return (*source.Pack)(p).Description() }

// Hash identifies what the pack holds, apart from its scenarios and assets. Line ends,
// encodings and the names of its files make no difference.
func (p *Pack) Hash() string { return (*source.Pack)(p).Hash() }

// A Diagnostic is a problem at a place in a pack's file. It prints with its source line,
// and marshals to what `cantrip check --json` prints. Its fields are Severity ("error" or
// "warning"), Card, Message and Suggestion, and File, Offset and Length for the place;
// d.File.Position(d.Offset) gives the line and the column. Unreadable tells that the whole
// file was left out.
type Diagnostic = diag.Diagnostic

// Diagnostics are all the problems of one run. Their Err method returns nil when they are
// only warnings.
type Diagnostics = diag.List
