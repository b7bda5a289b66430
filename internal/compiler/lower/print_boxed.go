package lower

import (
	"go/types"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// What an interface holds is in general known only at run time, where printing
// an address is a fault. But while a variable keeps its first value, the types
// in it are plain to see, and such a print can be refused beforehand.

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
