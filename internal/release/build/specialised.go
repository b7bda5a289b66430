package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/release/specialise"
)

// Specialises reports whether programs for a link get a kernel that is specialised for its rules.
func Specialises(linked *link.Linked) bool { return specialise.NewPlan(linked, false).Pays() }

// plansFor returns what a program is specialised for, in the order in which it tries them.
func plansFor(linked *link.Linked, moddable bool) []*specialise.Plan {
	plan := specialise.NewPlan(linked, false)
	switch {
	case !plan.Pays():
		return nil
	case moddable:
		return []*specialise.Plan{plan, specialise.NewPlan(linked, true)}
	}
	return []*specialise.Plan{plan}
}

// buildSpecialised builds a program with the specialised kernels of some plans in it. If that
// fails, as with a Go that is much newer than this tool, it says so and builds it without.
func buildSpecialised(ctx context.Context, plans []*specialise.Plan, tool *toolchain, flags []string, build func() error) error {
	if len(plans) == 0 {
		return build()
	}
	imports := filepath.Join(tool.dir, mainDir, "specialised.go")
	err := addSpecialised(ctx, plans, tool, flags, imports)
	if err == nil {
		err = build()
	}
	if err == nil || ctx.Err() != nil {
		return err
	}
	_ = os.Remove(imports)
	if err := build(); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "The kernel could not be specialised for these rules, so games will be slower: %v\n", err)
	return nil
}

// addSpecialised writes a package for each plan, and the file by which the program imports them.
func addSpecialised(ctx context.Context, plans []*specialise.Plan, tool *toolchain, flags []string, imports string) error {
	const name = "specialised"
	main, cache := "package main\n\n", NewCache()
	for i, plan := range plans {
		code := cache.Get(name + plan.Key())
		if code == nil {
			var err error
			code, err = generateSpecialised(ctx, plan, tool, flags, name)
			if err != nil {
				return err
			}
			cache.Put(name+plan.Key(), code)
		}
		// Packages that do not import one another are initialised in the order of their paths.
		dir := fmt.Sprintf("%s/plan%d/%s", mainDir, i, name)
		main += fmt.Sprintf("import _ %q\n", module+"/"+dir)
		if err := write(filepath.Join(tool.dir, dir, name+".go"), code); err != nil {
			return err
		}
	}
	return write(imports, []byte(main))
}

func generateSpecialised(ctx context.Context, plan *specialise.Plan, tool *toolchain, flags []string, name string) ([]byte, error) {
	// The specialiser reads the rules' own bodies from here.
	const dir = mainDir + "/rules"
	files, err := gen.Files(effectsapi.API(), plan.Units(), gen.Options{Package: specialise.BodiesPackage, ImportPath: module + "/" + dir})
	for _, f := range files {
		err = errors.Join(err, write(filepath.Join(tool.dir, dir, f.Name), f.Content))
	}
	if err != nil {
		return nil, err
	}
	return plan.Generate(ctx, specialise.Module{Dir: tool.dir, Env: tool.env, Flags: slices.Clip(flags), Bodies: module + "/" + dir}, name)
}
