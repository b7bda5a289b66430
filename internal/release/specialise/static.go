package specialise

import (
	"go/constant"
	"go/types"
	"reflect"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// constants are the values that residual code takes from the rules, and the guards that check what it has assumed of them.
type constants struct {
	// hoisted are their fields, and binding the statements that fill and check those.
	hoisted []*variable
	binding []string
	// bySource has each value by the expression that reads it, and byAddress each declaration.
	bySource  map[string]value
	byAddress map[address]*variable
}

type address struct {
	pointer uintptr
	typ     reflect.Type
}

// guard makes the specialised code depend on a condition.
func (e *evaluator) guard(format string, args ...value) {
	e.guardSource(e.printer.expression(format, args))
}

func (e *evaluator) guardSource(condition string) {
	line := "if !(" + condition + ") { return nil }"
	if e.bySource[line] == nil {
		e.bySource[line], e.binding = boolean(true), append(e.binding, line)
	}
}

// hoist adds a field to the constants. If source is empty, the caller fills it.
func (e *evaluator) hoist(t types.Type, source string) *variable {
	v := e.newVariable(t)
	v.home, v.hoisted, v.trusted, e.hoisted = nil, true, true, append(e.hoisted, v)
	if source != "" {
		e.binding = append(e.binding, v.String()+" = "+source)
	}
	return v
}

// treatmentAt returns that of the place which p points to.
func (e *evaluator) treatmentAt(p *pointer) (t treatment) {
	for _, s := range p.path {
		t |= e.treatments[s.field]
	}
	return t
}

func (e *evaluator) isLazy(p *pointer) bool { return e.treatmentAt(p)&lazy != 0 }

func (e *evaluator) isPreserved(p *pointer) bool {
	// A body may have its own variable of a type without a name, such as a list of enums.
	t, isNamed := elementOf(p.base.typ).(*types.Named)
	isDeclaration := false
	if isNamed {
		_, isDeclaration = declarations[plainName(t)]
	}
	// A struct that is no declaration yet may be filled in.
	return e.treatmentAt(p)&(preserved|fixed) != 0 || isDeclaration && e.at.object(p.base) == nil
}

func (e *evaluator) holdsTrusted(p *pointer) bool { return e.treatmentAt(p)&unchecked == 0 }

// boundAt returns the bits that can be set at a place in the game, if kernel.Possible says. For a list they are none or all.
func (e *evaluator) boundAt(p *pointer) (bits uint64, ok bool) {
	if p.base != e.game {
		return 0, false
	}
	name := ""
	for _, s := range p.path {
		if s.field == nil || s.field.Embedded() {
			continue
		}
		name = strings.TrimPrefix(name+"."+strings.TrimPrefix(s.field.Name(), exportPrefix), ".")
		if bounds[name] == "" {
			continue
		}
		source := possibleName + "." + bounds[name]
		switch bound := reflect.ValueOf(e.plan.possible).FieldByName(bounds[name]); {
		case bound.CanUint():
			e.guard(source+" &^ %s == 0", &literal{typed{types.Typ[types.Uint64]}, constantOf(bound)})
			return bound.Uint(), true
		case !bound.Bool():
			e.guard("!" + source)
			return 0, true
		}
	}
	return 0, false
}

func (e *evaluator) isRuledOut(p *pointer) bool {
	bits, ok := e.boundAt(p)
	return ok && bits == 0 || e.unrecorded && e.treatmentAt(p)&footprint != 0
}

// plainName spells a type as package reflect does in the source before it was exported.
func plainName(t types.Type) string {
	switch t := t.(type) {
	case *types.Slice:
		return "[]" + plainName(t.Elem())
	case *types.Named:
		if o := t.Obj(); o.Pkg() != nil {
			return o.Pkg().Name() + "." + strings.TrimPrefix(o.Name(), exportPrefix)
		}
	}
	return ""
}

// loadAssumed returns what p points to if that does not change during play, or else nil.
func (e *evaluator) loadAssumed(p *pointer) value {
	t, treated := elementOf(p.typ), e.treatmentAt(p)
	switch {
	case treated&holdsNil != 0 || e.isRuledOut(p):
		return zero(t)
	case treated&holdsGame != 0:
		return e.game
	case treated&holdsRunner != 0 && types.IsInterface(t):
		return &boxed{typed{t}, e.runner}
	case treated&holdsRunner != 0:
		return e.runner
	case !p.base.static.IsValid() || !p.base.hoisted && treated&fixed == 0:
		return nil
	}
	v := reflect.Indirect(p.base.static)
	for _, s := range p.path {
		v = staticPart(v, s.index)
	}
	return e.assume(e.printer.expression(p.place(), []value{p.base}), v, t, treated)
}

func staticPart(v reflect.Value, i int) reflect.Value {
	if v.Kind() == reflect.Struct {
		return v.Field(i)
	}
	return v.Index(i)
}

// assume returns the value of an expression over the constants, which is v in the game at hand.
func (e *evaluator) assume(source string, v reflect.Value, t types.Type, treated treatment) value {
	if e.bySource[source] == nil {
		e.bySource[source] = e.assumeAfresh(source, v, t, treated)
	}
	return e.bySource[source]
}

func (e *evaluator) assumeAfresh(source string, v reflect.Value, t types.Type, treated treatment) value {
	if n := countParts(t); n >= 0 && n <= maxVirtualParts {
		r := &record{typed{t}, make([]value, n)}
		for i := range r.parts {
			s, part := partOf(t, i)
			r.parts[i] = e.assume(source+s.String(), staticPart(v, i), part, treated|e.treatments[s.field])
		}
		return r
	}
	var known value
	switch knowledgeOf(v, treated) {
	case nothing:
		return e.hoist(t, source)
	case isZeroValue:
		known = zero(t)
	case wholeValue:
		known = &literal{typed{t}, constantOf(v)}
	case notZero:
		h := e.hoist(t, source)
		format, args := equality(h, zero(t))
		e.guard("!("+format+")", args...)
		h.nonZero = true
		if v.Type() == bodyType {
			h.static, h.unit = v, e.plan.unit(kernel.Body(v.Int()))
		}
		return h
	case length:
		h := e.hoist(t, source)
		e.guard("len(%s) == %s", h, integer(intType, v.Len()))
		h.static = v
		return h
	case declaration:
		at := address{v.Pointer(), v.Type()}
		if e.byAddress[at] == nil {
			h := e.hoist(t, source)
			e.guard("%s != nil", h)
			h.static, h.nonZero, e.byAddress[at] = v, true, h
			return h
		}
		known = e.byAddress[at]
	}
	format, args := equality(&variable{name: source}, known)
	e.guard(format, args...)
	return known
}

// A knowledge is how much is assumed of a value that is no struct.
type knowledge uint8

const (
	nothing knowledge = iota
	isZeroValue
	notZero
	wholeValue
	length
	declaration
)

func knowledgeOf(v reflect.Value, treated treatment) knowledge {
	isScalar := v.CanInt() || v.CanUint() || v.Kind() == reflect.Bool
	switch {
	case treated&varies != 0:
	case v.Kind() == reflect.Slice:
		return length
	case !isScalar && v.Kind() != reflect.Pointer:
	case v.IsZero():
		return isZeroValue
	case !isScalar && declarations[v.Type().Elem().String()]:
		return declaration
	case !isScalar || v.Type() == bodyType || treated&zeroOrNot != 0 && v.Kind() != reflect.Bool:
		return notZero
	default:
		return wholeValue
	}
	return nothing
}

func constantOf(v reflect.Value) constant.Value {
	switch {
	case v.CanInt():
		return constant.MakeInt64(v.Int())
	case v.CanUint():
		return constant.MakeUint64(v.Uint())
	}
	return constant.MakeBool(v.Bool())
}
