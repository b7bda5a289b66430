package released

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/go/packages"

	"github.com/cantrip-cards/cantrip/internal/compiler/library"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var publicPackages = sync.OnceValue(func() []*packages.Package {
	var paths []string
	for _, p := range must(packages.Load(&packages.Config{Mode: packages.NeedName}, module+"/...")) {
		if p.Name != "main" && !strings.Contains(p.PkgPath, "/internal/") {
			paths = append(paths, p.PkgPath)
		}
	}
	return must(packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes}, paths...))
})

// goAPI returns the facts of the exports that some pages show.
func goAPI(t *testing.T, pages Pages) []string {
	var public []*types.Package
	for _, p := range publicPackages() {
		if len(p.Errors) > 0 {
			t.Fatal(p.Errors)
		}
		public = append(public, p.Types)
	}
	docs := newGoDocs(pages, public...)
	s := &apiSurface{label: shortPath, reached: map[*types.TypeName]bool{}, keep: docs.show, keepKey: pages.Show}
	for _, pkg := range public {
		s.addPackage(pkg)
	}
	return s.facts
}

func TestRecordOfGoAPI(t *testing.T) {
	CheckRecord(t, "go-api.txt", goAPI(t, append(Manual(t), examples(t)...)))
}

// TestRecordOfEffectAPI takes a standard package whole, as the manual names only the package.
func TestRecordOfEffectAPI(t *testing.T) {
	api, manual := effectsapi.API(), Manual(t)
	lib := must(library.New(api))
	s := &apiSurface{label: (*types.Package).Name}
	s.keep = func(pkg *types.Package, name string) bool {
		if pkg != lib.API {
			return manual.Show(pkg.Name())
		}
		// The manual has types as headings, which are no code.
		_, isType := pkg.Scope().Lookup(name).(*types.TypeName)
		return !api.Symbols[name].Hidden && (isType || manual.Show(name[strings.LastIndex(name, ".")+1:]))
	}
	s.addPackage(lib.API)
	for name, symbol := range api.Symbols {
		if !symbol.Changes && strings.Contains(name, ".") && s.keep(lib.API, name) {
			s.add(lib.API, "%s may be called in a query", name)
		}
	}
	for _, name := range lib.StdNames() {
		s.addPackage(lib.Std(name))
	}
	for sh := range abi.Deck + 1 {
		s.facts = append(s.facts, strings.TrimSpace(fmt.Sprintf("body (%s) %s", sh.Signature().Params, sh.Signature().Result)))
	}
	CheckRecord(t, "effect-api.txt", s.facts)
}

// TestRecordOfPackKeys goes by the schema, which has every key that the linker reads.
func TestRecordOfPackKeys(t *testing.T) {
	pack := must(source.Read(fstest.MapFS{"pack.json": {Data: []byte(`{"format": 1, "name": "empty"}`)}}, "empty"))
	linked, _ := link.Link(pack)
	var document struct{ Definitions map[string]any }
	if err := json.Unmarshal(schema.Generate(linked), &document); err != nil {
		t.Fatal(err)
	}
	manual := Manual(t)
	var facts []string
	var walk func(path string, v any)
	walk = func(path string, v any) {
		switch v := v.(type) {
		case []any:
			for _, item := range v {
				walk(path, item)
			}
		case map[string]any:
			for word, inner := range v {
				if keys, ok := inner.(map[string]any); ok && word == "properties" {
					for key, value := range keys {
						if manual.Show(key) {
							facts = append(facts, path+"."+key)
							walk(path+"."+key, value)
						}
					}
				} else {
					walk(path, inner)
				}
			}
		}
	}
	for name, definition := range document.Definitions {
		walk(name, definition)
	}
	CheckRecord(t, "pack-keys.txt", facts)
}

func TestPublicPackagesAreDocumented(t *testing.T) {
	for _, p := range publicPackages() {
		fset := token.NewFileSet()
		var files []*ast.File
		for _, name := range slices.Concat(p.GoFiles, must(filepath.Glob(filepath.Join(p.Dir, "*_test.go")))) {
			files = append(files, must(parser.ParseFile(fset, name, nil, parser.ParseComments)))
		}
		if !slices.ContainsFunc(doc.Examples(files...), func(e *doc.Example) bool { return e.Output != "" }) {
			t.Errorf("%s has no example with output", p.PkgPath)
		}
		d := must(doc.NewFromFiles(fset, files, p.PkgPath))
		need := func(name, comment string) {
			if comment == "" {
				t.Errorf("%s: %s has no doc comment", p.PkgPath, name)
			}
		}
		need("the package", d.Doc)
		values, funcs := slices.Concat(d.Consts, d.Vars), d.Funcs
		for _, typ := range d.Types {
			need(typ.Name, typ.Doc)
			values, funcs = slices.Concat(values, typ.Consts, typ.Vars), slices.Concat(funcs, typ.Funcs, typ.Methods)
		}
		for _, v := range values {
			need(v.Names[0], v.Doc)
		}
		for _, f := range funcs {
			need(f.Recv+" "+f.Name, f.Doc)
		}
	}
}
