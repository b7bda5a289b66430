package lower

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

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

// unlessNil makes the last hazard apply only to a program that makes a non-nil t.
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

// printsItself checks a type that has a String or Error method. It reports false if
// printing ignores the method, so that the walk must go inside the type.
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

// checkPrints refuses the prints whose hazards apply to this program. What else an
// interface may hold is left to the bodies' fmt, which faults on an address.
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

// In general, the type in an interface is known only at run time, where printing an
// address is a fault. But until a variable is assigned again, the lowerer knows which
// types were boxed in it, and can refuse such a print at compile time.

// boxedType is the type of a value in an interface.
type boxedType struct {
	typ types.Type
	top bool // whether the variable is that interface, and not something around it
}

// noteBoxed notes that boxed is an interface with v in it.
func (l *lowerer) noteBoxed(boxed ir.Atom, v value) {
	if !types.IsInterface(v.typ) {
		l.boxedIn[boxed] = []boxedType{{v.typ, true}}
		l.noteBoxedIn(boxed, v.atom)
	}
}

// maxBoxedTypes bounds what is noted for a variable, since literals can share their parts.
const maxBoxedTypes = 64

func (l *lowerer) noteBoxedIn(outer, part ir.Atom) {
	for _, h := range l.boxedIn[part] {
		if len(l.boxedIn[outer]) < maxBoxedTypes {
			l.boxedIn[outer] = append(l.boxedIn[outer], boxedType{typ: h.typ})
		}
	}
}

// letComposite evaluates a literal, and notes what its elements hold.
func (l *lowerer) letComposite(t types.Type, c ir.Compose) value {
	v := l.let(t, c)
	for _, e := range c.Elements {
		l.noteBoxedIn(v.atom, e.Value)
	}
	return v
}

// boxedAddresses returns the pointers that printing a would meet inside interfaces.
func (l *lowerer) boxedAddresses(a ir.Atom, how verb) []printHazard {
	var found []printHazard
	for _, h := range l.boxedIn[a] {
		w := printWalk{Session: l.Session, how: how, onInterface: func(types.Type) {}}
		w.visit(h.typ, printPosition{top: h.top})
		for _, hazard := range w.found {
			if hazard.pointer != nil {
				found = append(found, hazard)
			}
		}
	}
	return found
}
