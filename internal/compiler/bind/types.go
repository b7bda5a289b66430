package bind

import (
	"fmt"
	"go/types"
	"strings"
)

// A typeWriter writes types as bodies see them, and notes the first that they
// cannot see.
type typeWriter struct {
	*binder
	refused types.Type
	imports []*types.Package
}

// accept records the packages that were mentioned, once the text will be used.
func (w *typeWriter) accept() {
	for _, pkg := range w.imports {
		w.binder.imports[pkg.Path()] = pkg.Name()
	}
}

func (w *typeWriter) refuse(t types.Type) string {
	if w.refused == nil {
		w.refused = t
	}
	return "any"
}

func (w *typeWriter) typeString(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if t.Info()&types.IsComplex == 0 && t.Kind() != types.UnsafePointer {
			return t.Name()
		}
	case *types.Named:
		return w.named(t)
	case *types.Pointer:
		return "*" + w.typeString(t.Elem())
	case *types.Slice:
		return "[]" + w.typeString(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), w.typeString(t.Elem()))
	case *types.Map:
		return "map[" + w.typeString(t.Key()) + "]" + w.typeString(t.Elem())
	case *types.Signature:
		return "func" + w.signature(t, 0, w.typeString)
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
	case *types.Struct:
		if t.NumFields() == 0 {
			return "struct{}"
		}
	}
	return w.refuse(t)
}

func (w *typeWriter) named(t *types.Named) string {
	obj := t.Obj()
	switch {
	case obj.Pkg() == nil:
		return obj.Name()
	case t.TypeArgs().Len() > 0:
	case w.aliased[obj] != "":
		return w.aliased[obj]
	case obj.Pkg() == w.pkg && w.visible(obj):
		return obj.Name()
	case obj.Pkg() != w.pkg && obj.Exported() && strings.HasPrefix(obj.Pkg().Path(), stdPath):
		w.imports = append(w.imports, obj.Pkg())
		return obj.Pkg().Name() + "." + obj.Name()
	}
	return w.refuse(t)
}

// operand writes the type of a parameter or result. An iterator type is allowed only
// there, because lowered code has a plain function in its place, which is assignable to it
// but not identical.
func (w *typeWriter) operand(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Pkg().Path() != "iter" {
		return w.typeString(t)
	}
	var args []string
	for arg := range named.TypeArgs().Types() {
		args = append(args, w.typeString(arg))
	}
	w.imports = append(w.imports, named.Obj().Pkg())
	return "iter." + named.Obj().Name() + "[" + strings.Join(args, ", ") + "]"
}

// signature writes parameters, from the given index on, and results.
func (w *typeWriter) signature(sig *types.Signature, from int, spell func(types.Type) string) string {
	var params, results []string
	for i := from; i < sig.Params().Len(); i++ {
		param := sig.Params().At(i)
		text := spell(param.Type())
		if sig.Variadic() && i == sig.Params().Len()-1 {
			text = "..." + strings.TrimPrefix(text, "[]")
		}
		params = append(params, strings.TrimSpace(param.Name()+" "+text))
	}
	for result := range sig.Results().Variables() {
		results = append(results, spell(result.Type()))
	}
	text := "(" + strings.Join(params, ", ") + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	}
	return text + " (" + strings.Join(results, ", ") + ")"
}

// budgetParams returns 1 if the first parameter is a *body.Budget, and else 0.
func budgetParams(sig *types.Signature) int {
	if sig.Params().Len() > 0 && types.Unalias(sig.Params().At(0).Type()).String() == "*"+bodyPath+".Budget" {
		return 1
	}
	return 0
}

// aliasesMemory reports whether a body could write through a value of type t to memory
// that other games see.
func aliasesMemory(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map:
		return true
	case *types.Interface:
		return t.Empty()
	case *types.Array:
		return aliasesMemory(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() && aliasesMemory(field.Type()) {
				return true
			}
		}
	}
	return false
}
