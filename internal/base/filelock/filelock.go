// Package filelock lets one process at a time hold a lock file. The system frees the
// lock of a process that dies, so a file that a crash left is in nobody's way.
package filelock

import (
	"errors"
	"fmt"
	"os"

	"github.com/gofrs/flock"
)

// ErrHeld is the error when a lock is held already, be it by this process.
var ErrHeld = errors.New("the lock is held")

// A Lock is held until it is released. Nil is no lock.
type Lock struct{ file *flock.Flock }

// Acquire creates and locks the file at path, without waiting. An error other than
// [ErrHeld] means that there can be no lock there, as on WebAssembly.
func Acquire(path string) (*Lock, error) { return acquire(path, (*flock.Flock).TryLock) }

// Wait is [Acquire], but waits until the lock is free.
func Wait(path string) (*Lock, error) {
	return acquire(path, func(f *flock.Flock) (bool, error) { return true, f.Lock() })
}

// maxAttempts bounds how many other holders may come and go while one waits for a lock.
const maxAttempts = 1000

func acquire(path string, lock func(*flock.Flock) (locked bool, err error)) (*Lock, error) {
	for range maxAttempts {
		l := &Lock{flock.New(path, flock.SetPermissions(0o666))}
		locked, err := lock(l.file)
		switch {
		case err != nil:
			return nil, err
		case !locked:
			return nil, ErrHeld
		case l.IsAt(path):
			return l, nil
		}
		// Its last holder removed the file between our opening and locking it.
		_ = l.file.Unlock()
	}
	return nil, fmt.Errorf("%s is another file each time that it is opened", path)
}

// IsAt reports whether path leads to the file that l holds.
func (l *Lock) IsAt(path string) bool {
	if l == nil || !l.file.Locked() {
		return false
	}
	held, errHeld := l.file.Stat()
	named, errNamed := os.Stat(path)
	return errHeld == nil && errNamed == nil && os.SameFile(held, named)
}

// Release frees the lock and removes its file. It may be called again.
func (l *Lock) Release() {
	if l == nil || !l.file.Locked() {
		return
	}
	// On Unix the file must be removed while it is still locked, or it could by then be the next
	// holder's. Windows cannot remove an open file, so there it is removed after unlocking, which
	// is safe.
	err := os.Remove(l.file.Path())
	_ = l.file.Unlock()
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		_ = os.Remove(l.file.Path())
	}
}
