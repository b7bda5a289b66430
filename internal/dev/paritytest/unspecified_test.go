package paritytest

import (
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// TestUnspecifiedBehaviour covers what Go leaves unspecified and the lowering defines, and
// the calls of a host.
func TestUnspecifiedBehaviour(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	const lib = `//go:build ignore
package anything

import (
	"fmt"
	text "strings"

	. "github.com/cantrip-cards/cantrip/internal/dev/toy"
	"github.com/cantrip-cards/cantrip/internal/dev/toy"
)

func strength(p Piece) int { return p.Get(Power) + p.Get(Counters.Armor) }
func bee(t toy.Table) string { return text.ToUpper(fmt.Sprint(t.Find("bee"), strength(t.Find("bee")))) }

type ranked struct {
	Piece
	Rank int
}`
	tests := []struct{ name, text, want string }{
		{"map order", `s := ""; for k, v := range map[string]int{"b": 2, "c": 3, "a": 1} { s += fmt.Sprint(k, v) }; return s`, "a1b2c3"},
		{"map changed in its loop", `m := map[int]int{1: 1, 2: 2, 3: 3}; s := ""
			for k, v := range m { delete(m, 2); m[3] = 9; m[k+10] = 0; s += fmt.Sprint(v) }; return s`, "19"},
		{"struct keys", `type k struct { up bool; at [1]float64 }
			return fmt.Sprint(slices.Collect(maps.Keys(map[k]int{{true, [1]float64{1}}: 0, {false, [1]float64{2}}: 0, {false, [1]float64{-1}}: 0})))`,
			"[{false [-1]} {false [2]} {true [1]}]"},
		{"interface keys", `fmt.Sprint(slices.Collect(maps.Keys(map[any]int{"a": 0, 2: 0, 1: 0, nil: 0, true: 0})))`, "[<nil> true 1 2 a]"},
		{"NaN keys", `fmt.Sprint(slices.Collect(maps.Keys(map[float64]int{math.NaN(): 0, 1: 0})))`, "[1]"},
		{"handles as keys", `type k struct{ p Piece }; m, n := map[Piece]int{}, map[k]int{}; s := ""
			for _, p := range table.Pieces() { m[p]++; n[k{p}]++ }
			for p := range m { s += p.String() }; for key := range n { s += key.p.String() }; return s`, "catbeeantcatbeeant"},
		{"growth", `var s []int; var caps []int; for i := range 9 { s = append(s, i); caps = append(caps, cap(s)) }
			var b []byte; var big [][5]int
			return fmt.Sprint(caps, cap(append(b, 1)), cap(append(big, [5]int{})), cap(append(s[:1:1], s...)), cap([]byte("abc")), cap([]rune("é")))`,
			"[4 4 4 4 8 8 8 8 16] 32 1 10 3 1"},
		{"first elements are not shared", `var all [][]int; for i := range 3 { var s []int; s = append(s, i); all = append(all, s) }; return fmt.Sprint(all)`, "[[0] [1] [2]]"},
		{"Unicode stays 15.0", `const face, horn, big = "\U0001FAE9", "\u0264", "\uA7CB"; _, err := strconv.Atoi(face)
			return fmt.Sprintf("%s %q %q %#U %v %v", strconv.Quote(face), face, 0x1FAE9, 0x1FAE9, err, []bool{strconv.IsPrint(0x1FAE9), strconv.IsGraphic(0x1FAE9),
				strings.ToUpper(horn) != horn, strings.ToTitle(horn) != horn, strings.Title(horn) != horn, strings.ToLower(big) != big, strings.EqualFold(horn, big)})`,
			`"\U0001fae9" "\U0001fae9" '\U0001fae9' U+1FAE9 strconv.Atoi: parsing "\U0001fae9": invalid syntax [false false false false false false false]`},
		{"ties in a sort", `var a []int; for i := range 20 { a = append(a, i) }; b, calls := slices.Clone(a), 0
			sort.Slice(a, func(i, j int) bool { return a[i]%3 < a[j]%3 })
			slices.SortFunc(b, func(x, y int) int { calls++; return x%3 - y%3 }); return fmt.Sprint(a, slices.Equal(a, b), calls)`, "[9 18 15 3 12 0 6 10 7 4 13 16 1 19 8 5 11 14 2 17] true 63"},
		{"fields by a function with state", `quoted := false
			f := strings.FieldsFunc(" a 'b c'  d", func(r rune) bool { quoted = quoted != (r == '\''); return !quoted && r == ' ' }); return fmt.Sprintf("%q%d", f, cap(f))`, `["a" "'b c'" "d"]3`},
		{"digits of floats", `fmt.Sprint(5e-324, 1e23, 1.0/3, 9007199254740993.0, float32(1<<25), math.Pow10(-310), math.Pow10(300), fmt.Sprintf(" %.0f %.1f", 2.5, 0.25))`, "5e-324 1e+23 0.3333333333333333 9.007199254740992e+15 3.3554432e+07 1e-310 1e+300 2 0.2"},
		{"saturation", `x, nan := 1e30, math.NaN(); return fmt.Sprint(int(x), int(-x), int(nan), int8(x), uint8(-x), uint64(x), uint(nan), int16(float32(-x)), int(x/1e30-1.9))`,
			"9223372036854775807 -9223372036854775808 0 127 0 18446744073709551615 0 -32768 0"},
		{"no fusing", `x := 1 + 1.0/(1<<30); y := -(1 + 1.0/(1<<29)); return fmt.Sprint(x*x + y)`, "0"},
		{"calls before reads", `n := 1; f := func() int { n *= 10; return n }; return fmt.Sprint(n+f(), f(), n)`, "110 100 100"},
		{"lone expression", "// why\nstrconv.Itoa(1 +\n2) // trailing", "3"},
		{"shadowed parameter", `table := "mine"; return table`, "mine"},
		{"names and literals", `name := "ant"; table.Find("cat").Set(Armor, 4); return fmt.Sprint(strength(table.Find("cat")), table.Find(name), bee(table))`, "7 antBEE 2"},
		{"named slices and filters", `strong := func(p Piece) bool { return strength(p) > 1 }; var list []Piece = table.Pieces().Where(strong, Filter(strong))
			first, err := append(Pieces(list), table.At(0))[1:].First(); _, none := Pieces(nil).Where().First()
			return fmt.Sprint(list, first, err, none == ErrEmpty, errors.Is(none, ErrEmpty))`, "[bee cat] cat <nil> true true"},
		{"sealed interfaces", `holders := []Holder{table, table.At(0)}; o := Options{Times: 2}; o.Tags = append(o.Tags, "x")
			for _, h := range holders { Repeat(h, o); h.Bump(1) }
			p, ok := holders[1].(Piece); var v any = p; _, holds := v.(Holder)
			return fmt.Sprint(table.Score(), p.Get(Power), ok, holds, holders[0] == table, o)`, "5 6 true true true {2 [x]}"},
		{"host iterator", `s := ""; each := table.Each(); for p := range each { if s += p.String(); len(s) > 3 { break } }; return s + fmt.Sprint(slices.Collect(each))`, "antbee[ant bee cat]"},
		{"method values", `get, find := Piece.Get, table.Find; log := table.Log; log("x", 1); return fmt.Sprint(get(find("bee"), Power))`, "2"},
		{"constants", `type mine Mood; m := Angry; return fmt.Sprint(m, Calm, m+Mood(Half*2)-1, mine(m), [...]int{Angry: 1}, Half*3)`, "angry calm angry 1 [0 1] 1.5"},
		{"embedded handle", `r := ranked{table.At(1), 3}; r.Bump(1); return fmt.Sprint(r, r.Get(Power), r == ranked{table.At(1), 3})`, "bee 3 true"},
		{"handles in lower-case fields", `type entry struct { p Piece; in map[Piece]any }
			return fmt.Sprintf("%+v", []entry{{table.At(1), map[Piece]any{table.At(0): table.At(2)}}})`, "[{p:bee in:map[ant:cat]}]"},
		{"appended text", `b := strconv.AppendInt(nil, 12, 10); c := fmt.Append(b, 3); return fmt.Sprint(string(b[:3]), cap(c))`, "12332"},
		{"a million ints", `var a [1000000]int; a[999999] = 1; n := 0; for i := range 1000 { n += a[999999-i] }; return fmt.Sprint(n)`, "1"},
		{"depth at the limit", `var f func(int) int; f = func(n int) int { if n == 1 { return 1 }; return 1 + f(n-1) }; return fmt.Sprint(f(200))`, "200"},
		{"steps at the limit", `for range 200000 {}; return "ok"`, "ok"},
		{"long chain", `n := 1499; if n == -1 { return "" }` + strings.Repeat(` else if n--; n == 0 { return "found" }`, 1500) + `; return ""`, "found"},
	}
	cases := make([]Case, len(tests))
	for i, test := range tests {
		cases[i] = Case{Name: test.name, Text: test.text, Lib: lib}
	}
	for i, r := range Run(t, cases) {
		if ran(t, cases[i], r) && r.Compiled.Result != tests[i].want {
			t.Errorf("%s:\n got %+v\nwant %s", cases[i].Name, r.Compiled, tests[i].want)
		}
	}
}
