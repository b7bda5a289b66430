package main

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cantrip-cards/cantrip/internal/dev/released"
)

func TestRecordOfFlags(t *testing.T) {
	manual := released.Manual(t)
	var facts []string
	for _, newRoot := range programs {
		root := newRoot()
		// Running it adds the commands help and completion.
		outputOf(t, root, "--help")
		for todo := []*cobra.Command{root}; len(todo) > 0; todo = todo[1:] {
			cmd := todo[0]
			if cmd != root && !manual.Show(cmd.Name()) {
				continue
			}
			todo = append(todo, cmd.Commands()...)
			facts = append(facts, cmd.CommandPath())
			cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
				kind := cmp.Or(f.Value.Type(), "text")
				if f.NoOptDefVal != "" {
					kind = "switch"
				}
				for _, spelling := range []string{"--" + f.Name, "-" + f.Shorthand} {
					if spelling != "-" && manual.Show(spelling) {
						facts = append(facts, fmt.Sprintf("%s %s %s = %q", cmd.CommandPath(), spelling, kind, f.DefValue))
					}
				}
			})
		}
	}
	released.CheckRecord(t, "flags.txt", facts)
}
