// Package strconv is Go's strconv package as bodies see it.
package strconv

import (
	"errors"
	"math"
	"strconv"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

const (
	// digitCost is how many bytes can be copied in the time that it takes to
	// parse or quote one.
	digitCost = 16
	// numberSize is the charge for the text of a number in decimal.
	numberSize = 24
)

// IntSize is the size of an int in bits.
const IntSize = strconv.IntSize

// The errors that those of the parsing functions wrap.
var (
	ErrRange  = strconv.ErrRange
	ErrSyntax = strconv.ErrSyntax
)

// Itoa returns i in decimal.
func Itoa(b *body.Budget, i int) string {
	b.Alloc(1, numberSize)
	return strconv.Itoa(i)
}

// FormatBool returns "true" or "false".
func FormatBool(v bool) string { return strconv.FormatBool(v) }

// FormatInt returns i in a base from 2 to 36.
func FormatInt(b *body.Budget, i int64, base int) string {
	chargeDigits(b, base)
	return strconv.FormatInt(i, base)
}

// FormatUint returns i in a base from 2 to 36.
func FormatUint(b *body.Budget, i uint64, base int) string {
	chargeDigits(b, base)
	return strconv.FormatUint(i, base)
}

func chargeDigits(b *body.Budget, base int) {
	if base < 2 || base > 36 {
		body.Raise(body.Panic, "strconv: the base must be from 2 to 36")
	}
	b.Alloc(3, numberSize)
}

// FormatFloat returns f in the given format, such as 'f', 'e' or 'g', with
// prec digits, or with as few as identify it if prec is negative.
func FormatFloat(b *body.Budget, f float64, format byte, prec, bitSize int) string {
	if bitSize != 32 && bitSize != 64 {
		body.Raise(body.Panic, "strconv: the bit size must be 32 or 64")
	}
	b.Alloc(prec, 1)
	b.Alloc(1, numberSize)
	ChargeFloat(b, f)
	return strconv.FormatFloat(f, format, prec, bitSize)
}

// ChargeFloat charges for the long division, and the hundreds of digits, that
// printing a very large or very small number can take.
//
//cantrip:hidden
func ChargeFloat(b *body.Budget, f float64) {
	_, exp := math.Frexp(f)
	exp = max(exp, -exp)
	if exp > 64 {
		b.Spend(exp / 64)
		b.Alloc(exp/3, 1)
	}
}

// Atoi returns the int that s holds in decimal.
func Atoi(b *body.Budget, s string) (int, error) {
	b.Scan(len(s) * digitCost)
	n, err := strconv.Atoi(s)
	return n, withFixedText(b, s, err)
}

// ParseBool returns the truth value that s names.
func ParseBool(b *body.Budget, s string) (bool, error) {
	v, err := strconv.ParseBool(s)
	return v, withFixedText(b, s, err)
}

// ParseInt returns the integer of bitSize bits that s holds in the given base.
func ParseInt(b *body.Budget, s string, base, bitSize int) (int64, error) {
	b.Scan(len(s) * digitCost)
	n, err := strconv.ParseInt(s, base, bitSize)
	return n, withFixedText(b, s, err)
}

// ParseUint is like [ParseInt], for numbers with no sign.
func ParseUint(b *body.Budget, s string, base, bitSize int) (uint64, error) {
	b.Scan(len(s) * digitCost)
	n, err := strconv.ParseUint(s, base, bitSize)
	return n, withFixedText(b, s, err)
}

// ParseFloat returns the float of bitSize bits that is nearest to s.
func ParseFloat(b *body.Budget, s string, bitSize int) (float64, error) {
	b.Scan(len(s) * digitCost)
	f, err := strconv.ParseFloat(s, bitSize)
	ChargeFloat(b, f)
	return f, withFixedText(b, s, err)
}

// withFixedText returns err with its text written out and paid for. Go's own error
// quotes the input anew on each call of Error, which has no budget to charge.
func withFixedText(b *body.Budget, input string, err error) error {
	if err == nil {
		return nil
	}
	chargeQuote(b, input)
	b.Alloc(4, numberSize)
	failure, _ := errors.AsType[*strconv.NumError](err)
	return &parseError{"strconv." + failure.Func + ": parsing " + unicode15.Quote(input) + ": " + failure.Err.Error(), failure.Err}
}

type parseError struct {
	text  string
	cause error
}

func (e *parseError) Error() string { return e.text }
func (e *parseError) Unwrap() error { return e.cause }
