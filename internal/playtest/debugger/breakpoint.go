package debugger

import (
	"cmp"
	"errors"
	"go/types"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/lower"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A Breakpoint stops the game at a line. In each body it belongs to one statement there: the
// first that has the variables which its condition names.
type Breakpoint struct {
	// ID is for the caller.
	ID int
	// At is the line without its end, or with Exact the rest of the line from a column.
	// [Debugger.SetBreakpoints] moves it to the next statement.
	At    diag.Span
	Exact bool
	// Condition is a Go expression, or empty.
	Condition string
	// Err says why the breakpoint can never stop the game.
	Err error

	// among is where its statement may start.
	among diag.Span
	// points has its statement, or nil, in each body that has been asked for.
	points map[*tracedBody]*lower.Point
}

// SetBreakpoints replaces those of a file.
func (d *Debugger) SetBreakpoints(file *diag.File, list []*Breakpoint) {
	d.breakpoints = slices.DeleteFunc(d.breakpoints, func(b *Breakpoint) bool { return b.At.File == file })
	for _, b := range list {
		b.Condition = strings.TrimSpace(b.Condition)
		b.Err = d.place(b)
		if b.Err == nil {
			d.breakpoints = append(d.breakpoints, b)
		}
	}
}

// maxBodiesTried bounds the search for a breakpoint's statement. Thousands of bodies may share a phrase or a helper.
const maxBodiesTried = 500

// place finds the statement of a breakpoint.
func (d *Debugger) place(b *Breakpoint) error {
	var refusal error
	tried := 0
	for i := 0; i < len(d.linked.Units()) && tried < maxBodiesTried; i++ {
		number := kernel.Body(i + 1)
		region, ok := d.regionAround(number, b.At)
		if !ok {
			continue
		}
		tried++
		traced := d.code.lowered(number)
		next, ok := nextStatement(traced, b.At, region)
		if !ok {
			continue
		}
		b.among, b.points = lineOf(next), map[*tracedBody]*lower.Point{}
		if b.Exact {
			b.among = diag.Span{File: next.File, Offset: next.Offset}
		}
		p, err := d.pointOf(b, traced)
		if err == nil {
			b.At, _ = spanWithin(traced, p, b.among)
			return nil
		}
		refusal = cmp.Or(refusal, err)
	}
	switch {
	case refusal != nil:
		return errors.New("the condition is not valid here: " + refusal.Error())
	case tried > 0:
		return errors.New("no statement that a body can reach starts on this line, or after it in the same code")
	case strings.HasSuffix(b.At.File.Path, ".go"):
		return errors.New("this line is in no helper that a body uses")
	}
	return errors.New("this line has no body, formula or rules text that the game runs")
}

func overlap(a, b diag.Span) bool {
	return a.File == b.File && a.Offset <= b.Offset+b.Length && b.Offset <= a.Offset+a.Length
}

// lineOf returns the line in which a span starts.
func lineOf(at diag.Span) diag.Span {
	start := strings.LastIndexByte(at.File.Text[:at.Offset], '\n') + 1
	line, _, _ := strings.Cut(at.File.Text[start:], "\n")
	return diag.Span{File: at.File, Offset: start, Length: len(line)}
}

// regionAround returns the JSON of a body, or the helper that it reaches, in which a line lies.
func (d *Debugger) regionAround(number kernel.Body, line diag.Span) (diag.Span, bool) {
	regions := d.linked.BodySpans(number)
	if strings.HasSuffix(line.File.Path, ".go") {
		for _, h := range d.linked.Units()[number-1].Helpers() {
			regions = append(regions, d.linked.Locate(0, body.Place{File: h.File, Offset: h.Offset}, h.End-h.Offset).Span)
		}
	}
	i := slices.IndexFunc(regions, func(region diag.Span) bool { return overlap(region, line) })
	if i < 0 {
		return diag.Span{}, false
	}
	return regions[i], true
}

// nextStatement returns the first statement from a line on, up to the end of that line or of a region.
func nextStatement(b *tracedBody, line, region diag.Span) (next diag.Span, found bool) {
	line.Length = max(line.Length, region.Offset+region.Length-line.Offset)
	for _, p := range b.points {
		if at, ok := spanWithin(b, p, line); ok && (!found || at.Offset < next.Offset) {
			next, found = at, true
		}
	}
	return next, found
}

// spanWithin returns the rules text or the Go of a point, whichever starts within a span.
func spanWithin(b *tracedBody, p *lower.Point, within diag.Span) (diag.Span, bool) {
	text, _ := b.textSpan(p.Span)
	for _, at := range []diag.Span{text, b.goSpan(p.Span)} {
		if overlap(diag.Span{File: at.File, Offset: at.Offset}, within) {
			return at, true
		}
	}
	return diag.Span{}, false
}

// pointOf returns the statement of a breakpoint in a body. If there is none, the error is that of the condition, if any.
func (d *Debugger) pointOf(b *Breakpoint, traced *tracedBody) (_ *lower.Point, refusal error) {
	for _, p := range traced.points {
		if _, ok := spanWithin(traced, p, b.among); !ok {
			continue
		}
		if b.Condition == "" {
			return p, nil
		}
		_, err := d.condition(b, p)
		if err == nil {
			return p, nil
		}
		refusal = cmp.Or(refusal, err)
	}
	return nil, refusal
}

func (d *Debugger) condition(b *Breakpoint, p *lower.Point) (*expression, error) {
	e, err := d.compile(b.Condition, p)
	if err == nil && !types.Identical(e.resultType.Underlying(), types.Typ[types.Bool]) {
		return nil, errors.New("its type is " + typeName(e.resultType) + ", not bool")
	}
	return e, err
}

// breakpointStop returns the stop for the breakpoints that hold at this point, or nil.
func (d *Debugger) breakpointStop() *Stop {
	top := d.run.top()
	var hit []*Breakpoint
	var text string
	for _, b := range d.breakpoints {
		p, known := b.points[top.body]
		if !known {
			p, _ = d.pointOf(b, top.body)
			b.points[top.body] = p
		}
		// Each instance of a generic helper has points of its own.
		if p == nil || p.Span != top.point.Span || p.Kind != top.point.Kind {
			continue
		}
		holds, err := d.holds(b, top)
		if err != nil {
			text = "the breakpoint's condition failed: " + err.Error()
		}
		if holds || err != nil {
			hit = append(hit, b)
		}
	}
	if hit == nil {
		return nil
	}
	return &Stop{Reason: AtBreakpoint, Breakpoints: hit, Text: text}
}

func (d *Debugger) holds(b *Breakpoint, in *call) (bool, error) {
	if b.Condition == "" {
		return true, nil
	}
	e, err := d.condition(b, in.point)
	if err != nil {
		return false, err
	}
	result, err := e.evaluate(d.run, in)
	return err == nil && result.Bool(), err
}

// isInPhrase reports whether a call that has hit the breakpoint did so in the Go of a phrase.
func (b *Breakpoint) isInPhrase(c *call) bool {
	text, isFromText := c.body.textSpan(c.point.Span)
	return isFromText && !overlap(text, b.among)
}
