package symbols

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/base/cachedir"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// isFolder reports whether a pack's files can be edited, as opposed to being shipped or zipped.
func isFolder(p *source.Pack) bool {
	info, err := os.Stat(p.Root())
	return !p.IsShipped() && err == nil && info.IsDir()
}

// OnDisk returns spans in the packs of some documents as spans in files that an editor can open.
// A shipped or zipped pack is copied, read-only, into the user's cache. If that fails, its spans
// are left out.
func OnDisk(docs []*language.Document, spans []diag.Span) (opened []diag.Span) {
	// copies has nil for a file that could not be copied.
	copies, wanted := map[string]*diag.File{}, map[string]bool{}
	for _, span := range spans {
		wanted[span.File.Path] = true
	}
	for _, pack := range packsOf(docs) {
		files := filesOf(pack)
		if isFolder(pack) || !slices.ContainsFunc(files, func(f file) bool { return wanted[f.Path] }) {
			continue
		}
		dir, err := cachedir.Make(filepath.Join("packs", pack.Hash()))
		for _, f := range files {
			copied := &diag.File{Path: filepath.Join(dir, filepath.FromSlash(f.name)), Text: f.Text}
			if err != nil || writeReadOnly(copied) != nil {
				copied = nil
			}
			copies[f.Path] = copied
		}
	}
	for _, span := range spans {
		if copied, isCopy := copies[span.File.Path]; isCopy {
			span.File = copied
		}
		if span.File != nil {
			opened = append(opened, span)
		}
	}
	return opened
}

func writeReadOnly(f *diag.File) error {
	if old, err := os.ReadFile(f.Path); err == nil && string(old) == f.Text {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(f.Path, []byte(f.Text), 0o444)
}
