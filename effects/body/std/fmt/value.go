package fmt

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/effects/body/internal/order"
	bodystrconv "github.com/cantrip-cards/cantrip/effects/body/std/strconv"
)

// maxDepth bounds the nesting of a printed value, and so ends a cyclic one.
const maxDepth = 200

const textVerbs = "vsqxX"

// verbsOf returns the verbs that suit a basic kind, and "" for any other kind.
func verbsOf(kind reflect.Kind) string {
	switch {
	case kind == reflect.Bool:
		return "vt"
	case kind == reflect.String:
		return textVerbs
	case reflect.Int <= kind && kind <= reflect.Uintptr:
		return "vdboOxXcqU"
	case reflect.Float32 <= kind && kind <= reflect.Complex128:
		return "vbgGxXfFeE"
	}
	return ""
}

// operand prints one operand under the current directive.
func (p *printer) operand(operand any) {
	p.scan(valueCost)
	if p.spec == plainSpec {
		// These are nearly all operands, and need no walk by reflection.
		switch x := operand.(type) {
		case string:
			p.write(x)
			return
		case int:
			p.reserve(0)
			p.out = strconv.AppendInt(p.out, int64(x), 10)
			return
		case error:
		case Stringer:
			if reflect.TypeOf(x).Kind() == reflect.Struct {
				p.reserve(0)
				p.write(x.String())
				return
			}
		}
	}
	switch {
	case operand != nil:
		p.value(reflect.ValueOf(operand), 0)
	case p.spec.verb == 'v':
		p.null()
	default:
		p.write("%!" + string(p.spec.verb) + "(<nil>)")
	}
}

func (p *printer) null() {
	s := p.spec
	p.spec.precision = -1
	p.string("<nil>")
	p.spec = s
}

// value prints v.
func (p *printer) value(v reflect.Value, depth int) {
	if depth > maxDepth {
		body.Raise(body.Depth, "fmt: the value is nested too deeply, or contains itself")
	}
	if depth > 0 {
		p.scan(valueCost)
	}
	p.reserve(0)
	if v.Kind() == reflect.Interface {
		v = v.Elem()
		if !v.IsValid() {
			p.write("<nil>")
			return
		}
	}
	if p.printByMethod(v) {
		return
	}
	switch v.Kind() {
	case reflect.Slice, reflect.Array:
		p.list(v, depth)
	case reflect.Map:
		p.entries(v, depth)
	case reflect.Struct:
		p.fields(v, depth)
	case reflect.Pointer, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		p.reference(v, depth)
	default:
		p.basic(v)
	}
}

var (
	errorType    = reflect.TypeFor[error]()
	stringerType = reflect.TypeFor[Stringer]()
)

// textMethodCache holds the results of hasTextMethod, since Implements goes over all of a
// handle's many methods.
var textMethodCache sync.Map

func hasTextMethod(t reflect.Type) bool {
	if t.NumMethod() == 0 {
		return false
	}
	has, known := textMethodCache.Load(t)
	if !known {
		has, _ = textMethodCache.LoadOrStore(t, t.Implements(errorType) || t.Implements(stringerType))
	}
	return has.(bool)
}

// printByMethod prints v with its Error or String method, and reports whether it did.
func (p *printer) printByMethod(v reflect.Value) bool {
	if !hasTextMethod(v.Type()) || v.Kind() == reflect.Pointer && v.IsNil() {
		return false
	}
	if !strings.ContainsRune(textVerbs, p.spec.verb) {
		if verbsOf(v.Kind()) == "" {
			p.refuseVerb()
		}
		return false
	}
	if p.hidden && v.Kind() != reflect.Struct {
		// Go would skip the method and show the value's insides.
		refuse("a field with a lower-case name holds a value that prints itself; capitalise the field or print it alone")
	}
	switch x := v.Interface().(type) {
	case error:
		p.string(x.Error())
	case Stringer:
		p.string(x.String())
	}
	return true
}

func (p *printer) refuseVerb() {
	refuse("%" + string(p.spec.verb) + " does not suit its operand; use %v")
}

func (p *printer) list(v reflect.Value, depth int) {
	if verb := p.spec.verb; verb != 'v' && strings.ContainsRune(textVerbs, verb) && v.Type().Elem().Kind() == reflect.Uint8 {
		p.scan(16 * v.Len())
		bytes := make([]byte, v.Len())
		for i := range bytes {
			bytes[i] = byte(v.Index(i).Uint())
		}
		p.string(string(bytes))
		return
	}
	p.out = append(p.out, '[')
	for i := range v.Len() {
		if i > 0 {
			p.out = append(p.out, ' ')
		}
		p.value(v.Index(i), depth+1)
	}
	p.out = append(p.out, ']')
}

func (p *printer) fields(v reflect.Value, depth int) {
	p.out = append(p.out, '{')
	for i := range v.NumField() {
		if i > 0 {
			p.out = append(p.out, ' ')
		}
		if p.spec.verb == 'v' && p.spec.flags&plus != 0 {
			p.write(order.FieldName(v.Type().Field(i)))
			p.out = append(p.out, ':')
		}
		if field := v.Field(i); field.CanInterface() || verbsOf(field.Kind()) != "" && field.NumMethod() == 0 {
			p.value(field, depth+1)
		} else {
			v = order.Addressable(v)
			p.hiddenField(order.Field(v, i), depth+1)
		}
	}
	p.out = append(p.out, '}')
}

// hiddenField prints a field with a lower-case name. Go would show the insides
// of a host's handle there, which are addresses; here it prints as anywhere else.
func (p *printer) hiddenField(field reflect.Value, depth int) {
	was := p.hidden
	p.hidden = true
	p.value(field, depth)
	p.hidden = was
}

func (p *printer) reference(v reflect.Value, depth int) {
	if v.IsNil() {
		if p.spec.verb != 'v' {
			p.refuseVerb()
		}
		p.null()
		return
	}
	if depth == 0 && v.Kind() == reflect.Pointer {
		switch v.Elem().Kind() {
		case reflect.Array, reflect.Slice, reflect.Struct, reflect.Map:
			p.out = append(p.out, '&')
			p.value(v.Elem(), 1)
			return
		}
	}
	if v.Kind() == reflect.Pointer {
		refuse("a pointer would print as an address; print what it points to")
	}
	refuse("a function would print as an address")
}

// basic prints a boolean, number or string.
func (p *printer) basic(v reflect.Value) {
	verb := p.spec.verb
	if verb != 'v' && !strings.ContainsRune(verbsOf(v.Kind()), verb) {
		p.mismatch(v)
		return
	}
	decimal := p.spec.bare() && (verb == 'v' || verb == 'd')
	switch kind := v.Kind(); {
	case kind == reflect.String:
		p.string(v.String())
	case kind == reflect.Bool && p.spec.bare():
		p.out = strconv.AppendBool(p.out, v.Bool())
	case kind == reflect.Bool:
		p.delegate(v.Bool(), 0)
	case v.CanInt() && decimal:
		p.out = strconv.AppendInt(p.out, v.Int(), 10)
	case v.CanInt():
		p.delegate(v.Int(), 0)
	case v.CanUint() && decimal:
		p.out = strconv.AppendUint(p.out, v.Uint(), 10)
	case v.CanUint():
		p.delegate(v.Uint(), 0)
	case v.CanFloat():
		p.float(v.Float(), v.Type().Bits())
	default:
		c := v.Complex()
		bodystrconv.ChargeFloat(p.budget, real(c))
		bodystrconv.ChargeFloat(p.budget, imag(c))
		if kind == reflect.Complex64 {
			p.delegate(complex64(c), 0)
		} else {
			p.delegate(c, 0)
		}
	}
}

// mismatch complains, as Go does, of a verb that does not suit a basic value.
func (p *printer) mismatch(v reflect.Value) {
	if v.Type().NumMethod() > 0 || p.spec.flags&(sharp|plus) != 0 {
		p.refuseVerb()
	}
	verb := p.spec.verb
	p.write("%!" + string(verb) + "(" + v.Kind().String() + "=")
	p.spec.verb = 'v'
	p.basic(v)
	p.spec.verb = verb
	p.write(")")
}

func (p *printer) float(f float64, bits int) {
	bodystrconv.ChargeFloat(p.budget, f)
	switch s := p.spec; {
	case s.flags == 0 && s.width < 0 && s.verb == 'f' && s.precision >= 0:
		p.reserve(s.precision)
		p.out = strconv.AppendFloat(p.out, f, 'f', s.precision, bits)
	case bits == 32:
		p.delegate(float32(f), 0)
	default:
		p.delegate(f, 0)
	}
}

func (p *printer) string(s string) {
	switch verb := p.spec.verb; {
	case verb != 'v' && verb != 's':
		p.scan(16 * len(s))
		p.delegate(s, 5*len(s)) // "% #x" is the widest.
	case p.spec.bare():
		p.write(s)
	default:
		p.scan(16 * len(s))
		p.delegate(s, len(s))
	}
}

// delegate has Go print a value of a predeclared type, whose text takes up to
// size bytes besides padding and a few digits.
func (p *printer) delegate(value any, size int) {
	p.reserve(size + max(p.spec.width, p.spec.precision, 0))
	s, value := withUnicode15(p.spec, value)
	var directive [32]byte
	p.out = fmt.Appendf(p.out, string(s.appendTo(directive[:0])), value)
}
