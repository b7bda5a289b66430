package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// A verb is the letter under which one operand is printed.
type verb rune

const (
	unknownVerb verb = 0
	plainVerb   verb = 'v'
	noVerb      verb = '!' // the format has too few
)

// A printHazard is a conditional refusal to print a value. If field is set, it applies
// only if the program writes a field of that name. If pointer is set, it applies only if
// the program makes a pointer or function of that type. Where the condition fails, the
// value is always nil and prints alike everywhere.
type printHazard struct {
	pendingRefusal
	field   string
	pointer types.Type
}

// prints reports whether c is a host's function with a ...any parameter.
func (c callee) prints() bool {
	if c.symbol.Value == nil || !c.sig.Variadic() {
		return false
	}
	return types.Identical(elemOf(c.sig.Params().At(c.sig.Params().Len()-1).Type()), tAny)
}

// verbs returns the verb for each operand of a print. The parameter before the operands is
// a format string if it is named "format".
func (l *lowerer) verbs(c *callee, e *ast.CallExpr, args []value) []verb {
	first := c.sig.Params().Len() - 1
	verbs := make([]verb, len(args)-first)
	if e.Ellipsis.IsValid() {
		l.routine.noteInterfacePrint(l, tAny)
	}
	if first == 0 || c.sig.Params().At(first-1).Name() != "format" {
		return slices.Repeat([]verb{plainVerb}, len(verbs))
	}
	if format, ok := args[first-1].atom.(*ir.Const); ok && format.Type.Kind == reflect.String {
		defer l.at(e.Args[first-1])()
		l.readFormat(constant.StringVal(format.Value), verbs)
	}
	return verbs
}

// readFormat fills in the verbs that a format gives, and refuses those that
// print addresses or type names.
func (l *lowerer) readFormat(format string, verbs []verb) {
	given := make([]bool, len(verbs))
	next := 0
	for _, rest, found := strings.Cut(format, "%"); found; _, rest, found = strings.Cut(rest, "%") {
		end := strings.IndexFunc(rest, func(r rune) bool { return !strings.ContainsRune("+-# .*[]0123456789", r) })
		if end < 0 {
			break
		}
		flags, v := rest[:end], verb(rest[end])
		rest = rest[end+1:]
		for i, flag := range flags {
			if digits, _, ok := strings.Cut(flags[i+1:], "]"); flag == '[' && ok {
				n, _ := strconv.Atoi(digits)
				next = n - 1
			} else if flag == '*' {
				if 0 <= next && next < len(verbs) {
					verbs[next], given[next] = plainVerb, true
				}
				next++
			}
		}
		switch {
		case v == '%':
			continue
		case v == 'p':
			l.refuse("%p prints an address, which differs from run to run", "print the value with %v")
		case v == 'T':
			l.refuse("%T prints the name of a type, which differs between back ends", "use a type switch")
		case v == 'v' && strings.Contains(flags, "#"):
			l.refuse("%#v prints the names of types, which differ between back ends", "use %v")
		}
		if 0 <= next && next < len(verbs) {
			if given[next] && verbs[next] != v {
				v = unknownVerb
			}
			verbs[next], given[next] = v, true
		}
		next++
	}
	for i := range verbs {
		if !given[i] {
			verbs[i] = noVerb
		}
	}
}

// textMethod returns the Error or String method by which t prints, or nil.
func (s *Session) textMethod(t types.Type) *types.Func {
	for _, name := range []string{"Error", "String"} {
		obj, _, _ := types.LookupFieldOrMethod(t, false, nil, name)
		if fn, ok := obj.(*types.Func); ok {
			sig := fn.Signature()
			if sig.Params().Len() == 0 && sig.Results().Len() == 1 && types.Identical(sig.Results().At(0).Type(), tString) {
				return fn
			}
		}
	}
	return nil
}

// printed returns v as an operand of a print. If its String or Error method is
// one that the host cannot find, that is called here.
func (l *lowerer) printed(v value, how verb) ir.Atom {
	if v.atom == nil {
		return l.temp(l.anyType, nil)
	}
	method := l.textMethod(v.typ)
	if method == nil || l.isHostValue(v.typ) || !usesText(how) || how == unknownVerb || how == 'w' || v.atom.TypeOf().Kind == reflect.Interface {
		for _, h := range append(l.printHazards(v.typ, how), l.boxedAddresses(v.atom, how)...) {
			h.at = l.here()
			l.routine.hazards = append(l.routine.hazards, h)
		}
		return l.box(v.atom, l.anyType)
	}
	if isPointer(v.typ) && !isPointer(method.Signature().Recv().Type()) {
		operand := l.temp(l.anyType, nil)
		l.emit(ir.If{
			Cond: ir.IsNil{X: v.atom},
			Then: l.collect(func() { l.set(operand, l.temp(l.anyType, hostCall(rtPrint, 1, l.text("<nil>")))) }),
			Else: l.collect(func() { l.set(operand, l.printedText(v, method)) }),
		})
		return operand
	}
	return l.printedText(v, method)
}

func (l *lowerer) printedText(v value, method *types.Func) ir.Atom {
	text := l.invoke(l.method(placeOf(v), method), nil)[0].atom
	if v.atom.TypeOf().Kind == reflect.String {
		return l.convertUnguarded(text, l.anyType) // Sprint puts no spaces around strings.
	}
	return l.temp(l.anyType, hostCall(rtPrint, 1, text))
}

// usesText reports whether a verb may print by a String or Error method.
func usesText(how verb) bool { return how == unknownVerb || strings.ContainsRune("vsqxXw", rune(how)) }

func suits(how verb, t *types.Basic) bool {
	verbs := "vsqxX"
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		verbs = "vt"
	case t.Kind() == types.Byte:
		verbs = "vdboOxXcqUs" // %s suits a slice of them.
	case info&types.IsInteger != 0:
		verbs = "vdboOxXcqU"
	case info&types.IsFloat != 0:
		verbs = "vbgGxXfFeE"
	}
	return how == unknownVerb || strings.ContainsRune(verbs, rune(how))
}
