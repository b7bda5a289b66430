// Package atomicfile replaces files so that a reader, or a crash, finds either
// the old content or the new.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/cantrip-cards/cantrip/internal/base/scratch"
)

// Write replaces the file at path, whose folder must exist. A new file gets perm less
// the umask: pass 0o666, 0o777 for a program, or 0o600 for secrets. A file that is
// replaced keeps its mode, except that a program is made executable.
func Write(path string, data []byte, perm fs.FileMode) error {
	s, err := Stage(path, data, perm)
	if err != nil {
		return err
	}
	return s.Commit()
}

// A Staged file is on disk beside its place, under a hidden name. If its process is
// killed, the next one that writes in that folder removes it.
type Staged struct {
	temp scratch.Entry
	path string
}

// cleaned has the folders from which this process has already removed abandoned files. Scanning the
// folder on every write would make writing many files quadratic.
var cleaned sync.Map

// Stage does all of Write that is likely to fail, so that several files can be
// written before any is replaced.
func Stage(path string, data []byte, perm fs.FileMode) (Staged, error) {
	dir := filepath.Dir(path)
	_, again := cleaned.LoadOrStore(dir, true)
	if !again {
		scratch.RemoveAbandoned(dir)
	}
	s := Staged{scratch.HiddenFile(dir), path}
	err := s.fill(data, perm)
	if err == nil {
		return s, nil
	}
	s.Discard()
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		pathErr.Path = path
	}
	return Staged{}, err
}

func (s Staged) fill(data []byte, perm fs.FileMode) error {
	old, err := os.Stat(s.path)
	replaces := err == nil && old.Mode().IsRegular()
	if replaces {
		perm = keptMode(old.Mode().Perm(), perm)
	}
	f, err := os.OpenFile(s.temp.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err == nil && replaces {
		err = f.Chmod(perm) // The umask may have taken bits away.
	}
	return errors.Join(err, f.Sync(), f.Close())
}

// keptMode returns the mode for a file that replaces another. The old mode stays, but if a program
// replaces a file that was not executable, whoever may read it may now run it.
func keptMode(old, wanted fs.FileMode) fs.FileMode {
	const read, execute = 0o444, 0o111
	if old&execute != 0 {
		return old
	}
	return old | (old&read)>>2&wanted
}

// Commit puts the file in its place. On Windows it waits a little for readers to close the old one.
func (s Staged) Commit() error {
	defer s.Discard()
	return robustio.Rename(s.temp.Path, s.path)
}

// Discard removes the file, unless it has been committed.
func (s Staged) Discard() { s.temp.Remove() }
