package formula

import (
	"strconv"
	"strings"
)

// Go returns the formula as one Go expression of type float64, which can stand
// as the operand of any operator. It calls read for each of [Formula.Names] in
// turn, and read must return a float64 expression that is not a constant.
//
// Every operation happens in float64 at run time and is rounded on its own:
// 1/2 is 0.5, 1/0 is +Inf, and no processor fuses a product with a sum. The
// only names that it adds are float64 and math.Floor, Ceil, Pow, Min and Max.
func (f *Formula) Go(read func(Name) string) string {
	w := goWriter{read: read}
	if isConstant(f.root) {
		w.wrap("float64(", f.root)
	} else {
		f.root.writeGo(&w)
	}
	return w.String()
}

// A goWriter collects the text. Each node writes itself as a primary
// expression, which needs no further brackets.
type goWriter struct {
	strings.Builder
	read func(Name) string
}

func (w *goWriter) wrap(open string, n node) {
	w.WriteString(open)
	n.writeGo(w)
	w.WriteByte(')')
}

// isConstant reports whether n is written as an untyped Go constant.
func isConstant(n node) bool {
	switch n := n.(type) {
	case number:
		return n != 0
	case bracketed:
		return isConstant(n.inner)
	case signed:
		return isConstant(n.operand)
	}
	return false
}

func (n number) writeGo(w *goWriter) {
	if n == 0 {
		// A constant zero has no sign, and checkers object to dividing by it.
		w.WriteString("math.Floor(0)")
		return
	}
	w.WriteString(strconv.FormatFloat(float64(n), 'g', -1, 64))
}

func (n Name) writeGo(w *goWriter) { w.WriteString("(" + w.read(n) + ")") }

func (b bracketed) writeGo(w *goWriter) { b.inner.writeGo(w) }

func (s signed) writeGo(w *goWriter) {
	if s.negative {
		w.wrap("(-", s.operand)
	} else {
		s.operand.writeGo(w)
	}
}

func (c chain) writeGo(w *goWriter) {
	if op := c.operators[0]; op == '*' || op == '/' {
		// Go may fuse a product with a later sum unless a conversion rounds it.
		w.WriteString("float64")
	}
	w.WriteByte('(')
	first := c.operands[0]
	if isConstant(first) && isConstant(c.operands[1]) {
		// The compiler would work out two constants exactly, or as integers.
		first = call{"Max", []node{first, first}}
	}
	first.writeGo(w)
	for i, op := range c.operators {
		w.Write([]byte{' ', op, ' '})
		c.operands[i+1].writeGo(w)
	}
	w.WriteByte(')')
}

func (c call) writeGo(w *goWriter) {
	open, half := "math."+c.function+"(", len(c.args)/2
	switch {
	case c.rounds():
		w.wrap(open, c.args[0])
	case len(c.args) == 1 && isConstant(c.args[0]):
		call{c.function, []node{c.args[0], c.args[0]}}.writeGo(w)
	case len(c.args) == 1:
		c.args[0].writeGo(w)
	default:
		// Halving keeps a long list of arguments from nesting deeply.
		w.WriteString(open)
		c.over(c.args[:half]).writeGo(w)
		w.wrap(", ", c.over(c.args[half:]))
	}
}

// over returns c's function applied to some of its arguments.
func (c call) over(args []node) node {
	if len(args) == 1 {
		return args[0]
	}
	return call{c.function, args}
}
