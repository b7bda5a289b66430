// Package watch tells when the files of packs have been written.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long the files must rest, since an editor saves in several steps.
	quiet = 25 * time.Millisecond
	// patience is the longest that files which never rest can put a signal off.
	patience = 500 * time.Millisecond
	// poll is for file systems that send no events, such as some shared folders.
	poll = 2 * time.Second
)

// Packs returns a channel that signals when it is time to look at some packs again: just
// after a file was written, and every two seconds in case that went unnoticed. It is for a
// reader that can tell whether anything changed, such as Reload in package live. Signals
// that nobody waits for merge into one. The channel is closed when ctx ends.
func Packs(ctx context.Context, names ...string) <-chan struct{} { return packs(ctx, poll, names) }

func packs(ctx context.Context, poll time.Duration, names []string) <-chan struct{} {
	signals := make(chan struct{}, 1)
	w := &watcher{names: names}
	// Without events, polling alone does the job.
	if events, err := fsnotify.NewWatcher(); err == nil {
		w.Watcher = events
		w.cover()
	}
	go func() {
		defer close(signals)
		w.run(ctx, poll, signals)
	}()
	return signals
}

type watcher struct {
	*fsnotify.Watcher
	names []string
}

func (w *watcher) run(ctx context.Context, poll time.Duration, signals chan<- struct{}) {
	var events <-chan fsnotify.Event
	var failures <-chan error
	if w.Watcher != nil {
		defer func() { _ = w.Close() }()
		events, failures = w.Events, w.Errors
	}
	timer := time.NewTimer(poll)
	defer timer.Stop()
	var first time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case err := <-failures:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				timer.Reset(quiet)
			}
		case e := <-events:
			if skipped(filepath.Base(e.Name)) {
				continue
			}
			if first.IsZero() {
				first = time.Now()
			}
			timer.Reset(min(quiet, patience-time.Since(first)))
		case <-timer.C:
			first = time.Time{}
			w.cover()
			select {
			case signals <- struct{}{}:
			default:
			}
			timer.Reset(poll)
		}
	}
}

// cover watches every folder that is there now. A watch on a file would be lost when an
// editor saves by renaming another over it.
func (w *watcher) cover() {
	if w.Watcher == nil {
		return
	}
	for _, name := range w.names {
		if info, err := os.Stat(name); err == nil && !info.IsDir() {
			_ = w.Add(filepath.Dir(name))
			continue
		}
		_ = fs.WalkDir(os.DirFS(name), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || !entry.IsDir():
			case path != "." && skipped(entry.Name()):
				return fs.SkipDir
			default:
				_ = w.Add(filepath.Join(name, path))
			}
			return nil
		})
	}
}

func skipped(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }
