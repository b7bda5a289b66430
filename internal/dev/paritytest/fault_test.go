package paritytest

import (
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// TestFaults checks that a fault has one kind, message and place, and comes at
// one step, on both back ends.
func TestFaults(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	const lib = `func forever(n int) int { return forever(n+1) + 1 }
func third(s []int) int { return s[2] }
type looped struct{ sized }
type sized interface{ size() int }
func hoard(n int) int { var a [1 << 20]int; a[n]++; return hoard(n+1) + a[0] }`
	tests := []struct {
		text    string
		kind    body.FaultKind
		message string
		at      string // the text at the fault's place; "lib:" in front for the helper file
	}{
		{`for {}`, body.Steps, "200000 steps", "for"},
		{`for range 1 << 40 {}`, body.Steps, "200000 steps", "for"},
		{`again: goto again`, body.Steps, "steps", "goto"},
		{`for range func(y func() bool) { for y() {} } {}`, body.Steps, "steps", ""},
		{`for { table.Score() }`, body.Steps, "steps", ""},
		{`Repeat(table, Options{Times: 1 << 40})`, body.Steps, "steps", "Repeat"},
		{`a, b := strings.Repeat("x", 1<<22), strings.Repeat("x", 1<<22); for a == b {}`, body.Steps, "steps", "a == b"},
		{`a := make([]int, 1<<20); for { copy(a, a[1:]) }`, body.Steps, "steps", "copy"},
		{`var a, b [1 << 16]int; for { a, b = b, a }`, body.Steps, "steps", ""},
		{`var v any = 1; for range 100 { v = [2]any{v, v} }; _ = v == v`, body.Steps, "steps", "v == v"},
		{`n := 0; for {` + strings.Repeat("n++;", 200) + `}`, body.Steps, "long code", "for"},
		{`f := func(n int) { if n > 0 {` + strings.Repeat("n++;", 200) + `} }; for { f(0) }`, body.Steps, "long code", "f(0)"},
		{`var f func(); f = func() { f() }; f()`, body.Depth, "depth of 200", "f() }"},
		{`forever(0)`, body.Depth, "depth of 200", "lib:forever(n+1)"},
		{`l := &looped{}; l.sized = l; l.size()`, body.Depth, "depth", "size()"},
		{`var f Filter; f = func(Piece) bool { return table.Pieces().Where(f) == nil }; f(table.At(0))`, body.Depth, "depth", "Where"},
		{`_ = make([]int, 1<<40)`, body.Memory, "64 MiB", "make"},
		{`n := 1 << 62; _ = make([]struct{}, 0, n)`, body.Memory, "64 MiB", "make"},
		{`_ = make(map[int]int, 1<<30)`, body.Memory, "64 MiB", "make"},
		{`table.Log("before"); var a [1 << 30]int; a[0] = 1`, body.Memory, "64 MiB", "var a"},
		{`p := new([1 << 20][1 << 20]byte); p[0][0] = 1`, body.Memory, "64 MiB", "p := new"},
		{`_ = []int{1 << 40: 1}`, body.Memory, "64 MiB", "_ = "},
		{`hoard(0)`, body.Memory, "64 MiB", "lib:var a"},
		{`s := "x"; for { s += s }`, body.Memory, "64 MiB", "s += s"},
		{`s := []int{1}; for { s = append(s, s...) }`, body.Memory, "64 MiB", "append"},
		{`m := map[int][100]int{}; for i := 0; ; i++ { m[i] = [100]int{} }`, body.Memory, "64 MiB", "m[i]"},
		{`strings.Repeat("x", 1<<40)`, body.Memory, "64 MiB", "Repeat"},
		{`slices.Repeat([]int{1}, 1<<40)`, body.Memory, "64 MiB", "Repeat"},
		{`s, i := []int{1}, -1; s[i] = 0`, body.Index, "[-1] with length 1", "s[i]"},
		{`third([]int{1})`, body.Index, "[2] with length 1", "lib:s[2]"},
		{`var a [2]int; i := uint8(2); _ = a[i]`, body.Index, "[2] with length 2", "a[i]"},
		{`s := "ab"; _ = s[1:3]`, body.Index, "3 is not between 0 and 2", "s[1:3]"},
		{`n := -1; _ = make([]int, n)`, body.Index, "length -1", "make"},
		{`_ = [2]int([]int{1})`, body.Index, "length 1", "[2]int("},
		{`slices.Delete([]int{1}, 0, 2)`, body.Index, "slice bounds", "Delete"},
		{`table.At(3)`, body.Index, "[3] with length 3", "At"},
		{`var p *struct{ n int }; p.n++`, body.Nil, "nil pointer", "n++"},
		{`var m map[int]int; m[1] = 1`, body.Nil, "nil map", "m[1]"},
		{`var f func(); f()`, body.Nil, "nil function", "f()\n"},
		{`var err error; _ = err.Error()`, body.Nil, "nil interface", "Error"},
		{`var b *strings.Builder; b.WriteString("x")`, body.Nil, "nil", "WriteString"},
		{`Piece{}.Get(Power)`, body.Nil, "nil pointer", "Get"},
		{`table.Pieces().Where(func(Piece) bool { return table.Score() == 0 }, nil)`, body.Nil, "nil pointer", "Where"},
		{`n := 0; _ = 1 % n`, body.Divide, "divide by zero", "% n"},
		{`n := -1; _ = 1 << n`, body.Panic, "negative shift", "<< n"},
		{`panic("fizzle")`, body.Panic, "fizzle", "panic"},
		{`panic(fmt.Errorf("no %d", 1))`, body.Panic, "no 1", "panic"},
		{`var v any = 1; _ = v.(string)`, body.Panic, "not of type string", "v.(string)"},
		{`type t struct{ s []int }; var v any = t{}; _ = v == v`, body.Panic, "cannot be compared", "v == v"},
		{`var m map[any]int; _ = m[[]int{}]`, body.Panic, "map key", "m[[]int"},
		{`a, b := 1, 2; for range (map[any]int{&a: 1, &b: 2}) {}`, body.Panic, "no order", "for"},
		{`for range func(y func() bool) { y(); y() } { break }`, body.Panic, "iterator", "for"},
		{`name := "dog"; table.Find(name)`, body.Panic, `no piece "dog"`, "Find"},
	}
	cases := make([]Case, len(tests))
	for i, test := range tests {
		cases[i] = Case{Name: test.text, Text: test.text + "\nreturn \"\"", Lib: lib}
	}
	for i, r := range Run(t, cases) {
		if !ran(t, cases[i], r) {
			continue
		}
		test, got, source := tests[i], r.Compiled, cases[i].Text
		if got.InLib {
			source = lib
		}
		at, inLib := strings.CutPrefix(test.at, "lib:")
		if got.Fault != test.kind || !strings.Contains(got.Message, test.message) || got.InLib != inLib || !strings.HasPrefix(source[got.Offset:], at) {
			t.Errorf("%s:\n got %s fault %q at %.20q\nwant %s fault %q at %q", test.text, got.Fault, got.Message, source[got.Offset:], test.kind, test.message, test.at)
		}
	}
}
