package jsontree

import (
	"math"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Kind is the type of a JSON value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "a string", "a list", "an object"}[k]
}

// A Node is a JSON value.
type Node struct {
	diag.Span
	Kind Kind
	// Text is a string's value, or how a number, true or false is written. A
	// number has no .0, which many tools add to every whole one.
	Text    string
	Items   []*Node
	Members []Member
}

// A Member is a key of an object and its value.
type Member struct{ Key, Value *Node }

// Get returns the value of a key, or nil. The node may be nil or no object.
func (n *Node) Get(key string) *Node {
	if n != nil {
		for _, m := range n.Members {
			if m.Key.Text == key {
				return m.Value
			}
		}
	}
	return nil
}

// Source returns the value as it is written.
func (n *Node) Source() string { return n.File.Text[n.Offset : n.Offset+n.Length] }

// Float returns a number's value, unless it is out of range.
func (n *Node) Float() (float64, bool) {
	f, err := strconv.ParseFloat(n.Text, 64)
	return f, n.Kind == Number && err == nil
}

// Int returns a whole number's value. It may be written 2.0 or 1e3.
func (n *Node) Int() (int64, bool) {
	if i, err := strconv.ParseInt(n.Text, 10, 64); err == nil {
		return i, n.Kind == Number
	}
	f, ok := n.Float()
	if !ok || f != math.Trunc(f) || math.Abs(f) > 1<<53 {
		return 0, false
	}
	return int64(f), true
}

// Within returns the span of the source in which a substring of a string's value is written,
// allowing for escapes.
func (n *Node) Within(offset, length int) diag.Span {
	start := n.sourceOffset(offset)
	return diag.Span{File: n.File, Offset: start, Length: n.sourceOffset(offset+length) - start}
}

func (n *Node) sourceOffset(offset int) int {
	raw, at := n.Source(), 1
	for offset > 0 && at < len(raw)-1 {
		size, width := 1, 1
		if raw[at] == '\\' {
			size, width = escape(raw[at:])
		}
		offset, at = offset-size, at+width
	}
	return n.Offset + at
}

// escape returns how many bytes the escape at the start of raw stands for, and
// how many it takes up.
func escape(raw string) (size, width int) {
	r, ok := hexRune(raw)
	if !ok {
		return 1, 2
	}
	if !utf16.IsSurrogate(r) {
		return utf8.RuneLen(r), 6
	}
	if low, ok := hexRune(raw[6:]); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
		return 4, 12
	}
	return utf8.RuneLen(utf8.RuneError), 6
}

func hexRune(raw string) (rune, bool) {
	if len(raw) < 6 || raw[:2] != `\u` {
		return 0, false
	}
	r, err := strconv.ParseUint(raw[2:6], 16, 16)
	return rune(r), err == nil
}
