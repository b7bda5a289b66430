package randbody

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A Body is a generated body.
type Body struct {
	// Specified tells that the Go language specifies the result, or the kind of fault.
	// Otherwise it may depend on the order of reads against calls, the order of a map, the
	// growth of a slice, or the processor.
	Specified bool
	// marked is the text with the spans that Shrink may replace.
	marked string
}

// Text returns the body's statements.
func (b Body) Text() string { return parseSpans(b.marked).text }

// Generate returns the body for a seed, with about size statements besides
// those that declare and trace its variables.
func Generate(seed uint64, size int) Body {
	g := &generator{rand: rand.New(rand.NewPCG(seed, 0x63616e74726970)), statementsLeft: 4, depth: 2}
	g.specified = !g.oneIn(3)
	g.mayFault = g.oneIn(4)

	var text strings.Builder
	text.WriteString(prologue)
	text.WriteString(g.declareTypes())
	text.WriteString(g.declareBasics())
	for _, t := range g.types {
		if t.base == "" && t.kind != hostKind && g.rand.IntN(size+6) < size {
			text.WriteString(g.declaration(t))
		}
	}
	for g.statementsLeft = size; g.statementsLeft > 0; {
		text.WriteString(g.statement())
	}
	if call := g.callStatement(); call != "" {
		text.WriteString(removable(call + "\n"))
	}
	text.WriteString(removable("table.Flush()\n"))
	text.WriteString(g.closeScope(0))
	text.WriteString("return out\n")
	return Body{Specified: g.specified, marked: text.String()}
}

// prologue declares the trace and the fuel. Expressions reach both only through
// calls, whose order Go specifies.
var prologue = "out := \"\"\n" +
	helper("fuel", "200") +
	helper("say", `func(s string) { out += s + ";" }`) +
	helper("tick", `func(n int) int { out += strconv.Itoa(n) + ","; return n }`)

func helper(name, value string) string {
	return removable(name+" := "+value+"\n") + removable("_ = "+name+"\n")
}

// A generator is the state of one body in the making.
type generator struct {
	rand      *rand.Rand
	specified bool // whether to keep to what Go specifies
	mayFault  bool // whether an operation that may fault is still to be placed

	types     []*typ
	constants []string // the names of small, positive, untyped constants
	names     int      // how many names have been made

	statementsLeft int // statements left to make
	depth          int // how much deeper an expression may nest
	nest           int // how deeply blocks are nested here

	vars     []*variable // those in scope, outermost first
	fn       function
	inHeader bool // whether this is the header of an if, for or switch
}

// A function is what statements need to know of the function that they are in.
type function struct {
	sig   *typ // nil for the body itself
	named bool // whether its results have names
	// A pure function writes only its own variables, vars[firstVar:], so a call of
	// it may stand in an expression and leave the result specified.
	pure     bool
	firstVar int
	labels   []string // those of the loops around here
}

func (g *generator) oneIn(n int) bool { return g.rand.IntN(n) == 0 }

func pick[T any](g *generator, from []T) T { return from[g.rand.IntN(len(from))] }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}
