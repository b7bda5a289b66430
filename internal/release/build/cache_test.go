package build

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

const content = "the content of a file in the cache, which is longer than its checksum"

// corruptions are the ways in which a file can be corrupted.
var corruptions = map[string]func(path string, data []byte) error{
	"emptied":   func(path string, _ []byte) error { return os.Truncate(path, 0) },
	"cut short": func(path string, data []byte) error { return os.Truncate(path, int64(len(data)-1)) },
	"garbage": func(path string, data []byte) error {
		return os.WriteFile(path, bytes.Repeat([]byte("?"), len(data)), 0)
	},
	"a flipped bit": func(path string, data []byte) error {
		data[len(data)/2] ^= 1
		return os.WriteFile(path, data, 0)
	},
	"a folder": func(path string, _ []byte) error {
		return errors.Join(os.Remove(path), os.MkdirAll(filepath.Join(path, "inner"), 0o777))
	},
}

func corrupt(t *testing.T, path string, corruption func(string, []byte) error) {
	data, err := os.ReadFile(path)
	if err := errors.Join(err, corruption(path, data)); err != nil {
		t.Fatal(err)
	}
}

func TestACorruptRunnerIsReplaced(t *testing.T) {
	check := func(t *testing.T, corruption func(string, []byte) error) {
		dir := t.TempDir()
		for range 2 {
			kept, err := cacheRunner(dir, "key", []byte(content))
			found, _ := findRunner(dir, "key")
			if err != nil || found != kept {
				t.Fatalf("kept %q and found %q (%v)", kept, found, err)
			}
			corrupt(t, kept, corruption)
			if _, ok := findRunner(dir, "key"); ok {
				t.Fatal("the corrupt runner would be run")
			}
		}
	}
	for name, corruption := range corruptions {
		t.Run(name, func(t *testing.T) { check(t, corruption) })
	}
	if runtime.GOOS != "windows" {
		t.Run("not executable", func(t *testing.T) {
			check(t, func(path string, _ []byte) error { return os.Chmod(path, 0o644) })
		})
	}
}

func TestACorruptCacheFileIsReplaced(t *testing.T) {
	for name, corruption := range corruptions {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			cache := &Cache{locate: func() (string, string) { return dir, "tool" }}
			path, _ := cache.path("key")
			for range 2 {
				cache.Put("key", []byte(content))
				if got := cache.Get("key"); !slices.Equal(got, []byte(content)) {
					t.Fatalf("the cache gives %q", got)
				}
				corrupt(t, path, corruption)
				if got := cache.Get("key"); got != nil {
					t.Fatalf("the corrupt cache gives %q", got)
				}
			}
		})
	}
}
