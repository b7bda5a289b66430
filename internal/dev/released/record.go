// Package released lets tests check that what releases have promised still holds. The
// folder released, at the module's root, has the records and the stored files.
//
// A record is a text file with one fact on each line, such as an exported name or a game's
// digest. A test lists the facts that are true now, and [CheckRecord] fails if a recorded
// one is missing. Only what the manual shows is recorded, which manual.go works out.
package released

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Recording reports whether tests may add to the folder. Nothing ever changes or
// removes what is there.
func Recording() bool { return os.Getenv("CANTRIP_RECORD") == "1" }

// Path returns where one of the folder's files lies.
func Path(t testing.TB, name string) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return filepath.Join(dir, "released", filepath.FromSlash(name))
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("the test runs outside the module: ", err)
	return ""
}

// CheckRecord compares what is true now, a fact a line, with a record. A recorded fact that is
// no longer true is a break. A new one must be recorded.
func CheckRecord(t testing.TB, name string, facts []string) {
	t.Helper()
	path := Path(t, name)
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
	if broken := without(recorded, facts); len(broken) > 0 {
		t.Errorf("released/%s promises what the manual no longer shows, or what no longer holds:\n%s", name, strings.Join(broken, "\n"))
	}
	switch added := without(facts, recorded); {
	case len(added) == 0:
	case !Recording() || t.Failed():
		t.Errorf("released/%s lacks these; if they are to be kept for good, run make record:\n%s", name, strings.Join(added, "\n"))
	default:
		slices.Sort(added)
		all := slices.Sorted(slices.Values(slices.Concat(recorded, slices.Compact(added))))
		write(t, path, []byte(strings.Join(all, "\n")+"\n"))
	}
}

// Stored returns one of the files that users could have stored. If it is missing and the
// tests are recording, it is made first.
func Stored(t testing.TB, name string, produce func() []byte) []byte {
	t.Helper()
	path := Path(t, name)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && Recording() {
		data = produce()
		write(t, path, data)
	} else if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
		t.Fatal(err)
	}
}

func without(lines, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}
