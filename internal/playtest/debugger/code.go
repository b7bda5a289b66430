package debugger

import (
	"reflect"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
	"github.com/cantrip-cards/cantrip/internal/compiler/script"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A code is a [body.Backend] that interprets bodies with probes. Units with one key do not
// share their code, since each has places of its own.
type code struct {
	compiler *front.Compiler
	linked   *link.Linked
	numbers  map[*body.Unit]kernel.Body
	bodies   map[kernel.Body]*tracedBody
	origins  origins
	// run returns the run that the probes report to.
	run func() *run
}

func newCode(compiler *front.Compiler, linked *link.Linked, run func() *run) *code {
	c := &code{compiler: compiler, linked: linked, numbers: map[*body.Unit]kernel.Body{}, bodies: map[kernel.Body]*tracedBody{}, run: run}
	c.origins = newOrigins(linked)
	for i, u := range linked.Units() {
		c.numbers[u] = kernel.Body(i + 1)
	}
	return c
}

// A tracedBody is a body with all the helpers that it calls. It is their [lower.Tracer].
type tracedBody struct {
	code    *code
	number  kernel.Body
	unit    *body.Unit
	program *ir.Program
	err     error
	// points are in the order of lowering: the end of a loop's turn follows the loop's statements.
	points []*lower.Point
}

// lowered returns a body, which it lowers the first time.
func (c *code) lowered(number kernel.Body) *tracedBody {
	b := c.bodies[number]
	if b == nil {
		b = &tracedBody{code: c, number: number, unit: c.linked.Units()[number-1]}
		b.program, b.err = c.compiler.NewTracedSession(b).Lower(b.unit)
		c.bodies[number] = b
	}
	return b
}

// Load implements [body.Backend].
func (c *code) Load(u *body.Unit) (body.Func, error) {
	b := c.lowered(c.numbers[u])
	if b.err != nil {
		return nil, b.err
	}
	fn, err := interpret(b.program, u)
	if err != nil {
		return nil, err
	}
	return reflect.MakeFunc(reflect.TypeOf(fn), func(args []reflect.Value) []reflect.Value {
		r := c.run()
		defer func(was bool) { r.muted = was }(r.muted)
		r.follow(r.inspector.Of(args[1].Interface())) // The first argument is the budget, and the second g.
		return reflect.ValueOf(fn).Call(args)
	}).Interface(), nil
}

func interpret(program *ir.Program, u *body.Unit) (body.Func, error) {
	s, err := script.New(program, u.Scopes())
	if err != nil {
		return nil, err
	}
	return s.Link(u)
}

// goSpan returns where the Go at a span of the body or its helpers is written. For a body that
// was made of rules text, that is in a phrase.
func (b *tracedBody) goSpan(at lower.Span) diag.Span {
	return b.code.linked.Locate(b.number, at.Place, max(at.Length, 1)).Span
}

// textSpan returns the rules text that the Go at a span was made of, if any.
func (b *tracedBody) textSpan(at lower.Span) (diag.Span, bool) {
	if at.Place.File != nil {
		return diag.Span{}, false
	}
	return b.code.linked.RulesTextAt(b.number, at.Place.Offset)
}

func (b *tracedBody) Declare(p *lower.Point) { b.points = append(b.points, p) }

func (b *tracedBody) Enter(fn *lower.Function) {
	if r := b.code.run(); !r.muted {
		r.enter(b, fn)
	}
}

func (b *tracedBody) Leave() {
	if r := b.code.run(); !r.muted {
		r.leave()
	}
}

func (b *tracedBody) Bind(v *lower.Variable, pointer reflect.Value) {
	if r := b.code.run(); !r.muted {
		// The value that yaegi passes is its own slot, which it may fill again.
		r.top().pointers[v] = reflect.NewAt(pointer.Type().Elem(), pointer.UnsafePointer())
	}
}

func (b *tracedBody) Reach(p *lower.Point) {
	if r := b.code.run(); !r.muted {
		r.reach(p)
	}
}
