package front_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/dev/toy"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
	"github.com/cantrip-cards/cantrip/interp"
)

// FuzzCheck checks, for any text, that each problem has a place within its source and is
// no internal error, and that a body with none can be generated, loaded and run.
func FuzzCheck(f *testing.F) {
	for _, name := range []string{"testdata/errors.txtar", "../../dev/paritytest/testdata/language.txtar", "../../dev/paritytest/testdata/everyday.txtar"} {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if strings.HasSuffix(file.Name, ".go") {
				f.Add(`""`, string(file.Data))
			} else {
				f.Add(string(file.Data), "")
			}
		}
	}
	f.Add(`fmt.Sprint(twice(2), pair{1}.n())`, "type pair struct{ a int }\nfunc (p pair) n() int { return p.a }\nfunc twice[T ~int](x T) T { return 2 * x }")
	api := toyapi.API()
	f.Fuzz(func(t *testing.T, text, lib string) {
		u := toyrun.Case{Text: text, Lib: lib}.Unit()
		problems := front.Check(api, nil, []*body.Unit{u})
		for _, p := range problems {
			source := text
			if p.Place.File != nil {
				source = lib
			}
			if strings.Contains(p.Message, "bug in Cantrip") || p.Place.Offset < 0 || p.Place.Offset+p.Length > len(source) {
				t.Fatalf("%v, for %d bytes at %d", p, p.Length, p.Place.Offset)
			}
		}
		if len(problems) > 0 {
			return
		}
		if _, err := gen.Files(api, []*body.Unit{u}, gen.Options{Package: "registry"}); err != nil {
			t.Fatal(err)
		}
		fn, err := interp.New(api).Load(u)
		if err != nil {
			t.Fatal(err)
		}
		limits := body.Limits{Steps: 2000, Depth: 50, Memory: 1 << 20}
		b := body.NewBudget(limits)
		defer func() {
			// Only the interpreter would panic in the name of package reflect.
			if recovered := recover(); recovered != nil {
				if fault := b.Caught(recovered, u, limits); strings.HasPrefix(fault.Message, "reflect") && !strings.Contains(text+lib, "reflect") {
					t.Fatal(fault)
				}
			}
		}()
		fn.(func(*body.Budget, toy.Table) string)(&b, toy.NewTable(new(toy.State)))
	})
}
