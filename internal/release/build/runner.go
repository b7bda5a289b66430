package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"hash"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/base/cachedir"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/release/specialise"
)

const runnerMain = `package main

import (
	"os"

	"DIR/registry"
	"MODULE/internal/playtest/runner"
)

func main() { os.Exit(runner.Serve(registry.Registry(), nil)) }
`

// runnersDir is their folder in the cache.
const runnersDir = "runners"

// maxCachedRunners is how many runners the cache holds.
const maxCachedRunners = 16

// Runner returns a program that serves jobs with a link's bodies compiled. It
// holds no cards, so it is built again only when a body or the version of Go has
// changed, or the cached file is corrupt. It calls building before it starts a build.
//
// A specialised one plays more quickly, if [Specialises] holds, and takes longer to build.
func Runner(ctx context.Context, linked *link.Linked, specialised bool, building func()) (string, error) {
	dir, key, err := locateRunner(ctx, linked)
	if err != nil {
		return "", err
	}
	var plans []*specialise.Plan
	if specialised {
		plans = plansFor(linked, false)
	}
	for _, plan := range plans {
		key += "-" + plan.Key() // A search for the plain key finds this one too.
	}
	path, ok := findRunner(dir, key)
	if ok {
		return path, nil
	}
	building()
	return buildRunner(ctx, linked, plans, runnerMain, dir, key)
}

// locateRunner returns the cache's folder, and the key under which it has the runner for a link.
func locateRunner(ctx context.Context, linked *link.Linked) (dir, key string, err error) {
	dir, err = cachedir.Make(runnersDir)
	if err != nil {
		return "", "", err
	}
	version, err := goVersion(ctx)
	if err != nil {
		return "", "", err
	}
	key, err = runnerKey(linked, version)
	return dir, key, err
}

func buildRunner(ctx context.Context, linked *link.Linked, plans []*specialise.Plan, main, dir, key string) (string, error) {
	built, _, err := program{dir: mainDir, main: main, units: linked.Units(), plans: plans}.compile(ctx)
	if err != nil {
		return "", err
	}
	return cacheRunner(dir, key, built)
}

// runnerSuffix has the program's checksum, so that a corrupt file can be detected.
func runnerSuffix(program []byte) string {
	return fmt.Sprintf("-%08x.exe", crc32.ChecksumIEEE(program))
}

func cacheRunner(dir, key string, program []byte) (path string, err error) {
	evict(dir, "runner-*.exe", maxCachedRunners-1)
	path = filepath.Join(dir, "runner-"+key+runnerSuffix(program))
	return path, atomicfile.Write(path, program, 0o777)
}

// findRunner returns a cached runner that is intact and executable. It removes those that
// are not. If the key is a pattern, it returns the match that was used last.
func findRunner(dir, key string) (path string, ok bool) {
	for _, file := range lastUsedFirst(dir, "runner-"+key+"-*.exe") {
		path := file.path
		program := readAndTouch(path)
		_, err := exec.LookPath(path)
		if err == nil && strings.HasSuffix(path, runnerSuffix(program)) {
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
	err := hashSource(h)
	return fmt.Sprintf("%x", h.Sum(nil)[:16]), err
}

// hashSource adds the embedded source to a hash.
func hashSource(h hash.Hash) error {
	sum, err := sourceSum()
	_, _ = h.Write(sum)
	return err
}

var sourceSum = sync.OnceValues(func() ([]byte, error) {
	h := sha256.New()
	err := eachSource(func(name string, data []byte) error {
		_, _ = fmt.Fprintln(h, name, len(data))
		_, err := h.Write(data)
		return err
	})
	return h.Sum(nil), err
})
