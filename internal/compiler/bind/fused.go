package bind

import (
	"go/types"
	"slices"
	"strings"
)

// fused records the symbol of a method of t that stands for a call of two others, one on the result
// of the other.
func (b *binder) fused(fn *types.Func, s symbol, t *types.Named) {
	s.hidden, s.fuses, s.budget = true, b.directives[fn].fuses, budgetParams(fn.Signature()) > 0
	secondName, ok := strings.CutPrefix(fn.Name(), s.fuses)
	var second *types.Func
	first := b.plainMethod(t, s.fuses)
	if ok && first != nil && !first.Signature().Variadic() && first.Signature().Results().Len() == 1 {
		second = b.plainMethod(first.Signature().Results().At(0).Type(), secondName)
	}
	if second == nil {
		b.errorf(fn.Pos(), "%s must be named for the method %s and a method of its result, which have no directives", fn.Name(), s.fuses)
		return
	}
	sameType := func(a, b *types.Var) bool { return types.Identical(a.Type(), b.Type()) }
	if !slices.EqualFunc(visibleParams(fn), append(visibleParams(first), visibleParams(second)...), sameType) ||
		fn.Signature().Variadic() != second.Signature().Variadic() ||
		!types.Identical(fn.Signature().Results(), second.Signature().Results()) ||
		!types.Identical(fn.Signature().Recv().Type(), first.Signature().Recv().Type()) {
		b.errorf(fn.Pos(), "%s must have the receiver of %s, its parameters and those of %s, and the latter's results", fn.Name(), s.fuses, secondName)
		return
	}
	b.symbols = append(b.symbols, s)
}

// plainMethod returns an exported method that has no directives, or nil.
func (b *binder) plainMethod(t types.Type, name string) *types.Func {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if fn, ok := obj.(*types.Func); ok && b.directives[fn] == (directives{}) {
		return fn
	}
	return nil
}
