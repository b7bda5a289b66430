// Package scratch names temporary files and folders, and removes those that a killed
// process left behind.
//
// Beside each lies a lock file, which its process takes before it creates anything and
// holds until all is removed. So whoever can take that lock has found something abandoned.
package scratch

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/cantrip-cards/cantrip/internal/base/filelock"
)

const lockSuffix = ".lock"

// entryName matches the name of an entry or its lock, and nothing that a person would choose.
var entryName = regexp.MustCompile(`^(\.?cantrip-[a-z]+-[0-9a-f]{16}\.tmp)(\.lock)?$`)

// An Entry is a temporary file or folder. Its process must keep it until Remove.
type Entry struct {
	Path string
	lock *filelock.Lock
}

// Dir makes a private folder in parent, or if that is empty in the system's temporary
// folder, and removes what is abandoned there. The purpose is a lower-case word.
func Dir(parent, purpose string) (Entry, error) {
	parent, err := filepath.Abs(cmp.Or(parent, os.TempDir()))
	if err != nil {
		return Entry{}, err
	}
	RemoveAbandoned(parent)
	e := reserve(parent, "cantrip-"+purpose)
	err = os.Mkdir(e.Path, 0o700)
	if err != nil {
		e.lock.Release()
		return Entry{}, err
	}
	return e, nil
}

// HiddenFile reserves a name in dir, for a file that the caller creates.
func HiddenFile(dir string) Entry { return reserve(dir, ".cantrip-staged") }

func reserve(dir, prefix string) Entry {
	for {
		path := filepath.Join(dir, fmt.Sprintf("%s-%016x", prefix, rand.Uint64()))
		lock, err := filelock.Acquire(path + ".tmp" + lockSuffix)
		switch {
		case err == nil:
			return Entry{path + ".tmp", lock}
		case !errors.Is(err, filelock.ErrHeld):
			// Locks do not work here, so nothing could show that it is in use. It gets a name that
			// RemoveAbandoned ignores.
			_ = os.Remove(path + ".tmp" + lockSuffix)
			return Entry{Path: path}
		}
	}
}

// Remove removes whatever is at the entry's path, and may be called again. What it
// cannot remove counts as abandoned.
func (e Entry) Remove() {
	_ = robustio.RemoveAll(e.Path)
	e.lock.Release()
}

// RemoveAbandoned removes the entries in dir that no live process holds.
func RemoveAbandoned(dir string) {
	found, _ := os.ReadDir(dir)
	for _, f := range found {
		name := entryName.FindStringSubmatch(f.Name())
		if name == nil {
			continue
		}
		path := filepath.Join(dir, name[1])
		// In a shared folder anybody could leave a link or a pipe under a lock's name.
		if info, err := os.Lstat(path + lockSuffix); err == nil && !info.Mode().IsRegular() {
			continue
		}
		lock, err := filelock.Acquire(path + lockSuffix)
		if err == nil {
			Entry{path, lock}.Remove()
		}
	}
}
