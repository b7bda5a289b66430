package debugger

import (
	"cmp"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
)

// A Variable is a value as it is shown. It is valid until the game moves.
type Variable struct {
	Name, Value string
	// Type may be empty.
	Type string
	// Fields is nil unless the value has parts with names.
	Fields func() []Variable
	// Len counts the items of a list or a map, and Item returns one.
	Len  int
	Item func(i int) Variable
}

// Locals returns the parameters and variables that are in scope in a frame.
func (d *Debugger) Locals(f Frame) (list []Variable) {
	if f.call == nil || f.call.point == nil {
		return nil
	}
	for _, v := range f.call.point.Variables() {
		if pointer, ok := f.call.pointers[v]; ok {
			shown := d.run.variable(v.Name, pointer.Elem())
			shown.Type = typeName(v.Type)
			list = append(list, shown)
		}
	}
	return list
}

// Game returns the state of the game, with nothing hidden.
func (d *Debugger) Game() Variable { return d.run.object("Game", kernel.TheGame) }

// typeName writes a type as a body would.
func typeName(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p.Path() == effectsPath || p.Path() == "pack" {
			return ""
		}
		return p.Name()
	})
}

// variable describes an addressable value.
func (r *run) variable(name string, v reflect.Value) Variable {
	if shown, ok := r.handle(name, v); ok {
		return shown
	}
	shown := Variable{Name: name, Value: r.summary(v, summaryDepth), Type: v.Type().Name()}
	switch v.Kind() {
	case reflect.String:
		shown.Value = strconv.Quote(v.String()[:min(v.Len(), maxString)])
		if v.Len() > maxString {
			shown.Value += fmt.Sprintf("... (%d bytes)", v.Len())
		}
	case reflect.Interface:
		if !v.IsNil() {
			return r.variable(name, addressableCopy(v.Elem()))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			shown.Fields = func() []Variable {
				if v.Elem().Kind() == reflect.Struct && v.Type().Elem().Name() == "" {
					return r.fields(v.Elem())
				}
				return []Variable{r.variable("*"+name, v.Elem())}
			}
		}
	case reflect.Struct:
		if v.Type().Name() == "" && v.NumField() > 0 {
			shown.Fields = func() []Variable { return r.fields(v) }
		}
	case reflect.Slice, reflect.Array:
		shown.Len, shown.Item = v.Len(), func(i int) Variable { return r.variable(indexName(i), v.Index(i)) }
	case reflect.Map:
		entries := r.entries(v)
		shown.Len, shown.Item = len(entries), func(i int) Variable { return r.variable(entries[i].name, entries[i].value) }
	}
	return shown
}

func indexName(i int) string { return "[" + strconv.Itoa(i) + "]" }

func (r *run) fields(v reflect.Value) (list []Variable) {
	for i := range v.NumField() {
		list = append(list, r.variable(v.Type().Field(i).Name, field(v, i)))
	}
	return list
}

type mapEntry struct {
	name       string
	key, value reflect.Value
}

// entries returns those of a map in the order of their keys, if those are numbers, and else of their names.
func (r *run) entries(m reflect.Value) (list []mapEntry) {
	for key, value := range m.Seq2() {
		list = append(list, mapEntry{r.summary(addressableCopy(key), 1), key, addressableCopy(value)})
	}
	slices.SortFunc(list, func(a, b mapEntry) int {
		if a.key.CanInt() {
			return cmp.Compare(a.key.Int(), b.key.Int())
		}
		return cmp.Compare(a.name, b.name)
	})
	return list
}

// These bound the one line that stands for a value.
const (
	summaryDepth = 3
	summaryItems = 8
	summaryRunes = 80
	maxString    = 10_000
)

func shorten(text string) string {
	runes := 0
	for i := range text {
		if runes == summaryRunes {
			return text[:i] + "..."
		}
		runes++
	}
	return text
}

// listSummary joins the first items of a list between two brackets.
func listSummary(open string, n int, item func(i int) string, closing string) string {
	var items []string
	for i := range min(n, summaryItems) {
		items = append(items, item(i))
	}
	if n > summaryItems {
		items = append(items, fmt.Sprintf("and %d more", n-summaryItems))
	}
	return open + strings.Join(items, ", ") + closing
}

// summary writes an addressable value on one line, with its parts down to some depth.
func (r *run) summary(v reflect.Value, depth int) string {
	if shown, ok := r.handle("", v); ok {
		return shown.Value
	}
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return strconv.Quote(shorten(v.String()))
	case isBasic(v.Type()):
		return fmt.Sprint(v)
	case kind != reflect.Struct && kind != reflect.Array && v.IsNil():
		return "nil"
	case kind == reflect.Func:
		return "func"
	case depth == 0:
		return "..."
	}
	switch v.Kind() {
	case reflect.Interface:
		return r.summary(addressableCopy(v.Elem()), depth)
	case reflect.Pointer:
		return "&" + r.summary(v.Elem(), depth-1)
	case reflect.Struct:
		return listSummary("{", v.NumField(), func(i int) string { return v.Type().Field(i).Name + ": " + r.summary(field(v, i), depth-1) }, "}")
	case reflect.Map:
		entries := r.entries(v)
		return listSummary("{", len(entries), func(i int) string { return entries[i].name + ": " + r.summary(entries[i].value, depth-1) }, "}")
	}
	return listSummary("[", v.Len(), func(i int) string { return r.summary(v.Index(i), depth-1) }, "]")
}

// handle describes a value whose type is the API's or a standard package's, unless it is just a list.
func (r *run) handle(name string, v reflect.Value) (Variable, bool) {
	if v.Kind() != reflect.Struct && v.Kind() != reflect.Pointer {
		return Variable{}, false
	}
	value := v.Interface()
	shown := Variable{Name: name}
	switch unwrapped := r.inspector.Unwrap(value).(type) {
	case kernel.ID:
		shown = r.object(name, unwrapped)
	case *kernel.Def:
		shown = r.definition(name, unwrapped)
	case *kernel.Event:
		shown = r.event(name, unwrapped)
	default:
		if v.Type().Name() == "" {
			if err, ok := value.(error); ok && !v.IsNil() {
				return Variable{Name: name, Value: strconv.Quote(err.Error()), Type: "error"}, true
			}
			return Variable{}, false
		}
		if stringer, ok := v.Addr().Interface().(fmt.Stringer); ok {
			shown.Value = r.show(stringer.String)
		} else {
			shown.Value = cmp.Or(apiVariableName(v), v.Type().Name())
		}
	}
	shown.Type = v.Type().Name()
	return shown, true
}

// apiVariableName returns the variable of the API that has a value, such as Forever, if any does.
func apiVariableName(v reflect.Value) string {
	for name, symbol := range effectsapi.API().Symbols {
		if p := reflect.ValueOf(symbol.Value); p.Kind() == reflect.Pointer && !p.IsNil() && p.Elem().Type() == v.Type() && p.Elem().Equal(v) {
			return name
		}
	}
	return ""
}

// show returns the text of something that reads the game, or else its fault.
func (r *run) show(read func() string) (text string) {
	if fault := r.read(func() { text = read() }); fault != nil {
		return fault.Error()
	}
	return text
}
