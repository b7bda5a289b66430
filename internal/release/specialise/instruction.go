package specialise

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// operand returns a value of the source function, or nil if it has not been worked out.
func (e *evaluator) operand(a *activation, v ssa.Value) value {
	switch v := v.(type) {
	case *ssa.Const:
		t := types.Default(v.Type())
		switch {
		case v.Value == nil:
			return zero(t)
		case is(t, types.IsInteger):
			return &literal{typed{t}, constant.ToInt(v.Value)}
		}
		return &literal{typed{t}, v.Value}
	case *ssa.Function:
		return &closure{typed: typed{v.Type()}, fn: v}
	case *ssa.Global:
		if e.globals[v] == nil {
			e.globals[v] = &variable{typed: typed{v.Type()}, name: "(&" + e.printer.objectName(v.Object()) + ")", nonZero: true}
		}
		return e.globals[v]
	case nil:
		return nil
	}
	return e.at.env[a.slots[v]]
}

func (e *evaluator) operands(a *activation, list []ssa.Value) (values []value) {
	for _, v := range list {
		values = append(values, e.operand(a, v))
	}
	return values
}

// evalInstruction evaluates one that does not end a block, and returns its result, if it has one.
func (e *evaluator) evalInstruction(a *activation, instr ssa.Instruction) value {
	get := func(v ssa.Value) value { return e.operand(a, v) }
	switch in := instr.(type) {
	case *ssa.Alloc:
		return e.allocate(in.Type())
	case *ssa.BinOp:
		return e.binary(in.Type(), in.Op, get(in.X), get(in.Y))
	case *ssa.UnOp:
		if in.Op == token.MUL {
			return e.load(get(in.X))
		}
		return e.unary(in.Op, get(in.X))
	case *ssa.Store:
		e.store(get(in.Addr), get(in.Val))
		return nil
	case *ssa.Call:
		return e.evalCall(a, in)
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Convert:
		return e.convert(in.(ssa.Value).Type(), get(*in.Operands(nil)[0]))
	case *ssa.SliceToArrayPointer:
		return e.pure(in.Type(), "("+e.printer.typeName(in.Type())+")(%s)", get(in.X)) // Bodies test the length first.
	case *ssa.MakeInterface:
		return &boxed{typed{in.Type()}, get(in.X)}
	case *ssa.TypeAssert:
		return e.assertType(in, get(in.X))
	case *ssa.MakeClosure:
		return e.makeClosure(in, e.operands(a, in.Bindings))
	case *ssa.Extract:
		return e.part(get(in.Tuple), in.Index)
	case *ssa.Field:
		return e.part(get(in.X), in.Field)
	case *ssa.FieldAddr:
		return e.partAddress(get(in.X), in.Field)
	case *ssa.Index:
		if i, ok := asInt(get(in.Index)); ok && i >= 0 && i < countParts(in.X.Type()) {
			return e.part(get(in.X), i)
		}
		return e.pure(in.Type(), "%s[%s]", e.unknown(get(in.X)), e.unknown(get(in.Index)))
	case *ssa.IndexAddr:
		return e.elementAddress(in.Type(), get(in.X), get(in.Index))
	case *ssa.Slice:
		return e.slice(in.Type(), get(in.X), get(in.Low), get(in.High), get(in.Max))
	case *ssa.MakeSlice:
		return e.define(in.Type(), "make("+e.printer.typeName(in.Type())+", %s, %s)", e.unknown(get(in.Len)), e.unknown(get(in.Cap)))
	case *ssa.MakeMap:
		return e.define(in.Type(), "make("+e.printer.typeName(in.Type())+")")
	case *ssa.Lookup:
		lookUp := statement{format: "%s[%s]", args: []value{e.unknown(get(in.X)), e.unknown(get(in.Index))}}
		if holdsInterface(in.Index.Type()) {
			return e.mayFault(in.Type(), lookUp)
		}
		return e.results(in.Type(), lookUp)
	case *ssa.MapUpdate:
		return e.mayFault(noResult.typ, statement{format: "%s[%s] = %s", args: []value{get(in.Map), get(in.Key), get(in.Value)}})
	}
	panic(fmt.Errorf("%v: the instruction %v is not known", instr.Parent(), instr))
}

// makeClosure captures a copy of each variable that will not change any more.
func (e *evaluator) makeClosure(in *ssa.MakeClosure, bindings []value) value {
	for i, source := range in.Bindings {
		if _, ok := source.(*ssa.Alloc); ok && isFinal(source, in) {
			bindings[i] = &readOnly{typed{source.Type()}, e.load(bindings[i])}
		}
	}
	return &closure{typed{in.Type()}, in.Fn.(*ssa.Function), bindings}
}

func (e *evaluator) assertType(in *ssa.TypeAssert, x value) value {
	t := in.AssertedType
	var result value
	b, isBoxed := x.(*boxed)
	if wanted, ok := t.Underlying().(*types.Interface); ok && isBoxed && types.Implements(b.content.typeOf(), wanted) {
		result = &boxed{typed{t}, b.content}
	} else if holds(x, t) {
		result = b.content
	}
	format := "%s.(" + e.printer.typeName(t) + ")"
	switch {
	case result != nil && in.CommaOk:
		return &record{typed{in.Type()}, []value{result, boolean(true)}}
	case result != nil:
		return result
	case in.CommaOk && (isBoxed || isZero(x)):
		return &record{typed{in.Type()}, []value{zero(t), boolean(false)}}
	case !in.CommaOk:
		return e.mayFault(t, statement{format: format, args: []value{x}})
	}
	return e.results(in.Type(), statement{format: format, args: []value{x}})
}

func knownLength(v value) (int, bool) {
	switch v := v.(type) {
	case *literal:
		if v.val != nil && v.val.Kind() == constant.String {
			return len(constant.StringVal(v.val)), true
		}
		return max(countParts(v.typ), 0), v.val == nil
	case *window:
		return v.high - v.low, true
	case *variable:
		if v.static.Kind() == reflect.Slice {
			return v.static.Len(), true
		}
	}
	return 0, false
}

func (e *evaluator) elementAddress(t types.Type, x, index value) value {
	i, isConstant := asInt(index)
	length, isKnown := knownLength(x)
	_, isArray := x.typeOf().Underlying().(*types.Pointer)
	if isArray {
		length, isKnown = countParts(elementOf(x.typeOf())), true
	}
	if v, ok := x.(*variable); ok && v.static.IsValid() && isKnown && length == 1 && !isConstant {
		i, isConstant = 0, true // The kernel's indexes are in range, and bodies test theirs first.
	}
	if isConstant && isKnown && i >= 0 && i < length {
		switch x := x.(type) {
		case *window:
			return e.partAddress(x.array, x.low+i)
		case *variable:
			if !isArray {
				return &pointer{typed{t}, x, []step{{index: i}}}
			}
		}
		return e.partAddress(x, i)
	}
	format := "&%s[%s]"
	if isConstant && (i < 0 || isArray) {
		index = e.unknown(index)
	}
	if isArray {
		p := e.follow(x)
		if e.isRuledOut(p) {
			return p.to(0)
		}
		format, x = "&"+p.place()+"[%s]", p.base
	}
	address := e.pure(t, format, x, index).(*variable)
	address.element, address.nonZero = true, true
	if !isArray {
		address.indexes = e.atoms([]value{x, index})
	}
	return address
}

// slice evaluates x[low:high:limit], where a bound may be nil.
func (e *evaluator) slice(t types.Type, x, low, high, limit value) value {
	if _, isArray := x.typeOf().Underlying().(*types.Pointer); isArray {
		n := countParts(elementOf(x.typeOf()))
		x = &window{typed{t}, e.follow(x), 0, n, n}
	}
	if w, ok := x.(*window); ok {
		bounds, isConstant := [3]int{w.low, w.high, w.limit}, true
		for i, bound := range []value{low, high, limit} {
			if n, ok := asInt(bound); ok {
				bounds[i] = w.low + n
			} else if bound != nil {
				isConstant = false
			}
		}
		if isConstant && w.low <= bounds[0] && bounds[0] <= bounds[1] && bounds[1] <= bounds[2] && bounds[2] <= w.limit {
			return &window{typed{t}, w.array, bounds[0], bounds[1], bounds[2]}
		}
	}
	format, args := "%s[", []value(nil)
	for i, bound := range []value{low, high, limit} {
		if i == 1 || i == 2 && bound != nil {
			format += ":"
		}
		if bound != nil {
			format, args = format+"%s", append(args, e.unknown(bound))
		}
	}
	x = e.unknown(e.atom(x))
	v := e.define(t, format+"]", append([]value{x}, args...)...)
	v.reslices = &reslice{x, format + "]", args, false}
	return v
}

func replaceFirst(format, with string) string { return strings.Replace(format, "%s", with, 1) }

func (e *evaluator) builtin(name string, t types.Type, args []value) value {
	format := name + "(" + placeholders(len(args)) + ")"
	switch name {
	case "ssa:wrapnilchk":
		return args[0]
	case "len", "cap":
		if n, ok := knownLength(args[0]); ok && name == "len" {
			return integer(t, n)
		}
		if _, isMap := args[0].typeOf().Underlying().(*types.Map); isMap {
			return e.define(t, format, args...)
		}
		return bounded(e.free(t, format, args...), &interval{0, maxBound >> 16})
	case "min", "max":
		return e.extreme(name, t, args)
	case "append":
		return e.append(t, args[0], args[1])
	case "delete":
		return e.mayFault(t, statement{format: format, args: args})
	case "copy", "clear":
		var writes writeSet
		if s, ok := args[0].typeOf().Underlying().(*types.Slice); ok {
			writes = e.classesIn(s.Elem(), anElement)
		}
		return e.clobber(t, statement{format: format, args: args, writes: writes})
	}
	return e.clobber(t, statement{format: format, args: args, writes: everything})
}

// extreme evaluates min or max.
func (e *evaluator) extreme(name string, t types.Type, args []value) value {
	best := args[0]
	for _, next := range args[1:] {
		p, q := boundsOf(best), boundsOf(next)
		switch {
		case p != nil && q != nil && (p.high <= q.low || q.high <= p.low):
			if (p.high <= q.low) == (name == "max") {
				best = next
			}
		case same(best, next):
		default:
			a, isA := best.(*literal)
			if b, isB := next.(*literal); isA && isB && is(t, types.IsInteger) {
				if constant.Compare(a.val, token.LSS, b.val) == (name == "max") {
					best = next
				}
				continue
			}
			best = bounded(e.pure(t, name+"(%s, %s)", best, next), p.union(q))
		}
	}
	return best
}

func (e *evaluator) append(t types.Type, to, more value) value {
	format, args := "append(%s, %s...)", []value{more}
	if w, ok := more.(*window); ok && w.high-w.low <= maxUnrolled {
		format, args = "append("+placeholders(1+w.high-w.low)+")", nil
		for i := w.low; i < w.high; i++ {
			args = append(args, e.load(e.partAddress(w.array, i)))
		}
	}
	to, args = e.atom(to), e.atoms(args)
	v := e.clobber(t, statement{format: format, args: append([]value{to}, args...), writes: e.classesIn(elementOf(t), anElement)}).(*variable)
	v.reslices = &reslice{to, format, args, true}
	return v
}
