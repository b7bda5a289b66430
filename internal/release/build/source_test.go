package build

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip"
)

func TestProgramsAreGeneratedOutsideTheEmbeddedSource(t *testing.T) {
	top, _, _ := strings.Cut(mainDir, "/")
	if _, err := fs.Stat(cantrip.Source(), top); err == nil {
		t.Errorf("the root package embeds %s, so a program's files would have it compiled again in each build", top)
	}
}

func TestEmbeddedSourceHasWholePackagesAndNoTests(t *testing.T) {
	folders := map[string]bool{}
	err := eachSource(func(name string, _ []byte) error {
		if strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/") || strings.HasPrefix(name, "internal/dev/") {
			t.Errorf("%s is embedded, though no build needs it", name)
		}
		folders[path.Dir(name)] = true
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for folder := range folders {
		onDisk, _ := fs.Glob(os.DirFS("../../.."), path.Join(folder, "*.go"))
		onDisk = slices.DeleteFunc(onDisk, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
		embedded, _ := fs.Glob(cantrip.Source(), path.Join(folder, "*.go"))
		if !slices.Equal(onDisk, embedded) {
			t.Errorf("%s has %v, but %v are embedded: run `go generate .`", folder, onDisk, embedded)
		}
	}
}
