//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestModes(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	const absent = 0
	for _, c := range []struct{ umask, old, perm, want fs.FileMode }{
		{0o022, absent, 0o666, 0o644},
		{0o077, absent, 0o666, 0o600},
		{0o002, absent, 0o666, 0o664},
		{0o027, absent, 0o777, 0o750},
		{0o002, absent, 0o600, 0o600},
		{0o022, 0o600, 0o666, 0o600},
		{0o077, 0o664, 0o666, 0o664},
		{0o022, 0o640, 0o600, 0o640},
		{0o022, 0o744, 0o777, 0o744},
		{0o022, 0o640, 0o777, 0o750},
	} {
		path := filepath.Join(t.TempDir(), "file")
		syscall.Umask(int(c.umask))
		var err error
		if c.old != absent {
			err = errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, c.old))
		}
		if err := errors.Join(err, Write(path, []byte("new"), c.perm)); err != nil {
			t.Fatal(err)
		}
		if info, _ := os.Stat(path); info.Mode() != c.want {
			t.Errorf("%o: the mode is %o", c, info.Mode())
		}
	}
}
