package importer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// lockName begins with a dot, so that one left by a killed import is no part of the pack.
const lockName = ".import.lock"

// lockFolder makes a folder, and waits until no other import has it. Unlocking removes the
// lock's file, and the folders that were made for it if nothing else was written.
func lockFolder(dir string) (unlock func(), err error) {
	var made []string
	for path := filepath.Clean(dir); isMissing(path) && path != filepath.Dir(path); path = filepath.Dir(path) {
		made = append(made, path)
	}
	for {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, err
		}
		lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))
		err := lock.Lock()
		if errors.Is(err, fs.ErrNotExist) && isMissing(lock.Path()) {
			continue // An import that failed has just removed the folder.
		} else if err != nil {
			return nil, err
		}
		held, err := lock.Stat()
		if err != nil {
			return nil, errors.Join(err, lock.Unlock())
		}
		// The import before this one has removed the file that this one waited on.
		if named, err := os.Stat(lock.Path()); err == nil && os.SameFile(held, named) {
			return func() { release(lock, made) }, nil
		}
		if err := lock.Unlock(); err != nil {
			return nil, err
		}
	}
}

func release(lock *flock.Flock, made []string) {
	err := os.Remove(lock.Path())
	_ = lock.Unlock()
	if err != nil {
		// Windows removes a file only when no import has it open.
		_ = os.Remove(lock.Path())
	}
	for _, dir := range made {
		_ = os.Remove(dir)
	}
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
