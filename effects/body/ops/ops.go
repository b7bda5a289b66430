// Package ops holds the operations that lowered bodies call where Go leaves a result
// unspecified, or where compiled and interpreted code would panic with different messages.
// Both back ends use it. It is public only because generated code must import it.
package ops

import (
	"math"
	"reflect"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// Descend counts a direct call of a helper, made at s. [body.Budget.Leave] ends it.
func Descend(b *body.Budget, s body.Site) {
	b.Step(s)
	b.Enter()
}

// Arrive counts a call of a function value from inside it, since the caller may
// be the host. It returns the caller's site, for [Depart].
func Arrive(b *body.Budget) body.Site {
	b.Spend(1)
	b.Enter()
	return b.Site()
}

// Depart ends what [Arrive] began.
func Depart(b *body.Budget, caller body.Site) {
	b.Leave()
	b.At(caller)
}

// Int converts x to an integer between lo and hi. It cuts toward zero,
// saturates, and gives 0 for NaN.
func Int(x float64, lo, hi int64) int64 {
	switch {
	case x >= float64(hi):
		return hi
	case x > float64(lo):
		return int64(x)
	case x < 0:
		return lo
	}
	return 0
}

// Uint is [Int] for an integer between 0 and hi.
func Uint(x float64, hi uint64) uint64 {
	switch {
	case x >= float64(hi):
		return hi
	case x > 0:
		return uint64(x)
	}
	return 0
}

// Min is the built-in min, with its rules for NaN and negative zero.
func Min(x, y float64) float64 { return min(x, y) }

// Max is the built-in max, with its rules for NaN and negative zero.
func Max(x, y float64) float64 { return max(x, y) }

// Rune returns the rune that starts at s[i], and its width.
func Rune(s string, i int) (rune, int) { return utf8.DecodeRuneInString(s[i:]) }

// ValidRune returns the rune that Go's conversion to a string gives for n.
func ValidRune(n int64) rune {
	if n < 0 || n > utf8.MaxRune {
		return utf8.RuneError
	}
	return rune(n)
}

// FirstCapacity returns the least capacity that append gives a slice whose
// elements have the given size: what fits the buffer that compiled Go keeps on
// the stack.
func FirstCapacity(size int64) int { return int(32 / max(size, 1)) }

// Grow returns the capacity that append gives a slice with room for have
// elements of the given size when it needs room for more, and charges for it.
func Grow(b *body.Budget, have, need int, size int64) int {
	capacity := max(need, 2*have, FirstCapacity(size))
	b.Alloc(capacity, max(size, 1))
	return capacity
}

// AppendText is append(dst, text...) as a body would do it.
func AppendText(b *body.Budget, dst []byte, text string) []byte {
	if need := len(dst) + len(text); need > cap(dst) {
		dst = append(make([]byte, 0, Grow(b, cap(dst), need, 1)), dst...)
	}
	b.Scan(len(text))
	return append(dst, text...)
}

// Weigh charges for comparing or hashing the value in an interface. Values can
// share their parts, so the work is not bounded by the memory that they took.
func Weigh(b *body.Budget, v any) {
	if v != nil {
		w := compareCharger{budget: b}
		w.add(reflect.ValueOf(v))
	}
}

// A compareCharger charges a step for each KiB that it meets.
type compareCharger struct {
	budget *body.Budget
	bytes  int
}

func (w *compareCharger) add(v reflect.Value) {
	w.bytes += 16
	switch v.Kind() {
	case reflect.String:
		w.bytes += v.Len()
	case reflect.Interface:
		if !v.IsNil() {
			w.budget.Enter()
			w.add(v.Elem())
			w.budget.Leave()
		}
	case reflect.Struct:
		for i := range v.NumField() {
			w.add(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			w.add(v.Index(i))
		}
	}
	if w.bytes >= 1024 {
		w.budget.Scan(w.bytes)
		w.bytes %= 1024
	}
}

// Exhaust charges more memory than any game allows.
func Exhaust(b *body.Budget) { b.Alloc(math.MaxInt, math.MaxInt64) }

// Printed is an operand of a print. It holds the result of a String or Error method that
// is written in the effect language, and that fmt therefore cannot call.
type Printed struct{ Text string }

// String returns the text.
func (p Printed) String() string { return p.Text }

// Print returns a [Printed].
func Print(text string) any { return Printed{text} }
