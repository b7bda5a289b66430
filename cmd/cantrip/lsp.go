package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/query/lsp"
)

func lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "lsp", Short: "Serve an editor as the language server for packs",
		Long: `Serve an editor as the language server for packs.

It speaks the Language Server Protocol on standard input and output. An editor starts it,
and it finds each file's pack by the nearest pack.json.`,
		Example: "  cantrip lsp", Args: command.Args(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			stream := struct {
				io.ReadCloser
				io.Writer
			}{io.NopCloser(cmd.InOrStdin()), cmd.OutOrStdout()}
			if err := lsp.Serve(cmd.Context(), stream, cmd.ErrOrStderr()); err != nil {
				return command.ContentError{Err: err}
			}
			return nil
		},
	}
	cmd.Flags().Bool("stdio", true, "changes nothing; some editors pass it to every server")
	return cmd
}
