package command

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// checkWritable finds out, before any work is done, whether a file can be written. An empty path is
// one that was not asked for.
func checkWritable(path string) error {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is no plain file, so nothing can take its place", path)
	}
	staged, err := atomicfile.Stage(path, nil, 0o666)
	if err == nil {
		staged.Discard()
	}
	return err
}

// checkReplaceable is checkWritable for output that may only replace an earlier file of its own
// kind.
func checkReplaceable(path, kind string, isOfKind func([]byte) bool) error {
	if err := checkWritable(path); err != nil || !exists(path) {
		return err
	}
	old, err := os.ReadFile(path)
	if err == nil && len(old) > 0 && !isOfKind(old) {
		return fmt.Errorf("%s is in the way, and is no %s: move it, or choose another name", path, kind)
	}
	return err
}

// CheckReplayPath fails if a replay cannot be written there, or would replace anything else.
func CheckReplayPath(path string) error {
	return checkReplaceable(path, "replay", func(data []byte) bool {
		_, err := match.ReadReplay(data)
		return err == nil
	})
}

// WriteUnderFreeName is for a file that the user did not name, and so replaces nothing. It returns
// the first of STEM.EXT, STEM-2.EXT and so on that was free, or has this very content already.
func WriteUnderFreeName(stem, ext string, data []byte) (string, error) {
	path := stem + ext
	for n := 2; !hasContent(path, data); n++ {
		claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
		if errors.Is(err, fs.ErrExist) {
			path = fmt.Sprintf("%s-%d%s", stem, n, ext)
			continue
		} else if err != nil {
			return "", err
		}
		err = errors.Join(claim.Close(), atomicfile.Write(path, data, 0o666))
		if err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		break
	}
	return path, nil
}

func hasContent(path string, data []byte) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() != int64(len(data)) {
		return false
	}
	old, err := os.ReadFile(path)
	return err == nil && bytes.Equal(old, data)
}

// SameFile reports whether two paths name one existing file or folder.
func SameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
