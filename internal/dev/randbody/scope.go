package randbody

import "strings"

// A variable is one that generated code may use.
type variable struct {
	name string
	typ  *typ
	// shadowable marks one that an inner block may declare again.
	shadowable bool
}

func (g *generator) declare(name string, t *typ) *variable {
	v := &variable{name: name, typ: t}
	g.vars = append(g.vars, v)
	return v
}

// declareBasics declares a variable of each basic type, so that there is always
// an expression of that type that is not a constant.
func (g *generator) declareBasics() string {
	text := ""
	for _, t := range g.types {
		if t.under != "" {
			t.base = g.declare(g.name(t.under[:1]), t).name
			text += removable("var " + t.base + " " + t.text + " = " + g.constant(t) + "\n")
		}
	}
	return text
}

// closeScope ends the variables from vars[from] on, and returns statements that
// trace their values.
func (g *generator) closeScope(from int) string {
	text := ""
	for _, v := range g.vars[from:] {
		text += replaceable(say(v.name, v.typ), removable("_ = "+v.name+"\n"))
	}
	g.vars = g.vars[:from]
	return text
}

func say(name string, t *typ) string {
	return "say(fmt.Sprint(" + strings.Join(traceOperands(name, t), ", ") + "))\n"
}

// traceOperands returns operands for fmt that tell the value of x, with no address.
func traceOperands(x string, t *typ) []string {
	switch {
	case printable(t):
		return []string{x}
	case nonNilPointer(t):
		return traceOperands("(*"+x+")", t.elem)
	case indexed(t):
		return append(traceOperands(x+"[0]", t.elem), traceOperands(x+"[len("+x+")-1]", t.elem)...)
	case t.is(sliceKind, mapKind):
		return []string{"len(" + x + ")"}
	case t.kind == structKind:
		var operands []string
		for _, f := range t.fields {
			operands = append(operands, traceOperands(x+"."+f.name, f.typ)...)
		}
		return operands
	}
	return []string{x + " == nil"}
}

// A path leads from a value to a part of it.
type path struct {
	typ *typ
	// from writes the path out, starting at x.
	from func(x string) string
	// shared marks a part that lies outside the value itself.
	shared bool
	// In a map, an entry can be assigned, but not a part of one, and neither has
	// an address.
	assignable, addressable bool
}

// paths returns the ways into a variable of type t, at most limit steps long.
func (g *generator) paths(t *typ, limit int) []path {
	all := []path{{typ: t, from: func(x string) string { return x }, assignable: true, addressable: true}}
	for start := 0; limit > 0; limit-- {
		end := len(all)
		for _, p := range all[start:end] {
			all = append(all, g.extend(p)...)
		}
		start = end
	}
	return all
}

// extend returns the paths that are one step longer than p.
func (g *generator) extend(p path) (longer []path) {
	add := func(t *typ, indirect bool, step func(x string) string) {
		addressable := indirect || p.addressable
		from := func(x string) string { return step(p.from(x)) }
		longer = append(longer, path{t, from, p.shared || indirect, addressable, addressable})
	}
	index := func(x string) string { return x + "[" + g.index() + "]" }
	t, indirect := p.typ, false
	if nonNilPointer(t) {
		add(t.elem, true, func(x string) string { return "(*" + x + ")" })
		if !t.elem.is(structKind, arrayKind) {
			return longer
		}
		t, indirect = t.elem, true
	}
	switch {
	case indexed(t):
		add(t.elem, indirect || slice(t), index)
	case mapping(t):
		from := func(x string) string { return p.from(x) + "[" + g.operand(t.key) + "]" }
		longer = append(longer, path{typ: t.elem, from: from, shared: true, assignable: t.safe})
	}
	for ; len(t.fields) > 0; t = t.fields[0].typ {
		for _, f := range t.fields {
			add(f.typ, indirect, func(x string) string { return x + "." + f.name })
		}
		if !t.fields[0].embedded {
			break
		}
	}
	return longer
}

// index returns 0 or 1, which every array and safe slice has.
func (g *generator) index() string {
	if g.oneIn(2) {
		return pick(g, []string{"0", "1"})
	}
	return g.expr(g.types[intType]) + "&1"
}

// A use is what will be done with a place.
type use int

const (
	reading use = iota
	writing
	addressing
)

// place returns a variable, or a part of one, of type t, or "" if there is none.
// It favours the variables that were declared last.
func (g *generator) place(t *typ, u use) string {
	var found []func() string
	for i := len(g.vars) - 1; i >= 0 && (found == nil || !g.oneIn(4)); i-- {
		v := g.vars[i]
		for _, p := range g.paths(v.typ, min(max(g.depth+1, 0), 3)) {
			foreign := g.fn.pure && (i < g.fn.firstVar || p.shared)
			if p.typ == t && (u == reading || u == writing && p.assignable && !foreign || u == addressing && p.addressable) {
				found = append(found, func() string { return p.from(v.name) })
			}
		}
	}
	if found == nil {
		return ""
	}
	g.depth--
	defer func() { g.depth++ }()
	return pick(g, found)()
}
