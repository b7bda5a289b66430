package lower

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"reflect"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// maxFreeBoxSize is the size up to which a value is put in an interface at no charge.
const maxFreeBoxSize = 16

// convertUnguarded converts a to a type that needs no guard and no charge.
func (l *lowerer) convertUnguarded(a ir.Atom, t *ir.Type) ir.Atom {
	if a.TypeOf() == t {
		return a
	}
	if t.Kind != reflect.Interface {
		a = l.asVariable(a)
	}
	return l.temp(t, ir.Convert{X: a})
}

// assignable writes out the conversion that assigning v to a t implies.
func (l *lowerer) assignable(v value, t types.Type) ir.Atom {
	r := l.irType(t)
	switch {
	case v.atom == nil:
		return l.temp(r, nil)
	case r.Kind != reflect.Interface:
		return l.convertUnguarded(v.atom, r)
	case r.Host == nil:
		l.routine.noteBoxing(l, v.typ)
		boxed := l.box(v.atom, r)
		l.noteBoxed(boxed, v)
		return boxed
	case types.IsInterface(v.typ) && v.atom.TypeOf().Host == nil:
		held, _ := l.assert(v, t)
		return held.atom
	case !l.isHostValue(v.typ):
		l.refuseImplementation(v.typ, t)
		return l.temp(r, nil)
	}
	return l.box(v.atom, r)
}

func (l *lowerer) box(a ir.Atom, iface *ir.Type) ir.Atom {
	if size := a.TypeOf().Size; size > maxFreeBoxSize {
		l.chargeAlloc(l.integer(1), size)
	}
	return l.convertUnguarded(a, iface)
}

// isHostValue reports whether the methods of t are compiled ones.
func (s *Session) isHostValue(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return s.isHost(t)
}

func (l *lowerer) refuseImplementation(t, iface types.Type) {
	o := l.implementationRefusal(t, iface)
	l.refuse(o.message, o.suggestion)
}

func (s *Session) implementationRefusal(t, iface types.Type) pendingRefusal {
	o := pendingRefusal{message: s.typeString(t) + " cannot be used as " + s.typeString(iface) + ": only types of the API implement its interfaces"}
	o.suggestion = "declare an interface of your own"
	if types.Identical(iface, tError) {
		o.suggestion = "make errors with errors.New or fmt.Errorf"
	} else if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Embedded() && s.isHost(field.Type()) && implements(field.Type(), iface) {
				o.suggestion = "pass its field " + field.Name()
			}
		}
	}
	return o
}

// convert lowers the conversion t(v).
func (l *lowerer) convert(v value, t types.Type) value {
	to := l.irType(t)
	if v.atom == nil || to.Kind == reflect.Interface {
		return value{l.assignable(v, t), t}
	}
	from := v.atom.TypeOf()
	switch {
	case from.Float() && (to.Signed() || to.Unsigned()):
		return value{l.convertUnguarded(l.saturate(v.atom, to), to), t}
	case to.Kind == reflect.String && (from.Signed() || from.Unsigned()):
		l.chargeAlloc(l.integer(1), 4)
		return l.let(t, ir.Convert{X: l.temp(l.irType(tRune), hostCall(rtValidRune, 1, l.convertUnguarded(v.atom, l.irType(tInt64))))})
	case to.Kind == reflect.String && from.Kind == reflect.Slice:
		l.chargeAlloc(l.length(v.atom), from.Elem.Size)
	case from.Kind == reflect.String && to.Kind == reflect.Slice:
		l.chargeAlloc(l.length(v.atom), to.Elem.Size)
		// Go does not specify the capacity, and append would show it.
		loose := l.convertUnguarded(v.atom, to)
		n := l.length(loose)
		return l.let(t, ir.Slice{X: loose, Low: l.integer(0), High: n, Max: n})
	case from.Kind == reflect.Slice && to.Kind != reflect.Slice:
		array, _ := arrayOf(t)
		n, want := l.length(v.atom), l.integer(array.Len())
		l.emitIf(l.operate(token.LSS, n, want), func() { l.fail(rtTooShort, n, want) })
	}
	return value{l.convertUnguarded(v.atom, to), t}
}

// saturate converts a float to the range of an integer type.
func (l *lowerer) saturate(x ir.Atom, to *ir.Type) ir.Atom {
	x = l.convertUnguarded(x, l.irType(tFloat64))
	spare := 64 - 8*to.Size
	if to.Unsigned() {
		most := l.constant(constant.MakeUint64(math.MaxUint64>>spare), tUint64)
		return l.temp(l.irType(tUint64), hostCall(rtUint, 1, x, most.atom))
	}
	return l.temp(l.irType(tInt64), hostCall(rtInt, 1, x, l.typed(tInt64, math.MinInt64>>spare), l.typed(tInt64, math.MaxInt64>>spare)))
}
