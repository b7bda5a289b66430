package specialise

import (
	"go/types"
	"slices"
)

// An object is a variable of the source whose address is taken. It is virtual, and costs nothing,
// until that address escapes to code or memory that the evaluator does not follow.
type object struct {
	address *variable
	// content is nil once it has escaped.
	content value
}

// A cell is a scalar in memory whose value is known.
type cell struct {
	at *pointer
	// stored is what the memory holds, or nil if that is not known. It differs from value while a lazy store is due.
	value, stored value
	class         aliasClass
}

func (c *cell) isDue() bool { return !same(c.value, c.stored) }

// mayLieAt reports whether a cell may be a part of what p points to, which has scalars of some classes.
func (c *cell) mayLieAt(p *pointer, classes writeSet) bool {
	if c.at.base == p.base {
		return len(c.at.path) >= len(p.path) && slices.Equal(c.at.path[:len(p.path)], p.path)
	}
	return classes.touches(c.class)
}

func (s *state) object(address *variable) *object {
	for i := range s.objects {
		if s.objects[i].address == address {
			return &s.objects[i]
		}
	}
	return nil
}

func (s *state) isVirtual(address *variable) bool {
	o := s.object(address)
	return o != nil && o.content != nil
}

func (s *state) cell(at *pointer) *cell {
	for i := range s.cells {
		if c := &s.cells[i]; c.at.base == at.base && slices.Equal(c.at.path, at.path) {
			return c
		}
	}
	return nil
}

// dropUnreachable forgets the objects that nothing points to, given the live values of the callers.
func (s *state) dropUnreachable(callers []value) {
	if len(s.objects) == 0 {
		return
	}
	reached := map[*variable]bool{}
	var reach func(v *variable)
	reach = func(v *variable) {
		if o := s.object(v); o != nil && !reached[v] {
			reached[v] = true
			eachVariable(o.content, reach)
		}
	}
	for _, list := range [][]value{s.env, callers} {
		for _, v := range list {
			eachVariable(v, reach)
		}
	}
	s.objects = slices.DeleteFunc(s.objects, func(o object) bool { return !reached[o.address] })
}

// maxVirtualParts is the length of the longest array that may be virtual.
const maxVirtualParts = 32

func (e *evaluator) allocate(t types.Type) *variable {
	address := e.newVariable(t)
	address.nonZero, address.object = true, true
	e.at.objects = append(e.at.objects, object{address, zero(elementOf(t))})
	return address
}

// escape makes an object real, if address is that of a virtual one.
func (e *evaluator) escape(address *variable) {
	if !e.at.isVirtual(address) {
		return
	}
	o := e.at.object(address)
	content := o.content
	o.content = nil
	e.emit(statement{defines: []*variable{address}})
	var fill func(at *pointer, v value)
	fill = func(at *pointer, v value) {
		if r, ok := v.(*record); ok {
			for i, part := range r.parts {
				fill(at.to(i), part)
			}
		} else if !isZero(v) {
			e.emit(statement{format: at.place() + " = %s", args: []value{at.base, v}, effect: true})
		}
	}
	fill(e.asPointer(address), content)
}

func (e *evaluator) asPointer(v value) *pointer {
	if p, ok := v.(*pointer); ok {
		return p
	}
	return &pointer{typed{v.typeOf()}, e.unknown(v).(*variable), nil}
}

// follow is asPointer for an address that is about to be used. If it may be nil, all that a fault reports must be stored first.
func (e *evaluator) follow(v value) *pointer {
	p := e.asPointer(v)
	if !e.isTrusted(v) {
		e.flushForFault()
		e.emit(statement{format: "_ = *%s", args: []value{p.base}, effect: true})
		e.remember(p.base.String()+isNotNil, boolean(true))
	}
	if p.base != e.runner && types.Identical(p.base.typ, e.runner.typ) {
		return e.asPointer(e.runner) // A game has only one.
	}
	return p
}

// partAddress returns the address of a field or an element, by a constant index.
func (e *evaluator) partAddress(v value, i int) value {
	if r, ok := v.(*readOnly); ok {
		part := e.part(r.content, i)
		return &readOnly{typed{types.NewPointer(part.typeOf())}, part}
	}
	p := e.follow(v)
	if countParts(elementOf(p.typ)) > maxVirtualParts {
		e.escape(p.base)
	}
	return p.to(i)
}

func (e *evaluator) load(address value) value {
	if r, ok := address.(*readOnly); ok {
		return r.content
	}
	p := e.follow(address)
	t := elementOf(p.typ)
	if e.at.isVirtual(p.base) {
		return e.partAt(e.at.object(p.base).content, p.path)
	}
	if v := e.loadAssumed(p); v != nil {
		return v
	}
	if n := countParts(t); n >= 0 && isSmall(t) {
		r := &record{typed{t}, make([]value, n)}
		for i := range r.parts {
			r.parts[i] = e.load(p.to(i))
		}
		return r
	}
	if c := e.at.cell(p); c != nil {
		return c.value
	}
	classes := e.classesAt(p)
	e.flushWhere(func(c *cell) bool { return c.mayLieAt(p, classes) })
	v := e.define(t, p.place(), p.base)
	v.trusted = e.holdsTrusted(p)
	if bits, ok := e.boundAt(p); ok {
		v.clear = ^bits
	}
	e.function.seesFrames = e.function.seesFrames || classes.touchesFrames()
	if countParts(t) < 0 {
		e.at.cells = append(e.at.cells, cell{p, v, v, classes.classes[0]})
	}
	return v
}

func (e *evaluator) store(address, v value) {
	p := e.follow(address)
	t := elementOf(p.typ)
	if e.at.isVirtual(p.base) {
		o := e.at.object(p.base)
		o.content = e.withPartAt(o.content, p.path, v)
		return
	}
	if e.isRuledOut(p) {
		return
	}
	if n := countParts(t); n >= 0 && isSmall(t) {
		for i := range n {
			e.store(p.to(i), e.part(v, i))
		}
		return
	}
	if _, ok := v.(*pointer); !ok || !isGlobal(v) {
		v = e.atom(v)
	}
	classes, old := e.classesAt(p), cell{at: p}
	if c := e.at.cell(p); c != nil {
		old = *c
	}
	if same(old.value, v) {
		return
	}
	e.function.seesFrames = e.function.seesFrames || classes.touchesFrames()
	e.at.cells = slices.DeleteFunc(e.at.cells, func(c cell) bool { return c.at == old.at })
	isScalar := countParts(t) < 0
	e.forget(func(c *cell) bool { return c.mayLieAt(p, classes) })
	switch {
	case isScalar && e.isLazy(p):
		e.at.cells = append(e.at.cells, cell{p, v, old.stored, classes.classes[0]})
		return
	case !e.resliceInPlace(p, old.value, v, classes):
		e.emit(statement{format: p.place() + " = %s", args: []value{p.base, v}, effect: true, writes: classes})
	}
	if isScalar {
		e.at.cells = append(e.at.cells, cell{p, v, v, classes.classes[0]})
	}
}

// A reslice says how a slice comes from another: format is an expression of that one, and then of args.
type reslice struct {
	from   value
	format string
	args   []value
	grows  bool
}

// resliceInPlace stores a slice as s = s[:n] or s = append(s, x), if it is that. Go then writes only the length.
func (e *evaluator) resliceInPlace(p *pointer, old, v value, writes writeSet) (done bool) {
	result, ok := v.(*variable)
	if !ok || result.reslices == nil || result.reslices.from != old || old == nil {
		return false
	}
	list, r := e.at.block.statements, result.reslices
	format := p.place() + " = " + replaceFirst(r.format, p.place())
	inPlace := statement{format: format, args: append([]value{p.base, p.base}, r.args...), effect: true, writes: writes}
	if !r.grows {
		e.emit(inPlace)
		return true
	}
	if len(list) == 0 || !slices.Contains(list[len(list)-1].defines, result) {
		return false
	}
	last := list[len(list)-1]
	e.at.block.statements, inPlace.writes = list[:len(list)-1], writes.union(last.writes)
	e.emit(inPlace)
	e.emit(statement{defines: last.defines, format: p.place(), args: []value{p.base}})
	e.function.size -= 2
	return true
}

// flush makes the stores that are due.
func (e *evaluator) flush() { e.flushWhere(func(*cell) bool { return true }) }

// flushForFault makes those that a fault's report depends on.
func (e *evaluator) flushForFault() {
	e.function.seesFrames = true
	e.flushWhere(func(c *cell) bool { return e.treatmentAt(c.at)&unreported == 0 })
}

// mayFault emits a statement that may panic, and so stays even if nothing uses its results.
func (e *evaluator) mayFault(t types.Type, s statement) value {
	s.args, s.effect = e.atoms(s.args), true
	e.flushForFault()
	return e.results(t, s)
}

func (e *evaluator) flushWhere(wanted func(*cell) bool) {
	size := e.function.size
	for i := range e.at.cells {
		if c := &e.at.cells[i]; c.isDue() && wanted(c) {
			e.emit(statement{format: c.at.place() + " = %s", args: []value{c.at.base, c.value}, effect: true, writes: writeSet{classes: []aliasClass{c.class}}})
			c.stored = c.value
		}
	}
	e.function.size = size
}

// forget drops cells, after making their stores.
func (e *evaluator) forget(which func(*cell) bool) {
	e.flushWhere(which)
	e.at.cells = slices.DeleteFunc(e.at.cells, func(c cell) bool { return which(&c) })
}

// clobber emits a statement that writes memory, and forgets what it may change.
func (e *evaluator) clobber(t types.Type, s statement) value {
	s.args, s.effect = e.atoms(s.args), true
	e.forget(func(c *cell) bool { return s.writes.touches(c.class) && !e.isPreserved(c.at) })
	return e.results(t, s)
}
