package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// A place is where a value lies, once its guards have passed.
type place struct {
	ir.Place
	typ types.Type
}

func placeOf(v value) place { return place{ir.Place{Root: v.atom}, v.typ} }

// place finds e without copying the structs and arrays that it lies in.
func (l *lowerer) place(e ast.Expr) place {
	if _, done := l.hoisted[e]; done || l.src.Info.Types[e].Value != nil {
		return placeOf(l.value(e))
	}
	defer l.at(e)()
	switch e := e.(type) {
	case *ast.ParenExpr:
		return l.place(e.X)
	case *ast.Ident:
		if obj, ok := l.src.Info.Uses[e].(*types.Var); ok {
			if l.vars[obj] == nil {
				if a := l.nonLocal(obj); a != nil {
					return placeOf(value{a, obj.Type()})
				}
			}
			return placeOf(value{l.local(obj), l.inst.subst(obj.Type())})
		}
	case *ast.StarExpr:
		return l.deref(l.value(e.X))
	case *ast.SelectorExpr:
		sel := l.src.Info.Selections[e]
		if sel == nil {
			return l.place(e.Sel)
		}
		if sel.Kind() == types.FieldVal {
			p := l.place(e.X)
			l.node = e.Sel
			return l.fields(p, sel.Index())
		}
	case *ast.IndexExpr:
		if t := l.typeOf(e.X); !is[*types.Map](t) && !is[*types.Signature](t) {
			return l.element(l.place(e.X), l.index(l.value(e.Index)), true)
		}
	}
	return placeOf(l.value(e))
}

func (l *lowerer) deref(pointer value) place {
	l.guardNil(pointer.atom, "nil pointer dereference")
	return place{ir.Place{Root: pointer.atom, Deref: true}, elemOf(pointer.typ)}
}

func (p place) into(step ir.Selector, t types.Type) place {
	p.Path, p.typ = append(slices.Clip(p.Path), step), t
	return p
}

// fields follows a path of fields, through pointers too.
func (l *lowerer) fields(p place, path []int) place {
	for _, i := range path {
		if isPointer(p.typ) {
			p = l.deref(l.load(p))
		}
		p = p.into(ir.Selector{In: l.irType(p.typ), Field: i}, p.typ.Underlying().(*types.Struct).Field(i).Type())
	}
	return p
}

// element indexes an array, a pointer to one, a slice or a string.
func (l *lowerer) element(p place, i ir.Atom, guard bool) place {
	if isPointer(p.typ) {
		p = l.deref(l.load(p))
	}
	if array, ok := p.typ.Underlying().(*types.Array); ok {
		if guard {
			l.guardRange(i, l.integer(array.Len()), false, rtBadIndex)
		}
		return p.into(ir.Selector{In: l.irType(p.typ), Index: i}, array.Elem())
	}
	x := l.asVariable(l.load(p).atom)
	if guard {
		l.guardRange(i, l.length(x), false, rtBadIndex)
	}
	var elem types.Type = types.Typ[types.Byte]
	if slice, ok := p.typ.Underlying().(*types.Slice); ok {
		elem = slice.Elem()
	}
	return place{ir.Place{Root: x, Index: i}, elem}
}

// index converts an index or size to int. One too large for that turns negative.
func (l *lowerer) index(v value) ir.Atom {
	if c, ok := v.atom.(*ir.Const); ok {
		return l.constant(c.Value, tInt).atom
	}
	return l.convertUnguarded(v.atom, l.intType)
}

func (l *lowerer) load(p place) value {
	if !p.Deref && p.Index == nil && len(p.Path) == 0 {
		return value{p.Root, p.typ}
	}
	return l.let(p.typ, ir.Load{Place: p.Place})
}

// writable refuses a place that all bodies share, and notes the fields on the way to it.
func (l *lowerer) writable(p place) place {
	if _, local := p.Root.(*ir.Var); !local && !p.Deref && p.Index == nil {
		l.refuse("a name of the pack or of the API cannot be assigned to or have its address taken", "copy it to a local variable first")
	}
	for _, step := range p.Path {
		if step.Index == nil {
			l.routine.noteFieldWrite(step.In.Fields[step.Field].Name)
		}
	}
	return p
}

func (l *lowerer) address(p place) value {
	t := types.NewPointer(p.typ)
	l.routine.notePointer(l.irType(t))
	if p.Deref && len(p.Path) == 0 {
		return value{l.convertUnguarded(p.Root, l.irType(t)), t}
	}
	return l.let(t, ir.Addr{Place: l.writable(p).Place})
}

// arrayOf returns the array that t is or points to.
func arrayOf(t types.Type) (*types.Array, bool) {
	if isPointer(t) {
		t = elemOf(t)
	}
	array, ok := t.Underlying().(*types.Array)
	return array, ok
}

// size returns the length of anything that has one.
func (l *lowerer) size(x value) ir.Atom {
	if array, ok := arrayOf(x.typ); ok {
		return l.integer(array.Len())
	}
	return l.length(x.atom)
}

func (l *lowerer) sliceExpr(e *ast.SliceExpr) value {
	l.hoist(e.X, e.Low, e.High, e.Max)
	var x value
	if is[*types.Array](l.typeOf(e.X)) {
		x = l.address(l.place(e.X))
	} else {
		x = l.value(e.X)
		if isPointer(x.typ) {
			l.deref(x) // This emits the nil check.
		}
	}
	bound := func(e ast.Expr) ir.Atom {
		if e == nil {
			return nil
		}
		return l.index(l.value(e))
	}
	s := ir.Slice{X: l.asVariable(x.atom), Low: bound(e.Low), High: bound(e.High), Max: bound(e.Max)}
	if s.Low == nil {
		s.Low = l.integer(0)
	}
	if s.High == nil {
		s.High = l.size(x)
	} else {
		var limit ir.Atom
		if is[*types.Slice](x.typ) {
			limit = l.temp(l.intType, ir.Cap{X: s.X})
		} else {
			limit = l.size(x)
		}
		if s.Max != nil {
			l.guardRange(s.Max, limit, true, rtBadBound)
			limit = s.Max
		}
		l.guardRange(s.High, limit, true, rtBadBound)
	}
	l.guardRange(s.Low, s.High, true, rtBadBound)
	return l.let(l.typeOf(e), s)
}
