package command

import (
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// countInterpreted counts the bodies that a moddable release has no code for.
func (c *PackCommand) countInterpreted() int {
	return c.program.Compiled().CountInterpreted(c.Linked)
}

// backendLabel says in words how a back end runs the linked bodies.
func (c *PackCommand) backendLabel(b Backend) string {
	if n := c.countInterpreted(); b == Compiled && n > 0 {
		return "compiled with " + Count(n, "body", "bodies") + " interpreted"
	}
	return string(b)
}

// Compiled returns the back end of a program's compiled code. That of a moddable
// release interprets the bodies that it has no code for.
func (p *Program) Compiled() loaded.Mixed {
	m := p.mixed()
	if !p.Release {
		m.Interpreter = nil
	}
	return m
}

// mixed returns the back end that can run the most bodies: compiled code where there
// is some, and otherwise the interpreter, if the program has one.
func (p *Program) mixed() loaded.Mixed {
	return loaded.Mixed{Registries: append([]*body.Registry{p.Registry}, p.Plugins...), Interpreter: p.Interpreter, BuiltIn: p.BuiltIn}
}
