package randbody

import (
	"fmt"
	"strings"
)

// expr returns an expression of exactly type t that is not a constant, and that
// can stand as the operand of any operator.
func (g *generator) expr(t *typ) string {
	text := g.unmarkedExpr(t)
	if text == t.base || !zeroable(t) {
		return text
	}
	return replaceable(text, "(*new("+t.text+"))")
}

func (g *generator) unmarkedExpr(t *typ) string {
	if g.depth <= 0 || g.rand.IntN(5) < 2 {
		return g.leaf(t)
	}
	g.depth--
	text := ""
	for try := 0; text == "" && try < 3; try++ {
		switch g.rand.IntN(20) {
		case 0:
			text = g.fill(pick(g, anyTypeTemplates), t, t)
		case 1, 2:
			text = g.partOfValue(t)
		case 3, 4, 5, 6, 7:
			text = g.callFor(t)
		default:
			text = g.fromGroups(expressions, t)
		}
	}
	g.depth++
	if text == "" {
		return g.leaf(t)
	}
	return text
}

func (g *generator) leaf(t *typ) string {
	if t.base != "" || g.depth <= 0 || !g.oneIn(3) {
		if text := g.place(t, reading); text != "" {
			return text
		}
	}
	return g.literal(t)
}

// operand returns something that is assignable to t.
func (g *generator) operand(t *typ) string {
	switch {
	case t.under != "" && g.oneIn(3):
		return g.constant(t)
	case nilable(t) && !t.safe && g.oneIn(6):
		return "nil"
	case t.kind == anyKind && !g.oneIn(3):
		return g.operand(g.typeWhere(boxable))
	}
	return g.expr(t)
}

// boxable reports whether t may be put in an interface. The types that a body
// declares may not.
func boxable(t *typ) bool {
	return t.under != "" && t.text == t.under || t.is(hostKind, errorKind) || t.text == "[]int"
}

var limits = map[string][]string{
	"int": {"math.MaxInt", "math.MinInt", "1000003"}, "int8": {"127", "-128"}, "int16": {"32767", "-300"},
	"int32": {"math.MinInt32", "'♠'"}, "int64": {"1 << 40", "math.MinInt64"},
	"uint8": {"255", "200"}, "uint16": {"0xffff"}, "uint32": {"math.MaxUint32"}, "uint64": {"1 << 31"}, "uint": {"1 << 33"},
}

// constant returns an untyped constant that t can hold.
func (g *generator) constant(t *typ) string {
	a, b := pick(g, g.constants), pick(g, g.constants)
	switch {
	case t.kind == boolKind:
		return pick(g, []string{"true", "false", "(" + a + " > 2)", "(" + a + " == " + b + " || false)", "!true"})
	case t.kind == stringKind:
		return pick(g, []string{`""`, `"a"`, `"b"`, `"bee"`, `"a,b c"`, `"é♠"`, `"x\xffy"`, `"12"`, `("a" + "b")`, "`\\n`"})
	case t.kind == floatKind:
		return pick(g, []string{"0.0", "1.5", "-2.25", "0.1", "3", "1e9", "(3 / 2)", "(3 / 2.0)", "(0.25 * math.Pi)", "(" + a + " / " + b + ")"})
	case g.oneIn(10):
		return "(" + pick(g, limits[t.under]) + ")"
	case g.oneIn(4):
		return pick(g, []string{a, "(" + a + " * " + b + " / 2)", "(7 / 2)", "(1<<3 - 1)", "'a'", "2.0"})
	case t.under[0] == 'i' && g.oneIn(4):
		return fmt.Sprint(-1 - g.rand.IntN(9))
	}
	return fmt.Sprint(g.rand.IntN(10))
}

// shortString returns a string of bounded length. Strings grow only by these,
// so that none can double.
func (g *generator) shortString() string {
	s := g.types[stringType]
	if g.depth <= 0 || g.oneIn(2) {
		return g.constant(s)
	}
	return g.fill(pick(g, []string{"strconv.Itoa($i)", `fmt.Sprintf("%.4s", $s+$s)`, "fmt.Sprint($n)", "$p.String()", "string(rune($i&63 + 48))"}), s, s)
}

// partOfValue returns a field or element of something that need not be a variable.
func (g *generator) partOfValue(t *typ) string {
	var found []func() string
	for _, whole := range g.types {
		for _, p := range g.paths(whole, 2)[1:] {
			if p.typ == t {
				found = append(found, func() string { return p.from(g.expr(whole)) })
			}
		}
	}
	if found == nil {
		return ""
	}
	return pick(g, found)()
}

// callFor returns a call of one of the body's own functions that gives a t.
func (g *generator) callFor(t *typ) string {
	f := g.typeWhere(func(f *typ) bool {
		return len(f.results) == 1 && f.results[0] == t && (f.pure || !g.specified)
	})
	if f == nil {
		return ""
	}
	return g.call(f)
}

func (g *generator) call(f *typ) string {
	callee := g.expr(f)
	var args []string
	for i, param := range f.params {
		switch {
		case !f.variadic || i < len(f.params)-1:
			args = append(args, g.operand(param))
		case g.oneIn(3):
			args = append(args, g.expr(param)+"...")
		default:
			for range g.rand.IntN(3) {
				args = append(args, g.operand(param.elem))
			}
		}
	}
	return callee + "(" + strings.Join(args, ", ") + ")"
}

// literal returns a new value of a type that is not basic.
func (g *generator) literal(t *typ) string {
	g.depth--
	defer func() { g.depth++ }()
	switch {
	case t.kind == anyKind:
		return "any(" + g.expr(g.typeWhere(boxable)) + ")"
	case t.kind == errorKind:
		return "errors.New(" + g.shortString() + ")"
	case t.text == "Piece":
		return g.fill(pick(g, []string{"table.Pick(?i)", "table.Pick(?i)", "(Piece{})"}), t, t)
	case t.text == "Mood":
		return g.fill(pick(g, []string{"Mood($i & 3)", "table.Pick(?i).Mood()", "[]Mood{Angry, Sleepy}[$i&1]"}), t, t)
	case t.kind == funcKind:
		return g.funcLiteral(t)
	case nilable(t) && !t.safe && (g.depth < 0 || g.oneIn(5)):
		return "(" + t.text + ")(nil)"
	case t.kind == pointerKind:
		return "(" + t.text + ")(" + g.address(t.elem) + ")"
	case g.inHeader:
		return "(" + t.text + g.elements(t) + ")"
	}
	return t.text + g.elements(t)
}

func (g *generator) address(t *typ) string {
	if g.oneIn(2) {
		if place := g.place(t, addressing); place != "" {
			return "&" + place
		}
	}
	switch {
	case composite(t) && !g.oneIn(3):
		return "&" + t.text + g.elements(t)
	case zeroable(t) && g.oneIn(3):
		return "new(" + t.text + ")"
	}
	return "new(" + g.expr(t) + ")"
}

func composite(t *typ) bool { return t.is(arrayKind, sliceKind, mapKind, structKind) }

// elements returns the braces of a composite literal, and what is in them.
func (g *generator) elements(t *typ) string {
	var items []string
	switch t.kind {
	case structKind:
		keyed := !g.oneIn(3)
		for _, f := range t.fields {
			if !keyed {
				items = append(items, g.operand(f.typ))
			} else if !zeroable(f.typ) || !g.oneIn(3) {
				items = append(items, f.name+": "+g.operand(f.typ))
			}
		}
	case mapKind:
		// Go does not say which of two equal keys wins, so only one may vary.
		switch {
		case ordered(t.key) && !g.oneIn(3):
			for _, n := range g.rand.Perm(g.rand.IntN(4)) {
				key := fmt.Sprint(n)
				if textual(t.key) {
					key = []string{`"a"`, `"b"`, `""`}[n]
				}
				items = append(items, key+": "+g.element(t.elem))
			}
		case !g.oneIn(4):
			items = append(items, g.element(t.key)+": "+g.element(t.elem))
		}
	default:
		n := t.length
		if slice(t) {
			n = g.rand.IntN(3)
			if t.safe {
				n = 2 + n/2
			}
		}
		if n > 0 && zeroable(t.elem) && g.oneIn(6) {
			return fmt.Sprintf("{%d: %s}", n-1, g.element(t.elem))
		}
		for range n {
			items = append(items, g.element(t.elem))
		}
	}
	return "{" + strings.Join(items, ", ") + "}"
}

// element returns an operand in a composite literal, where a type can be elided.
func (g *generator) element(t *typ) string {
	inner := t
	if pointer(t) && t.text[0] == '*' {
		inner = t.elem
	}
	if !composite(inner) || g.depth < 0 || g.oneIn(2) {
		return g.operand(t)
	}
	g.depth--
	defer func() { g.depth++ }()
	return g.elements(inner)
}

func (g *generator) funcLiteral(t *typ) string {
	outer := len(g.vars)
	names := func(types []*typ) (names []string) {
		for _, t := range types {
			names = append(names, g.declare(g.name("p"), t).name)
		}
		return names
	}
	params := names(t.params)
	var results []string
	if zeroable(&typ{fields: fieldsOf(t.results)}) && g.oneIn(2) {
		results = names(t.results)
	}
	literal := signature(t, params, results) + " {\n" + g.funcBlock(t, outer, results != nil) + "}"
	if t.text[0] == 'T' {
		return t.text + "(" + literal + ")"
	}
	return literal
}

func fieldsOf(types []*typ) (fields []field) {
	for _, t := range types {
		fields = append(fields, field{typ: t})
	}
	return fields
}
