package specialise

import (
	"go/constant"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// A value is what the evaluator knows of a Go value. Literals and variables are atoms, which residual
// code can mention. The other kinds exist only in the evaluator, until [evaluator.atom] builds them.
type value interface{ typeOf() types.Type }

type typed struct{ typ types.Type }

func (t typed) typeOf() types.Type { return t.typ }

// A literal is a constant. With no val it is the zero value of a type that has no constants.
type literal struct {
	typed
	val constant.Value
}

// A variable is a value that only the running program has.
type variable struct {
	typed
	id int
	// home is the block that defines it. It is nil for one that every function can see.
	home *block
	// name is set for the game, the runner and the addresses of package variables.
	name string
	// hoisted marks a field of the constants, which are read from the rules before play.
	hoisted bool
	// static is what it holds in the game that is being specialised for, if that may be assumed.
	static reflect.Value
	// unit is set for the number of a body that is known.
	unit *body.Unit
	// bounds is nil if nothing is known of an integer.
	bounds *interval
	// clear has the bits that are sure to be zero.
	clear uint64
	// nonZero is set if it is not nil, or not 0. A trusted pointer is not nil when it is followed.
	nonZero, trusted bool
	// object marks the address of a variable that the residual code declares, under this one's name.
	object bool
	// element marks a pointer to an element of a slice or an array.
	element bool
	// indexes has the slice and the index, for an element's address that is spelled out wherever it is used.
	indexes []value
	// negates is the variable of which this one is the logical complement.
	negates *variable
	// next is a variable that is one more than this one.
	next *variable
	// reslices is set for a slice that is cut or grown from another.
	reslices *reslice
}

// A record is a struct, an array or the results of a call, taken apart.
type record struct {
	typed
	parts []value
}

// A pointer is the address of a part of what base points to. A static slice can be a base too.
type pointer struct {
	typed
	base *variable
	path []step
}

// A step selects a field, or without one an element.
type step struct {
	field *types.Var
	index int
}

// A readOnly points to a variable that is never written again.
type readOnly struct {
	typed
	content value
}

// A window is a slice of an array, with constant bounds.
type window struct {
	typed
	array            *pointer
	low, high, limit int
}

// A closure is a known function, with the addresses of the variables that it captures.
type closure struct {
	typed
	fn       *ssa.Function
	bindings []value
}

// A boxed is an interface whose dynamic type is known.
type boxed struct {
	typed
	content value
}

var (
	boolType = types.Typ[types.Bool]
	intType  = types.Typ[types.Int]
)

func boolean(b bool) *literal { return &literal{typed{boolType}, constant.MakeBool(b)} }

func integer(t types.Type, n int) *literal { return &literal{typed{t}, constant.MakeInt64(int64(n))} }

func zero(t types.Type) *literal {
	switch {
	case is(t, types.IsBoolean):
		return &literal{typed{t}, constant.MakeBool(false)}
	case is(t, types.IsString):
		return &literal{typed{t}, constant.MakeString("")}
	case is(t, types.IsNumeric):
		return integer(t, 0)
	}
	return &literal{typed: typed{t}}
}

func is(t types.Type, kind types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kind != 0
}

func isZero(v value) bool {
	l, ok := v.(*literal)
	return ok && same(l, zero(l.typ))
}

func asInt(v value) (int, bool) {
	l, ok := v.(*literal)
	if !ok || !is(l.typ, types.IsInteger) {
		return 0, false
	}
	n, exact := constant.Int64Val(l.val)
	return int(n), exact
}

// same reports whether two values are sure to be equal.
func same(a, b value) bool {
	if a == b {
		return true
	}
	if a == nil || b == nil || reflect.TypeOf(a) != reflect.TypeOf(b) || !types.Identical(a.typeOf(), b.typeOf()) {
		return false
	}
	switch a := a.(type) {
	case *literal:
		b := b.(*literal)
		return a.val == nil || a.val.ExactString() == b.val.ExactString()
	case *record:
		return slices.EqualFunc(a.parts, b.(*record).parts, same)
	case *pointer:
		b := b.(*pointer)
		return a.base == b.base && slices.Equal(a.path, b.path)
	case *readOnly:
		return same(a.content, b.(*readOnly).content)
	case *window:
		b := b.(*window)
		return same(a.array, b.array) && a.low == b.low && a.high == b.high && a.limit == b.limit
	case *closure:
		b := b.(*closure)
		return a.fn == b.fn && slices.EqualFunc(a.bindings, b.bindings, same)
	case *boxed:
		return same(a.content, b.(*boxed).content)
	}
	return false
}

// eachVariable calls f for the variables in a value.
func eachVariable(v value, f func(*variable)) {
	var inner []value
	switch v := v.(type) {
	case *variable:
		f(v)
	case *pointer:
		f(v.base)
	case *window:
		f(v.array.base)
	case *record:
		inner = v.parts
	case *closure:
		inner = v.bindings
	case *readOnly:
		inner = []value{v.content}
	case *boxed:
		inner = []value{v.content}
	}
	for _, part := range inner {
		eachVariable(part, f)
	}
}

// isGlobal reports whether a value is the same in every residual function.
func isGlobal(v value) (global bool) {
	global = true
	eachVariable(v, func(v *variable) { global = global && v.home == nil })
	return global
}

// countParts returns how many fields or elements a type has, or -1 if it is no aggregate.
func countParts(t types.Type) int {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		return t.NumFields()
	case *types.Array:
		return int(t.Len())
	case *types.Tuple:
		return t.Len()
	}
	return -1
}

// partOf returns the step to part i of an aggregate or a slice, and that part's type.
func partOf(t types.Type, i int) (step, types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		return step{t.Field(i), i}, t.Field(i).Type()
	case *types.Tuple:
		return step{index: i}, t.At(i).Type()
	}
	return step{index: i}, elementOf(t)
}

// elementOf returns the type of a slice's or an array's elements, or what a pointer points to.
func elementOf(t types.Type) types.Type {
	return t.Underlying().(interface{ Elem() types.Type }).Elem()
}

// maxLeaves is the most scalars in an aggregate that is loaded and stored one by one. Go copies
// a larger one in fewer instructions.
const maxLeaves = 7

func isSmall(t types.Type) bool { return countLeaves(t) <= maxLeaves }

func countLeaves(t types.Type) (n int) {
	parts := countParts(t)
	if parts < 0 {
		return 1
	}
	for i := 0; i < parts && n <= maxLeaves; i++ {
		s, part := partOf(t, i)
		n += max(countLeaves(part), 1)
		if s.field != nil && !s.field.Exported() && (s.field.Name() == "_" || s.field.Pkg().Name() != BodiesPackage) {
			n += maxLeaves // The residual code cannot take it apart.
		}
	}
	return n
}

// to returns the address of part i of what p points to.
func (p *pointer) to(i int) *pointer {
	s, t := partOf(elementOf(p.typ), i)
	return &pointer{typed{types.NewPointer(t)}, p.base, append(slices.Clip(p.path), s)}
}

// part returns part i of an aggregate.
func (e *evaluator) part(v value, i int) value {
	s, t := partOf(v.typeOf(), i)
	switch v := v.(type) {
	case *record:
		return v.parts[i]
	case *literal:
		return zero(t)
	}
	return e.free(t, "%s"+s.String(), v)
}

// takeApart returns an aggregate as a new record.
func (e *evaluator) takeApart(v value) *record {
	r := &record{typed{v.typeOf()}, make([]value, countParts(v.typeOf()))}
	for i := range r.parts {
		r.parts[i] = e.part(v, i)
	}
	return r
}

func (e *evaluator) partAt(v value, path []step) value {
	for _, s := range path {
		v = e.part(v, s.index)
	}
	return v
}

// withPartAt returns a copy of an aggregate in which one part is replaced.
func (e *evaluator) withPartAt(v value, path []step, part value) value {
	if len(path) == 0 {
		return part
	}
	r, i := e.takeApart(v), path[0].index
	r.parts[i] = e.withPartAt(r.parts[i], path[1:], part)
	return r
}
