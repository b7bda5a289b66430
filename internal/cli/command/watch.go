package command

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// watch runs a command, and again whenever a file of its packs has changed, until
// it is interrupted. Only a first run that was called wrongly ends it.
func (c *PackCommand) watch(run func() error) error {
	signals, seen := c.program.Watch(c.Context(), c.names...), ""
	for first, open := true, true; open; _, open = <-signals {
		now := stamps(c.names)
		if now == seen && !first {
			continue
		}
		seen = now
		if !first {
			Notef(c.Command, "\n── %s ──", time.Now().Format(time.TimeOnly))
		}
		switch err := run(); {
		case c.Context().Err() != nil:
			return nil
		case err == nil || errors.Is(err, ErrReported):
		case first && !errors.As(err, new(link.Diagnostics)) && !errors.As(err, &Blamed{}):
			return err
		default:
			Notef(c.Command, "%v", err)
		}
		Notef(c.Command, "Watching for changes. Ctrl-C ends this.")
		first = false
	}
	return nil
}

// stamps lists the size and time of each file in some folders or zips, without
// those that editors keep beside them.
func stamps(names []string) string {
	var list strings.Builder
	for _, name := range names {
		root, _ := filepath.EvalSymlinks(name)
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			hidden := path != root && (strings.ContainsAny(entry.Name()[:1], "._#") || strings.HasSuffix(path, "~"))
			if hidden && entry.IsDir() {
				return fs.SkipDir
			}
			if info, err := os.Stat(path); err == nil && !hidden && !info.IsDir() {
				fmt.Fprintln(&list, path, info.Size(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
	return list.String()
}
