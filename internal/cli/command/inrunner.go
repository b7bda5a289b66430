package command

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
)

// gameToPlay links the packs, and returns their game for play, serve or client. If a runner has
// been built for these very packs it does not return: that takes over the process and the command
// line, which is then as fast as in a release.
func (c *PackCommand) gameToPlay() (*loaded.Game, error) {
	if err := c.Link(); err != nil {
		return nil, err
	}
	if err := c.Playable(); err != nil {
		return nil, err
	}
	if c.program.ExecRunner != nil {
		c.program.ExecRunner(c.Linked)
	}
	return c.Game()
}

// ExecuteInRunner is the main function of a runner that has taken over the tool's command line. It
// returns the exit status.
func ExecuteInRunner(registry *body.Registry, interpreter body.Backend) int {
	p := &Program{Name: "cantrip", Registry: registry, Interpreter: interpreter}
	p.Link = func(names []string) (*link.Linked, link.Diagnostics, error) {
		linked, problems, err := LinkOnly(names)
		if problems.Err() == nil {
			problems = nil // The tool has printed the warnings.
		}
		return linked, problems, err
	}
	root := &cobra.Command{Use: p.Name}
	root.AddCommand(p.play(), p.client())
	root.AddCommand(p.networkCommands()...)
	return Execute(root)
}

// thinkInBackground has a game's bots think in a runner as soon as there is one, if the program can
// build runners. See [runner.Background] for soon and note.
func (c *PackCommand) thinkInBackground(g *loaded.Game, soon bool, note func(string)) (stop func()) {
	if c.program.Builder == nil {
		return func() {}
	}
	background := runner.NewBackground(c.program.Builder, note)
	background.Follow(g, soon)
	return background.Close
}

// longRun is how long a command with no thinking bot must last to be worth a build.
const longRun = 10 * time.Second

// buildForNextRun builds a game's runner once the command has lasted long, if it interprets bodies.
func (c *PackCommand) buildForNextRun(g *loaded.Game) (stop func()) {
	if c.program.Builder == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(c.Context())
	done := make(chan struct{})
	timer := time.AfterFunc(longRun, func() {
		defer close(done)
		if g.CountInterpreted() > 0 {
			_, _ = c.program.Builder.Build(ctx, g.Linked()) // If it fails, the next run interprets too.
		}
	})
	return func() {
		cancel()
		begun := !timer.Stop()
		if begun {
			<-done
		}
	}
}
