package fmt

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/effects/body/ops"
	"github.com/cantrip-cards/cantrip/effects/body/std/strings"
)

// A Stringer is a value that prints as the result of its String method.
type Stringer interface {
	String() string
}

// Sprint prints its operands, with a space between two that are not strings.
func Sprint(b *body.Budget, a ...any) string {
	p := start(b)
	p.print(a)
	return p.text()
}

// Sprintln prints its operands with spaces between them, and a newline.
func Sprintln(b *body.Budget, a ...any) string {
	p := start(b)
	p.println(a)
	return p.text()
}

// Sprintf prints its operands as format says.
func Sprintf(b *body.Budget, format string, a ...any) string {
	p := start(b)
	p.printf(format, a)
	return p.text()
}

// Fprint appends to w what [Sprint] returns. It returns that length and no error.
func Fprint(b *body.Budget, w *strings.Builder, a ...any) (int, error) {
	p := start(b)
	p.print(a)
	return p.writeTo(w)
}

// Fprintln appends to w what [Sprintln] returns. It returns that length and no error.
func Fprintln(b *body.Budget, w *strings.Builder, a ...any) (int, error) {
	p := start(b)
	p.println(a)
	return p.writeTo(w)
}

// Fprintf appends to w what [Sprintf] returns. It returns that length and no error.
func Fprintf(b *body.Budget, w *strings.Builder, format string, a ...any) (int, error) {
	p := start(b)
	p.printf(format, a)
	return p.writeTo(w)
}

// Append appends to dst what [Sprint] returns.
func Append(b *body.Budget, dst []byte, a ...any) []byte {
	return ops.AppendText(b, dst, Sprint(b, a...))
}

// Appendln appends to dst what [Sprintln] returns.
func Appendln(b *body.Budget, dst []byte, a ...any) []byte {
	return ops.AppendText(b, dst, Sprintln(b, a...))
}

// Appendf appends to dst what [Sprintf] returns.
func Appendf(b *body.Budget, dst []byte, format string, a ...any) []byte {
	return ops.AppendText(b, dst, Sprintf(b, format, a...))
}

// Errorf returns an error with the text that [Sprintf] gives. It wraps the
// operand of each %w.
func Errorf(b *body.Budget, format string, a ...any) error {
	p := start(b)
	p.wraps = true
	p.printf(format, a)
	wrapped := p.wrapped
	b.Alloc(len(wrapped)+2, 16)
	text := p.text()
	switch len(wrapped) {
	case 0:
		return errors.New(text)
	case 1:
		cause, _ := a[wrapped[0]].(error)
		return &wrapsOne{text, cause}
	}
	slices.Sort(wrapped)
	var causes []error
	for _, i := range slices.Compact(wrapped) {
		if cause, ok := a[i].(error); ok {
			causes = append(causes, cause)
		}
	}
	return &wrapsMany{text, causes}
}

type wrapsOne struct {
	text  string
	cause error
}

func (e *wrapsOne) Error() string { return e.text }
func (e *wrapsOne) Unwrap() error { return e.cause }

type wrapsMany struct {
	text   string
	causes []error
}

func (e *wrapsMany) Error() string   { return e.text }
func (e *wrapsMany) Unwrap() []error { return e.causes }

// valueCost is how many bytes can be copied in the time that it takes to print
// one small value.
const valueCost = 128

// A printer is the state of one call.
type printer struct {
	budget *body.Budget
	out    []byte
	paid   int // bytes of output charged so far, which may run ahead of out
	work   int // bytes of work that do not yet make a whole step
	spec   spec
	hidden bool // whether it is within a field that has a lower-case name

	wraps   bool  // whether %w is allowed
	wrapped []int // the operands of %w
}

var printers = sync.Pool{New: func() any { return new(printer) }}

func start(b *body.Budget) *printer {
	p := printers.Get().(*printer)
	p.budget, p.spec = b, plainSpec
	return p
}

func (p *printer) release() {
	if cap(p.out) <= 1<<16 {
		*p = printer{out: p.out[:0]}
		printers.Put(p)
	}
}

func (p *printer) text() string {
	p.reserve(0)
	text := string(p.out)
	p.release()
	return text
}

func (p *printer) writeTo(w *strings.Builder) (int, error) {
	n, err := w.Write(p.budget, p.out)
	p.release()
	return n, err
}

// reserve charges for the output so far and for n bytes more. Short pieces are
// written first and paid for by the next call.
func (p *printer) reserve(n int) {
	if need := len(p.out) + n; need > p.paid {
		p.budget.Alloc(need-p.paid, 1)
		p.paid = need
	}
	if n > cap(p.out)-len(p.out) {
		p.out = slices.Grow(p.out, max(n, len(p.out))) // append would grow by less, and copy more
	}
}

// scan is Budget.Scan for amounts so small that each alone would be free.
func (p *printer) scan(n int) {
	const batch = 1024
	p.work += n
	if p.work >= batch {
		p.budget.Scan(p.work)
		p.work %= batch
	}
}

func (p *printer) write(s string) {
	p.reserve(len(s))
	p.out = append(p.out, s...)
}

func (p *printer) print(operands []any) {
	afterString := true
	for _, operand := range operands {
		isString := operand != nil && reflect.TypeOf(operand).Kind() == reflect.String
		if !isString && !afterString {
			p.out = append(p.out, ' ')
		}
		p.operand(operand)
		afterString = isString
	}
}

func (p *printer) println(operands []any) {
	for i, operand := range operands {
		if i > 0 {
			p.out = append(p.out, ' ')
		}
		p.operand(operand)
	}
	p.out = append(p.out, '\n')
}

func refuse(message string) { body.Raise(body.Panic, "fmt: "+message) }
