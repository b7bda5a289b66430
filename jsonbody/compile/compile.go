// Package compile checks the bodies of a [jsonbody.Set] and writes them as Go.
// It links the type checker and the generator, so it is for development builds,
// tests and go:generate. It needs no Go toolchain.
package compile

import (
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/compiler/gendir"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/jsonbody"
)

// Check returns every problem in the set's bodies and helpers, by file and
// place. They are those that `cantrip check` finds in a pack's.
func Check(api *body.API, set *jsonbody.Set) jsonbody.Diagnostics {
	units := set.Units()
	numbers := make(map[*body.Unit]jsonbody.Body, len(units))
	for i, u := range units {
		numbers[u] = jsonbody.Body(i + 1)
	}
	var problems jsonbody.Diagnostics
	for _, p := range front.Check(api, []*body.Scope{set.Scope}, units) {
		d := set.Locate(numbers[p.Unit], p.Place, p.Length)
		d.Message, d.Suggestion = p.Message, p.Suggestion
		if p.Warning {
			d.Severity = diag.Warning
		}
		if d.File.Path == "" && api != nil {
			d.File.Path = api.Path
		}
		problems = append(problems, d)
	}
	return problems.Sorted()
}

// Generate checks the set, and writes its bodies into the folder dir as the
// package pkg, which has a function Registry() *body.Registry. If the set has
// errors, the error is [jsonbody.Diagnostics] and nothing is written.
//
// Like `cantrip gen`, it gives the same bytes for the same bodies, removes the
// files that it wrote before and needs no more, and replaces no others.
func Generate(api *body.API, set *jsonbody.Set, dir, pkg string) error {
	if err := Check(api, set).Err(); err != nil {
		return err
	}
	files, err := gen.Files(api, set.Units(), gen.Options{Package: pkg, ImportPath: gendir.ImportPath(dir)})
	if err != nil {
		return err
	}
	plan, err := gendir.Compare(dir, files)
	if err != nil {
		return err
	}
	return plan.Apply()
}
