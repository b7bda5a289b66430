package main

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/playtest/dap"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

func dapCommand(p *command.Program) *cobra.Command {
	return &cobra.Command{
		Use: "dap", Short: "Serve an editor as the debugger for scenarios and replays",
		Long: `Serve an editor as the debugger for scenarios and replays.

It speaks the Debug Adapter Protocol on standard input and output. An editor starts it, and
launches it with "pack" and either "scenario", the name of one, or "replay", a file.`,
		Example: "  cantrip dap", Args: command.Args(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := dap.Serve(cmd.Context(), withRequiredPacks(p.Link), cmd.InOrStdin(), cmd.OutOrStdout()); err != nil {
				return command.ContentError{Err: err}
			}
			return nil
		},
	}
}

// withRequiredPacks lets the first name be a mod, whose game is found as the language server finds it.
func withRequiredPacks(open dap.Linker) dap.Linker {
	return func(names []string) (*link.Linked, link.Diagnostics, error) {
		linked, problems, err := open(names)
		if err != nil || problems.Err() == nil {
			return linked, problems, err
		}
		doc, notFound := new(language.Service).Document(filepath.Join(names[0], "pack.json"))
		if notFound != nil || len(doc.Linked.Packs) < 2 {
			return linked, problems, nil
		}
		var all []string
		for _, p := range doc.Linked.Packs {
			if !p.IsShipped() && !slices.Contains(names[1:], p.Root()) {
				all = append(all, p.Root())
			}
		}
		return open(append(all, names[1:]...))
	}
}
