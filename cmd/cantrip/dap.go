package main

import (
	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/playtest/dap"
)

func dapCommand(p *command.Program) *cobra.Command {
	return &cobra.Command{
		Use: "dap", Short: "Serve an editor as the debugger for scenarios and replays",
		Long: `Serve an editor as the debugger for scenarios and replays.

It speaks the Debug Adapter Protocol on standard input and output. An editor starts it, and
launches it with "pack" and either "scenario", the name of one, or "replay", a file.`,
		Example: "  cantrip dap", Args: command.Args(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := dap.Serve(cmd.Context(), p.Link, cmd.InOrStdin(), cmd.OutOrStdout()); err != nil {
				return command.ContentError{Err: err}
			}
			return nil
		},
	}
}
