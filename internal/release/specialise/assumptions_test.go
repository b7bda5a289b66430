package specialise

import (
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
)

var loadKernel = sync.OnceValues(func() (*ssa.Program, error) {
	const example = module + "/internal/release/specialise/testdata/order"
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, append([]string{example}, exported...)...)
	if err != nil {
		return nil, err
	}
	program, _ := ssautil.Packages(loaded, ssa.InstantiateGenerics)
	program.Build()
	return program, nil
})

func kernelProgram(t *testing.T) *ssa.Program {
	short.Skip(t)
	program, err := loadKernel()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// A rename in the kernel would otherwise drop an assumption in silence.
func TestAssumptionsNameWhatExists(t *testing.T) {
	program, exists := kernelProgram(t), map[string]bool{"effects.*.*": true, "[]effects.Enum": true}
	for _, path := range exported {
		for _, member := range program.ImportedPackage(path).Members {
			name := plainName(member.Type())
			if s, ok := member.Type().Underlying().(*types.Struct); ok {
				exists[name], exists[name+".*"] = true, true
				for field := range s.Fields() {
					exists[name+"."+field.Name()] = true
				}
			}
		}
	}
	var files []string
	for fn := range ssautil.AllFunctions(program) {
		exists[fn.Name()], files = true, append(files, fileOf(fn))
	}
	names := slices.Concat(rareFunctions, queries, []string{beginReads})
	for name := range treatments {
		names = append(names, name)
	}
	for name := range declarations {
		names = append(names, name)
	}
	for _, name := range names {
		if !exists[name] {
			t.Errorf("there is no %s", name)
		}
	}
	for _, prefix := range slices.Concat(rareFiles, turnFiles) {
		if !slices.ContainsFunc(files, func(file string) bool { return strings.HasPrefix(filepath.Base(file), prefix) }) {
			t.Errorf("no file begins with %s", prefix)
		}
	}
	kernel := program.ImportedPackage(kernelPath).Pkg
	for path := range bounds {
		holder := kernel.Scope().Lookup("Game").Type()
		for name := range strings.SplitSeq(path, ".") {
			field, _, _ := types.LookupFieldOrMethod(holder, true, kernel, name)
			if field == nil {
				t.Fatalf("a game has no %s", path)
			}
			holder = field.Type()
		}
	}
}

// calls reports whether a function can reach one with a name, other than through a function value or an interface.
func calls(fn *ssa.Function, name string, seen map[*ssa.Function]bool) bool {
	if fn.Name() == name || seen[fn] {
		return fn.Name() == name
	}
	seen[fn] = true
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			for _, operand := range instr.Operands(nil) {
				if callee, ok := (*operand).(*ssa.Function); ok && calls(callee, name, seen) {
					return true
				}
			}
		}
	}
	return false
}

func TestEveryLastingCallIsListed(t *testing.T) {
	found := map[string]bool{}
	for fn := range ssautil.AllFunctions(kernelProgram(t)) {
		if o := fn.Object(); o != nil && o.Pkg().Path() == effectsPath && o.Exported() && calls(fn, "addLasting", map[*ssa.Function]bool{}) {
			i := slices.IndexFunc(abi.LastingCalls, func(name string) bool { return strings.HasPrefix(o.Name(), name) })
			if i < 0 {
				t.Fatalf("%v makes a lasting change, but is not among abi.LastingCalls", fn)
			}
			found[abi.LastingCalls[i]] = true
		}
	}
	if len(found) != len(abi.LastingCalls) {
		t.Errorf("only these of %v make a lasting change: %v", abi.LastingCalls, found)
	}
}
