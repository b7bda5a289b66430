package command

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// Formats are the versions that decide which packs and plugins fit a program.
type Formats struct {
	Format    int    `json:"format"`
	Semantics int    `json:"semantics"`
	Go        string `json:"go"`
}

// ThisBuild returns those of the running program.
func ThisBuild() Formats { return Formats{source.Format, body.Semantics, runtime.Version()} }

func (f Formats) String() string {
	return fmt.Sprintf("pack format %d, semantics %d, built with %s", f.Format, f.Semantics, f.Go)
}

// AddVersion gives a program the command version and the flag --version, which
// print the same.
func AddVersion(root *cobra.Command, short string, show func(*Output) error) {
	cmd := &cobra.Command{Use: "version", Short: short, Example: "  " + root.Name() + " version", Args: Args()}
	out := NewOutput(cmd)
	cmd.RunE = func(*cobra.Command, []string) error { return show(out) }
	root.AddCommand(cmd)
	asked := root.Flags().Bool("version", false, "print the version")
	root.RunE = func(*cobra.Command, []string) error {
		if *asked {
			return show(out)
		}
		return root.Help()
	}
}
