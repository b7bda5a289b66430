package main

import (
	"cmp"
	"errors"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/compiler/gendir"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
)

func genCommand(p *command.Program) *cobra.Command {
	var dir string
	var options gen.Options
	var onlyCheck bool
	c := p.NewPackCommand("gen", nil, "Write a pack's bodies as a Go package", "PACK -o registry", func(c *command.PackCommand) error {
		if dir == "" {
			return errors.New("-o is missing: name the folder to write")
		}
		if err := c.Link(); err != nil {
			return err
		}
		options.Package = cmp.Or(options.Package, packageFor(dir))
		options.ImportPath = cmp.Or(options.ImportPath, gendir.ImportPath(dir), options.Package)
		files, err := gen.Files(effectsapi.API(), c.Linked.Units(), options)
		if err != nil {
			return err
		}
		plan, err := gendir.Compare(dir, files)
		if unreadable := (*fs.PathError)(nil); errors.As(err, &unreadable) {
			return err
		} else if err != nil {
			return command.ContentError{Err: err}
		}
		format := "%s is stale"
		if !onlyCheck {
			format, err = "updated %s", plan.Apply()
			if err != nil {
				return err
			}
		}
		for _, file := range plan.Stale() {
			c.Result(command.Written{File: file}, format, file)
		}
		if onlyCheck && len(plan.Stale()) > 0 {
			return command.ErrReported
		}
		return nil
	})
	c.Flags().StringVarP(&dir, "output", "o", "", "the `folder` to write")
	c.Flags().BoolVar(&onlyCheck, "check", false, "write nothing, and fail if the folder is not up to date")
	c.Flags().StringVar(&options.Package, "package", "", "the package's `name` (default: that of the Go files in the folder, or registry)")
	c.Flags().StringVar(&options.ImportPath, "import-path", "", "the package's import `path`, which its shards need (default: from go.mod)")
	return c.Command
}

// packageFor returns the package of the Go files in a folder. A new one is not
// named for its folder, so that a pack gives the same bytes wherever they go.
func packageFor(dir string) string {
	names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, name := range names {
		f, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly)
		if err == nil && !strings.HasSuffix(name, "_test.go") {
			return f.Name.Name
		}
	}
	return "registry"
}
