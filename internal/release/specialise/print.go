package specialise

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// A printer spells types, atoms and residual functions as Go.
type printer struct {
	// own is the package that the code becomes a part of.
	own *types.Package
	// imports has the packages that were mentioned. An index gives the name that one is imported by.
	imports []*types.Package
	names   map[types.Type]string
}

func (p *printer) qualifier(pkg *types.Package) string {
	if pkg == p.own {
		return ""
	}
	i := 0
	for i < len(p.imports) && p.imports[i] != pkg {
		i++
	}
	if i == len(p.imports) {
		p.imports = append(p.imports, pkg)
	}
	return pkg.Name() + "_" + strconv.Itoa(i)
}

func (p *printer) typeName(t types.Type) string {
	if p.names[t] == "" {
		p.names[t] = strings.ReplaceAll(types.TypeString(t, p.qualifier), "%", `\x25`) // A field's tag must not look like a format.
	}
	return p.names[t]
}

func (p *printer) objectName(o types.Object) string {
	return strings.TrimPrefix(p.qualifier(o.Pkg())+"."+o.Name(), ".")
}

func (p *printer) expression(format string, args []value) string {
	var text strings.Builder
	for _, a := range args {
		before, after, _ := strings.Cut(format, "%s")
		atom := p.atom(a)
		// What is stored through a pointer escapes, even through &v, so an object is named itself.
		if v, ok := a.(*variable); ok && v.object && followsPointer(before, after) {
			before, atom = strings.TrimSuffix(before, "*"), "v"+strconv.Itoa(v.id)
		}
		text.WriteString(before)
		text.WriteString(atom)
		format = after
	}
	return text.String() + format
}

// followsPointer reports whether the pointer between two pieces of a format is followed, as in p.f, p[i] or (*p).
func followsPointer(before, after string) bool {
	return strings.HasPrefix(after, ".") || strings.HasPrefix(after, "[") || strings.HasSuffix(before, "(*")
}

func (p *printer) atom(v value) string {
	if v, ok := v.(*variable); ok {
		return v.String()
	}
	l, text := v.(*literal), "nil"
	switch {
	case countParts(l.typ) >= 0:
		return "(" + p.typeName(l.typ) + "{})"
	case is(l.typ, types.IsFloat):
		f, _ := constant.Float64Val(l.val)
		text = strconv.FormatFloat(f, 'x', -1, 64)
	case l.val != nil:
		text = l.val.ExactString()
	}
	return "(" + p.typeName(l.typ) + ")(" + text + ")"
}

func (v *variable) String() string {
	switch {
	case v.name != "":
		return v.name
	case v.object:
		return "(&v" + strconv.Itoa(v.id) + ")"
	case v.hoisted:
		return constantsName + ".v" + strconv.Itoa(v.id)
	}
	return "v" + strconv.Itoa(v.id)
}

func (p *printer) resultTypes(results *types.Tuple) string {
	var names []string
	for r := range results.Variables() {
		names = append(names, p.typeName(r.Type()))
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// A functionPrinter lays a function out along its dominator tree. So every variable is declared where
// it is first needed, and loops are Go's own, as the compiler's escape analysis needs them.
type functionPrinter struct {
	*printer
	out *strings.Builder
	// entries counts the jumps forward to each block.
	entries map[*block]int
	// joins has the blocks with several entries, by their dominators.
	joins map[*block][]*block
	// scopes has the block that declares each variable. Those that are in declared come at its start.
	scopes   map[*variable]*block
	declared map[*block][]*variable
	early    map[*variable]bool
}

func (p *functionPrinter) needsLabel(b *block) bool { return p.entries[b] > 1 || b.followsLoop }

func (p *functionPrinter) layOut(f *function) {
	var defined []*variable
	homes := map[*variable]*block{}
	use := func(v value, b *block) {
		if v, ok := v.(*variable); ok && homes[v] != nil {
			p.scopes[v] = commonDominator(p.scopes[v], b)
		}
	}
	for _, b := range f.blocks {
		if p.needsLabel(b) {
			p.joins[b.dominator] = append(p.joins[b.dominator], b)
		}
		for _, target := range b.targets {
			if target.index > b.index {
				p.entries[target]++
			}
		}
		for _, s := range b.statements {
			for _, v := range s.args {
				use(v, b)
			}
			for _, v := range s.defines {
				if v != nil && homes[v] == nil {
					homes[v], defined = b, append(defined, v)
				} else {
					p.early[v] = true
				}
				use(v, b)
			}
		}
		use(b.cond, b)
	}
	for _, b := range f.blocks {
		for _, s := range b.statements {
			// Results are declared together or not at all.
			if slices.ContainsFunc(s.defines, func(v *variable) bool { return v != nil && p.scopes[v] != b }) {
				for _, v := range s.defines {
					p.early[v] = true
				}
			}
		}
	}
	for _, v := range defined {
		if p.early[v] {
			p.declared[p.scopes[v]] = append(p.declared[p.scopes[v]], v)
		}
	}
}

func (p *printer) function(out *strings.Builder, f *function, context string) {
	fp := functionPrinter{p, out, map[*block]int{}, map[*block][]*block{}, map[*variable]*block{}, map[*block][]*variable{}, map[*variable]bool{}}
	fp.layOut(f)
	for _, v := range f.params {
		context += ", " + v.String() + " " + p.typeName(v.typ)
	}
	fp.line("\nfunc %s(%s) %s {", f.name, context, p.resultTypes(f.results))
	fp.block(f.blocks[0])
	fp.line("}")
}

func (p *functionPrinter) line(format string, args ...any) { fmt.Fprintf(p.out, format+"\n", args...) }

func (p *functionPrinter) block(b *block) {
	if b.startsLoop {
		p.line("loop%d: for {", b.index)
		defer p.line("}")
	}
	for _, v := range p.declared[b] {
		p.declare(v)
	}
	for _, s := range b.statements {
		p.statement(s)
	}
	joins := p.joins[b]
	p.scoped(len(joins) > 0, func() { p.branch(b) })
	for i, join := range joins {
		p.line("join%d:", join.index)
		p.scoped(i < len(joins)-1, func() { p.block(join) })
	}
}

// scoped keeps declarations out of the way of a later goto.
func (p *functionPrinter) scoped(needed bool, print func()) {
	if needed {
		p.line("{")
		defer p.line("}")
	}
	print()
}

func (p *functionPrinter) branch(b *block) {
	switch {
	case len(b.targets) == 1:
		p.jump(b, b.targets[0])
	case len(b.targets) > 1 && is(b.cond.typeOf(), types.IsBoolean):
		p.line("if %s {", p.atom(b.cond))
		p.jump(b, b.targets[0])
		p.line("}")
		p.jump(b, b.targets[1])
	case len(b.targets) > 1:
		p.line("switch %s {", p.atom(b.cond))
		for i, target := range b.targets {
			if i < len(b.targets)-1 {
				p.line("case %d:", i)
			} else {
				p.line("default:")
			}
			p.jump(b, target)
		}
		p.line("}")
	}
}

func (p *functionPrinter) jump(from, to *block) {
	switch {
	case to.index <= from.index:
		p.line("continue loop%d", to.index)
	case p.needsLabel(to):
		p.line("goto join%d", to.index)
	default:
		p.block(to)
	}
}

func (p *functionPrinter) declare(v *variable) {
	t := v.typ
	if v.object {
		t = elementOf(t)
	}
	p.line("var v%d %s", v.id, p.typeName(t))
	if v.object {
		p.line("_ = &v%d", v.id) // It may only be written.
	}
}

func (p *functionPrinter) statement(s statement) {
	if s.format == "" {
		if !p.early[s.defines[0]] {
			p.declare(s.defines[0])
		}
		return
	}
	text := p.expression(s.format, s.args)
	names := make([]string, len(s.defines))
	for i, v := range s.defines {
		names[i] = "_"
		if v != nil {
			names[i] = v.String()
		}
	}
	switch list := strings.Join(names, ", "); {
	case len(names) == 0:
		p.line("%s", text)
	case !s.hasResult() || slices.ContainsFunc(s.defines, func(v *variable) bool { return v != nil && p.early[v] }):
		p.line("%s = %s", list, text)
	case len(names) == 1 && is(s.defines[0].typ, types.IsBoolean):
		p.line("var %s %s = %s", list, p.typeName(s.defines[0].typ), text)
	default:
		p.line("%s := %s", list, text)
	}
}
