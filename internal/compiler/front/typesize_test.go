package front

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
)

// chain repeats a line n times, with # for its number from 1, and @ for the one before.
func chain(first, line string, n int) string {
	lines := []string{first}
	for i := range n {
		lines = append(lines, strings.NewReplacer("#", fmt.Sprint(i+1), "@", fmt.Sprint(i)).Replace(line))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestExplosionsAreRefused(t *testing.T) {
	short.Skip(t)
	const (
		pair   = "type P[A, B any] struct{ a A; b B }\nfunc dup[T any](x T) P[T, T] { return P[T, T]{x, x} }\n"
		box    = "type Box[T any] struct{ a, b T }\nfunc box[T any](x T) (b Box[T]) { return }\n"
		grows  = "x0 := 1"
		ending = "_ = x40"
	)
	nest := func(open, middle, close string, n int) string {
		return strings.Repeat(open, n) + middle + strings.Repeat(close, n)
	}
	large := chain("type A0 = int", "type A# = struct{ a, b *A@ }", 8)
	long := chain(`const c0 = "xx"`, "const c# = c@ + c@", 17)
	for _, c := range []struct{ name, lib, text string }{
		{"slices", "", chain("type T0 struct{ a, b int8 }", "type T# struct{ a, b []T@ }", 23) + "var x T23; _ = len(x.a)"},
		{"pointers and maps", chain("type T0 int", "type T# struct{ a *T@; b map[int]T@ }", 60), "_ = new(T60)"},
		{"functions", "", chain("type T0 int", "type T# func(T@, T@) T@", 60) + "var x T60; _ = x"},
		{"values", "", chain("type T0 struct{}", "type T# struct{ a, b T@ }", 60)},
		{"values that point up", chain("type T0 int; type T61 int", "type T# struct{ up *U#; a, b T@ }; type U# struct{ t *T60 }", 60), ""},
		{"arrays", chain("type T0 int", "type T# struct{ a, b [0]T@ }", 60), ""},
		{"a long line of values", "", chain("type T0 int", "type T# struct{ a T@ }", 6000)},
		{"aliases", "", chain("type A0 = int; type B0 = int", "type A# = struct{ a, b *A@ }; type B# = struct{ a, b *B@ }", 60) + "var _ A60 = B60{}"},
		{"aliases, last first", chain("type A61 = int; type A0 = int", "type B@ = struct{ a, b *B# }", 60) + "type B60 = int", ""},
		{"aliases from a helper", large + "type G[T any] = struct{ a, b, c, d, e, f, g, h *T }", "var x G[G[A8]]; _ = x"},
		{"fields that share a type", "", "var x " + nest("struct{ a, b, c *", "int", "}", 50) + "; _ = x"},
		{"interfaces", chain("type I0 interface{ M() }", "type I# interface{ I@; I@ }", 60), ""},
		{"methods of interfaces", chain("type I0 = any", "type I# = interface{ M(I@, I@) }", 60), ""},
		{"long names", "", chain("type T0 struct{ "+strings.Repeat("a", 50_000)+" int }", "type T# struct{ a, b []T@ }", 15) + "var x T15; _ = x"},
		{"long tags", "", chain("type T0 = struct{ a int `"+strings.Repeat("a", 50_000)+"` }", "type T# = struct{ a, b []T@ }", 9) + "_ = slices.Clone([]T9{})"},
		{"generic aliases", chain(pair+"type D0[T any] = *P[T, T]", "type D#[T any] = D@[D@[T]]", 20), ""},
		{"generic fields", chain(pair+"type D0[T any] struct{}", "type D#[T any] struct{ next *D@[P[T, T]] }", 60), "var x D60[int]; _ = x" + strings.Repeat(".next", 59)},
		{"generic values", box, "var x " + nest("Box[", "int", "]", 60) + "; _ = x"},
		{"an expanding method", pair + "type W[T any] struct{}\nfunc (W[T]) Up() (w W[P[T, T]]) { return }", "_ = W[int]{}" + strings.Repeat(".Up()", 60)},
		{"an expanding element", "", "type L[T any] []L[struct{ a, b T }]; var x L[int]; _ = x" + strings.Repeat("[0]", 60)},
		{"inferred in statements", pair, chain(grows, "x# := dup(x@)", 40) + ending},
		{"inferred in one expression", pair, "_ = " + nest("dup(", "1", ")", 60)},
		{"inferred in ranges", pair + "func l[T any](x T) []P[T, T] { return nil }", chain(grows, "for _, x# := range l(x@) {", 40) + ending + strings.Repeat("}", 40)},
		{"inferred in switches", pair, chain(grows, "switch x# := any(nil).(type) { default: _ = x# }; var x# = dup(x@)", 40) + ending},
		{"inferred from two arguments", pair + "func two[A, B any](a A, b B) (p P[A, B]) { return }", chain(grows, "x# := two(x@, x@)", 40) + ending},
		{"inferred beside nil", pair + "func two[A, B any](p *P[A, B], a A, b B) *P[A, B] { return p }", chain(grows, "x# := two(nil, x@, x@)", 40) + ending},
		{"inferred from constraints", "func f[T any, S struct{ a, b *T }](T) (s S) { return }", chain(grows, "x# := f(x@)", 40) + ending},
		{"inferred from many constraints", "func f[T0 any, " + chain("", "T# struct{ a, b *T@ },", 60) + "](T0) {}", "f(1)"},
		{"inferred from functions", pair + "func apply[T, U any](f func(T) U, x T) U { return f(x) }", chain(grows, "x# := apply(dup, x@)", 40) + ending},
		{"inferred at package level", pair + chain("var x60 = 1", "var x@ = dup(x#)", 60), ""},
		{"inferred in a length", pair, "type T [len([1]any{" + nest("dup(", "1", ")", 60) + "})]int"},
		{"inferred values", box, chain(grows, "x# := box(x@)", 40) + ending},
		{"inferred by the standard packages", "", chain("x0 := []int{}", "x# := slices.Collect(slices.Chunk(x@, 1))", 5000) + "_ = x5000"},
		{"instances that double", chain(pair+"func f0[T any]() {}", "func f#[T any]() { f@[P[T, T]]() }", 60), "f60[int]()"},
		{"instances of methods", chain(pair+"type M0[T any] struct{}; func (M0[T]) F() {}", "type M#[T any] struct{}; func (M#[T]) F() { M@[P[T, T]]{}.F() }", 60),
			"var v interface{ F() } = M60[int]{}; v.F()"},
		{"instances with types of their own", chain("func f0[T any]() { var x T; _ = x }", "func f#[T any]() { type L struct{ a, b T }; f@[L]() }", 60), "f60[int]()"},
		{"many long instances", chain("func f0[T any](n int) {"+strings.Repeat("n = n*3 + 1\n", 5000)+"}", "func f#[T any](n int) { f@[[]T](n); f@[*T](n) }", 11), "f11[int](1)"},
		{"many uses of a large type", "", large + "var x A8\n" + strings.Repeat("_ = &x\n", 30_000)},
		{"many uses of a large named type", "", chain("type A0 int", "type A# func(A@, A@)", 8) + "var x A8\n" + strings.Repeat("x = x\n", 30_000)},
		{"many uses of a long constant", long, chain("", `table.Log(c17 + "#")`, 5000)},
		{"converted constants", "", chain(`const c0 = "xx"`, "const c# = (string)(c@) + (string)(c@)", 60) + "_ = len(c60)"},
		{"constants converted by len", "", chain(`type len string; const c0 = "xx"`, "const c# = len(c@) + len(c@)", 60) + "table.Log(c60)"},
		{"repeated constants", "", "const (\nc = 1" + strings.Repeat("+1", 50_000) + strings.Repeat("\n_", 50_000) + "\n)"},
		{"a huge exponent", "", "const c = 1e600000000\n" + strings.Repeat("_ = c+1 > 0\n", 1000)},
		{"squared constants", "", chain("const c0 = 2.0", "const c# = c@ * c@", 30) + strings.Repeat("_ = c30+1 > 0\n", 1000)},
	} {
		t.Run(c.name, func(t *testing.T) {
			scope := &body.Scope{Name: "s", Files: []body.File{{Path: "lib.go", Text: c.lib}}}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			problems := Check(toyapi.API(), nil, []*body.Unit{{Text: c.text, Signature: effect, Scope: scope}})
			runtime.ReadMemStats(&after)
			refused := false
			for _, p := range problems {
				refused = refused || strings.Contains(p.Message, "is too ") && (p.Unit != nil || p.Place.File != nil)
				if strings.Contains(p.Message, "bug in Cantrip") {
					t.Error(p)
				}
			}
			if !refused {
				t.Errorf("got %.200v", problems)
			}
			if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 800 {
				t.Errorf("allocated %d MiB", used)
			}
		})
	}
}
