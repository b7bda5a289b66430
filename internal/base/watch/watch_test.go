package watch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyChangesToAPacksFilesCount(t *testing.T) {
	dir := t.TempDir()
	// A time in the future stays recent however slowly the test runs.
	when := time.Now().Add(time.Hour)
	w := New(filepath.Join(dir, "pack"), filepath.Join(dir, "mod.zip"), "eights")
	for _, c := range []struct {
		file, text string
		want       bool
	}{
		{"pack/cards.json", "1", true},
		{"pack/cards.json", "1", false},
		{"pack/cards.json", "2", true},
		{"pack/lib/a.go", "1", true},
		{"pack/assets/a.png", "1", true},
		{"mod.zip", "1", true},
		{"pack/notes.txt", "1", false},
		{"pack/cards.json~", "1", false},
		{"pack/#cards.json#", "1", false},
		{"pack/.cards.json", "1", false},
		{"pack/_drafts/cards.json", "1", false},
	} {
		path := filepath.Join(dir, c.file)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(c.text), 0o666), os.Chtimes(path, when, when))
		if got := w.Changed(); err != nil || got != c.want {
			t.Errorf("writing %s to %s: Changed is %v, error %v", c.text, c.file, got, err)
		}
	}
	err := os.Remove(filepath.Join(dir, "pack/cards.json"))
	if first, second := w.Changed(), w.Changed(); err != nil || !first || second {
		t.Errorf("after a removal Changed is %v, then %v; error %v", first, second, err)
	}
}
