package randbody_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/randbody"
)

const toyPath = "github.com/cantrip-cards/cantrip/internal/dev/toy"

// header begins a Go file in which bodies mean what they do in Go itself.
const header = `package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	. "` + toyPath + `"
)

var _ = []any{cmp.Less[int], errors.New, fmt.Sprint, maps.Clone[map[int]int], math.Pi,
	slices.Clip[[]int], sort.Ints, strconv.Itoa, strings.Cut, Calm}
`

type importer map[string]*types.Package

func (m importer) Import(path string) (*types.Package, error) { return m[path], nil }

var imported = sync.OnceValues(func() (importer, error) {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes},
		"cmp", "errors", "fmt", "maps", "math", "slices", "sort", "strconv", "strings", toyPath)
	m := importer{}
	for _, p := range pkgs {
		m[p.PkgPath] = p.Types
	}
	return m, err
})

// typeErrors checks a body with go/types. Each error's offset is into text.
func typeErrors(t *testing.T, text string) (errs scanner.ErrorList) {
	t.Helper()
	imports, err := imported()
	if err != nil {
		t.Fatal(err)
	}
	const before = header + "func _(table Table) string {\n"
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", before+text+"}", parser.SkipObjectResolution)
	if err != nil {
		errs = err.(scanner.ErrorList)
	} else {
		config := types.Config{Importer: imports, Error: func(err error) {
			errs.Add(fset.Position(err.(types.Error).Pos), err.(types.Error).Msg)
		}}
		_, _ = config.Check("main", fset, []*ast.File{file}, nil)
	}
	for _, e := range errs {
		e.Pos.Offset -= len(before)
	}
	return errs
}

func checker(t *testing.T) randbody.Checker {
	return func(text string) (offsets []int) {
		for _, e := range typeErrors(t, text) {
			offsets = append(offsets, e.Pos.Offset)
		}
		return offsets
	}
}

// A goResult is what a body gives under Go: its result, quoted, or a fault.
type goResult struct {
	Quoted string
	Fault  body.FaultKind
}

const runner = `package main

import (
	"encoding/json"
	"os"
	"strconv"

	"github.com/cantrip-cards/cantrip/effects/body"
	"` + toyPath + `"
)

func run(f func(toy.Table) string) (result map[string]any) {
	defer func() {
		if r := recover(); r != nil {
			result = map[string]any{"Fault": new(body.Budget).Caught(r, nil, body.Limits{}).Kind}
		}
	}()
	return map[string]any{"Quoted": strconv.Quote(f(toy.NewTable(new(toy.State))))}
}

func main() {
	var results []any
	for _, f := range bodies {
		results = append(results, run(f))
	}
	if json.NewEncoder(os.Stdout).Encode(results) != nil {
		os.Exit(1)
	}
}
`

// runUnderGo compiles the bodies as they are, against Go's own library, and runs them.
func runUnderGo(t *testing.T, bodies []randbody.Body, buildFlags ...string) (results []goResult) {
	t.Helper()
	var source strings.Builder
	source.WriteString(header + "var bodies = []func(Table) string{\n")
	for _, b := range bodies {
		source.WriteString("func(table Table) string {\n" + b.Text() + "},\n")
	}
	source.WriteString("}\n")

	// An overlay puts the program inside the module, where it can import toy,
	// and leaves nothing there.
	dir := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	overlay := write("overlay.json", fmt.Sprintf(`{"Replace": {"original/bodies.go": %q, "original/main.go": %q}}`,
		write("bodies.go", source.String()), write("main.go", runner)))
	args := append([]string{"run", "-overlay", overlay}, buildFlags...)
	cmd := exec.CommandContext(t.Context(), "go", append(args, "./original")...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("running bodies under Go: %v\n%s", err, &stderr)
	}
	if err := json.Unmarshal(out, &results); err != nil {
		t.Fatal(err)
	}
	return results
}
