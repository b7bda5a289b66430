package command

import "github.com/spf13/cobra"

// networked returns no commands: WebAssembly can neither listen nor lock a file.
func (p *Program) networked() []*cobra.Command { return nil }
