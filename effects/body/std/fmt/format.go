package fmt

import (
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// flagChars are the flags of a directive, in the order of their bits.
const flagChars = "#+- 0"

const (
	sharp = 1 << iota
	plus
	minus
	_
	zero
)

// maxWidth is the greatest width or precision that Go accepts.
const maxWidth = 1_000_000

// A spec is one directive, such as %-5.2f. A width or precision of -1 is absent.
type spec struct {
	verb      rune
	flags     uint8
	width     int
	precision int
}

var plainSpec = spec{verb: 'v', width: -1, precision: -1}

// bare reports whether s is a verb and nothing more.
func (s spec) bare() bool { return s.flags == 0 && s.width < 0 && s.precision < 0 }

func (s spec) appendTo(text []byte) []byte {
	text = append(text, '%')
	for i := range len(flagChars) {
		if s.flags&(1<<i) != 0 {
			text = append(text, flagChars[i])
		}
	}
	if s.width > 0 {
		text = strconv.AppendInt(text, int64(s.width), 10)
	}
	if s.precision >= 0 {
		text = strconv.AppendInt(append(text, '.'), int64(s.precision), 10)
	}
	return utf8.AppendRune(text, s.verb)
}

// A reader takes directives from a format, and their operands from a list.
type reader struct {
	rest     string
	operands []any
	next     int  // the operand that is due
	indexed  bool // whether any directive has had an [index]
	// The rest is about the current directive.
	afterIndex bool // whether the last thing read was an [index]
	badIndex   bool
}

func (p *printer) printf(format string, operands []any) {
	r := reader{rest: format, operands: operands}
	for {
		literal, rest, found := strings.Cut(r.rest, "%")
		p.write(literal)
		if !found {
			break
		}
		r.rest = rest
		more := p.directive(&r)
		p.scan(16 * (len(rest) - len(r.rest)))
		if !more {
			break
		}
	}
	if !r.indexed && r.next < len(operands) {
		p.extras(operands[r.next:])
	}
}

// directive prints what follows a %, and reports whether it had a verb.
func (p *printer) directive(r *reader) bool {
	p.readSpec(r)
	if r.rest == "" {
		p.write("%!(NOVERB)")
		return false
	}
	verb, size := utf8.DecodeRuneInString(r.rest)
	r.rest, p.spec.verb = r.rest[size:], verb
	switch {
	case verb == '%':
		p.write("%")
	case r.badIndex:
		p.write("%!" + string(verb) + "(BADINDEX)")
	case r.next >= len(r.operands):
		p.write("%!" + string(verb) + "(MISSING)")
	case verb == 'p':
		refuse("%p would print an address")
	case verb == 'T' || (verb == 'v' || verb == 'w') && p.spec.flags&sharp != 0:
		refuse("%T and %#v would print the names of types; use %v")
	default:
		operand := r.operands[r.next]
		if verb == 'w' && p.wraps {
			p.wrapped = append(p.wrapped, r.next)
			if _, ok := operand.(error); ok {
				p.spec.verb = 'v'
			}
		}
		p.operand(operand)
		r.next++
	}
	return true
}

// readSpec reads all of a directive that comes before its verb.
func (p *printer) readSpec(r *reader) {
	p.spec, r.badIndex = plainSpec, false
	for r.rest != "" {
		i := strings.IndexByte(flagChars, r.rest[0])
		if i < 0 {
			break
		}
		p.spec.flags |= 1 << i
		r.rest = r.rest[1:]
	}
	p.readIndex(r)
	if r.take("*") {
		width, ok := r.star()
		if ok {
			p.spec.width = max(width, -width)
			if width < 0 {
				p.spec.flags = p.spec.flags&^zero | minus
			}
		} else {
			p.write("%!(BADWIDTH)")
		}
	} else {
		p.spec.width = r.number()
		r.badIndex = r.badIndex || p.spec.width >= 0 && r.afterIndex
	}
	if len(r.rest) > 1 && r.take(".") {
		r.badIndex = r.badIndex || r.afterIndex
		p.readIndex(r)
		if !r.take("*") {
			p.spec.precision = max(r.number(), 0)
		} else if precision, ok := r.star(); ok && precision >= 0 {
			p.spec.precision = precision
		} else {
			p.write("%!(BADPREC)")
		}
	}
	if !r.afterIndex {
		p.readIndex(r)
	}
}

// readIndex reads an operand's number in brackets, if there is one.
func (p *printer) readIndex(r *reader) {
	r.afterIndex = false
	if !r.take("[") {
		return
	}
	r.indexed = true
	digits, rest, closed := strings.Cut(r.rest, "]")
	p.scan(len(digits))
	if !closed || len(r.rest) < 2 {
		r.badIndex = true
		return
	}
	r.rest = rest
	n, size := leadingNumber(digits)
	r.afterIndex = size > 0 && size == len(digits) && n <= maxWidth
	if r.afterIndex && n >= 1 && n <= len(r.operands) {
		r.next = n - 1
	} else {
		r.badIndex = true
	}
}

func (r *reader) take(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// number reads a width or precision, and returns -1 if there is none.
func (r *reader) number() int {
	n, size := leadingNumber(r.rest)
	if size == 0 {
		return -1
	}
	r.rest = r.rest[size:]
	return checkWidth(int64(n))
}

// leadingNumber returns the number that s begins with, capped just past
// maxWidth, and how many digits it has.
func leadingNumber(s string) (n, size int) {
	for ; size < len(s) && '0' <= s[size] && s[size] <= '9'; size++ {
		n = min(n*10+int(s[size]-'0'), maxWidth+1)
	}
	return n, size
}

// star takes a width or precision from the operands.
func (r *reader) star() (n int, ok bool) {
	r.afterIndex = false
	if r.next >= len(r.operands) {
		return 0, false
	}
	v := reflect.ValueOf(r.operands[r.next])
	r.next++
	switch {
	case v.CanInt():
		return checkWidth(v.Int()), true
	case v.CanUint():
		return checkWidth(int64(min(v.Uint(), maxWidth+1))), true
	}
	return 0, false
}

func checkWidth(n int64) int {
	if n > maxWidth || n < -maxWidth {
		body.Raise(body.Memory, "fmt: a width or precision is over 1,000,000")
	}
	return int(n)
}

// extras complains of operands that no directive used.
func (p *printer) extras(operands []any) {
	p.spec = plainSpec
	p.write("%!(EXTRA ")
	for i, operand := range operands {
		if i > 0 {
			p.write(", ")
		}
		if operand != nil {
			v := reflect.ValueOf(operand)
			if verbsOf(v.Kind()) == "" || hasTextMethod(v.Type()) {
				refuse("there are more operands than the format uses")
			}
			p.write(v.Kind().String() + "=")
		}
		p.operand(operand)
	}
	p.write(")")
}
