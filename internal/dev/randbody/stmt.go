package randbody

import (
	"fmt"
	"slices"
	"strings"
)

// maxNest is how deeply blocks nest.
const maxNest = 4

// statement returns a statement, or a few that belong together.
func (g *generator) statement() string {
	g.statementsLeft--
	depth, inHeader := g.depth, g.inHeader
	g.depth, g.inHeader = 1+g.rand.IntN(2), false
	defer func() { g.depth, g.inHeader = depth, inHeader }()
	for {
		if text := g.tryStatement(); text != "" {
			return removable(strings.TrimSuffix(text, "\n") + "\n")
		}
	}
}

func (g *generator) tryStatement() string {
	switch n := g.rand.IntN(20); {
	case n < 2:
		return g.declaration(g.componentType(anything))
	case n < 4:
		return g.callStatement()
	case n < 6:
		return g.jump()
	case n < 13 || g.nest >= maxNest:
		return g.fromGroups(simpleStatements, nil)
	case n < 14:
		return g.valueSwitch()
	case n < 15:
		return g.typeSwitch()
	}
	return g.fromGroups(blockStatements, nil)
}

// declaration declares a variable of type t.
func (g *generator) declaration(t *typ) string {
	name := g.name("v")
	var text string
	switch n := g.rand.IntN(6); {
	case n == 0 && zeroable(t):
		text = "var " + name + " " + t.text
	case n == 1:
		text = "var " + name + " " + t.text + " = " + g.operand(t)
	case n == 2:
		text = "var " + name + " = " + g.expr(t)
	default:
		text = name + " := " + g.expr(t)
	}
	g.declare(name, t).shadowable = true
	return removable(text + "\n")
}

// shadow declares a variable of the same function again, from its old value. It
// must come first in its block.
func (g *generator) shadow(blockStart int) string {
	for _, v := range slices.Backward(g.vars[g.fn.firstVar:blockStart]) {
		if v.shadowable && g.oneIn(2) {
			g.declare(v.name, v.typ)
			return removable(v.name + " := " + v.name + "\n")
		}
	}
	return ""
}

// block returns the statements of a block whose variables begin at vars[start].
func (g *generator) block(start int) string {
	g.nest++
	defer func() { g.nest-- }()
	text := "\n"
	if g.oneIn(4) {
		text += g.shadow(start)
	}
	for n := 1 + g.rand.IntN(3); n > 0 && g.statementsLeft > 0; n-- {
		text += g.statement()
	}
	if len(g.vars) == start {
		text += removable(fmt.Sprintf("say(%q)\n", g.name("at")))
	}
	return text + g.closeScope(start)
}

// loopBlock is like block, for a loop. If guarded, the loop ends with the fuel.
func (g *generator) loopBlock(start int, label string, guarded bool) string {
	outer := g.fn.labels
	g.fn.labels = append(slices.Clip(outer), label)
	defer func() { g.fn.labels = outer }()
	if guarded {
		return "\nif fuel -= 2; fuel < 0 {\nbreak\n}" + g.block(start)
	}
	return g.block(start)
}

// funcBlock is like block, for a function of type sig. Only a function that does
// nothing but return needs no fuel.
func (g *generator) funcBlock(sig *typ, start int, named bool) string {
	outer, depth, inHeader := g.fn, g.depth, g.inHeader
	g.fn, g.inHeader = function{sig: sig, named: named, pure: sig.pure, firstVar: start}, false
	defer func() { g.fn, g.depth, g.inHeader = outer, depth, inHeader }()

	g.depth = -1
	if depth < 0 || g.nest >= maxNest {
		text := g.returning()
		g.vars = g.vars[:start]
		return text
	}
	text := "if fuel -= 4; fuel < 0 {\n" + g.returning() + "}\n"
	g.nest++
	for n := 1 + g.rand.IntN(3); n > 0 && g.statementsLeft > 0; n-- {
		text += g.statement()
	}
	g.depth = min(depth, 1)
	last := g.returning()
	g.nest--
	return text + g.closeScope(start) + last
}

func (g *generator) returning() string {
	switch {
	case g.fn.sig == nil:
		return "return out\n"
	case g.fn.named && g.oneIn(2):
		return "return\n"
	}
	var results []string
	for _, t := range g.fn.sig.results {
		results = append(results, g.operand(t))
	}
	return "return " + strings.Join(results, ", ") + "\n"
}

// jump returns a break, continue or return, under a condition.
func (g *generator) jump() string {
	var jumps []string
	if len(g.fn.labels) > 0 {
		label := pick(g, g.fn.labels)
		jumps = []string{"break\n", "continue\n", "break " + label + "\n", "continue " + label + "\n"}
	}
	if g.fn.sig != nil || jumps != nil && g.statementsLeft < 4 {
		jumps = append(jumps, "")
	}
	if jumps == nil {
		return ""
	}
	jump := pick(g, jumps)
	if jump == "" {
		jump = g.returning()
	}
	b := g.types[boolType]
	return g.fill("if $b {\n", b, b) + jump + "}"
}

// callStatement calls one of the body's own functions, and keeps its results.
func (g *generator) callStatement() string {
	f := g.typeWhere(func(f *typ) bool { return f.kind == funcKind && (f.pure || !g.fn.pure) })
	if f == nil {
		return ""
	}
	call := g.call(f)
	if len(f.results) == 0 || g.oneIn(5) {
		return call
	}
	targets := make([]string, len(f.results))
	// An impure call could change what the operands of a place refer to.
	if (f.pure || !g.specified) && g.oneIn(2) {
		for i, t := range f.results {
			targets[i] = g.place(t, writing)
			if targets[i] == "" {
				targets[i] = "_"
			}
		}
		return strings.Join(targets, ", ") + " = " + call
	}
	for i, t := range f.results {
		targets[i] = "_"
		if i == 0 || !g.oneIn(4) {
			targets[i] = g.declare(g.name("v"), t).name
		}
	}
	return strings.Join(targets, ", ") + " := " + call
}

// valueSwitch returns a switch whose default, if any, stands anywhere.
func (g *generator) valueSwitch() string {
	t := g.types[boolType]
	header := pick(g, []string{"switch {", "switch tick(?i); {"})
	if !g.oneIn(3) {
		t = g.typeWhere(equatable)
		header = pick(g, []string{"switch $t {", "switch #1 := $t; #1 {", "switch tick(?i); $t {"})
	}
	clauses := []string{"case $t:", "case $t, $t:", "default:"}
	switch {
	case ordered(t):
		clauses = append(clauses, "case ?t:")
	case nilable(t):
		clauses = append(clauses, "case nil:")
	}
	g.rand.Shuffle(len(clauses), func(i, j int) { clauses[i], clauses[j] = clauses[j], clauses[i] })
	template := header + "\n"
	for i, clause := range clauses[g.rand.IntN(2):] {
		if i > 0 && g.oneIn(4) {
			template += "fallthrough\n"
		}
		template += clause + "$B"
	}
	return g.fill(template+"}", t, t)
}

func (g *generator) typeSwitch() string {
	clauses := []string{
		"case int:^1i", "case string:^1s", "case bool, float64:^1a", "case nil:^1a", "case error:^1r",
		"case Piece:^1p", "case Mood, uint8:^1a", "case []int:^1l", "default:^1a",
	}
	template, bound := "switch $a.(type) {\n", g.oneIn(2)
	if bound {
		template = "switch #1 := $a.(type) {\n"
	}
	for _, i := range g.rand.Perm(len(clauses))[:2+g.rand.IntN(3)] {
		clause := clauses[i]
		if !bound {
			clause, _, _ = strings.Cut(clause, "^")
		}
		template += clause + "$B"
	}
	a := g.types[anyType]
	return g.fill(template+"}", a, a)
}
