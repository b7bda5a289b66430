package command

import (
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// A mixedBackend runs each body from the first registry that has it, and any other on fallback,
// which may be nil.
type mixedBackend struct {
	registries []*body.Registry
	fallback   body.Backend
	builtIn    []*body.Scope
}

func (m mixedBackend) registryFor(u *body.Unit) int {
	return slices.IndexFunc(m.registries, func(r *body.Registry) bool { return r.Has(u) })
}

// Has assumes that the built-in bodies are there, so that a release need not hash them all at
// startup. Load still looks each up by its key.
func (m mixedBackend) Has(u *body.Unit) bool {
	return m.fallback != nil || slices.Contains(m.builtIn, u.Scope) || m.registryFor(u) >= 0
}

func (m mixedBackend) Load(u *body.Unit) (body.Func, error) {
	if i := m.registryFor(u); i >= 0 || m.fallback == nil {
		return m.registries[max(i, 0)].Load(u)
	}
	return m.fallback.Load(u)
}

// countInterpreted counts the bodies that a moddable release has no code for.
func (c *PackCommand) countInterpreted() (n int) {
	m := c.program.mixedBackend()
	if m.fallback == nil {
		return 0
	}
	m.fallback = nil
	for _, u := range c.Linked.Units() {
		if !m.Has(u) {
			n++
		}
	}
	return n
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
func (p *Program) Compiled() body.Backend { return p.mixedBackend() }

// backendWithFallback returns the back end that can run the most bodies: compiled code where there
// is some, and otherwise the interpreter, if the program has one.
func (p *Program) backendWithFallback() body.Backend {
	m := p.mixedBackend()
	m.fallback = p.Interpreter
	return m
}

func (p *Program) mixedBackend() mixedBackend {
	m := mixedBackend{registries: append([]*body.Registry{p.Registry}, p.Plugins...), builtIn: p.BuiltIn}
	if p.Release {
		m.fallback = p.Interpreter
	}
	return m
}
