package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/base/cachedir"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

const runnerMain = `package main

import (
	"os"

	"DIR/registry"
	"MODULE/internal/playtest/runner"
)

func main() { os.Exit(runner.Serve(registry.Registry())) }
`

// maxCachedRunners is how many runners the cache holds.
const maxCachedRunners = 16

// Runner returns a program that serves jobs with a link's bodies compiled. It
// holds no cards, so it is built again only when a body or the version of Go has
// changed, or the cached file is corrupt. It calls building before it starts a build.
func Runner(ctx context.Context, linked *link.Linked, building func()) (string, error) {
	dir, err := cachedir.Make("runners")
	if err != nil {
		return "", err
	}
	version, err := goVersion(ctx)
	if err != nil {
		return "", err
	}
	key, err := runnerKey(linked, version)
	if err != nil {
		return "", err
	}
	path, ok := findRunner(dir, key)
	if ok {
		return path, nil
	}
	building()
	built, _, err := program{dir: mainDir, main: runnerMain, units: linked.Units()}.compile(ctx)
	if err != nil {
		return "", err
	}
	return cacheRunner(dir, key, built)
}

// runnerName includes the program's checksum, so that a corrupt file can be detected.
func runnerName(key string, program []byte) string {
	return fmt.Sprintf("runner-%s-%08x.exe", key, crc32.ChecksumIEEE(program))
}

func cacheRunner(dir, key string, program []byte) (path string, err error) {
	evict(dir, "runner-*.exe", maxCachedRunners-1)
	path = filepath.Join(dir, runnerName(key, program))
	return path, atomicfile.Write(path, program, 0o777)
}

// findRunner returns a cached runner that is intact and executable. It removes those that
// are not.
func findRunner(dir, key string) (path string, ok bool) {
	names, _ := fs.Glob(os.DirFS(dir), "runner-"+key+"-*.exe")
	for _, name := range names {
		path := filepath.Join(dir, name)
		program := readAndTouch(path)
		_, err := exec.LookPath(path)
		if err == nil && name == runnerName(key, program) {
			return path, true
		}
		_ = os.RemoveAll(path)
	}
	return "", false
}

// runnerKey hashes all that goes into a runner.
func runnerKey(linked *link.Linked, goVersion string) (string, error) {
	var keys []string
	for _, u := range linked.Units() {
		keys = append(keys, u.Key().String())
	}
	slices.Sort(keys)
	h := sha256.New()
	_, _ = fmt.Fprintln(h, goVersion, runtime.GOOS, runtime.GOARCH, slices.Compact(keys))
	err := eachSource(func(name string, data []byte) error {
		_, _ = fmt.Fprintln(h, name, len(data))
		_, err := h.Write(data)
		return err
	})
	return fmt.Sprintf("%x", h.Sum(nil)[:16]), err
}
