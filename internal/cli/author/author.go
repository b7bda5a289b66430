// Package author has the commands for writing packs, which the tool and a
// moddable release share. No plain release links it.
//
// Each command is in the file of its name: api, explain, fmt, init, pack, schema, search, unread and why.
// They parse flags and print, and the packages under internal/query and internal/pack do the work.
package author

import (
	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
)

// Commands returns the commands for writing packs.
func Commands(p *command.Program) []*cobra.Command {
	return []*cobra.Command{
		initCommand(p), apiCommand(p), searchCommand(p), explainCommand(p), whyCommand(p), unreadCommand(p), schemaCommand(p),
		packCommand(p), fmtCommand(p),
	}
}

// withoutBodyChecks returns the program for a command that needs no type checking of bodies, which
// takes longer than all else. A release checks only its mods' bodies anyway.
func withoutBodyChecks(p *command.Program) *command.Program {
	if p.Release {
		return p
	}
	quick := *p
	quick.Link = command.LinkOnly
	return &quick
}
