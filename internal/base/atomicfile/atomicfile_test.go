package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// On Windows the first renames fail, since the old file is open.
func TestAFileIsReplacedWhileItIsRead(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, strings.Repeat("n", 250))
	if err := Write(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	staged, err := Stage(path, []byte("new"), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(20*time.Millisecond, func() { _ = reader.Close() })
	if err := staged.Commit(); err != nil {
		t.Fatal(err)
	}
	staged.Discard()
	data, _ := os.ReadFile(path)
	left, _ := os.ReadDir(dir)
	if string(data) != "new" || len(left) != 1 {
		t.Errorf("the file holds %q, and the folder %v", data, left)
	}
}

func TestAnErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gone", "cards.csv")
	if err := Write(path, nil, 0o666); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("the error is %v", err)
	}
}
