package bind

import (
	"fmt"
	"go/constant"
	"go/types"
	"strings"
)

// sizes fixes the sizes that bodies are charged, whatever the machine.
var sizes = types.SizesFor("gc", "amd64")

func (b *binder) declarations() {
	var objects []types.Object
	for _, name := range b.pkg.Scope().Names() {
		if obj := b.pkg.Scope().Lookup(name); obj.Exported() {
			objects = append(objects, obj)
			b.noteType(obj)
		}
	}
	for _, obj := range objects {
		if fn, ok := obj.(*types.Func); ok {
			b.function(fn)
			continue
		}
		if !b.visible(obj) {
			continue
		}
		w := &typeWriter{binder: b}
		switch obj := obj.(type) {
		case *types.Const:
			b.constant(w, obj)
		case *types.Var:
			b.variable(w, obj)
		case *types.TypeName:
			b.typeName(w, obj)
		}
		b.finish(w, obj)
	}
}

// noteType gathers what must be known of all types before any is written.
func (b *binder) noteType(obj types.Object) {
	name, ok := obj.(*types.TypeName)
	if !ok || !b.visible(name) {
		return
	}
	if iface, ok := name.Type().Underlying().(*types.Interface); ok {
		b.interfaces = append(b.interfaces, iface)
	}
	if target, ok := types.Unalias(name.Type()).(*types.Named); ok && name.IsAlias() && target.TypeArgs().Len() == 0 {
		w := &typeWriter{binder: b}
		w.named(target)
		if w.refused != nil {
			b.aliased[target.Obj()] = name.Name()
		}
	}
}

func (b *binder) finish(w *typeWriter, obj types.Object) {
	if w.refused != nil {
		b.errorf(obj.Pos(), "%s mentions %s, which bodies cannot see; mark it //cantrip:hidden or wrap the type",
			obj.Name(), types.TypeString(w.refused, (*types.Package).Name))
	}
	w.accept()
}

func (b *binder) printf(format string, args ...any) { fmt.Fprintf(&b.text, format, args...) }

func (b *binder) constant(w *typeWriter, c *types.Const) {
	value := c.Val().ExactString()
	basic, _ := c.Type().(*types.Basic)
	switch {
	case c.Val().Kind() == constant.Complex:
		w.refuse(c.Type())
	case basic != nil && basic.Kind() == types.UntypedRune:
		value = `'\x00' + ` + value
	case c.Val().Kind() == constant.Float && !strings.Contains(value, "."):
		value = strings.Replace(value, "/", ".0 / ", 1) + ".0" // The exact form is an integer or a fraction.
	}
	if basic != nil && basic.Info()&types.IsUntyped != 0 {
		b.printf("const %s = %s\n", c.Name(), value)
	} else {
		b.printf("const %s %s = %s\n", c.Name(), w.typeString(c.Type()), value)
	}
}

func (b *binder) variable(w *typeWriter, v *types.Var) {
	if aliasesMemory(v.Type()) {
		b.errorf(v.Pos(), "bodies could change the variable %s for every game; mark it //cantrip:hidden or make it a function", v.Name())
	}
	b.printf("var %s %s\n", v.Name(), w.typeString(v.Type()))
	b.symbols = append(b.symbols, symbol{name: v.Name(), kind: variableSymbol})
}

func (b *binder) typeName(w *typeWriter, name *types.TypeName) {
	named, _ := types.Unalias(name.Type()).(*types.Named)
	if name.IsAlias() && (named == nil || b.aliased[named.Obj()] != name.Name()) {
		b.printf("type %s = %s\n", name.Name(), w.typeString(name.Type()))
		return
	}
	if named.TypeParams().Len() > 0 {
		b.errorf(name.Pos(), "the generic type %s cannot be bound; mark it //cantrip:hidden", name.Name())
		return
	}
	b.symbols = append(b.symbols, symbol{name: name.Name(), kind: typeSymbol, ordered: isOrdered(named)})
	b.printf("type %s ", name.Name())
	switch under := named.Underlying().(type) {
	case *types.Interface:
		if !under.IsMethodSet() {
			w.refuse(under)
		}
		b.printf("interface {\n")
		b.methods(name.Name(), named)
		b.printf("}\n")
		return
	case *types.Struct:
		b.structType(w, name, under)
	default:
		b.printf("%s\n", w.typeString(under))
	}
	b.methods(name.Name(), named)
}

// structType writes a struct. What bodies may not see becomes one field of the
// same size and comparability, named for the type so that no conversion fits.
func (b *binder) structType(w *typeWriter, name *types.TypeName, s *types.Struct) {
	var fields []string
	var size int64
	private := false
	for field := range s.Fields() {
		if b.visible(field) && (!name.IsAlias() || b.canWrite(field.Type())) {
			fields = append(fields, field.Name()+" "+w.typeString(field.Type()))
		} else {
			private = true
			size += sizes.Sizeof(field.Type())
		}
	}
	if !types.Comparable(s) && private {
		fields = append(fields, "_ [0]func()")
	}
	if private {
		fields = append(fields, fmt.Sprintf("private%s [%d]byte", name.Name(), size))
	}
	b.printf("struct{ %s }\n", strings.Join(fields, "; "))
}

func (b *binder) canWrite(t types.Type) bool {
	w := &typeWriter{binder: b}
	w.typeString(t)
	return w.refused == nil
}

func isOrdered(t *types.Named) bool {
	sel := types.NewMethodSet(t).Lookup(nil, "Compare")
	if sel == nil {
		return false
	}
	sig := sel.Type().(*types.Signature)
	return sig.Params().Len() == 1 && types.Identical(sig.Params().At(0).Type(), t) &&
		sig.Results().Len() == 1 && types.Identical(sig.Results().At(0).Type(), types.Typ[types.Int])
}
