package lower_test

import (
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyrun"
	"github.com/cantrip-cards/cantrip/interp"
)

// TestCharges checks that operations cost no more than docs/reference/language.md allows.
// The parity tests check that both back ends charge alike, and that an endless body runs
// out.
func TestCharges(t *testing.T) {
	in := interp.New(toyapi.API())
	for _, test := range []struct {
		text  string
		steps int
		bytes int64
	}{
		{`n := 1; n = n*2 + len("a"); if n > 0 { n-- }`, 0, 0},
		{`for i := 0; i < 5; i++ {}`, 5, 0},
		{`for range "añb" {}`, 3, 0},
		{`n := 0; again: if n++; n < 3 { goto again }`, 2, 0},
		{`table.At(0).Get(Power)`, 2, 0},
		{`twice(twice(1))`, 2, 0},
		{`slices.Index([]int{1, 2, 3}, 3)`, 1 + 3, 24},
		{`_ = make([]int32, 2, 10)`, 0, 40},
		{`_ = &struct{ a int; b byte }{}`, 0, 9},
		{`n := 1; _ = &n`, 0, 8},
		{`s := "ab"; s = s + "c" + s`, 0, 5},
		{`s := "ab"; _, _ = []rune(s), string([]byte(s))`, 0, 8 + 2 + 2},
		{`var s []int; for i := range 5 { s = append(s, i) }`, 5, 32 + 64},
		{`m := map[int]int{1: 1}; m[1] = 2; m[2] = 2`, 0, 48 + 2*32},
		{`var v any = [3]int{}; v = 1; _ = v`, 0, 24},
		{`a, b := make([]byte, 4096), make([]byte, 3072); copy(a, b); clear(a)`, 3 + 4, 4096 + 3072},
		{`s := string(make([]byte, 2048)); _ = s == s; _ = s == "x"`, 2, 2 * 2048},
		{`var a [256]int; b := a; _ = b`, 2 + 2, 0},
		{`f := func() {}; f(); f()`, 2, 32 + 32*2},
	} {
		o, err := toyrun.Run(in, toyrun.Case{Text: test.text + `; return ""`, Lib: "func twice(n int) int { return 2 * n }"}.Unit())
		full := body.DefaultLimits()
		steps, bytes := full.Steps-o.Left.Steps, full.Memory-o.Left.Memory
		if err != nil || o.Fault != "" || steps > test.steps || bytes > test.bytes || o.Left.Depth != full.Depth {
			t.Errorf("%s: spent %d steps and %d bytes, want at most %d and %d (%v)", test.text, steps, bytes, test.steps, test.bytes, err)
		}
	}
}
