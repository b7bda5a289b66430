// Package formula reads the arithmetic in modifiers, and the PCGen BONUS lines
// that carry it, and turns it into Go.
//
// A formula holds decimal numbers, stat names, brackets, + - * / ^ and the
// functions min, max, floor and ceil. "^" groups from the right and binds
// tighter than a sign, so -2^2 is -4. Function names and the prefix "self."
// may be of any letter case.
//
// A stat name begins with a letter or "_" and runs on over digits, inner
// spaces and inner dots, so "hit points / 2" reads one stat. It may be
// qualified as "pack:stat". Since a pack's name may hold hyphens, "a-b:c" is
// the stat c of the pack a-b; the subtraction needs a space, as in "a - b:c".
package formula

import (
	"fmt"
	"slices"
)

// A Formula is a parsed formula. It never changes, so goroutines may share it.
type Formula struct {
	root  node
	names []Name
}

// A Name is one mention of a stat.
type Name struct {
	// Text is the name without "self." and with each run of spaces made one.
	// It keeps any "pack:" and its letter case, which matching must ignore.
	Text string

	// Self is set by the prefix "self.", which reads the card that has the modifier.
	Self bool

	// Offset and Length, in bytes, cover the mention with its prefix.
	Offset, Length int
}

// Names returns every mention of a stat, from left to right.
func (f *Formula) Names() []Name { return slices.Clone(f.names) }

// Constant returns the formula's value if it is a number with at most a sign.
func (f *Formula) Constant() (float64, bool) {
	n, factor := f.root, 1.0
	if s, ok := n.(signed); ok {
		n = s.operand
		if s.negative {
			factor = -1
		}
	}
	value, ok := n.(number)
	if !ok {
		return 0, false
	}
	return factor * float64(value), true
}

// A SyntaxError says what is wrong with a formula or BONUS line, and where.
type SyntaxError struct {
	Offset  int // in bytes from the start of the text
	Length  int // in bytes; 0 when something is missing
	Message string
}

// Error returns the message, without its place.
func (e *SyntaxError) Error() string { return e.Message }

func errorAt(from, to int, format string, args ...any) error {
	return &SyntaxError{from, to - from, fmt.Sprintf(format, args...)}
}

// A node is a part of a formula: a Name or one of the types below.
type node interface{ writeGo(*goWriter) }

type (
	number    float64 // never negative
	bracketed struct{ inner node }

	signed struct {
		negative bool
		operand  node
	}

	// A chain is a sum or a product, worked from the left. It is a list so
	// that a long formula does not make a deep tree.
	chain struct {
		operands  []node
		operators []byte // operators[i] follows operands[i]
	}

	// A call applies a function of the math package; "^" is a call of Pow.
	call struct {
		function string
		args     []node
	}
)
