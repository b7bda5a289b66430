package script

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/effects/body/ops"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

type (
	values   = []reflect.Value
	typeList = []reflect.Type
)

var (
	intType  = reflect.TypeFor[int]()
	boolType = reflect.TypeFor[bool]()
)

// intrinsicFunc returns the symbol of a function that runs by reflection. Calls with the
// same name and type share one.
func (w *scriptWriter) intrinsicFunc(name string, in, out typeList, run func(values) values) string {
	type key struct {
		name string
		typ  reflect.Type
	}
	t := reflect.FuncOf(in, out, false)
	return w.symbol(key{name, t}, func() reflect.Value { return reflect.MakeFunc(t, run) })
}

func integer(v reflect.Value) int { return int(v.Int()) }

// intrinsic returns the function and arguments for an operation on slices, maps
// or interfaces whose first result has the type result.
func (w *scriptWriter) intrinsic(e ir.Expr, result *ir.Type) (fn string, args []ir.Atom) {
	var t reflect.Type
	var out typeList
	if result != nil {
		t = w.types.of(result)
		out = typeList{t}
	}
	found := func(v reflect.Value, ok bool) values {
		if !ok {
			v = reflect.Zero(t)
		}
		return values{v, reflect.ValueOf(ok)}
	}
	var run func(a values) values
	switch e := e.(type) {
	case ir.Slice:
		args, run = []ir.Atom{e.X, e.Low, e.High, e.Max}, slice
	case ir.Make:
		if e.Cap != nil {
			return w.makeSlice(result), []ir.Atom{e.Len, e.Cap}
		}
		run = func(values) values { return values{reflect.MakeMap(t)} }
	case ir.Grow:
		args, run = []ir.Atom{e.X, e.Cap}, func(a values) values {
			grown := reflect.MakeSlice(t, a[0].Len(), integer(a[1]))
			reflect.Copy(grown, a[0])
			return values{grown}
		}
	case ir.Copy:
		args, run = []ir.Atom{e.To, e.From}, func(a values) values {
			reflect.Copy(a[0], a[1])
			return nil
		}
	case ir.Clear:
		args, run = []ir.Atom{e.X}, func(a values) values {
			a[0].Clear()
			return nil
		}
	case ir.Lookup:
		args, out, run = []ir.Atom{e.Map, e.Key}, append(out, boolType), func(a values) values {
			v := a[0].MapIndex(a[1])
			return found(v, v.IsValid())
		}
	case ir.Put:
		args, run = []ir.Atom{e.Map, e.Key, e.Value}, func(a values) values {
			a[0].SetMapIndex(a[1], a[2])
			return nil
		}
	case ir.Delete:
		args, run = []ir.Atom{e.Map, e.Key}, func(a values) values {
			a[0].SetMapIndex(a[1], reflect.Value{})
			return nil
		}
	case ir.Keys:
		args, run = []ir.Atom{ir.Budget{}, e.Map, e.Into}, func(a values) values {
			return values{a[2].Slice(0, ops.SortKeys(a[0].Interface().(*body.Budget), a[1], a[2]))}
		}
	case ir.Assert:
		args, out, run = []ir.Atom{e.X}, append(out, boolType), func(a values) values {
			v := a[0].Elem()
			return found(v, v.IsValid() && (v.Type() == t || t.Kind() == reflect.Interface && v.Type().Implements(t)))
		}
	default:
		panic(fmt.Sprintf("no intrinsic for %T", e))
	}
	args = slices.DeleteFunc(args, func(a ir.Atom) bool { return a == nil })
	in := make(typeList, len(args))
	for i, a := range args {
		in[i] = budgetType
		if a.TypeOf() != nil {
			in[i] = w.types.of(a.TypeOf())
		}
	}
	return w.intrinsicFunc(reflect.TypeOf(e).Name(), in, out, run), args
}

func slice(a values) values {
	x := reflect.Indirect(a[0])
	if len(a) == 4 {
		return values{x.Slice3(integer(a[1]), integer(a[2]), integer(a[3]))}
	}
	return values{x.Slice(integer(a[1]), integer(a[2]))}
}

func (w *scriptWriter) makeSlice(of *ir.Type) string {
	t := w.types.of(of)
	return w.intrinsicFunc("make", typeList{intType, intType}, typeList{t}, func(a values) values {
		return values{reflect.MakeSlice(t, integer(a[0]), integer(a[1]))}
	})
}

// constantComposite returns a function that makes a slice or array with the constant
// elements of c in place.
func (w *scriptWriter) constantComposite(of *ir.Type, c ir.Compose) string {
	t := w.types.of(of)
	constants := map[int]reflect.Value{}
	for _, e := range c.Elements {
		if constant, ok := e.Value.(*ir.Const); ok {
			constants[e.Index] = w.constant(constant)
		}
	}
	length := c.Len
	return w.intrinsicFunc("table "+w.tempName(), nil, typeList{t}, func(values) values {
		var v reflect.Value
		if t.Kind() == reflect.Slice {
			v = reflect.MakeSlice(t, length, length)
		} else {
			v = reflect.New(t).Elem()
		}
		for i, constant := range constants {
			v.Index(i).Set(constant)
		}
		return values{v}
	})
}

func (w *scriptWriter) join(list *ir.Type) string {
	t := w.types.of(list)
	return w.intrinsicFunc("join", typeList{t}, typeList{t.Elem()}, func(a values) values {
		parts := make([]string, a[0].Len())
		for i := range parts {
			parts[i] = a[0].Index(i).String()
		}
		return values{reflect.ValueOf(strings.Join(parts, "")).Convert(t.Elem())}
	})
}

// equal compares with Go's own ==, which panics as compiled code does.
func (w *scriptWriter) equal(of *ir.Type, want bool) string {
	t := w.types.of(of)
	return w.intrinsicFunc(fmt.Sprint("equal", want), typeList{t, t}, typeList{boolType}, func(a values) values {
		return values{reflect.ValueOf((a[0].Interface() == a[1].Interface()) == want)}
	})
}

func (w *scriptWriter) conversion(from, to *ir.Type) string {
	t := w.types.of(to)
	return w.intrinsicFunc("convert", typeList{w.types.of(from)}, typeList{t}, func(a values) values {
		// reflect would go through float64, and so round twice.
		switch v := a[0]; {
		case t.Kind() == reflect.Float32 && v.CanInt():
			return values{reflect.ValueOf(float32(v.Int())).Convert(t)}
		case t.Kind() == reflect.Float32 && v.CanUint():
			return values{reflect.ValueOf(float32(v.Uint())).Convert(t)}
		}
		return values{a[0].Convert(t)}
	})
}

// global returns a function that reads a variable of the host.
func (w *scriptWriter) global(g *ir.Global) string {
	v := reflect.ValueOf(g.Pointer).Elem()
	return w.intrinsicFunc(g.Path+"."+g.Name, nil, typeList{v.Type()}, func(values) values { return values{v} })
}

// raise returns a function that panics with the fault that h makes. A panic of
// yaegi's own would wrap its value.
func (w *scriptWriter) raise(h *ir.HostFunc) string {
	fault := reflect.ValueOf(h.Func)
	return w.intrinsicFunc("raise "+h.Name, slices.Collect(fault.Type().Ins()), nil, func(a values) values {
		panic(fault.Call(a)[0].Interface())
	})
}
