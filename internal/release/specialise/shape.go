package specialise

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A shape is a call without its dynamic values. There is a residual function for each shape.
type shape struct {
	key string
	// leaves are the call's dynamic values. In callee and args, params stand for them.
	leaves []value
	params []*variable
	callee *closure
	args   []value
	// frame is the running body's frame, if the callee is to know it.
	frame value
	// wantsFrame is set if an argument points into a frame, or leads to a body that the callee may run.
	wantsFrame bool
	// unrecorded is as in [position].
	unrecorded bool
	// runsBody is set if an argument is the number of a known body.
	runsBody bool
}

type shaper struct {
	*evaluator
	*shape
	text strings.Builder
	// static keeps the declarations and flags among the arguments. Otherwise only what cannot be passed is kept.
	static bool
	// exhausted is set if the callee has all the versions that it may have. It is then passed even functions.
	exhausted bool
}

// maxShapeDepth and maxVersions end the recursions that would make new shapes for ever.
const (
	maxShapeDepth = 12
	maxVersions   = 64
)

// shapeOf returns the shape of a call that is made now.
func (e *evaluator) shapeOf(c *closure, args []value) *shape {
	s := e.shapeOfLater(c, args)
	if e.unrecorded && !e.analyse(c.fn).beginsReads && (s.wantsFrame || slices.Contains(turnFiles, fileOf(c.fn))) {
		s.setUnrecorded()
	}
	current := e.at.cell(e.currentFrame)
	if current == nil {
		return s
	}
	if i := slices.Index(s.leaves, current.value); i >= 0 {
		s.frame, s.key = s.params[i], s.key+" in "+strconv.Itoa(i)
	} else if p, ok := current.value.(*pointer); ok && (s.wantsFrame || same(p, e.idleFrame) && slices.Contains(turnFiles, fileOf(c.fn))) {
		s.setFrame(p)
	}
	return s
}

func (s *shape) setUnrecorded() { s.unrecorded, s.key = true, s.key+" unrecorded" }

func (s *shape) setFrame(p *pointer) { s.frame, s.key = p, s.key+" in "+p.place() }

// shapeOfLater returns the shape of a call that is made at another time.
func (e *evaluator) shapeOfLater(c *closure, args []value) *shape {
	exhausted := e.versions[c.fn] >= maxVersions
	s := &shaper{evaluator: e, shape: &shape{}, static: !exhausted && !isNoinline(c.fn), exhausted: exhausted}
	s.callee = s.closure(c, 0)
	s.args = s.list(args, 0)
	s.key = s.text.String()
	return s.shape
}

func (s *shaper) list(values []value, depth int) (shaped []value) {
	s.text.WriteByte('(')
	for _, v := range values {
		shaped = append(shaped, s.value(v, depth+1))
		s.text.WriteByte(',')
	}
	s.text.WriteByte(')')
	return shaped
}

func (s *shaper) closure(c *closure, depth int) *closure {
	fmt.Fprintf(&s.text, "%p", c.fn)
	return &closure{c.typed, c.fn, s.list(c.bindings, depth)}
}

func (s *shaper) value(v value, depth int) value {
	if !s.keeps(v, depth) {
		i := slices.Index(s.leaves, v)
		if _, isLiteral := v.(*literal); i < 0 || isLiteral {
			i, s.leaves, s.params = len(s.leaves), append(s.leaves, v), append(s.params, s.newVariable(v.typeOf()))
		}
		s.text.WriteString(strconv.Itoa(i))
		return s.params[i]
	}
	switch v := v.(type) {
	case *record:
		return &record{v.typed, s.list(v.parts, depth)}
	case *closure:
		return s.closure(v, depth)
	case *boxed:
		s.text.WriteString(s.printer.typeName(v.content.typeOf()))
		return &boxed{v.typed, s.list([]value{v.content}, depth)[0]}
	case *readOnly:
		if v == s.helperNames {
			s.text.WriteString("names")
			return v
		}
		return &readOnly{v.typed, s.list([]value{v.content}, depth)[0]}
	case *pointer:
		s.text.WriteString(s.printer.typeName(v.base.typ) + v.place())
		base := s.value(v.base, depth).(*variable)
		base.nonZero, s.wantsFrame = true, s.wantsFrame || s.isLazy(v)
		return &pointer{v.typed, base, v.path}
	}
	if v, ok := v.(*variable); ok && v.hoisted {
		s.wantsFrame = s.wantsFrame || slices.Contains(leadToBodies, v.static.Type().String())
		s.runsBody = s.runsBody || v.static.Type() == bodyType
	}
	s.text.WriteString(s.printer.atom(v))
	return v
}

// keeps reports whether a value has something that becomes a part of the shape.
func (s *shaper) keeps(v value, depth int) bool {
	switch v := v.(type) {
	case *literal:
		// Numbers are passed, apart from those of small enumerations and -1, which stands for none.
		n, _ := asInt(v)
		return s.static && (v.val == nil || n == -1 || is(v.typ, types.IsBoolean) || is(v.typ, types.IsInteger) && sizes.Sizeof(v.typ) == 1)
	case *variable:
		return v == s.game || v == s.runner || v.hoisted && v.static.IsValid() && s.static
	case *record:
		return isSmall(v.typ) && slices.ContainsFunc(v.parts, func(part value) bool { return s.keeps(part, depth) })
	case *closure:
		return !s.exhausted && depth < maxShapeDepth
	case *boxed:
		return s.static && depth < maxShapeDepth
	case *pointer:
		return s.keeps(v.base, depth) || s.isLazy(v)
	case *readOnly:
		return true
	}
	return false
}

// residual returns the function for a shape, which it makes on first use. It is not finished if it is being made.
func (e *evaluator) residual(s *shape) *function {
	if f := e.functions[s.key]; f != nil {
		return f
	}
	fn := s.callee.fn
	f := &function{name: residualName(fn, len(e.functions)), params: s.params, results: fn.Signature.Results(), available: map[string][]result{}}
	e.functions[s.key] = f
	e.versions[fn]++
	caller := e.position
	e.position = position{function: f, at: &state{block: f.newBlock(nil)}}
	for _, p := range s.params {
		p.home = e.at.block
	}
	if s.frame != nil {
		e.at.cells = []cell{{e.currentFrame, s.frame, s.frame, e.classesAt(e.currentFrame).classes[0]}}
	}
	e.unrecorded = s.unrecorded
	result := e.run(s.callee, s.args)
	if e.at != nil {
		results := []value{result}
		if f.results.Len() != 1 {
			results = result.(*record).parts
		}
		f.trusted = e.isTrusted(result)
		if isGlobal(result) {
			f.constant = result
		}
		e.at.block.returns = true
		results = e.atoms(results)
		e.flush()
		e.end("return "+placeholders(len(results)), results)
	}
	f.tidy()
	e.position = caller
	return f
}

// residualName keeps the source's name, for profiles.
func residualName(fn *ssa.Function, n int) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(fn.Name(), exportPrefix), "[")
	return strings.ReplaceAll(name, "$", "_") + "_v" + strconv.Itoa(n)
}
