package formula

import (
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// maxNesting limits brackets, calls, signs and powers within one another.
const maxNesting = 200

// Functions are those that a formula may call, as package math spells them.
var Functions = []string{"Min", "Max", "Floor", "Ceil"}

// Parse reads a formula. Any error is a [*SyntaxError].
func Parse(text string) (*Formula, error) { return parseFrom(text, 0) }

// parseFrom reads text[start:], with offsets that count from the start of text.
func parseFrom(text string, start int) (*Formula, error) {
	p := parser{scanner: scanner{text: text, pos: start}}
	root, err := p.sum()
	if err != nil {
		return nil, err
	}
	switch p.next() {
	case end:
		return &Formula{root, p.names}, nil
	case ')':
		return nil, errorAt(p.pos, p.pos+1, `this ")" closes nothing`)
	}
	return nil, p.expected("an operator")
}

type parser struct {
	scanner
	depth int
	names []Name
}

func (p *parser) sum() (node, error)     { return p.chain('+', '-', p.product) }
func (p *parser) product() (node, error) { return p.chain('*', '/', p.signed) }

func (p *parser) chain(op1, op2 rune, operand func() (node, error)) (node, error) {
	var c chain
	for {
		n, err := operand()
		if err != nil {
			return nil, err
		}
		op := p.next()
		more := op == op1 || op == op2
		if !more && c.operands == nil {
			return n, nil
		}
		c.operands = append(c.operands, n)
		if !more {
			return c, nil
		}
		c.operators = append(c.operators, byte(op))
		p.advance()
	}
}

// nested steps over the character that opens a level and reads what is in it.
func (p *parser) nested(inner func() (node, error)) (node, error) {
	start := p.pos
	p.advance()
	if p.depth == maxNesting {
		return nil, errorAt(start, p.pos, "nested too deeply: the limit is %d levels", maxNesting)
	}
	p.depth++
	n, err := inner()
	p.depth--
	return n, err
}

func (p *parser) signed() (node, error) {
	sign := p.next()
	if sign != '+' && sign != '-' {
		return p.power()
	}
	operand, err := p.nested(p.signed)
	return signed{sign == '-', operand}, err
}

func (p *parser) power() (node, error) {
	base, err := p.operand()
	if err != nil || p.next() != '^' {
		return base, err
	}
	exponent, err := p.nested(p.signed)
	return call{"Pow", []node{base, exponent}}, err
}

func (p *parser) operand() (node, error) {
	switch r := p.next(); {
	case isDigit(r) || r == '.':
		return p.number()
	case r == '(':
		open := p.pos
		inner, err := p.nested(p.sum)
		if err != nil {
			return nil, err
		}
		return bracketed{inner}, p.closeBracket(open, `an operator or ")"`)
	case beginsName(r):
		name, err := p.name()
		if err != nil {
			return nil, err
		}
		if p.next() == '(' {
			return p.call(name)
		}
		p.names = append(p.names, name)
		return name, nil
	}
	return nil, p.expected(`a number, a stat or "("`)
}

// call reads the bracketed arguments of the named function.
func (p *parser) call(name Name) (node, error) {
	nameEnd, open := name.Offset+name.Length, p.pos
	written := p.text[name.Offset:nameEnd]
	var c call
	for _, function := range Functions {
		if unicode15.EqualFold(written, function) {
			c.function = function
		}
	}
	if c.function == "" {
		return nil, errorAt(name.Offset, nameEnd, "the function %q is not supported: a formula has min, max, floor and ceil", written)
	}
	for c.args == nil || p.next() == ',' {
		arg, err := p.nested(p.sum)
		if err != nil {
			return nil, err
		}
		c.args = append(c.args, arg)
	}
	if err := p.closeBracket(open, `an operator, "," or ")"`); err != nil {
		return nil, err
	}
	if c.rounds() && len(c.args) != 1 {
		return nil, errorAt(name.Offset, p.pos, "%s takes one argument, not %d", written, len(c.args))
	}
	return c, nil
}

func (c call) rounds() bool { return c.function == "Floor" || c.function == "Ceil" }

func (p *parser) closeBracket(open int, wanted string) error {
	switch p.next() {
	case ')':
		p.advance()
		return nil
	case end:
		return errorAt(open, open+1, `this "(" is never closed`)
	}
	return p.expected(wanted)
}
