package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/release/build"
)

func buildCommand(p *command.Program) *cobra.Command {
	var output, target string
	var o build.Options
	var plugin bool
	example := "PACK -o release\n  PACK -o release.exe --moddable --target windows/amd64\n  PACK -o game.wasm --target js/wasm\n  PACK --mod mymod --plugin -o mymod.so"
	c := p.NewPackCommand("build", nil, "Build a game into one program", example, func(c *command.PackCommand) (err error) {
		if output == "" {
			return errors.New("-o is missing: name the program to write")
		}
		o.Target, err = build.ParseTarget(target)
		if err != nil {
			return err
		}
		if err := c.Link(); err != nil {
			return err
		}
		var files []string
		if plugin {
			files, err = build.Plugin(c.Context(), c.Linked, output, o.Target)
		} else {
			files, err = build.Release(c.Context(), c.Linked, output, o)
		}
		if err != nil {
			return err
		}
		for _, file := range files {
			c.Result(command.Written{File: file}, "built %s", file)
		}
		if plugin || o.PluginHost {
			command.Notef(c.Command, "A plugin is trusted code: nothing checks it when it is loaded. Host and plugin need cgo,\n"+
				"are not static, do not exist for Windows, and must be built by the same cantrip and the same Go.")
		}
		return nil
	})
	flags := c.Flags()
	flags.StringVarP(&output, "output", "o", "", "the `program` to write")
	flags.StringVar(&target, "target", "", "build for another `OS/ARCH`, such as windows/amd64 or js/wasm")
	flags.BoolVar(&o.Moddable, "moddable", false, "add the checker and the interpreter, so that players can load mods")
	flags.BoolVar(&o.PluginHost, "plugin-host", false, "let the release load plugins; it then needs cgo and is not static")
	flags.BoolVar(&plugin, "plugin", false, "build the mods as a plugin for such a release")
	command.CompleteFlag(c.Command, "target", command.Words(build.Targets()...))
	c.MarkFlagsMutuallyExclusive("plugin", "plugin-host")
	c.MarkFlagsMutuallyExclusive("plugin", "moddable")
	return c.Command
}
