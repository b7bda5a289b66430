package debugger

import (
	"reflect"
	"unsafe"

	"github.com/cantrip-cards/cantrip/effects"
	"github.com/cantrip-cards/cantrip/effects/body"
)

// A copier makes deep copies of variables, since even a query can sort a slice or write to a map.
// Handles on the game stay as they are.
type copier struct {
	copies map[reference]reflect.Value
	// shallow has copies that still share memory with their originals. It keeps a long linked
	// list from becoming a deep recursion.
	shallow []reflect.Value
	// boxesPackType tells that an interface held a struct which the pack declares.
	boxesPackType bool
}

// A reference identifies a pointer, a map or a slice.
type reference struct {
	address          unsafe.Pointer
	typ              reflect.Type
	length, capacity int
}

var effectsPath = reflect.TypeFor[effects.Card]().PkgPath()

// addressableCopy returns a shallow copy that can be set.
func addressableCopy(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// field returns a field of an addressable struct, for reading and writing even if it is not exported.
func field(v reflect.Value, i int) reflect.Value {
	return reflect.NewAt(v.Field(i).Type(), v.Field(i).Addr().UnsafePointer()).Elem()
}

func (c *copier) deepCopy(v reflect.Value) reflect.Value {
	root := addressableCopy(v)
	c.shallow = append(c.shallow, root)
	for len(c.shallow) > 0 {
		next := c.shallow[len(c.shallow)-1]
		c.shallow = c.shallow[:len(c.shallow)-1]
		c.unshare(next)
	}
	return root
}

// unshare points all the references within an addressable value at copies.
func (c *copier) unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := 0; i < v.NumField() && v.Type().PkgPath() != effectsPath; i++ {
			c.unshare(field(v, i))
		}
	case reflect.Array:
		for i := range v.Len() {
			c.unshare(v.Index(i))
		}
	case reflect.Interface:
		// An error is compared by its address, and never changes.
		if !v.IsNil() && v.Type() != reflect.TypeFor[error]() {
			c.boxesPackType = c.boxesPackType || hasPackStruct(v.Elem().Type())
			v.Set(c.unshared(v.Elem()))
		}
	case reflect.Func:
		if !v.IsNil() {
			v.Set(reflect.MakeFunc(v.Type(), refuseCall))
		}
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if !v.IsNil() {
			v.Set(c.copyReferent(v))
		}
	}
}

func (c *copier) unshared(v reflect.Value) reflect.Value {
	v = addressableCopy(v)
	c.unshare(v)
	return v
}

// refuseCall stands for a closure, which holds the paused code's variables and budget.
func refuseCall([]reflect.Value) []reflect.Value {
	panic(&body.Fault{Kind: body.Panic, Message: "an expression cannot call a function value of the paused code, since that could change its variables"})
}

func (c *copier) copyReferent(v reflect.Value) reflect.Value {
	key := reference{address: v.UnsafePointer(), typ: v.Type()}
	if v.Kind() == reflect.Slice {
		key.length, key.capacity = v.Len(), v.Cap()
	}
	if known, ok := c.copies[key]; ok {
		return known
	}
	switch v.Kind() {
	case reflect.Pointer:
		c.copies[key] = addressableCopy(v.Elem()).Addr()
		c.shallow = append(c.shallow, c.copies[key].Elem())
	case reflect.Slice:
		items := reflect.MakeSlice(v.Type(), v.Cap(), v.Cap())
		reflect.Copy(items, v.Slice(0, v.Cap()))
		c.copies[key] = items.Slice(0, v.Len())
		for i := 0; i < items.Len() && !isBasic(v.Type().Elem()); i++ {
			c.shallow = append(c.shallow, items.Index(i))
		}
	default:
		c.copies[key] = reflect.MakeMap(v.Type())
		for k, entry := range v.Seq2() {
			c.copies[key].SetMapIndex(c.unshared(k), c.unshared(entry))
		}
	}
	return c.copies[key]
}

func isBasic(t reflect.Type) bool { return t.Kind() <= reflect.Float64 || t.Kind() == reflect.String }

// hasPackStruct reports whether t is made of a struct that reflection built, as those of packs are.
func hasPackStruct(t reflect.Type) bool {
	switch {
	case t.Name() != "":
		return false
	case t.Kind() == reflect.Map:
		return hasPackStruct(t.Key()) || hasPackStruct(t.Elem())
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return hasPackStruct(t.Elem())
	}
	return t.Kind() == reflect.Struct
}
