package build

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
)

// An output is a file that a build writes.
type output struct {
	path string
	data []byte
	perm fs.FileMode
	// kind is what messages call such a file. isOurs tells from its content whether a build
	// wrote it.
	kind   string
	isOurs func(old []byte) bool
}

func isRelease(data []byte) bool {
	// The line is put together at run time, or the tool itself would hold it.
	buildInfo := strings.Join([]string{"path", module + "/" + mainDir}, "\t")
	return bytes.Contains(data, []byte(buildInfo))
}

// isModule leaves out the header's line end, which Git may have changed.
func isModule(data []byte) bool {
	return bytes.HasPrefix(data, []byte(strings.TrimSpace(moduleHeader)))
}

// checkReplaceable returns an error if an output would replace anything but an empty file
// or an earlier build's.
func checkReplaceable(outputs []output) error {
	for _, o := range outputs {
		info, err := os.Stat(o.path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return err
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is no file: name the program to write", o.path)
		}
		old, err := os.ReadFile(o.path)
		if err != nil {
			return err
		}
		if len(old) > 0 && !o.isOurs(old) {
			return fmt.Errorf("%s is in the way, and is no %s: move it, or choose another name", o.path, o.kind)
		}
	}
	return nil
}

// writeAll replaces no file until all are on the disk, and returns their paths.
func writeAll(outputs []output) (paths []string, err error) {
	// A build takes long enough for a file to have been put in the way.
	if err := checkReplaceable(outputs); err != nil {
		return nil, err
	}
	staged := make([]atomicfile.Staged, len(outputs))
	for i, o := range outputs {
		if err := os.MkdirAll(filepath.Dir(o.path), 0o777); err != nil {
			return nil, err
		}
		staged[i], err = atomicfile.Stage(o.path, o.data, o.perm)
		if err != nil {
			return nil, err
		}
		defer staged[i].Discard()
	}
	for i, s := range staged {
		if err := s.Commit(); err != nil {
			return nil, err
		}
		paths = append(paths, outputs[i].path)
	}
	return paths, nil
}
