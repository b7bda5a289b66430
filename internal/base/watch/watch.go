// Package watch detects changes to the files of packs by comparing snapshots.
//
// It needs only the standard library, so any program can link it. Package notify says when
// it is worth comparing, from the operating system's file events.
package watch

import (
	"crypto/sha256"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// ClockResolution is the coarsest step of a file system's clock. A file that was written
// more recently than this can be written again without its time changing.
const ClockResolution = 2 * time.Second

// A Watcher remembers the files of some packs as it last saw them. It is not safe for
// concurrent use.
type Watcher struct {
	packs []string
	seen  map[packFile]fingerprint
}

type packFile struct{ pack, name string }

type fingerprint struct {
	size, modified int64
	// hash is that of the content, for a file whose time is too recent to be trusted.
	hash string
}

// New takes the first snapshot of some packs, each a folder or a zip. Call it before reading
// them, so that an edit made while they are read counts as a change.
func New(packs ...string) *Watcher {
	w := &Watcher{packs: packs}
	w.Changed()
	return w
}

// Changed takes a new snapshot, and reports whether it differs from the last. An unreadable
// file counts as absent: reading the packs will report the error.
func (w *Watcher) Changed() (changed bool) {
	last, started := w.seen, time.Now()
	w.seen = map[packFile]fingerprint{}
	for _, pack := range w.packs {
		eachFile(pack, func(fsys fs.FS, name string, info fs.FileInfo) {
			old, known := last[packFile{pack, name}]
			now := fingerprint{size: info.Size(), modified: info.ModTime().UnixNano()}
			recent := started.Sub(info.ModTime()) < ClockResolution
			if recent || old.hash != "" {
				now.hash = hashFile(fsys, name)
			}
			changed = changed || !known || now != old
			if !recent {
				now.hash = ""
			}
			w.seen[packFile{pack, name}] = now
		})
	}
	return changed || len(w.seen) != len(last)
}

// Ignored reports whether a pack leaves out the file or folder with this base name.
func Ignored(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

// eachFile calls f for a zip, or for each file of a folder that may be part of
// its pack. A shipped pack has none.
func eachFile(pack string, f func(fs.FS, string, fs.FileInfo)) {
	if info, err := os.Stat(pack); err == nil && info.Mode().IsRegular() {
		f(os.DirFS(filepath.Dir(pack)), filepath.Base(pack), info)
		return
	}
	root, err := os.OpenRoot(pack)
	if err != nil {
		return
	}
	defer func() { _ = root.Close() }()
	fsys := root.FS()
	_ = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case Ignored(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case strings.EqualFold(path.Ext(name), ".json"), path.Ext(name) == ".go", strings.HasPrefix(name, "assets/"):
			if info, err := fs.Stat(fsys, name); err == nil && info.Mode().IsRegular() {
				f(fsys, name, info)
			}
		}
		return nil
	})
}

func hashFile(fsys fs.FS, name string) string {
	hash := sha256.New()
	if f, err := fsys.Open(name); err == nil {
		_, _ = io.Copy(hash, f)
		_ = f.Close()
	}
	return string(hash.Sum(nil))
}
