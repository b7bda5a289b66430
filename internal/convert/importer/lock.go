package importer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cantrip-cards/cantrip/internal/base/filelock"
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
		path := filepath.Join(dir, lockName)
		lock, err := filelock.Wait(path)
		if errors.Is(err, fs.ErrNotExist) && isMissing(path) {
			continue // An import that failed has just removed the folder.
		} else if err != nil {
			return nil, err
		}
		return func() {
			lock.Release()
			for _, dir := range made {
				_ = os.Remove(dir)
			}
		}, nil
	}
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
