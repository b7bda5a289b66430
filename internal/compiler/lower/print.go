package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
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

// A printHazard is a reason not to print a value. With a field, it holds only if the
// program sets a field of that name, and with a pointer only if it makes a
// pointer or function of that type. Otherwise they are nil and harmless.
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

// verbs returns the verb for each operand of a print. The parameter before the
// operands is a format if it is called so.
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

func (l *lowerer) printHazards(t types.Type, how verb) []printHazard {
	w := printWalk{Session: l.Session, how: how, onInterface: func(t types.Type) { l.routine.noteInterfacePrint(l, t) }}
	w.visit(t, printPosition{top: true})
	return w.found
}

// A printWalk goes over a type as printing goes over a value.
type printWalk struct {
	*Session
	how         verb
	onInterface func(iface types.Type)
	seen        map[visit]bool
	found       []printHazard
	// hiddenMethod tells that it met a String or Error method that the host cannot find.
	hiddenMethod bool
}

type (
	printPosition struct {
		top     bool
		private bool   // within a field that has a lower-case name
		field   string // the innermost field on the way that can be nil
	}
	visit struct {
		types.Type
		printPosition
	}
)

func (w *printWalk) refuse(at printPosition, message, suggestion string) {
	w.found = append(w.found, printHazard{pendingRefusal: pendingRefusal{nil, message, suggestion}, field: at.field})
}

// unlessNil waives the last objection for a program in which every t is nil.
func (w *printWalk) unlessNil(t types.Type) {
	if !w.isHostValue(t) {
		w.found[len(w.found)-1].pointer = t
	}
}

func (w *printWalk) visit(t types.Type, at printPosition) {
	if w.seen[visit{t, at}] || len(w.seen) > maxTypeParts {
		return
	}
	if w.seen == nil {
		w.seen = map[visit]bool{}
	}
	w.seen[visit{t, at}] = true
	if w.textMethod(t) != nil && (w.isHostValue(t) || !types.IsInterface(t)) && w.printsItself(t, at) {
		return
	}
	inside := at
	inside.top = false
	switch under := t.Underlying().(type) {
	case *types.Basic:
		if _, named := types.Unalias(t).(*types.Named); named && !suits(w.how, under) {
			w.refuse(at, "the format has no verb that suits "+w.typeString(t)+", and the complaint would print the name of the type", "use %v")
		}
	case *types.Interface:
		w.onInterface(t)
	case *types.Signature:
		w.refuse(at, "a function prints as an address, which differs from run to run", "call it, or leave it out")
		w.unlessNil(t)
	case *types.Pointer:
		if elem := under.Elem(); at.top && (is[*types.Struct](elem) || is[*types.Array](elem) || is[*types.Slice](elem) || is[*types.Map](elem)) {
			w.visit(elem, inside)
		} else {
			w.refuse(at, "the pointer type "+w.typeString(t)+" prints as an address, which differs from run to run", "print what it points to")
			w.unlessNil(t)
		}
	case *types.Struct:
		w.fields(t, under, inside)
	default:
		components(under, func(part types.Type) { w.visit(part, inside) })
	}
}

// printsItself deals with a type that has a String or Error method, and reports
// whether that is all there is to it.
func (w *printWalk) printsItself(t types.Type, at printPosition) bool {
	switch host := w.isHostValue(t); {
	case host && at.private && !is[*types.Struct](t):
		w.refuse(at, "a field with a lower-case name hides the way that "+w.typeString(t)+" prints, and its insides would show",
			"capitalise the field, or print it alone")
	case host && !usesText(w.how) && is[*types.Struct](t):
		w.refuse(at, "the format has no verb that suits "+w.typeString(t), "use %v")
	case host:
	case at.private || !usesText(w.how):
		return false
	default:
		w.hiddenMethod = true
		w.refuse(at, "the "+w.textMethod(t).Name()+" method of "+w.typeString(t)+" is used only where the value is itself the operand of a print with a constant format",
			"call the method yourself")
	}
	return true
}

func (w *printWalk) fields(t types.Type, s *types.Struct, at printPosition) {
	for field := range s.Fields() {
		if w.isPrivate(field) {
			w.refuse(at, w.typeString(t)+" has no printed form", "print what its methods return")
			return
		}
		inside := at
		inside.private = at.private || !token.IsExported(field.Name())
		if ft := field.Type(); !is[*types.Struct](ft) && !is[*types.Array](ft) && !is[*types.Basic](ft) {
			inside.field = field.Name()
		}
		w.visit(field.Type(), inside)
	}
}

// checkPrints refuses the prints whose hazards the program can bring about.
// Other values in interfaces are left to fmt, which faults on an address.
func (p *program) checkPrints() {
	written := func(field string) bool {
		return slices.ContainsFunc(p.routines, func(r *routine) bool { return slices.Contains(r.written, field) })
	}
	taken := func(pointer types.Type) bool {
		return slices.ContainsFunc(p.routines, func(r *routine) bool { return slices.Contains(r.pointers, p.irType(pointer)) })
	}
	for _, r := range p.routines {
		for _, h := range r.hazards {
			if (h.field == "" || written(h.field)) && (h.pointer == nil || taken(h.pointer)) {
				h.at = p.sourceSpan(r, h.at)
				p.refuse(h.pendingRefusal)
			}
		}
		for _, use := range r.printed {
			for _, held := range p.boxed() {
				w := printWalk{Session: p.Session, how: plainVerb, onInterface: func(types.Type) {}}
				w.visit(held.typ, printPosition{top: true})
				if w.hiddenMethod && implements(held.typ, use.typ) {
					p.refuse(pendingRefusal{p.sourceSpan(r, use.at),
						"this may print a " + p.typeString(held.typ) + " from inside an interface, where its String or Error method is not used",
						"call the method yourself"})
				}
			}
		}
	}
}
