package main

import (
	"context"
	"errors"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/cluster"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/internal/release/build"
)

func addressFlags(cmd *cobra.Command, a *cluster.Address, usage string) {
	flags := cmd.Flags()
	flags.StringVar(&a.URL, "nats", "", usage)
	flags.StringVar(&a.Credentials, "nats-creds", "", "a `file` with a NATS user's credentials")
	flags.StringVar(&a.NKey, "nats-nkey", "", "a `file` with a NATS user's NKey seed")
	flags.StringVar(&a.CA, "nats-ca", "", "a `file` with the certificates to trust for TLS")
	flags.StringVar(&a.Cert, "nats-cert", "", "a `file` with this side's TLS certificate")
	flags.StringVar(&a.Key, "nats-key", "", "a `file` with that certificate's key")
	cmd.MarkFlagsRequiredTogether("nats-cert", "nats-key")
	cmd.MarkFlagsMutuallyExclusive("nats-creds", "nats-nkey")
}

// A clusterClient has sim's games played by the workers of a cluster.
type clusterClient struct {
	*command.PackCommand
	address cluster.Address
	batch   int
}

func clusterFlags(c *command.PackCommand) command.Cluster {
	s := &clusterClient{PackCommand: c}
	addressFlags(c.Command, &s.address, "have the workers of the NATS server at this `URL` play the games")
	c.Flags().IntVar(&s.batch, "batch", 0, "with --nats, how many `games` a worker takes at a time (default: a second's worth)")
	return s
}

func (s *clusterClient) Wanted() (bool, error) {
	switch changed := s.Flags().Changed; {
	case s.address.URL == "" && (s.address != cluster.Address{} || changed("batch") || changed("nats")):
		return false, errors.New("--nats needs the server's URL, such as nats://127.0.0.1:4222")
	case changed("batch") && s.batch < 1:
		return false, errors.New("--batch must be at least 1")
	case s.address.URL != "" && changed("workers"):
		return false, errors.New("with --nats, each `cantrip worker` has its own --workers")
	}
	return s.address.URL != "", nil
}

func (s *clusterClient) Simulate(o sim.Options, b command.Backend, note func(string, ...any)) (sim.Report, command.Backend, error) {
	g, err := s.Game()
	if err != nil {
		return sim.Report{}, b, err
	}
	server, err := cluster.Connect(s.Context(), s.address, note)
	if err != nil {
		return sim.Report{}, b, err
	}
	defer server.Close()
	out, err := server.Submit(s.Context(), g, cluster.Request{Sim: o, Interpret: b == command.Interp, Batch: s.batch})
	if errors.As(err, new(*cluster.Failure)) {
		err = command.ContentError{Err: err}
	}
	if out.Interpreted && b != command.Interp {
		note("Some workers could not compile, and interpreted the bodies.")
		b = command.Interp
	}
	return out.Report, b, err
}

func workerCommand(p *command.Program) *cobra.Command {
	var address cluster.Address
	var w cluster.Worker
	var verbose bool
	cmd := &cobra.Command{
		Use: "worker", Short: "Play the games that `sim --nats` submits, until stopped",
		Example: "  cantrip worker --nats nats://127.0.0.1:4222", Args: command.Args(),
	}
	addressFlags(cmd, &address, "the `URL` of the NATS server")
	cmd.Flags().IntVar(&w.Workers, "workers", 0, "how many games to play at once (default: one for each processor)")
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "tell of every batch")
	note := func(format string, args ...any) { command.Notef(cmd, format, args...) }
	w.Open = func(ctx context.Context, packs []string, interpret bool) (cluster.Player, error) {
		return openPlayer(ctx, p, packs, interpret, note)
	}
	cmd.RunE = func(*cobra.Command, []string) error {
		switch {
		case address.URL == "":
			return errors.New("--nats is missing: give the server's URL, such as nats://127.0.0.1:4222")
		case cmd.Flags().Changed("workers") && w.Workers < 1:
			return errors.New("--workers must be at least 1")
		case verbose:
			w.Begun = func(first, games int) { note("Playing up to %d games from game %d on.", games, first) }
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM)
		defer stop()
		server, err := cluster.Connect(ctx, address, note)
		if err != nil {
			return err
		}
		defer server.Close()
		note("Waiting for games from %v.", address)
		return server.Work(ctx, w)
	}
	return cmd
}

// openPlayer checks a job's packs as it would any others, and compiles them on this machine. If
// that fails for any reason it interprets them, which is safe since they have passed the check.
func openPlayer(ctx context.Context, p *command.Program, packs []string, interpret bool, note func(string, ...any)) (cluster.Player, error) {
	linked, problems, err := p.Link(packs)
	if err == nil {
		err = problems.Err()
	}
	if err != nil {
		return cluster.Player{}, err
	}
	note("Opened %s.", linked.Rules.Name)
	if !interpret {
		if g, err := loaded.New(p.Compiled(), linked); err == nil {
			return cluster.Player{Run: runner.Local(g, nil)}, nil
		}
		player, err := compiledPlayer(ctx, linked, packs, note)
		if err == nil || ctx.Err() != nil {
			return player, err
		}
		note("This worker cannot compile, so the bodies are only interpreted: %v", err)
	}
	g, err := loaded.New(p.Interpreter, linked)
	return cluster.Player{Run: runner.Local(g, nil), Interpreted: true}, err
}

func compiledPlayer(ctx context.Context, linked *link.Linked, packs []string, note func(string, ...any)) (cluster.Player, error) {
	program, err := build.Runner(ctx, linked, true, func() { note("Compiling the bodies...") })
	if err != nil {
		return cluster.Player{}, err
	}
	run, stop, err := runner.Start(program, packs)
	return cluster.Player{Run: run, Close: stop}, err
}
