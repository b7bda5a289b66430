package specialise

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A loop over constants is unrolled for at most maxUnrolled rounds, and until it has made maxUnrolledSize statements.
const (
	maxUnrolled     = 16
	maxUnrolledSize = 1000
)

func (e *evaluator) evalLoop(a *activation, l *loop) {
	size := e.function.size
	for round := 0; len(a.waiting[l.head.Index]) > 0; round++ {
		e.resume(a, l.head)
		if round > maxUnrolled || e.function.size > size+maxUnrolledSize || !e.isCounted(a, l) {
			e.keepLoop(a, l)
			return
		}
		e.evalRound(a, l)
	}
}

func (e *evaluator) evalRound(a *activation, l *loop) {
	e.evalBlock(a, l.head)
	e.evalRegion(a, l)
}

// isCounted reports whether this round of a loop will compare constants, and not too far apart, to end it.
func (e *evaluator) isCounted(a *activation, l *loop) bool {
	var foresee func(v ssa.Value) value
	foresee = func(v ssa.Value) value {
		if known := e.operand(a, v); known != nil {
			return known
		}
		if op, ok := v.(*ssa.BinOp); ok && (op.Op == token.ADD || op.Op == token.SUB) {
			x, isX := asInt(foresee(op.X))
			if _, isY := asInt(foresee(op.Y)); isX && isY {
				return integer(op.Type(), x)
			}
		}
		if call, ok := v.(*ssa.Call); ok && call.Call.Value.Name() == "len" {
			if n, ok := knownLength(foresee(call.Call.Args[0])); ok {
				return integer(intType, n)
			}
		}
		return nil
	}
	return slices.ContainsFunc(l.tests, func(b *ssa.BasicBlock) bool {
		test, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If).Cond.(*ssa.BinOp)
		if !ok || e.operand(a, test) != nil || e.isInvariant(a, l, test.X) && e.isInvariant(a, l, test.Y) {
			return false
		}
		x, isX := asInt(foresee(test.X))
		y, isY := asInt(foresee(test.Y))
		// A loop that runs until something is zero takes the bits of a set.
		return isX && isY && (max(x-y, y-x) <= maxUnrolled || test.Op == token.NEQ && y == 0)
	})
}

func (e *evaluator) isInvariant(a *activation, l *loop, v ssa.Value) bool {
	phi, ok := v.(*ssa.Phi)
	return e.operand(a, v) != nil && (!ok || phi.Block() != l.head)
}

// A widening is what the head of a loop may not assume of the state in which it is entered. It starts empty, and grows
// until a round ends in a state that fits the head.
type widening struct {
	escaped []*variable
	// changed has the parts of objects that a round writes.
	changed []*pointer
	// These are cells: to be stored before the loop, to be kept in a variable, and to be forgotten.
	stored, carried, forgotten []*pointer
}

func (w *widening) size() int {
	return len(w.escaped) + len(w.changed) + len(w.stored) + len(w.carried) + len(w.forgotten)
}

func include(list *[]*pointer, p *pointer) {
	if !includes(*list, p) {
		*list = append(*list, p)
	}
}

func includes(list []*pointer, p *pointer) bool {
	return slices.ContainsFunc(list, func(other *pointer) bool { return same(other, p) })
}

// keepLoop makes a loop in the residual code.
func (e *evaluator) keepLoop(a *activation, l *loop) {
	var w widening
	for {
		waiting, returned := slices.Clone(a.waiting), a.returned
		rollBack, before := e.checkpoint(), w.size()
		e.widen(a, l, &w)
		e.startBlock()
		head := e.at.clone()
		e.evalRound(a, l)
		rounds := a.waiting[l.head.Index]
		a.waiting[l.head.Index], head.block.startsLoop = nil, len(rounds) > 0
		for _, e.at = range rounds {
			e.closeLoop(a, l, head, &w)
		}
		if w.size() == before {
			return
		}
		a.waiting, a.returned = waiting, returned
		rollBack()
	}
}

// widen puts variables in place of all that a round may change.
func (e *evaluator) widen(a *activation, l *loop, w *widening) {
	for _, address := range w.escaped {
		e.escape(address)
	}
	for _, phi := range phisOf(l.head) {
		if v := e.at.env[a.slots[phi]]; v != nil {
			e.at.env[a.slots[phi]] = e.carryPhi(phi, v)
		}
	}
	for _, p := range w.changed {
		if e.at.isVirtual(p.base) {
			e.store(p, e.carry(e.load(p)))
		}
	}
	e.flushWhere(func(c *cell) bool { return includes(w.stored, c.at) || includes(w.forgotten, c.at) })
	e.at.cells = slices.DeleteFunc(e.at.cells, func(c cell) bool { return includes(w.forgotten, c.at) })
	for i := range e.at.cells {
		c := &e.at.cells[i]
		if includes(w.carried, c.at) {
			c.value = e.carry(c.value)
		}
		if c.isDue() {
			c.stored = nil
		}
	}
}

// carryPhi is carry for a variable of the source. Package ssa starts the index of a range at -1 and adds to it
// first. The compiler drops bounds checks only if it counts from 0.
func (e *evaluator) carryPhi(phi *ssa.Phi, v value) value {
	if phi.Comment != "rangeindex" {
		return e.carry(v)
	}
	one := integer(intType, 1)
	index := e.define(intType, copyFormat, e.binary(intType, token.ADD, v, one))
	before := e.newVariable(intType)
	before.next = index
	return before
}

// carry returns new variables that start with a value.
func (e *evaluator) carry(v value) value {
	if t := v.typeOf(); countParts(t) < 0 || !isSmall(t) {
		return e.define(t, copyFormat, v)
	}
	r := e.takeApart(v)
	for i, part := range r.parts {
		r.parts[i] = e.carry(part)
	}
	return r
}

// closeLoop ends a round with a jump to the head, and widens that if the round's state does not fit.
func (e *evaluator) closeLoop(a *activation, l *loop, head *state, w *widening) {
	var carried []*variable
	var next []value
	var pass func(into, v value)
	pass = func(into, v value) {
		if r, ok := into.(*record); ok {
			for i, part := range r.parts {
				pass(part, e.part(v, i))
			}
		} else if into, ok := into.(*variable); ok && into.next != nil {
			pass(into.next, e.binary(intType, token.ADD, v, integer(intType, 1)))
		} else if ok {
			// The copy makes the assignments simultaneous.
			carried, next = append(carried, into), append(next, e.define(into.typ, copyFormat, v))
		}
	}
	for _, phi := range phisOf(l.head) {
		pass(head.env[a.slots[phi]], e.at.env[a.slots[phi]])
	}
	for _, p := range w.changed {
		if head.isVirtual(p.base) && e.at.isVirtual(p.base) {
			pass(e.partAt(head.object(p.base).content, p.path), e.load(p))
		}
	}
	for _, o := range head.objects {
		if now := e.at.object(o.address); o.content == nil || now == nil {
			continue
		} else if now.content == nil {
			w.escaped = append(w.escaped, o.address)
		} else {
			e.findChanges(w, &pointer{o.address.typed, o.address, nil}, o.content, now.content)
		}
	}
	for _, c := range head.cells {
		switch now := e.at.cell(c.at); {
		case now == nil || !same(now.value, c.value) && !e.isLazy(c.at):
			include(&w.forgotten, c.at)
		case includes(w.carried, c.at):
			pass(c.value, now.value)
		case !same(now.value, c.value):
			include(&w.carried, c.at)
		case c.isDue() && !now.isDue():
			include(&w.stored, c.at)
		}
	}
	e.flushWhere(func(c *cell) bool { atHead := head.cell(c.at); return atHead == nil || !atHead.isDue() })
	for i, v := range carried {
		e.assign(v, next[i])
	}
	e.at.block.targets = []*block{head.block}
}

func (e *evaluator) findChanges(w *widening, at *pointer, before, after value) {
	_, wasOpaque := before.(*variable)
	_, isOpaque := after.(*variable)
	switch n := countParts(before.typeOf()); {
	case same(before, after) || includes(w.changed, at):
	case n < 0 || wasOpaque || isOpaque:
		include(&w.changed, at)
	default:
		for i := range n {
			e.findChanges(w, at.to(i), e.part(before, i), e.part(after, i))
		}
	}
}
