package strings

import (
	"math"
	"unicode/utf8"
	"unsafe"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// A Builder builds a string piece by piece. The zero value is empty.
//
// Go's Builder detects a copy by its own address, which depends on the back
// end. Here copies share one buffer, and writing to one that has fallen behind
// the others is the fault.
type Builder struct {
	shared *buffer
	length int
}

// A buffer only grows, so strings may point into it.
type buffer struct {
	bytes []byte
	first [40]byte // fills a 64-byte allocation
}

// String returns the text so far.
func (w *Builder) String() string {
	if w.Len() == 0 {
		return ""
	}
	return unsafe.String(&w.shared.bytes[0], w.length)
}

// Len returns the number of bytes so far.
func (w *Builder) Len() int {
	if w == nil {
		body.Raise(body.Nil, "nil *strings.Builder")
	}
	return w.length
}

// Reset empties the builder.
func (w *Builder) Reset() {
	_ = w.Len()
	*w = Builder{}
}

// Grow makes room for n more bytes.
func (w *Builder) Grow(b *body.Budget, n int) {
	if n < 0 {
		body.Raise(body.Panic, "strings.Builder.Grow: negative count")
	}
	w.Len()
	if w.shared == nil {
		b.Alloc(1, 64)
		w.shared = new(buffer)
		w.shared.bytes = w.shared.first[:0]
	}
	old := w.shared.bytes
	if len(old) != w.length {
		body.Raise(body.Panic, "a strings.Builder was copied by value; use a pointer to it")
	}
	if n > cap(old)-len(old) {
		b.Alloc(n, 1)
		b.Alloc(cap(old), 2)
		w.shared.bytes = append(make([]byte, 0, 2*cap(old)+n), old...)
	}
}

// WriteString appends s. It returns len(s) and no error.
func (w *Builder) WriteString(b *body.Budget, s string) (int, error) {
	w.Grow(b, len(s))
	w.shared.bytes = append(w.shared.bytes, s...)
	w.length += len(s)
	return len(s), nil
}

// Write appends p. It returns len(p) and no error.
func (w *Builder) Write(b *body.Budget, p []byte) (int, error) {
	w.Grow(b, len(p))
	w.shared.bytes = append(w.shared.bytes, p...)
	w.length += len(p)
	return len(p), nil
}

// WriteRune appends r in UTF-8. It returns that length and no error.
func (w *Builder) WriteRune(b *body.Budget, r rune) (int, error) {
	var encoded [utf8.UTFMax]byte
	return w.Write(b, utf8.AppendRune(encoded[:0], r))
}

// WriteByte appends c. It returns no error.
//
// It takes no budget, as go vet fixes its signature. The step for each call
// bounds what it can add, and a buffer doubles only when it is full.
func (w *Builder) WriteByte(c byte) error {
	free := body.NewBudget(body.Limits{Memory: math.MaxInt64})
	_, err := w.Write(&free, []byte{c})
	return err
}
