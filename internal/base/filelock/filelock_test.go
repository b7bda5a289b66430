package filelock

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func TestReleasingTwiceLeavesTheNextHolderAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	first, err := Acquire(path)
	if err != nil {
		t.Fatal(err)
	}
	first.Release()
	if _, err := os.Stat(path); err == nil {
		t.Error("the file outlasts its lock")
	}
	second, err := Acquire(path)
	if err != nil {
		t.Fatal(err)
	}
	defer second.Release()
	first.Release()
	if _, err := Acquire(path); !errors.Is(err, ErrHeld) {
		t.Errorf("a third got %v", err)
	}
}

func TestOneHolderAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	var holders atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 2000 {
				l, err := Acquire(path)
				if err != nil {
					continue
				}
				if holders.Add(1) != 1 || !l.IsAt(path) {
					t.Error("two hold the lock")
				}
				holders.Add(-1)
				l.Release()
			}
		})
	}
	group.Wait()
}
