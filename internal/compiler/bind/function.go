package bind

import (
	"go/types"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// function binds a package-level function. A hidden one is bound if it can be,
// for the parts of the standard library that are written in the effect language.
func (b *binder) function(fn *types.Func) {
	w := &typeWriter{binder: b}
	sig := fn.Signature()
	text := w.signature(sig, budgetParams(sig), w.operand)
	generic := sig.TypeParams().Len() > 0
	switch {
	case !b.visible(fn) && (generic || w.refused != nil):
		return
	case generic:
		b.errorf(fn.Pos(), "the generic function %s cannot be bound; mark it //cantrip:hidden", fn.Name())
		return
	}
	b.finish(w, fn)
	b.printf("func %s%s\n", fn.Name(), text)
	b.callable(fn, symbol{name: fn.Name()}, func(name string) types.Object { return b.pkg.Scope().Lookup(name) })
}

// methods binds the methods of a type, promoted ones included.
func (b *binder) methods(typeName string, t *types.Named) {
	byValue := types.NewMethodSet(t)
	all := byValue
	if !types.IsInterface(t) {
		all = types.NewMethodSet(types.NewPointer(t))
	}
	for sel := range all.Methods() {
		fn := sel.Obj().(*types.Func)
		s := symbol{receiver: typeName, name: fn.Name(), pointer: byValue.Lookup(fn.Pkg(), fn.Name()) == nil}
		prefix, set := "func ("+typeName+") ", byValue
		if types.IsInterface(t) {
			prefix = "\t"
		} else if s.pointer {
			prefix, set = "func (*"+typeName+") ", all
		}
		if b.directives[fn].fuses != "" {
			b.fused(fn, s, t)
		}
		w := &typeWriter{binder: b}
		text := w.signature(fn.Signature(), budgetParams(fn.Signature()), w.operand)
		// Another package's methods cannot be marked, so what does not fit is left out.
		if !b.visible(fn) || fn.Pkg() != b.pkg && w.refused != nil {
			if b.sealsInterface(t, fn) {
				b.printf("%ssealed%s%s()\n", prefix, strings.ToUpper(fn.Name()[:1]), fn.Name()[1:])
			}
			continue
		}
		b.finish(w, fn)
		b.printf("%s%s%s\n", prefix, fn.Name(), text)
		s.changes = b.implementationChanges(t, fn)
		b.callable(fn, s, func(name string) types.Object {
			if twin := set.Lookup(nil, name); twin != nil {
				return twin.Obj()
			}
			return nil
		})
	}
}

// sealsInterface reports whether a method that bodies do not see belongs to a visible
// interface. They then need a placeholder method, to tell which types implement it.
func (b *binder) sealsInterface(t *types.Named, fn *types.Func) bool {
	return slices.ContainsFunc(b.interfaces, func(iface *types.Interface) bool {
		for method := range iface.Methods() {
			if method.Id() == fn.Id() && types.Identical(method.Type(), fn.Type()) {
				return true
			}
		}
		return false
	}) || types.IsInterface(t)
}

// implementationChanges reports whether fn is a method of an interface that
// some type of the package implements with a method that changes state.
func (b *binder) implementationChanges(t *types.Named, fn *types.Func) bool {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok {
		return false
	}
	for obj, d := range b.directives {
		other, ok := obj.(*types.Func)
		if !ok || !d.changes || other.Name() != fn.Name() || other.Signature().Recv() == nil {
			continue
		}
		if recv := other.Signature().Recv().Type(); types.Implements(recv, iface) || types.Implements(types.NewPointer(recv), iface) {
			return true
		}
	}
	return false
}

// callable records the symbol of a function or method, and of its twin, which
// find looks up by name.
func (b *binder) callable(fn *types.Func, s symbol, find func(string) types.Object) {
	d := b.directives[fn]
	s.hidden, s.changes, s.budget = d.hidden, s.changes || d.changes, budgetParams(fn.Signature()) > 0
	if d.twin != "" {
		twin, ok := find(d.twin).(*types.Func)
		if !ok || !twin.Exported() {
			b.errorf(fn.Pos(), "%s has no exported twin %s with the same receiver", fn.Name(), d.twin)
			return
		}
		t := symbol{receiver: s.receiver, pointer: s.pointer, name: d.twin, hidden: !b.visible(twin), budget: budgetParams(twin.Signature()) > 0}
		s.literal = b.literal(fn, twin, t.key())
		if t.hidden {
			b.symbols = append(b.symbols, t)
		}
	}
	b.symbols = append(b.symbols, s)
}

// visibleParams returns the parameters that bodies see.
func visibleParams(fn *types.Func) []*types.Var {
	return slices.Collect(fn.Signature().Params().Variables())[budgetParams(fn.Signature()):]
}

func (b *binder) literal(fn, twin *types.Func, twinKey string) *body.LiteralParam {
	d := b.directives[fn]
	ours, theirs := visibleParams(fn), visibleParams(twin)
	index := slices.IndexFunc(ours, func(v *types.Var) bool { return v.Name() == d.param })
	if index < 0 || !types.Identical(ours[index].Type(), types.Typ[types.String]) {
		b.errorf(fn.Pos(), "%s has no string parameter %s", fn.Name(), d.param)
		return nil
	}
	alike := len(ours) == len(theirs) && fn.Signature().Variadic() == twin.Signature().Variadic() &&
		types.Identical(fn.Signature().Results(), twin.Signature().Results())
	for i := 0; alike && i < len(ours); i++ {
		alike = i == index || types.Identical(ours[i].Type(), theirs[i].Type())
	}
	if !alike {
		b.errorf(twin.Pos(), "%s must differ from %s only in the type of %s", twin.Name(), fn.Name(), d.param)
		return nil
	}
	l := &body.LiteralParam{Index: index, Kind: body.LiteralKind(d.kind), Twin: twinKey}
	t := theirs[index].Type()
	if pointer, ok := t.(*types.Pointer); ok {
		l.Pointer, t = true, pointer.Elem()
	}
	switch t := t.(type) {
	case *types.Basic:
		l.TypeName = t.Name()
	case interface{ Obj() *types.TypeName }:
		if obj := t.Obj(); obj.Exported() {
			l.TypePath, l.TypeName = obj.Pkg().Path(), obj.Name()
		}
	}
	if l.TypeName == "" {
		b.errorf(twin.Pos(), "%s must take %s as a basic type, an exported type or a pointer to one", twin.Name(), d.param)
	}
	return l
}
