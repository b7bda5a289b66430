package lower

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
	"github.com/cantrip-cards/cantrip/internal/compiler/library"
)

// maxRoutines bounds a program, since generics can multiply without recursion.
const maxRoutines = 5000

// A program is a function with the routines that it reaches.
type program struct {
	*Session
	routines   []*routine             // the entry first, and callers before callees
	firstCalls map[*routine]firstCall // how each of the others was first reached
	refusals   []Refusal
	start      *Span
	complexity int // of the routines that are lowered
}

type firstCall struct {
	from *routine
	at   *Span
}

func (s *Session) newProgram(src *library.Source, fn *types.Func) (p *program) {
	p = &program{Session: s, start: span(src, src.Funcs[fn].Name)}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case tooLarge: // Every call of such a helper is lowered to a fault.
		case badType:
			p.refuse(pendingRefusal{p.start, failure.message, failure.suggestion})
		default:
			panic(failure)
		}
	}()
	if s.find(fn.Pkg()) == src {
		p.routines = []*routine{s.routineOf(fn, nil)}
	} else {
		p.routines = []*routine{s.newRoutine(src, fn, nil)}
	}
	p.lowerReachable()
	return p
}

// lowerReachable lowers and lists what the entry reaches.
func (p *program) lowerReachable() {
	p.routines, p.firstCalls, p.complexity = p.routines[:1], map[*routine]firstCall{}, 0
	for i := 0; i < len(p.routines) && !p.overLimit(); i++ {
		r := p.routines[i]
		p.lowerRoutine(r)
		p.complexity += r.complexity
		for _, call := range r.calls {
			if _, seen := p.firstCalls[call.to]; !seen && call.to != p.routines[0] {
				p.firstCalls[call.to] = firstCall{r, call.at}
				p.routines = append(p.routines, call.to)
			}
		}
	}
}

func (p *program) overLimit() bool {
	return len(p.routines) > maxRoutines || p.complexity > maxComplexity
}

// sourceSpan returns at or, if that is nil, the nearest call in a pack's own source that
// leads to r.
func (p *program) sourceSpan(r *routine, at *Span) *Span {
	for ; at == nil && r != nil; r = p.firstCalls[r].from {
		at = p.firstCalls[r].at
	}
	return cmp.Or(at, p.start)
}

func (p *program) refuse(o pendingRefusal) {
	refusal := Refusal{Span: *cmp.Or(o.at, p.start), Message: o.message, Suggestion: o.suggestion}
	if !slices.Contains(p.refusals, refusal) {
		p.refusals = append(p.refusals, refusal)
	}
}

// boxed returns the types that the program puts into interfaces.
func (p *program) boxed() []typeUse {
	var all []typeUse
	for _, r := range p.routines {
		for _, use := range r.boxed {
			all = addUse(all, typeUse{p.sourceSpan(r, use.at), use.typ})
		}
	}
	return all
}

// finish makes the checks that need the whole program.
func (p *program) finish(query bool) Result {
	if p.complexity > maxComplexity {
		p.refuse(pendingRefusal{message: programTooComplex.message, suggestion: programTooComplex.suggestion})
	} else if p.overLimit() {
		p.refuse(pendingRefusal{message: fmt.Sprintf("this needs more than %d functions, with each instance of a generic one counted", maxRoutines)})
	}
	if len(p.routines) == 0 || p.overLimit() {
		return Result{Refusals: p.refusals}
	}
	result := Result{Program: &ir.Program{Entry: p.routines[0].fn}}
	linked := map[*ir.Link]bool{}
	for i, r := range p.routines {
		if i > 0 {
			result.Program.Funcs = append(result.Program.Funcs, r.fn)
		}
		for _, link := range r.links {
			if !linked[link] {
				linked[link] = true
				result.Program.Links = append(result.Program.Links, link)
			}
		}
		result.Literals = append(result.Literals, r.literals...)
		for _, o := range r.refusals {
			o.at = p.sourceSpan(r, o.at)
			p.refuse(o)
		}
	}
	p.checkIdentity()
	p.checkPrints()
	if query {
		p.checkQuery()
	}
	result.Refusals = p.refusals
	return result
}

const queryRule, queryAdvice = "a query cannot change the game, roll or prompt, ", "do that in an effect"

// checkQuery refuses the calls of the entry that lead to a change of state.
func (p *program) checkQuery() {
	entry := p.routines[0]
	for _, c := range entry.changes {
		p.refuse(pendingRefusal{c.at, queryRule + "as " + c.name + " does", queryAdvice})
	}
	for _, call := range entry.calls {
		if name := firstChange(call.to, map[*routine]bool{}); name != "" {
			p.refuse(pendingRefusal{call.at, queryRule + "but " + call.to.fn.Name + " calls " + name, queryAdvice})
		}
	}
}

func firstChange(r *routine, seen map[*routine]bool) string {
	if seen[r] {
		return ""
	}
	seen[r] = true
	if len(r.changes) > 0 {
		return r.changes[0].name
	}
	for _, call := range r.calls {
		if name := firstChange(call.to, seen); name != "" {
			return name
		}
	}
	return ""
}
