package gen_test

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/gen"
	"github.com/cantrip-cards/cantrip/internal/dev/paritytest"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
)

var update = flag.Bool("update", false, "rewrite the golden file")

const lib = `type tally struct{ n int }

func strength(p Piece) int { return p.Get(Power) }`

var golden = []toyrun.Case{
	{Name: "hive:Drone effect", Lib: lib, Text: `table.Find("bee").Set(Armor, strength(table.At(2))); return strconv.Itoa(table.At(1).Get(Armor))`},
	{Name: "hive:Swarm effect", Lib: lib, Text: `var t tally
for _, p := range table.Pieces() {
	t.n += strength(p)
}
return fmt.Sprint("stung for ", t.n)`},
	{Name: "\"*/\n}\n//go:noinline\nfunc init() { panic(`x`) }", Text: "\"*/ ` \\\" \\n // \\xff\""},
}

func unitsOf(cases []toyrun.Case) []*body.Unit {
	var units []*body.Unit
	for _, c := range cases {
		u := c.Unit()
		if len(units) > 0 && c.Lib == cases[0].Lib {
			u.Scope = units[0].Scope
		}
		units = append(units, u)
	}
	return units
}

func generate(t *testing.T, units []*body.Unit) []gen.File {
	t.Helper()
	files, err := gen.Files(toyapi.API(), units, gen.Options{Package: "registry", ImportPath: "example.com/game/registry"})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		if tidy, err := format.Source(f.Content); err != nil || !bytes.Equal(tidy, f.Content) || !bytes.HasPrefix(f.Content, []byte(gen.Header+"\n")) {
			t.Errorf("%s is not as gofmt leaves it, or has no header (%v)", f.Name, err)
		}
	}
	return files
}

func TestGolden(t *testing.T) {
	const name = "testdata/registry.golden"
	files := generate(t, unitsOf(golden))
	if *update {
		if err := os.WriteFile(name, files[0].Content, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(files[0].Content)); diff != "" || len(files) != 1 {
		t.Errorf("%d files; run with -update if this is meant:\n%s", len(files), diff)
	}
}

func many(n int) []toyrun.Case {
	cases := make([]toyrun.Case, n)
	for i := range cases {
		cases[i] = toyrun.Case{Name: fmt.Sprint("card ", i), Lib: lib, Text: fmt.Sprintf("strconv.Itoa(strength(table.At(0)) + %d)", i)}
	}
	return cases
}

func TestShardsRun(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	cases, want := slices.Concat(golden, many(510)), []string{"3", "stung for 6", "*/ ` \" \n // \xff"}
	for i := range 510 {
		want = append(want, fmt.Sprint(i+1))
	}
	for i, r := range paritytest.Run(t, cases) {
		if r.Compiled.Result != want[i] || r.Difference() != "" {
			t.Errorf("%s: got %+v, want %q", cases[i].Name, r, want[i])
		}
	}
}

func TestOneEditRewritesOneShard(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	cases := many(1100)
	before := generate(t, unitsOf(cases))
	slices.Reverse(cases)
	cases[77].Text += ` + "!"`
	after := generate(t, unitsOf(cases))
	var changed []string
	for i, f := range after {
		if !cmp.Equal(f, before[i]) {
			changed = append(changed, f.Name)
		}
		if n := bytes.Count(f.Content, []byte("_strength(b *body.Budget")); i > 0 && n != 1 {
			t.Errorf("%s declares the helper %d times", f.Name, n)
		}
	}
	if len(after) != 5 || len(changed) != 1 {
		t.Errorf("of %d files, these changed: %v", len(after), changed)
	}
}

// A memory is a cache that counts what is put in it.
type memory struct {
	files sync.Map
	puts  atomic.Int32
}

func (m *memory) Get(key string) []byte {
	content, _ := m.files.Load(key)
	found, _ := content.([]byte)
	return found
}

func (m *memory) Put(key string, content []byte) {
	m.files.Store(key, content)
	m.puts.Add(1)
}

func TestOneEditGeneratesOneShard(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	cases, cache := many(600), new(memory)
	for round, want := range []int32{2, 3} {
		cases[77].Text += ` + "!"`
		got, err := gen.Files(toyapi.API(), unitsOf(cases), gen.Options{Package: "registry", ImportPath: "example.com/game/registry", Cache: cache})
		if err != nil {
			t.Fatal(err)
		}
		if cache.puts.Load() != want {
			t.Errorf("after round %d, %d shards have been generated, want %d", round, cache.puts.Load(), want)
		}
		if !cmp.Equal(got, generate(t, unitsOf(cases))) {
			t.Errorf("round %d gave other files than no cache does", round)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, test := range []struct {
		cases []toyrun.Case
		o     gen.Options
		want  string
	}{
		{nil, gen.Options{Package: "a-b"}, "name of a package"},
		{many(501), gen.Options{Package: "p"}, "import path"},
		{[]toyrun.Case{{Name: "bad", Text: "1"}}, gen.Options{Package: "p"}, "bad:1:1: cannot use 1"},
	} {
		if _, err := gen.Files(toyapi.API(), unitsOf(test.cases), test.o); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

const countAllocations = `package main

import (
	"fmt"
	"os"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
	"github.com/cantrip-cards/cantrip/internal/dev/toy"
	"github.com/cantrip-cards/cantrip/scratch/registry"
)

func main() {
	table, b := toy.NewTable(&toy.State{}), new(body.Budget)
	for _, text := range os.Args[2:] {
		f, err := registry.Registry().Load(toyrun.Case{Text: text, Lib: os.Args[1]}.Unit())
		if err != nil {
			panic(err)
		}
		fmt.Println(testing.AllocsPerRun(10, func() {
			*b = body.NewBudget(body.DefaultLimits())
			f.(func(*body.Budget, toy.Table) string)(b, table)
		}))
	}
}
`

// TestNoAllocations runs bodies that would not allocate as plain Go.
func TestNoAllocations(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	const lib = `type tally struct { name string; n int }
func (t *tally) add(ns ...int) { for _, n := range ns { t.n += n } }
func each(t Table, f func(Piece)) { for i := range 3 { f(t.At(i)) } }`
	texts := []string{
		`table.Find("cat").Set(Armor, table.At(0).Get(Power))`,
		`t := &tally{}; each(table, func(p Piece) { t.add(p.Get(Power), 1) }); table.Bump(t.n)`,
		`var s []Piece; for i := range 3 { s = append(s, table.At(i)) }; table.Bump(len(s))`,
		`s := []int{3, 1, table.Score()}; slices.Sort(s); table.Bump(slices.Index(s, 3) + slices.Max(s))`,
		`n := 0; for i := 0; i < 3; i++ { f := func() { n += i }; f() }; defer table.Bump(n)`,
		`a, b := tally{"a", table.Score()}, tally{"b", 1}; if a == b || a.name+b.name == "" { table.Bump(1) }`,
		`m := map[string]int{"a": 1}; m["b"] += table.Score(); table.Bump(m["b"])`,
		`for _, r := range "héllo" { switch r { case 'l', 'o': table.Bump(min(int(r), 1)) } }`,
		`for _, n := range slices.Backward([]int{1, table.Score()}) { table.Bump(n % 2) }`,
		`m := map[int]int{1: 2, table.Score(): 3}; for k, v := range m { table.Bump((k + v) % 2) }`,
	}
	var cases []toyrun.Case
	for i := range texts {
		texts[i] += `; return ""`
		cases = append(cases, toyrun.Case{Text: texts[i], Lib: lib})
	}
	dir := t.TempDir()
	if err := paritytest.Build(dir, toyapi.API(), unitsOf(cases), countAllocations, paritytest.Optimised); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(filepath.Join(dir, paritytest.Program), append([]string{lib}, texts...)...).CombinedOutput()
	counts := strings.Fields(string(out))
	if err != nil || len(counts) != len(texts) {
		t.Fatalf("%v: %s", err, out)
	}
	for i, n := range counts {
		if n != "0" {
			t.Errorf("%s allocations in: %s", n, texts[i])
		}
	}
}
