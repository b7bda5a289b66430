// Package notify turns the operating system's file events into debounced signals. It stands
// apart from package watch so that only the tool links fsnotify.
package notify

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/cantrip-cards/cantrip/internal/base/watch"
)

const (
	// debounce is how long no event must have come, since an editor saves in several steps.
	debounce = 25 * time.Millisecond
	// maxDelay is the longest that a steady stream of events can put a signal off.
	maxDelay = 500 * time.Millisecond
	// pollInterval is for file systems that send no events, such as some shared folders.
	pollInterval = 2 * time.Second
)

// Packs returns a channel that signals when some packs may have changed: just after a file was
// written, and every two seconds in case no event came. A [watch.Watcher] tells whether they did.
// Signals that nobody waits for merge into one. The channel is closed when ctx ends.
func Packs(ctx context.Context, names ...string) <-chan struct{} {
	return start(ctx, pollInterval, names)
}

func start(ctx context.Context, poll time.Duration, names []string) <-chan struct{} {
	signals := make(chan struct{}, 1)
	n := &notifier{names: names}
	// Without events, polling alone does the job.
	if events, err := fsnotify.NewWatcher(); err == nil {
		n.Watcher = events
		n.addFolders()
	}
	go func() {
		defer close(signals)
		n.run(ctx, poll, signals)
	}()
	return signals
}

type notifier struct {
	*fsnotify.Watcher
	names []string
}

func (n *notifier) run(ctx context.Context, poll time.Duration, signals chan<- struct{}) {
	var events <-chan fsnotify.Event
	var failures <-chan error
	if n.Watcher != nil {
		defer func() { _ = n.Close() }()
		events, failures = n.Events, n.Errors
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
				timer.Reset(debounce)
			}
		case e := <-events:
			if watch.Ignored(filepath.Base(e.Name)) {
				continue
			}
			if first.IsZero() {
				first = time.Now()
			}
			timer.Reset(min(debounce, maxDelay-time.Since(first)))
		case <-timer.C:
			first = time.Time{}
			n.addFolders()
			select {
			case signals <- struct{}{}:
			default:
			}
			timer.Reset(poll)
		}
	}
}

// addFolders watches every folder that is there now. A watch on a file would be lost when an
// editor saves by renaming another over it.
func (n *notifier) addFolders() {
	if n.Watcher == nil {
		return
	}
	for _, name := range n.names {
		if info, err := os.Stat(name); err == nil && !info.IsDir() {
			_ = n.Add(filepath.Dir(name))
			continue
		}
		_ = fs.WalkDir(os.DirFS(name), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || !entry.IsDir():
			case path != "." && watch.Ignored(entry.Name()):
				return fs.SkipDir
			default:
				_ = n.Add(filepath.Join(name, path))
			}
			return nil
		})
	}
}
