//go:build !wasm

package command

import (
	"errors"
	"fmt"
	"log"
	"net"
	"time"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/web/server"
)

// networkCommands returns the commands that need sockets and file locks.
func (p *Program) networkCommands() []*cobra.Command { return []*cobra.Command{p.serve()} }

func (p *Program) serve() *cobra.Command {
	var o server.Options
	var addr string
	c := p.NewPackCommand("serve", nil, "Host matches for browsers and other clients", "PACK --addr 127.0.0.1:8080", func(c *PackCommand) error {
		if o.Keep < 0 || o.Pause < 0 || o.MaxMatches < 0 || o.Rate < 0 {
			return errors.New("--keep, --pause, --max-matches and --rate cannot be negative")
		}
		o.KeepUnanswered = 30 * 24 * time.Hour
		if c.Flags().Changed("keep") {
			o.KeepUnanswered = o.Keep
		}
		game, err := c.gameToPlay()
		if err != nil {
			return err
		}
		// To Listen, no address at all would mean every interface.
		if _, _, err := net.SplitHostPort(addr); err != nil {
			return fmt.Errorf("--addr must be HOST:PORT, not %q", addr)
		}
		listener, err := net.Listen("tcp", addr)
		if err != nil {
			return fmt.Errorf("%w; choose another --addr", err)
		}
		o.Log = log.New(c.ErrOrStderr(), "", log.LstdFlags)
		if o.Store == "" {
			o.Store = c.Linked.Packs[0].Name() + ".matches.db"
		}
		defer c.thinkInBackground(game, true, func(text string) { o.Log.Print(text) })()
		s, err := server.Open(game, o)
		if err != nil {
			return errors.Join(err, listener.Close())
		}
		url := "http://" + listener.Addr().String() + "/"
		c.Result(map[string]string{"url": url, "store": o.Store}, "Serving %s at %s\nMatches are kept in %s. Ctrl-C stops.", c.Linked.Packs[0].Title(), url, o.Store)
		if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
			Notef(c.Command, "warning: this is plain HTTP, so others on the way can read seats' tokens; put a proxy with TLS in front")
		}
		return s.Serve(c.Context(), listener)
	})
	flags := c.Flags()
	flags.StringVar(&addr, "addr", "127.0.0.1:7420", "listen at `HOST:PORT`; port 0 is any that is free")
	flags.StringVar(&o.Store, "store", "", "the `file` that keeps the matches (default: the game's name, with .matches.db)")
	flags.DurationVar(&o.Keep, "keep", 0, "remove a match this long after its last answer; 0 is never (default: only those with no answer, after 30 days)")
	flags.IntVar(&o.MaxMatches, "max-matches", 100_000, "how many matches are kept; 0 is any number")
	flags.IntVar(&o.Rate, "rate", 100, "how many requests a second one address may make; 0 is any number")
	flags.DurationVar(&o.Pause, "pause", 400*time.Millisecond, "how long a bot waits before each answer")
	return c.Command
}
