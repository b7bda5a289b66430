package author

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

func TestAZipThatTheUserMadeIsNotReplaced(t *testing.T) {
	files := fstest.MapFS{
		"pack.json": {Data: []byte(`{"format": 1, "name": "wood"}`), ModTime: time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)},
		"notes.txt": {Data: []byte("mine")},
	}
	p, err := source.Read(files, "wood")
	if err != nil {
		t.Fatal(err)
	}
	f, err := os.Create(filepath.Join(t.TempDir(), "wood.zip"))
	if err != nil {
		t.Fatal(err)
	}
	z := zip.NewWriter(f)
	if z.AddFS(files) != nil || z.Close() != nil || f.Close() != nil {
		t.Fatal("cannot write the zip")
	}
	if err := checkZipPath(f.Name(), p); err == nil || !strings.Contains(err.Error(), "another program") {
		t.Errorf("got %v", err)
	}
}
