package command

import "github.com/spf13/cobra"

// networkCommands returns no commands: WebAssembly can neither listen nor lock a file.
func (p *Program) networkCommands() []*cobra.Command { return nil }
