package paritytest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// chain repeats a line n times, with # for its number from 1, and @ for the one before.
func chain(first, line string, n int) string {
	lines := []string{first}
	for i := range n {
		lines = append(lines, strings.NewReplacer("#", fmt.Sprint(i+1), "@", fmt.Sprint(i)).Replace(line))
	}
	return strings.Join(lines, "\n") + "\n"
}

// TestLargeOrdinaryTypes has types that are near to those which are refused for their size.
func TestLargeOrdinaryTypes(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	const generics = `
type pair[A, B any] struct { a A; b B }
type registry[K comparable, V any] struct{ m map[K]V }
func (r registry[K, V]) with(k K, v V) registry[K, V] { r.m[k] = v; return r }
func put[M ~map[K]V, K comparable, V any](m M, k K, v V) M { m[k] = v; return m }
func both[A, B any](a A, b B) pair[A, B] { return pair[A, B]{a, b} }
func swap[A, B any](p pair[A, B]) pair[B, A] { return both(p.b, p.a) }
func each[T, U any](list []T, f func(T) U) (out []U) { for _, x := range list { out = append(out, f(x)) }; return out }
func same[T any](x T) T { return x }
type tree[T cmp.Ordered] struct { left, right *tree[T]; value T }
func (t *tree[T]) add(v T) *tree[T] { if t == nil { return &tree[T]{value: v} }; t.left = t.left.add(v); return t }
`
	everyOther := chain("", "p# *m#", 30)
	tests := []struct{ name, text, want string }{
		{"many levels of references", chain("type t0 struct{ n int }", "type t# struct{ a, b []t@; m map[string]*t@ }", 10) +
			`x := t10{a: []t9{{}}, m: map[string]*t9{"k": nil}}; var v any = x; _, is := v.(t10); _, other := v.(t9); return fmt.Sprint(len(x.a[0].b), len(x.m), is, other)`, "0 1 true false"},
		{"a recursive type beneath many levels", chain("type t0 struct{ next *t0 }", "type t# struct{ a, b []t@ }", 40) + `var x t40; return fmt.Sprint(len(x.a))`, "0"},
		{"many levels of values", chain("type t0 struct{ n [3]int }", "type t# struct{ a, b t@ }", 7) +
			`var x, y t7; x.a.b.a.b.a.b.a.n[2] = 1; return fmt.Sprint(x == y, x.b == y.b, len(map[t7]int{x: 1, y: 2}))`, "false true 2"},
		{"types that all refer to each other", `var x m1; x.p30 = &m30{p1: &x}; return fmt.Sprint(x.p30.p1 == &x)`, "true"},
		{"a wide struct", "type wide struct {" + chain("", "field# int", 500) + "}\n" + chain("var w wide", "w.field# = #", 500) + "return fmt.Sprint(w.field500)", "500"},
		{"a chain of methods", "r := registry[int, string]{map[int]string{}}" + strings.Repeat(`.with(1, "a")`, 60) + "; return fmt.Sprint(len(r.m))", "1"},
		{"a chain of calls", chain("v0 := map[int]string{}", `v# := put(v@, #, "a")`, 60) + "return fmt.Sprint(len(v60))", "60"},
		{"a chain of mappings", chain("v0 := []int{1}", `v# := each(v@, same)`, 60) + "return fmt.Sprint(v60)", "[1]"},
		{"nested pairs", `p := both(1, both("a", both(2.5, both(true, 'x')))); p = swap(swap(p)); var t *tree[int]; return fmt.Sprint(p, t.add(1).add(2).left.value)`, "{1 {a {2.5 {true 120}}}} 2"},
	}
	cases := make([]Case, len(tests))
	for i, test := range tests {
		cases[i] = Case{Name: test.name, Text: test.text, Lib: generics + chain("", "type m# struct {"+strings.ReplaceAll(everyOther, "\n", ";")[1:]+"}", 30)}
	}
	for i, r := range Run(t, cases) {
		if ran(t, cases[i], r) && r.Compiled.Result != tests[i].want {
			t.Errorf("%s:\n got %+v\nwant %s", cases[i].Name, r.Compiled, tests[i].want)
		}
	}
}
