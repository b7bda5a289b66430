package notify

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
)

func TestEveryWayOfSavingSignals(t *testing.T) {
	dir := t.TempDir()
	file, deep := filepath.Join(dir, "cards.json"), filepath.Join(dir, "new", "deep")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	signals := start(ctx, time.Hour, []string{dir, "eights"})
	for _, way := range []struct {
		name string
		save func() error
	}{
		{"in place", func() error { return os.WriteFile(file, []byte("1"), 0o666) }},
		{"by rename", func() error { return atomicfile.Write(file, []byte("2"), 0o666) }},
		{"by rename again", func() error { return atomicfile.Write(file, []byte("3"), 0o666) }},
		{"a new folder", func() error { return os.MkdirAll(deep, 0o777) }},
		{"in that folder", func() error { return os.WriteFile(filepath.Join(deep, "a.json"), nil, 0o666) }},
		{"by removing", func() error { return os.Remove(file) }},
	} {
		if err := way.save(); err != nil {
			t.Fatal(err)
		}
		select {
		case <-signals:
		case <-time.After(30 * time.Second):
			t.Fatalf("no signal after saving %s", way.name)
		}
	}
	stop()
	for range signals {
	}
}
