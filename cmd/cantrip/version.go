package main

import (
	"cmp"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
)

// version is set by -ldflags "-X main.version=v1.2.3".
var version string

func toolVersion() string {
	built := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	return cmp.Or(version, built, "(devel)")
}

func addVersion(root *cobra.Command) {
	command.AddVersion(root, "Print the version", func(out *command.Output) error {
		v := struct {
			Version string `json:"version"`
			command.Formats
		}{toolVersion(), command.ThisBuild()}
		out.Result(v, "cantrip %s, %v", v.Version, v.Formats)
		return nil
	})
}
