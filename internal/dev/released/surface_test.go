package released

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"
)

const module = "github.com/cantrip-cards/cantrip"

// An apiSurface lists what programs can rely on in some packages, so that any break takes a
// fact away, and any compatible change only adds some.
type apiSurface struct {
	facts []string
	// keep says which names count, and which fields and methods, as "Type.Member".
	keep func(pkg *types.Package, name string) bool
	// keepKey, if set, says which other fields count, by their key in JSON.
	keepKey func(key string) bool
	// label is how the facts name a package.
	label func(*types.Package) string
	// reached, if set, has the module's types that the facts mention, and queue those yet to be added.
	reached map[*types.TypeName]bool
	queue   []*types.TypeName
}

// reach queues a type of this module, since a call that is kept needs its types.
func (s *apiSurface) reach(name *types.TypeName) {
	if s.reached != nil && name.Pkg() != nil && strings.HasPrefix(name.Pkg().Path(), module) && !s.reached[name] {
		s.reached[name], s.queue = true, append(s.queue, name)
	}
}

func shortPath(pkg *types.Package) string {
	if pkg.Path() == module {
		return "cantrip"
	}
	return strings.TrimPrefix(pkg.Path(), module+"/")
}

func (s *apiSurface) add(pkg *types.Package, format string, args ...any) {
	s.facts = append(s.facts, s.label(pkg)+": "+fmt.Sprintf(format, args...))
}

// typeString leaves out the names of parameters, which may change.
func (s *apiSurface) typeString(t types.Type) string {
	list := func(vars *types.Tuple, variadic bool) string {
		var parts []string
		for v := range vars.Variables() {
			if variadic && len(parts) == vars.Len()-1 {
				parts = append(parts, "..."+s.typeString(v.Type().(*types.Slice).Elem()))
			} else {
				parts = append(parts, s.typeString(v.Type()))
			}
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	switch t := t.(type) {
	case *types.Signature:
		text := "func"
		for p := range t.TypeParams().TypeParams() {
			text += "[" + p.String() + " " + s.typeString(p.Constraint()) + "]"
		}
		return strings.TrimSuffix(text+list(t.Params(), t.Variadic())+" "+list(t.Results(), false), " ()")
	case *types.Pointer:
		return "*" + s.typeString(t.Elem())
	case *types.Slice:
		return "[]" + s.typeString(t.Elem())
	case *types.Named:
		s.reach(t.Obj())
	case *types.Alias:
		s.reach(t.Obj())
	case *types.Map:
		return "map[" + s.typeString(t.Key()) + "]" + s.typeString(t.Elem())
	}
	return types.TypeString(t, (*types.Package).Name)
}

// addPackage also adds the types that come with the package's own.
func (s *apiSurface) addPackage(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if !obj.Exported() || !s.keep(pkg, name) {
			continue
		}
		switch obj := obj.(type) {
		case *types.Const:
			s.add(pkg, "const %s %s", name, s.typeString(obj.Type()))
			s.add(pkg, "const %s = %s", name, obj.Val())
		case *types.Var:
			s.add(pkg, "var %s %s", name, s.typeString(obj.Type()))
		case *types.Func:
			s.add(pkg, "%s %s", name, s.typeString(obj.Type()))
		case *types.TypeName:
			s.addType(pkg, obj)
		}
	}
	for ; len(s.queue) > 0; s.queue = s.queue[1:] {
		s.addType(s.queue[0].Pkg(), s.queue[0])
	}
}

func (s *apiSurface) addType(pkg *types.Package, obj *types.TypeName) {
	name, t := obj.Name(), obj.Type()
	if obj.IsAlias() {
		s.add(pkg, "type %s = %s", name, s.typeString(types.Unalias(t)))
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		// Whoever implements it would lack a new method, so the whole of it is one fact.
		var methods []string
		for m := range u.Methods() {
			if !m.Exported() {
				s.add(pkg, "type %s interface, sealed", name)
				return
			}
			methods = append(methods, m.Name()+" "+s.typeString(m.Type()))
		}
		s.add(pkg, "type %s interface{%s}", name, strings.Join(methods, "; "))
		return
	case *types.Struct:
		s.add(pkg, "type %s struct", name)
		s.addFields(pkg, name, u)
	default:
		s.add(pkg, "type %s %s", name, s.typeString(u))
	}
	values := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method := m.Obj(); method.Exported() && s.keep(pkg, name+"."+method.Name()) {
			receiver := name
			if values.Lookup(nil, method.Name()) == nil {
				receiver = "*" + name
			}
			s.add(pkg, "(%s) %s %s", receiver, method.Name(), s.typeString(method.Type()))
		}
	}
}

func (s *apiSurface) addFields(pkg *types.Package, name string, t *types.Struct) {
	for i := range t.NumFields() {
		f := t.Field(i)
		key, _, _ := strings.Cut(reflect.StructTag(t.Tag(i)).Get("json"), ",")
		// An embedded struct has no name of its own in JSON, nor where its members are used.
		if f.Exported() && (f.Embedded() || s.keep(pkg, name+"."+f.Name()) || key != "" && s.keepKey != nil && s.keepKey(key)) {
			s.add(pkg, "%s", strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, f.Name(), s.typeString(f.Type()), key)))
		}
	}
	// The manual says of a body's handles alone that they can be compared.
	if types.Comparable(t) && pkg.Path() == module+"/effects" {
		s.add(pkg, "type %s is comparable", name)
	}
}
