// Package author has the commands for writing packs, which the tool and a
// moddable release share. No plain release links it.
package author

import (
	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
)

// Commands returns them for a program.
func Commands(p *command.Program) []*cobra.Command {
	return []*cobra.Command{
		initCommand(p), apiCommand(p), searchCommand(p), explainCommand(p), unreadCommand(p), schemaCommand(p), packCommand(p),
	}
}

// unchecked returns the program for a command that has no use for the checking of
// bodies, which takes longer than all else. A release checks only its mods' anyway.
func unchecked(p *command.Program) *command.Program {
	if p.Release {
		return p
	}
	quick := *p
	quick.Link = command.LinkOnly
	return &quick
}
