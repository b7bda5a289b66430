package command

import (
	"errors"
	"time"

	"github.com/cantrip-cards/cantrip/internal/base/watch"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// watch runs a command, and again whenever a file of its packs has changed, until it is
// interrupted. No error ends it, except a wrong call on the first run.
func (c *PackCommand) watch(run func() error) error {
	signals, files := c.program.Notify(c.Context(), c.names...), watch.New(c.names...)
	for first, open := true, true; open; _, open = <-signals {
		if !first {
			changed := files.Changed()
			if !changed {
				continue
			}
			Notef(c.Command, "\n── %s ──", time.Now().Format(time.TimeOnly))
		}
		err := run()
		switch {
		case c.Context().Err() != nil:
			return nil
		case err == nil || errors.Is(err, ErrReported):
		case first && !errors.As(err, new(link.Diagnostics)) && !errors.As(err, &ContentError{}):
			return err
		default:
			Notef(c.Command, "%v", err)
		}
		Notef(c.Command, "Watching for changes. Ctrl-C ends this.")
		first = false
	}
	return nil
}
