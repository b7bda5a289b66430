package lower

import (
	"go/types"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// What an interface holds is in general known only at run time, where printing
// an address is a fault. But while a variable keeps its first value, the types
// in it are plain to see, and such a print can be refused beforehand.

// held is the type of a value in an interface.
type held struct {
	typ types.Type
	top bool // whether the variable is that interface, and not something around it
}

// hold notes that boxed is an interface with v in it.
func (l *lowerer) hold(boxed ir.Atom, v value) {
	if !types.IsInterface(v.typ) {
		l.holds[boxed] = []held{{v.typ, true}}
		l.holdWithin(boxed, v.atom)
	}
}

// maxHeld bounds what is noted for a variable, since literals can share their parts.
const maxHeld = 64

func (l *lowerer) holdWithin(outer, part ir.Atom) {
	for _, h := range l.holds[part] {
		if len(l.holds[outer]) < maxHeld {
			l.holds[outer] = append(l.holds[outer], held{typ: h.typ})
		}
	}
}

// holder evaluates a literal, and notes what its elements hold.
func (l *lowerer) holder(t types.Type, c ir.Compose) value {
	v := l.let(t, c)
	for _, e := range c.Elements {
		l.holdWithin(v.atom, e.Value)
	}
	return v
}

// heldAddresses returns the pointers that printing a would meet inside interfaces.
func (l *lowerer) heldAddresses(a ir.Atom, how verb) []hazard {
	var found []hazard
	for _, h := range l.holds[a] {
		w := printWalk{Session: l.Session, how: how, held: func(types.Type) {}}
		w.visit(h.typ, position{top: h.top})
		for _, hazard := range w.found {
			if hazard.pointer != nil {
				found = append(found, hazard)
			}
		}
	}
	return found
}
