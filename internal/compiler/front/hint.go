package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/suggest"
)

func didYouMean(word string, among []string) suggest.Hint {
	if meant, ok := suggest.Closest(word, among); ok {
		return replacing(word, meant)
	}
	return suggest.Hint{}
}

// replacing is [suggest.Instead] for Go, which is not quoted.
func replacing(typed, meant string) suggest.Hint {
	return suggest.Hint{Text: "did you mean " + meant + "?", Fix: suggest.Fix{Typed: typed, Meant: meant}}
}

// typeString returns a type as bodies write it.
func typeString(t types.Type) string {
	return types.TypeString(t, func(*types.Package) string { return "" })
}

// parameters returns a function's list of parameters, with their names.
func parameters(sig *types.Signature) string {
	return strings.TrimPrefix(typeString(types.NewSignatureType(nil, nil, nil, sig.Params(), nil, sig.Variadic())), "func")
}

// withParameterNames adds the parameters' names to go/types' message about too few or too
// many arguments.
func withParameterNames(m TypeError, err types.Error) string {
	before, _, found := strings.Cut(m.Message, "; want (")
	for _, n := range m.Path {
		if call, ok := n.(*ast.CallExpr); ok && found && call.Lparen < err.Pos {
			if sig, ok := m.Info.TypeOf(call.Fun).(*types.Signature); ok {
				return before + "; want " + parameters(sig)
			}
			break
		}
	}
	return m.Message
}

// hintField suggests x.F where x has the wrong type, but its field F has the right one.
func hintField(m TypeError) suggest.Hint {
	for _, n := range m.Path {
		e, ok := n.(ast.Expr)
		if !ok || m.Info.TypeOf(e) == nil || !strings.HasPrefix(m.Message, "cannot use "+types.ExprString(e)+" (") {
			continue
		}
		if s, ok := m.Info.TypeOf(e).Underlying().(*types.Struct); ok {
			for f := range s.Fields() {
				if _, named := f.Type().(*types.Named); named && f.Exported() && strings.Contains(m.Message, ") as "+typeString(f.Type())+" value") {
					return replacing(types.ExprString(e), types.ExprString(e)+"."+f.Name())
				}
			}
		}
	}
	return suggest.Hint{}
}

// hintName suggests a replacement for an undefined, unqualified name.
func (c *sourceChecker) hintName(m TypeError, id *ast.Ident) suggest.Hint {
	if scope := c.src.Types.Scope().Innermost(id.Pos()); scope != nil {
		if _, plural := scope.LookupParent(id.Name+"s", id.Pos()); plural != nil {
			if _, ok := plural.Type().Underlying().(*types.Slice); ok && usedAsSingle(m, id) {
				return replacing(id.Name, plural.Name()+"[0]")
			} else if ok {
				return replacing(id.Name, plural.Name())
			}
		}
	}
	names := c.visibleNames()
	for {
		meant, ok := suggest.Closest(id.Name, names)
		if !ok {
			break
		}
		if mayReplace(m, id, c.objectAt(meant, id.Pos())) {
			return replacing(id.Name, meant)
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == meant })
	}
	if call, ok := m.Outer(1).(*ast.CallExpr); ok && call.Fun != id {
		return suggest.Hint{} // An argument is no method.
	}
	return suggest.Hint{Text: c.hintMethod(id.Name)}
}

// objectAt returns what a name would mean at a place, or nil.
func (c *sourceChecker) objectAt(name string, pos token.Pos) (obj types.Object) {
	if scope := c.src.Types.Scope().Innermost(pos); scope != nil {
		_, obj = scope.LookupParent(name, pos)
	}
	if obj == nil && c.scope != nil {
		return c.lookupOuter(name)
	}
	return obj
}

// mayReplace reports false for an object that makes no sense where an undefined name stands,
// such as a type in the place of an argument. What is not known may.
func mayReplace(m TypeError, id *ast.Ident, obj types.Object) bool {
	if obj == nil {
		return true
	}
	isValue, isCallable := false, false
	switch obj.(type) {
	case *types.TypeName, *types.Builtin:
		isCallable = true
	case *types.PkgName:
	default:
		_, isFunction := obj.Type().Underlying().(*types.Signature)
		isValue, isCallable = true, isFunction || obj.Type() == types.Typ[types.Invalid]
	}
	switch outer := m.Outer(1).(type) {
	case *ast.CallExpr:
		if outer.Fun == id {
			return isCallable
		}
		if callee := types.ExprString(outer.Fun); callee == "new" || callee == "make" && outer.Args[0] == id {
			return true
		}
		// A slip of one key is worth naming even if the type is wrong too.
		isSlip := strings.EqualFold(id.Name, obj.Name()) || suggest.IsTypo(id.Name, obj.Name())
		return isValue && (isSlip || mayPass(m, outer, id, obj.Type()))
	case *ast.SelectorExpr:
		return !isCallable
	case *ast.AssignStmt, *ast.BinaryExpr, *ast.UnaryExpr, *ast.IncDecStmt, *ast.IfStmt, *ast.RangeStmt, *ast.ReturnStmt:
		return isValue
	}
	return true
}

// mayPass reports false if a type is known to be wrong for one of a call's arguments.
func mayPass(m TypeError, call *ast.CallExpr, arg ast.Expr, t types.Type) bool {
	sig, ok := m.Info.TypeOf(call.Fun).(*types.Signature)
	_, isFunction := t.(*types.Signature) // It may be generic.
	if !ok || sig.TypeParams() != nil || isFunction || t == types.Typ[types.Invalid] {
		return true
	}
	i, last := slices.Index(call.Args, arg), sig.Params().Len()-1
	if sig.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		list, ok := sig.Params().At(last).Type().(*types.Slice)
		return !ok || types.AssignableTo(t, list.Elem())
	}
	return i > last || types.AssignableTo(t, sig.Params().At(i).Type())
}

// usedAsSingle reports false where a name is indexed, ranged over or otherwise used as a
// list.
func usedAsSingle(m TypeError, id *ast.Ident) bool {
	switch outer := m.Outer(1).(type) {
	case *ast.IndexExpr:
		return outer.X != id
	case *ast.SliceExpr, *ast.RangeStmt:
		return false
	case *ast.CallExpr:
		return types.ExprString(outer.Fun) != "len" && (!outer.Ellipsis.IsValid() || outer.Args[len(outer.Args)-1] != id)
	}
	return true
}

// hintMember suggests a replacement for a field or method that a value lacks.
func (c *sourceChecker) hintMember(s *ast.SelectorExpr) suggest.Hint {
	name, own := s.Sel.Name, members(c.src.Info.TypeOf(s.X))
	same := func(other string) bool { return strings.EqualFold(name, other) }
	helpers := c.helperNames()
	if i := slices.IndexFunc(helpers, same); i >= 0 && !slices.ContainsFunc(own, same) {
		if hint := c.hintHelper(helpers[i]); hint != "" {
			return suggest.Hint{Text: hint}
		}
	}
	if hint := didYouMean(name, own); hint.Text != "" {
		return hint
	}
	if near, ok := suggest.Closest(name, helpers); ok {
		return suggest.Hint{Text: c.hintHelper(near)}
	}
	if meant, ok := suggest.LongestPrefix(name, own); ok {
		return replacing(name, meant)
	}
	return suggest.Hint{Text: c.hintMethod(name)}
}

// hintMethod finds a method of any of the API's types that has a name, or nearly.
func (c *sourceChecker) hintMethod(name string) string {
	api, owners := c.lib.API.Scope(), map[string][]string{}
	for _, t := range api.Names() {
		if obj, ok := api.Lookup(t).(*types.TypeName); ok {
			for method := range types.NewMethodSet(obj.Type()).Methods() {
				if method.Obj().Exported() {
					owners[method.Obj().Name()] = append(owners[method.Obj().Name()], t)
				}
			}
		}
	}
	if owners[name] == nil {
		name, _ = suggest.Closest(name, slices.Collect(maps.Keys(owners)))
	}
	if owners[name] == nil {
		return ""
	}
	return name + " is a method of " + strings.Join(owners[name], ", ")
}

func (c *sourceChecker) hintHelper(name string) string {
	obj := c.src.Types.Scope().Lookup(name)
	if obj == nil {
		obj = c.lookupOuter(name)
	}
	if fn, ok := obj.(*types.Func); ok {
		return "did you mean the helper " + name + parameters(fn.Signature()) + "?"
	}
	return ""
}

// helperNames returns those of the scope's own helpers and of the scopes that it uses.
func (c *sourceChecker) helperNames() (names []string) {
	if c.scope == nil {
		return nil
	}
	for _, h := range c.scope.Helpers() {
		names = append(names, h.Names...)
	}
	for _, other := range c.scope.Uses {
		for _, h := range other.Helpers() {
			names = append(names, h.Names...)
		}
	}
	return names
}
