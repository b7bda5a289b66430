package author

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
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
		p, err := source.Open(args[0])
		if err != nil {
			return err
		}
		if output == "" {
			output = p.Name() + "-" + p.Version() + ".zip"
		}
		if err := checkZipPath(output, p); err != nil {
			return err
		}
		var zipped bytes.Buffer
		if err := p.WriteZip(&zipped); err != nil {
			return err
		}
		if err := atomicfile.Write(output, zipped.Bytes(), 0o666); err != nil {
			return err
		}
		digest := fmt.Sprintf("%x", sha256.Sum256(zipped.Bytes()))
		out.Result(struct {
			command.Written
			SHA256 string `json:"sha256"`
		}{command.Written{File: output}, digest}, "wrote %s\nsha256 %s", output, digest)
		return nil
	}
	return cmd
}

// checkZipPath fails if a file is anything but a zip that this command wrote of the same pack.
func checkZipPath(path string, p *source.Pack) error {
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(old) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	earlier, err := source.ReadZip(old, path)
	var reason string
	switch {
	case err != nil:
		reason = "is no pack"
	case earlier.Name() != p.Name():
		reason = "is the pack " + earlier.Name()
	case hasDatedFile(old):
		reason = "was written or changed by another program"
	default:
		return nil
	}
	return fmt.Errorf("%s is in the way, and %s: move it, or choose another name", path, reason)
}

// hasDatedFile tells other programs' zips from those of [source.Pack.WriteZip], which writes no dates.
func hasDatedFile(data []byte) bool {
	const firstYear = 1980
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	return err != nil || slices.ContainsFunc(z.File, func(f *zip.File) bool { return f.Modified.Year() >= firstYear })
}
