package formula

import (
	"fmt"
	"go/ast"
	"go/constant"
	goparser "go/parser"
	"go/token"
	"go/types"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// readStat gives an operation, to show that what read returns is bracketed.
func readStat(n Name) string { return fmt.Sprintf("zero + %v", stat(n)) }

// allowedNames returns a package whose scope has all that the Go text may use.
func allowedNames() *types.Package {
	pkg, mathPkg := types.NewPackage("p", "p"), types.NewPackage("math", "math")
	x := types.NewParam(token.NoPos, nil, "", types.Typ[types.Float64])
	for name, arity := range map[string]int{"Floor": 1, "Ceil": 1, "Pow": 2, "Min": 2, "Max": 2} {
		params := types.NewTuple(slices.Repeat([]*types.Var{x}, arity)...)
		signature := types.NewSignatureType(nil, nil, nil, params, types.NewTuple(x), false)
		mathPkg.Scope().Insert(types.NewFunc(token.NoPos, mathPkg, name, signature))
	}
	pkg.Scope().Insert(types.NewPkgName(token.NoPos, pkg, "math", mathPkg))
	pkg.Scope().Insert(types.NewVar(token.NoPos, pkg, "zero", x.Type()))
	return pkg
}

// checkGo type-checks the Go text and evaluates it as a compiler would, with
// exact constants, against the reference.
func checkGo(t *testing.T, text string, f *Formula) {
	t.Helper()
	var read []Name
	code := f.Go(func(n Name) string {
		read = append(read, n)
		return readStat(n)
	})
	if !slices.Equal(read, f.Names()) {
		t.Fatalf("%s: read %v, want %v", text, read, f.Names())
	}
	fset, info := token.NewFileSet(), &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	expr, err := goparser.ParseExprFrom(fset, "", code, 0)
	if err == nil {
		err = types.CheckExpr(fset, allowedNames(), token.NoPos, expr, info)
	}
	if err != nil || info.TypeOf(expr) != types.Typ[types.Float64] {
		t.Fatalf("%s: %s is not a float64: %v", text, code, err)
	}
	if got, want := evaluateGo(expr, info), evaluate(f.root); !same(got, want) {
		t.Fatalf("%s: %s gives %v, want %v", text, code, got, want)
	}
}

func evaluateGo(e ast.Expr, info *types.Info) float64 {
	if value := info.Types[e].Value; value != nil {
		x, _ := constant.Float64Val(value)
		return x
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return evaluateGo(e.X, info)
	case *ast.UnaryExpr:
		return -evaluateGo(e.X, info)
	case *ast.BinaryExpr:
		return binary[e.Op.String()](evaluateGo(e.X, info), evaluateGo(e.Y, info))
	case *ast.CallExpr:
		x := evaluateGo(e.Args[0], info)
		function, ok := e.Fun.(*ast.SelectorExpr)
		switch {
		case !ok:
			return x
		case len(e.Args) == 1:
			return unary[function.Sel.Name](x)
		}
		return binary[function.Sel.Name](x, evaluateGo(e.Args[1], info))
	}
	return 0 // the variable zero
}

func randomFormula(r *rand.Rand, depth int) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	if depth == 0 {
		return pick("0", "1", "2", "3", "0.1", "0.7", "123456789012345678901234567890", "hp", "self.weight")
	}
	sub := func() string { return randomFormula(r, r.IntN(depth)) }
	switch r.IntN(8) {
	case 0:
		return pick("-", "+") + sub()
	case 1:
		return pick("", "floor", "ceil", "min") + "(" + sub() + ")"
	case 2:
		return pick("min", "max") + "(" + sub() + "," + sub() + pick("", ","+sub()) + ")"
	case 3:
		return "(" + sub() + pick("+", "-", "*", "/") + sub() + ")"
	}
	return sub() + pick("+", "-", "*", "/", "^") + sub()
}

func corpus() []string {
	texts, r := slices.Sorted(maps.Keys(values)), rand.New(rand.NewPCG(1, 2))
	for range 500 {
		texts = append(texts, randomFormula(r, 6))
	}
	return texts
}

func TestGoTypeChecksAndAgrees(t *testing.T) {
	for _, text := range corpus() {
		checkGo(t, text, mustParse(t, text))
	}
}

func TestGoText(t *testing.T) {
	for text, want := range map[string]string{
		"-2":              "float64((-2))",
		"a * b + 1":       "(float64((a) * (b)) + 1)",
		"1 / 2":           "float64(math.Max(1, 1) / 2)",
		"min(a, b, c, 4)": "math.Min(math.Min((a), (b)), math.Min((c), 4))",
	} {
		if got := mustParse(t, text).Go(func(n Name) string { return n.Text }); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestGoCompiled(t *testing.T) {
	goTool, err := exec.LookPath("go")
	if err != nil || testing.Short() {
		t.Skip("skipped: this needs the go command, and -short off")
	}
	texts := corpus()
	var program strings.Builder
	program.WriteString("package main\nimport \"math\"\nvar zero float64\nfunc main() {\n")
	for _, text := range texts {
		fmt.Fprintf(&program, "println(math.Float64bits(%s))\n", mustParse(t, text).Go(readStat))
	}
	program.WriteString("}\n")
	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(program.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(goTool, "run", file).CombinedOutput()
	lines := strings.Fields(string(out))
	if err != nil || len(lines) != len(texts) {
		t.Fatalf("go run: %v\n%s", err, out)
	}
	for i, text := range texts {
		bits, err := strconv.ParseUint(lines[i], 10, 64)
		if got, want := math.Float64frombits(bits), evaluate(mustParse(t, text).root); err != nil || !same(got, want) {
			t.Errorf("%s: compiled gives %v (%v), want %v", text, got, err, want)
		}
	}
}
