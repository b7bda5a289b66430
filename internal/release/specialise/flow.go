package specialise

import (
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A state is all that is known on one path through the residual code.
type state struct {
	// block is where the path's code goes on.
	block *block
	// env has the values of the source function that is being evaluated, by their slots.
	env     []value
	objects []object
	cells   []cell
}

func (s *state) clone() *state {
	return &state{s.block, slices.Clone(s.env), slices.Clone(s.objects), slices.Clone(s.cells)}
}

// An activation is one evaluation of a source function.
type activation struct {
	*analysis
	// waiting has the paths that have reached each block, by its index.
	waiting [][]*state
	// returned has those that have returned. The result is all of their env.
	returned []*state
	// doomed is set if its caller was.
	doomed bool
}

// run evaluates a function at the current point. If it cannot return, there is no such point afterwards.
func (e *evaluator) run(c *closure, args []value) (result value) {
	a := &activation{analysis: e.analyse(c.fn), waiting: make([][]*state, len(c.fn.Blocks)), doomed: e.doomed}
	caller, body := e.at.env, e.body
	if e.isBody(c.fn) {
		e.body = c.fn
	}
	e.at.env = make([]value, len(a.slots))
	copy(e.at.env, slices.Concat(args, c.bindings))
	a.waiting[0], e.running = []*state{e.at}, append(e.running, c.fn)
	unrecorded := e.unrecorded
	e.unrecorded = unrecorded && !a.beginsReads
	e.evalRegion(a, nil)
	e.unrecorded, e.body = unrecorded, body
	e.running, e.doomed = e.running[:len(e.running)-1], a.doomed
	e.join(a.returned)
	if e.at != nil {
		result, e.at.env = e.at.env[0], caller
	}
	return result
}

// evalRegion evaluates the blocks of a loop other than its head, or with nil those of a function.
func (e *evaluator) evalRegion(a *activation, region *loop) {
	for _, b := range a.order {
		switch l := a.loops[b.Index]; {
		case len(a.waiting[b.Index]) == 0:
		case l == region && (l == nil || l.head != b):
			e.resume(a, b)
			e.evalBlock(a, b)
		case l != nil && l.head == b && l.parent == region:
			e.evalLoop(a, l)
		}
	}
}

// resume goes on with the paths that wait at a block, as one.
func (e *evaluator) resume(a *activation, b *ssa.BasicBlock) {
	e.doomed = a.doomed || a.analysis.doomed[b.Index]
	e.join(a.waiting[b.Index])
	a.waiting[b.Index] = nil
}

func (e *evaluator) evalBlock(a *activation, b *ssa.BasicBlock) {
	e.spendEffort(len(b.Instrs))
	for _, instr := range b.Instrs {
		switch instr := instr.(type) {
		case *ssa.Phi, *ssa.DebugRef:
		case *ssa.Jump:
			e.goTo(a, b, b.Succs[0])
		case *ssa.If:
			e.branch(a, b, e.operand(a, instr.Cond))
		case *ssa.Return:
			var result value = &record{typed{b.Parent().Signature.Results()}, e.operands(a, instr.Results)}
			if len(instr.Results) == 1 {
				result = e.operand(a, instr.Results[0])
			}
			e.at.env, a.returned = []value{result}, append(a.returned, e.at)
		case *ssa.Panic:
			e.fault("panic(%s)", e.operand(a, instr.X))
		default:
			result := e.evalInstruction(a, instr)
			if e.at == nil {
				return
			}
			if v, ok := instr.(ssa.Value); ok {
				e.at.env[a.slots[v]] = result
			}
		}
	}
}

// fault ends the path with a panic.
func (e *evaluator) fault(format string, args ...value) {
	args = e.atoms(args)
	e.flushForFault()
	e.end(format, args)
}

func (e *evaluator) end(format string, args []value) {
	e.emit(statement{format: format, args: args, effect: true})
	e.at = nil
}

// goTo has the current path wait at a block, with only the values that are live there.
func (e *evaluator) goTo(a *activation, from, to *ssa.BasicBlock) {
	env := slices.Clone(e.at.env)
	for _, phi := range phisOf(to) {
		env[a.slots[phi]] = e.operand(a, phi.Edges[slices.Index(to.Preds, from)])
	}
	for slot := range env {
		if a.live[to.Index].Bit(slot) == 0 {
			env[slot] = nil
		}
	}
	e.at.env, a.waiting[to.Index] = env, append(a.waiting[to.Index], e.at)
}

func (e *evaluator) branch(a *activation, b *ssa.BasicBlock, cond value) {
	yes, no := b.Succs[0], b.Succs[1]
	cond = e.refine(cond)
	if l, ok := cond.(*literal); ok {
		if !constant.BoolVal(l.val) {
			yes = no
		}
		e.goTo(a, b, yes)
		return
	}
	v := cond.(*variable)
	if v.negates != nil {
		v, yes, no = v.negates, no, yes
	}
	paths := e.fork(v, 2)
	for i, to := range []*ssa.BasicBlock{yes, no} {
		e.at = paths[i]
		e.remember(v.String(), &literal{v.typed, constant.MakeBool(i == 0)})
		e.goTo(a, b, to)
	}
}

// choose evaluates something for each of the n values of an index, and joins the results.
func (e *evaluator) choose(index value, n int, eval func(i int) value) (result value) {
	env, ended := e.at.env, []*state(nil)
	for i, path := range e.fork(index, n) {
		e.at = path
		result := eval(i)
		if e.at != nil {
			e.at.env, ended = []value{result}, append(ended, e.at)
		}
	}
	e.join(ended)
	if e.at != nil {
		result, e.at.env = e.at.env[0], env
	}
	return result
}

// fork ends the current block with a choice of n paths.
func (e *evaluator) fork(cond value, n int) (paths []*state) {
	from := e.at.block
	from.targets = nil
	if n > 1 {
		from.cond = cond
	}
	for range n {
		path := e.at.clone()
		path.block = e.function.newBlock(from)
		from.targets, paths = append(from.targets, path.block), append(paths, path)
	}
	return paths
}

// refine returns a condition as a literal if the path has tested it already.
func (e *evaluator) refine(cond value) value {
	v, ok := cond.(*variable)
	if ok && v.negates != nil {
		if l, known := e.refine(v.negates).(*literal); known {
			return e.not(l)
		}
	}
	if ok {
		if known := e.recall(v.String()); known != nil {
			return e.refine(known)
		}
	}
	return cond
}
