package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// An instance replaces the type parameters of one generic function. The nil
// instance replaces nothing.
type instance struct {
	decl   *ast.FuncDecl
	pkg    *types.Package
	done   map[types.Type]types.Type
	sizes  writtenSizes
	locals typeutil.Map // the function's own types, which each instance has afresh
}

func newInstance(fn *types.Func, decl *ast.FuncDecl, args []types.Type, sizes writtenSizes) *instance {
	if len(args) == 0 {
		return nil
	}
	params := fn.Signature().TypeParams()
	if params.Len() == 0 {
		params = fn.Signature().RecvTypeParams()
	}
	in := &instance{decl: decl, pkg: fn.Pkg(), done: map[types.Type]types.Type{}, sizes: sizes}
	for i, arg := range args {
		in.done[params.At(i)] = arg
	}
	return in
}

func (in *instance) subst(t types.Type) types.Type {
	if in == nil {
		return t
	}
	if known := in.done[t]; known != nil {
		return known
	}
	result := in.sizes.limit(in.rebuild(types.Unalias(t)))
	in.done[t] = result
	return result
}

func (in *instance) rebuild(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.TypeParam:
		if arg := in.done[t]; arg != nil {
			return arg
		}
	case *types.Pointer:
		return types.NewPointer(in.subst(t.Elem()))
	case *types.Slice:
		return types.NewSlice(in.subst(t.Elem()))
	case *types.Array:
		return types.NewArray(in.subst(t.Elem()), t.Len())
	case *types.Map:
		return types.NewMap(in.subst(t.Key()), in.subst(t.Elem()))
	case *types.Tuple:
		return in.tuple(t)
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil, in.tuple(t.Params()), in.tuple(t.Results()), t.Variadic())
	case *types.Struct:
		fields, tags := make([]*types.Var, t.NumFields()), make([]string, t.NumFields())
		for i := range fields {
			f := t.Field(i)
			fields[i], tags[i] = types.NewField(f.Pos(), f.Pkg(), f.Name(), in.subst(f.Type()), f.Embedded()), t.Tag(i)
		}
		return types.NewStruct(fields, tags)
	case *types.Interface:
		var methods []*types.Func
		for m := range t.Methods() {
			methods = append(methods, types.NewFunc(m.Pos(), m.Pkg(), m.Name(), in.rebuild(m.Signature()).(*types.Signature)))
		}
		return types.NewInterfaceType(methods, nil).Complete()
	case *types.Named:
		return in.named(t)
	}
	return t
}

func (in *instance) tuple(t *types.Tuple) *types.Tuple {
	vars := make([]*types.Var, t.Len())
	for i := range vars {
		v := t.At(i)
		vars[i] = types.NewParam(v.Pos(), v.Pkg(), v.Name(), in.subst(v.Type()))
	}
	return types.NewTuple(vars...)
}

func (in *instance) named(t *types.Named) types.Type {
	obj := t.Obj()
	if obj.Pkg() == in.pkg && in.decl.Body.Pos() <= obj.Pos() && obj.Pos() < in.decl.Body.End() {
		if fresh, ok := in.locals.At(t).(*types.Named); ok {
			return fresh
		}
		// It stays empty if its parts are refused.
		fresh := types.NewNamed(types.NewTypeName(obj.Pos(), obj.Pkg(), obj.Name(), nil), types.NewStruct(nil, nil), nil)
		in.locals.Set(t, fresh)
		fresh.SetUnderlying(in.subst(t.Underlying()))
		return fresh
	}
	if t.TypeArgs().Len() == 0 {
		return t
	}
	result, err := types.Instantiate(nil, t.Origin(), in.list(t.TypeArgs()), false)
	if err != nil {
		panic(badType{message: err.Error()})
	}
	return result
}

func (in *instance) list(list *types.TypeList) []types.Type {
	args := slices.Collect(list.Types())
	for i, arg := range args {
		args[i] = in.subst(arg)
	}
	return args
}
