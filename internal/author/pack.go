package author

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/command"
	"github.com/cantrip-cards/cantrip/internal/link"
)

func packCommand(program *command.Program) *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use: "pack PACK", Short: "Write a pack as a zip, for use as a mod or an update",
		Example: "  " + program.Name + " pack mymod -o mymod.zip", Args: command.Args("PACK"), ValidArgsFunction: command.CompletePacks,
	}
	out := command.NewOutput(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `zip` to write (default: NAME-VERSION.zip)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		p, err := link.Open(args[0])
		if err != nil {
			return err
		}
		if output == "" {
			output = p.Name() + "-" + p.Version() + ".zip"
		}
		if old, err := os.ReadFile(output); !errors.Is(err, fs.ErrNotExist) && len(old) > 0 {
			if _, err := link.ReadZip(old, output); err != nil {
				return fmt.Errorf("%s is in the way, and is no pack: move it, or choose another name", output)
			}
		}
		var zip bytes.Buffer
		if err := p.WriteZip(&zip); err != nil {
			return err
		}
		if err := atomicfile.Write(output, zip.Bytes(), 0o666); err != nil {
			return err
		}
		digest := fmt.Sprintf("%x", sha256.Sum256(zip.Bytes()))
		out.Result(struct {
			command.Written
			SHA256 string `json:"sha256"`
		}{command.Written{File: output}, digest}, "wrote %s\nsha256 %s", output, digest)
		return nil
	}
	return cmd
}
