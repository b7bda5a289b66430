package command

import (
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// mixed runs each body from the first registry that has it, and any other on
// rest, which may be nil.
type mixed struct {
	registries []*body.Registry
	rest       body.Backend
	builtIn    []*body.Scope
}

func (m mixed) registryFor(u *body.Unit) int {
	return slices.IndexFunc(m.registries, func(r *body.Registry) bool { return r.Has(u) })
}

// Has takes built-in bodies on trust, or a release would work out every key at its
// start. Load still goes by the key.
func (m mixed) Has(u *body.Unit) bool {
	return m.rest != nil || slices.Contains(m.builtIn, u.Scope) || m.registryFor(u) >= 0
}

func (m mixed) Load(u *body.Unit) (body.Func, error) {
	if i := m.registryFor(u); i >= 0 || m.rest == nil {
		return m.registries[max(i, 0)].Load(u)
	}
	return m.rest.Load(u)
}

// interpreted counts the bodies that a moddable release has no code for.
func (c *PackCommand) interpreted() (n int) {
	m := c.program.mixed()
	if m.rest == nil {
		return 0
	}
	m.rest = nil
	for _, u := range c.Linked.Units() {
		if !m.Has(u) {
			n++
		}
	}
	return n
}

// how says in words how a back end runs the linked bodies.
func (c *PackCommand) how(b Backend) string {
	if n := c.interpreted(); b == Compiled && n > 0 {
		return "compiled with " + Count(n, "body", "bodies") + " interpreted"
	}
	return string(b)
}

// Compiled returns the back end of a program's compiled code. That of a moddable
// release interprets the bodies that it has no code for.
func (p *Program) Compiled() body.Backend { return p.mixed() }

// anyBodies returns the back end that runs most: compiled code where there is some, and
// otherwise any interpreter.
func (p *Program) anyBodies() body.Backend {
	m := p.mixed()
	m.rest = p.Interpreter
	return m
}

func (p *Program) mixed() mixed {
	m := mixed{registries: append([]*body.Registry{p.Registry}, p.Plugins...), builtIn: p.BuiltIn}
	if p.Release {
		m.rest = p.Interpreter
	}
	return m
}
