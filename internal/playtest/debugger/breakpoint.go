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
	// [Debugger.SetBreakpoints] moves it to its statement.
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

// A candidate is a body with the region of it in which a breakpoint's line lies.
type candidate struct {
	body   *tracedBody
	region diag.Span
}

// place finds the statement of a breakpoint. A line may hold parts of several bodies, so each way
// of finding one is tried in all of them before the next.
func (d *Debugger) place(b *Breakpoint) error {
	var candidates []candidate
	for i := 0; i < len(d.linked.Units()) && len(candidates) < maxBodiesTried; i++ {
		number := kernel.Body(i + 1)
		if region, ok := d.regionAround(number, b.At); ok {
			candidates = append(candidates, candidate{d.code.lowered(number), region})
		}
	}
	for _, find := range []func(candidate) (diag.Span, bool){b.statementOnLine, b.statementAroundLine, b.statementAfterLine} {
		var refusal error
		for _, c := range candidates {
			among, ok := find(c)
			if !ok {
				continue
			}
			b.among, b.points = among, map[*tracedBody]*lower.Point{}
			p, err := d.pointOf(b, c.body)
			if err == nil {
				b.At, _ = spanWithin(c.body, p, b.among)
				return nil
			}
			refusal = cmp.Or(refusal, err)
		}
		if refusal != nil {
			return errors.New("the condition is not valid here: " + refusal.Error())
		}
	}
	switch {
	case candidates != nil:
		return errors.New("no statement that a body can reach starts on this line, or after it in the same code")
	case strings.HasSuffix(b.At.File.Path, ".go"):
		return errors.New("this line is in no helper that a body uses")
	}
	return errors.New("this line has no body, formula or rules text that the game runs")
}

// statementOnLine, like the two that follow, returns where the breakpoint's statement may start.
func (b *Breakpoint) statementOnLine(c candidate) (diag.Span, bool) {
	return b.statementAfterLine(candidate{c.body, b.At})
}

// statementAroundLine finds a statement that goes on into the line, and holds no others.
func (b *Breakpoint) statementAroundLine(c candidate) (diag.Span, bool) {
	for _, p := range c.body.points {
		if b.Exact || p.Kind != lower.StatementStart {
			continue
		}
		last := p.Span
		last.Place.Offset, last.Length = p.Place.Offset+p.Length-1, 1
		start, end := c.body.goSpan(p.Span), c.body.goSpan(last)
		if start.File != b.At.File || end.File != b.At.File || start.Offset >= b.At.Offset || end.Offset < b.At.Offset {
			continue
		}
		isInside := func(q *lower.Point) bool {
			return q.Place.File == p.Place.File && q.Place.Offset > p.Place.Offset && q.Place.Offset <= last.Place.Offset
		}
		if !slices.ContainsFunc(c.body.points, isInside) {
			return diag.Span{File: start.File, Offset: start.Offset}, true
		}
	}
	return diag.Span{}, false
}

func (b *Breakpoint) statementAfterLine(c candidate) (diag.Span, bool) {
	next, ok := nextStatement(c.body, b.At, c.region)
	if !ok || b.Exact {
		return diag.Span{File: next.File, Offset: next.Offset}, ok
	}
	return lineOf(next), true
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
