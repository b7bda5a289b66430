package author

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/packfmt"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// A formatRun is one call of fmt.
type formatRun struct {
	*command.Output
	program *command.Program
	check   bool
	mods    []string
}

func fmtCommand(p *command.Program) *cobra.Command {
	cmd := &cobra.Command{
		Use: "fmt PACK", Short: "Put a pack's bodies and helpers in gofmt's form",
		Example: "  " + p.Name + " fmt mymod\n  " + p.Name + " fmt mymod --check", Args: command.Args("PACK"), ValidArgsFunction: command.CompletePacks,
	}
	r := &formatRun{Output: command.NewOutput(cmd), program: p}
	cmd.Flags().BoolVar(&r.check, "check", false, "change nothing, and exit with 1 if a file would change")
	cmd.Flags().StringArrayVar(&r.mods, "mod", nil, "format a mod of PACK too; may be repeated")
	command.CompleteFlag(cmd, "mod", command.CompletePacks)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return r.run(slices.Concat(args, r.mods)) }
	return cmd
}

func (r *formatRun) run(names []string) error {
	var given []*source.Pack
	for _, name := range names {
		p, err := source.Open(name)
		if err != nil {
			return err
		}
		given = append(given, p)
	}
	packs := slices.DeleteFunc(slices.Clone(given), func(p *source.Pack) bool { return !r.check && !isFolder(p) })
	if len(packs) == 0 {
		return fmt.Errorf("%s is a zip or a shipped pack, which cannot be written: name a folder, or add --check", names[0])
	}
	var problems diag.List
	unformatted := false
	for _, p := range packs {
		others := slices.Concat(given, r.required(p, given))
		f := packfmt.New(p, others...)
		changes := f.Changes()
		for _, change := range changes {
			if err := r.apply(change); err != nil {
				return err
			}
			unformatted = r.check
		}
		if !r.check && len(changes) > 0 && len(f.Problems) > 0 {
			// What was left alone may now stand on other lines.
			written, err := source.Open(p.Root())
			if err != nil {
				return err
			}
			f = packfmt.New(written, others...)
			f.Changes()
		}
		problems = append(problems, f.Problems...)
	}
	for _, d := range diag.First(problems.Sorted(), diag.MaxShown) {
		r.Result(d, "%v", d)
	}
	if unformatted || problems.Err() != nil {
		return command.ErrReported
	}
	return nil
}

func (r *formatRun) apply(change packfmt.Change) error {
	path := change.File.Path
	if r.check {
		r.Result(command.Written{File: path}, "%s is not formatted", path)
		return nil
	}
	if err := change.Write(); err != nil {
		return err
	}
	r.Result(command.Written{File: path}, "formatted %s", path)
	return nil
}

// required returns the packs that a mod may need: a release's own game, or those that an editor
// would find near it. Without them fewer of its strings are known to be bodies, which is no error.
func (r *formatRun) required(p *source.Pack, given []*source.Pack) []*source.Pack {
	isMissing := func(d source.Dependency) bool {
		isGiven := slices.ContainsFunc(given, func(q *source.Pack) bool { return q.Name() == d.Name.Text })
		return d.Kind == source.Required && !isGiven && !slices.Contains(source.Shipped(), d.Name.Text)
	}
	if r.program.Release {
		if linked, _, _ := r.program.Link(nil); linked != nil {
			return linked.Packs
		}
	} else if manifest, err := filepath.Abs(p.Manifest().File.Path); err == nil && slices.ContainsFunc(p.Dependencies(), isMissing) {
		if doc, err := new(language.Service).Document(manifest); err == nil {
			return doc.Linked.Packs
		}
	}
	return nil
}

func isFolder(p *source.Pack) bool {
	info, err := os.Stat(p.Root())
	return !p.IsShipped() && err == nil && info.IsDir()
}
