package specialise

import (
	"go/types"
	"slices"
)

// A hint stands in for a function. It reports false to have that called after all.
type hint func(args []value) (result value, ok bool)

// noResult is what a function without results returns.
var noResult = &record{typed: typed{types.NewTuple()}}

// addHints gives their meaning to the functions of package hint, and to the one that finds a body's code.
func (e *evaluator) addHints() {
	code := e.method(e.runner.typ, effectsPath, "code")
	e.hints = map[types.Object]hint{
		e.lookUp(hintPath, "Known"): func(args []value) (value, bool) { return boolean(same(e.refine(args[0]), boolean(true))), true },
		e.lookUp(hintPath, "Cases"): e.cases,
		e.lookUp(hintPath, "Dead"):  e.dead,
		e.lookUp(hintPath, "Holds"): e.holds,
		e.lookUp(hintPath, "Same"):  e.same,
		code.Object():               func(args []value) (value, bool) { return e.bodyCode(args, code.Signature.Results().At(0).Type()) },
	}
}

// maxCases is the most cases for which a function gets versions.
const maxCases = 32

func (e *evaluator) cases(args []value) (value, bool) {
	n, isKnown := asInt(args[1])
	f, isClosure := args[2].(*closure)
	if _, decided := args[0].(*literal); decided || !isKnown || !isClosure || n < 1 || n > maxCases {
		return nil, false
	}
	return e.choose(args[0], n, func(i int) value { return e.call(f, []value{integer(intType, i)}) }), true
}

func (e *evaluator) dead(args []value) (value, bool) {
	p := e.asPointer(args[0])
	e.at.cells = slices.DeleteFunc(e.at.cells, func(c cell) bool { return c.mayLieAt(p, writeSet{}) })
	return noResult, true
}

func (e *evaluator) same(args []value) (value, bool) {
	if v, ok := args[0].(*variable); ok && v.negates == nil && !same(v, args[1]) {
		e.remember(v.String(), args[1])
	}
	return noResult, true
}

func (e *evaluator) holds(args []value) (value, bool) {
	p := e.asPointer(args[0])
	for i := range countParts(args[1].typeOf()) {
		e.holds([]value{p.to(i), e.part(args[1], i)})
	}
	if countParts(args[1].typeOf()) < 0 && e.at.cell(p) == nil && e.loadAssumed(p) == nil {
		v := e.atom(args[1])
		e.at.cells = append(e.at.cells, cell{p, v, v, e.classesAt(p).classes[0]})
	}
	return noResult, true
}
