package script

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// maxWalkedSize is the largest struct or array that yaegi may go through to reach a place.
// On every call of the function, it allocates a slot for each value on the way.
const maxWalkedSize = 256

// place writes a place, to be read or assigned to.
func (w *scriptWriter) place(p ir.Place) string {
	if !yaegiCanAccess(p) {
		pointer := w.tempName()
		w.line("var %s %s = %s", pointer, w.typeName(reflect.PointerTo(w.types.of(typeAt(p)))), w.address(p))
		return "*" + pointer
	}
	text := w.atom(p.Root)
	switch {
	case p.Deref && len(p.Path) == 0:
		return "*" + text
	case p.Deref:
		text = "(*" + text + ")"
	case p.Index != nil:
		text += "[" + w.atom(p.Index) + "]"
	}
	for _, step := range p.Path {
		if step.Index != nil {
			text += "[" + w.atom(step.Index) + "]"
		} else {
			text += "." + step.In.Fields[step.Field].Name
		}
	}
	return text
}

// yaegiCanAccess reports whether p can be written as a plain selector. yaegi works by
// reflection, and so cannot set fields with lower-case names.
func yaegiCanAccess(p ir.Place) bool {
	inVariable := !p.Deref && p.Index == nil
	for i, step := range p.Path {
		if step.In.Size > maxWalkedSize && (i > 0 || !inVariable) || step.Index == nil && !token.IsExported(step.In.Fields[step.Field].Name) {
			return false
		}
	}
	return true
}

func typeAt(p ir.Place) *ir.Type {
	switch {
	case len(p.Path) > 0:
		last := p.Path[len(p.Path)-1]
		if last.Index != nil {
			return last.In.Elem
		}
		return last.In.Fields[last.Field].Type
	case p.Deref || p.Index != nil:
		return p.Root.TypeOf().Elem
	}
	return p.Root.TypeOf()
}

// address writes the address of a place.
func (w *scriptWriter) address(p ir.Place) string {
	root, rootType := w.atom(p.Root), w.types.of(p.Root.TypeOf())
	if !p.Deref && p.Index == nil {
		if len(p.Path) == 0 {
			return "&" + root
		}
		pointer := w.tempName()
		rootType = reflect.PointerTo(rootType)
		w.line("var %s %s = &%s", pointer, w.typeName(rootType), root)
		root = pointer
	}
	// The intrinsic takes the root and then the indexes. In its route, a field
	// goes by its number and an index is -1.
	in, args := []reflect.Type{rootType}, []string{root}
	var route []int
	for _, step := range slices.Insert(slices.Clone(p.Path), 0, ir.Selector{Index: p.Index}) {
		if step.Index != nil {
			in, args, route = append(in, basicTypes[reflect.Int]), append(args, w.atom(step.Index)), append(route, -1)
		} else if step.In != nil {
			route = append(route, w.fieldNumber(step))
		}
	}
	target := w.types.of(typeAt(p))
	walk := w.intrinsicFunc(fmt.Sprint("walk", route), in, []reflect.Type{reflect.PointerTo(target)}, func(args []reflect.Value) []reflect.Value {
		v, indexes := reflect.Indirect(args[0]), args[1:]
		for _, field := range route {
			if field >= 0 {
				v = v.Field(field)
			} else {
				v, indexes = v.Index(int(indexes[0].Int())), indexes[1:]
			}
		}
		return []reflect.Value{reflect.NewAt(target, v.Addr().UnsafePointer())}
	})
	return walk + "(" + strings.Join(args, ", ") + ")"
}

// fieldNumber allows for the fields of a host's struct that bodies do not see.
func (w *scriptWriter) fieldNumber(step ir.Selector) int {
	if step.In.Host == nil {
		return step.Field
	}
	field, _ := step.In.Host.Type.FieldByName(step.In.Fields[step.Field].Name)
	return field.Index[0]
}
