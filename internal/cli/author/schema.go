package author

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
)

const schemaFile = "pack.schema.json"

func schemaCommand(p *command.Program) *cobra.Command {
	var path string
	c := p.NewPackCommand("schema", nil, "Write the pack's JSON Schema, for editors", "PACK\n  PACK --mod mymod\n  PACK -o -", func(c *command.PackCommand) error {
		if err := c.Link(); err != nil {
			return err
		}
		if names := c.Names(); path == "" && len(names) > 0 {
			if info, err := os.Stat(names[len(names)-1]); err == nil && info.IsDir() {
				path = filepath.Join(names[len(names)-1], schemaFile)
			}
		}
		data := schema.Generate(c.Linked)
		if path == "" || path == "-" {
			c.Result(json.RawMessage(data), "%s", bytes.TrimSpace(data))
			return nil
		}
		if !isSchemaOrFree(path) {
			return fmt.Errorf("%s is there already, and is no schema that this command wrote: move it, or choose another name", path)
		}
		if err := atomicfile.Write(path, data, 0o666); err != nil {
			return err
		}
		c.Result(command.Written{File: path}, "wrote %s", path)
		return nil
	})
	c.Flags().StringVarP(&path, "output", "o", "", "the `file`, or - for standard output (default: "+schemaFile+" in the last pack's folder)")
	c.TakeModsAsArgs()
	return c.Command
}

func isSchemaOrFree(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err != nil
	}
	old, err := os.ReadFile(path)
	return err == nil && (len(old) == 0 || bytes.Contains(old, []byte("\"Written by `cantrip schema`.\"")))
}
