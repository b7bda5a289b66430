package specialise

import (
	"go/ast"
	"go/token"
	"go/types"
	"math/big"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// An analysis is what the evaluator needs to know of a source function, whatever its arguments.
type analysis struct {
	// slots numbers its values, as indexes of [state.env].
	slots map[ssa.Value]int
	// order has the blocks in reverse postorder. The other lists are by a block's index.
	order []*ssa.BasicBlock
	loops []*loop
	live  []big.Int
	// liveAfter has the slots that are live after each call.
	liveAfter map[*ssa.Call][]int
	// A doomed block can only end in a panic.
	doomed []bool
	size   int
	// beginsReads is set if it caches a query.
	beginsReads bool
	// irreducible is set if a goto enters a loop from the side.
	irreducible bool
}

// A loop is a natural loop of a source function.
type loop struct {
	head   *ssa.BasicBlock
	parent *loop
	// tests are the blocks that run in each round and can end the loop.
	tests []*ssa.BasicBlock
}

func (e *evaluator) analyse(fn *ssa.Function) *analysis {
	if a := e.analyses[fn]; a != nil {
		return a
	}
	n := len(fn.Blocks)
	a := &analysis{slots: map[ssa.Value]int{}, liveAfter: map[*ssa.Call][]int{}, loops: make([]*loop, n), live: make([]big.Int, n), doomed: make([]bool, n)}
	e.analyses[fn] = a
	for _, p := range fn.Params {
		a.slots[p] = len(a.slots)
	}
	for _, v := range fn.FreeVars {
		a.slots[v] = len(a.slots)
	}
	seen := make([]bool, n)
	var visit func(b *ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		seen[b.Index], a.size = true, a.size+len(b.Instrs)
		for _, instr := range b.Instrs {
			if v, ok := instr.(ssa.Value); ok {
				a.slots[v] = len(a.slots)
			}
			if call, ok := instr.(*ssa.Call); ok && call.Call.Value.Name() == exportedName(beginReads) {
				a.beginsReads = true
			}
		}
		for _, next := range slices.Backward(b.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		a.doomed[b.Index] = e.panics(b) || len(b.Succs) > 0 && !slices.ContainsFunc(b.Succs, func(next *ssa.BasicBlock) bool { return !a.doomed[next.Index] })
		a.order = append(a.order, b)
	}
	visit(fn.Blocks[0])
	slices.Reverse(a.order)
	a.findLoops()
	a.findLive()
	return a
}

// panics reports whether a block panics, or calls a function that always does.
func (e *evaluator) panics(b *ssa.BasicBlock) bool {
	return slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool {
		if call, ok := instr.(*ssa.Call); ok {
			callee := call.Call.StaticCallee()
			return callee != nil && callee.Blocks != nil && e.analyse(callee).doomed[0]
		}
		_, ok := instr.(*ssa.Panic)
		return ok
	})
}

// findLoops gives each block its innermost loop. Outer heads come first in the order.
func (a *analysis) findLoops() {
	for i, head := range a.order {
		latches := slices.DeleteFunc(slices.Clone(head.Preds), func(b *ssa.BasicBlock) bool { return !slices.Contains(a.order[i:], b) })
		if len(latches) == 0 {
			continue
		}
		l := &loop{head: head, parent: a.loops[head.Index]}
		a.loops[head.Index] = l
		for work := slices.Clone(latches); len(work) > 0; {
			b := work[0]
			work = work[1:]
			a.irreducible = a.irreducible || !head.Dominates(b)
			if a.loops[b.Index] != l {
				a.loops[b.Index], work = l, append(work, b.Preds...)
			}
		}
		for _, b := range a.order[i:] {
			leaves := slices.ContainsFunc(b.Succs, func(next *ssa.BasicBlock) bool { return a.loops[next.Index] != l })
			if a.loops[b.Index] == l && leaves && !slices.ContainsFunc(latches, func(latch *ssa.BasicBlock) bool { return !b.Dominates(latch) }) {
				l.tests = append(l.tests, b)
			}
		}
	}
}

// findLive works out which values are live after the phis of each block.
func (a *analysis) findLive() {
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(a.order) {
			var live big.Int
			mark := func(v ssa.Value, bit uint) {
				if slot, ok := a.slots[v]; ok {
					live.SetBit(&live, slot, bit)
				}
			}
			for _, next := range b.Succs {
				var onEdge big.Int
				onEdge.Set(&a.live[next.Index])
				for _, phi := range phisOf(next) {
					onEdge.SetBit(&onEdge, a.slots[phi], 0)
					mark(phi.Edges[slices.Index(next.Preds, b)], 1)
				}
				live.Or(&live, &onEdge)
			}
			for _, instr := range slices.Backward(b.Instrs[len(phisOf(b)):]) {
				if v, ok := instr.(ssa.Value); ok {
					mark(v, 0)
				}
				if call, ok := instr.(*ssa.Call); ok {
					a.liveAfter[call] = setBits(&live)
				}
				for _, operand := range instr.Operands(nil) {
					mark(*operand, 1)
				}
			}
			changed = changed || live.Cmp(&a.live[b.Index]) != 0
			a.live[b.Index].Set(&live)
		}
	}
}

func setBits(set *big.Int) (indexes []int) {
	for i := range set.BitLen() {
		if set.Bit(i) == 1 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func phisOf(b *ssa.BasicBlock) (phis []*ssa.Phi) {
	for _, instr := range b.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		phis = append(phis, phi)
	}
	return phis
}

// eachInstruction visits those of a function and of all that it mentions, in turn, as far as they are wanted.
func eachInstruction(fn *ssa.Function, seen map[*ssa.Function]bool, wanted func(*ssa.Function) bool, visit func(ssa.Instruction)) {
	if seen[fn] || !wanted(fn) {
		return
	}
	seen[fn] = true
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			visit(instr)
			for _, operand := range instr.Operands(nil) {
				if callee, ok := (*operand).(*ssa.Function); ok {
					eachInstruction(callee, seen, wanted, visit)
				}
			}
		}
	}
}

// canEvaluate reports whether the residual program can hold a function's code. Any other is called as it is.
func (e *evaluator) canEvaluate(fn *ssa.Function) bool {
	if ok, seen := e.evaluable[fn]; seen {
		return ok
	}
	e.evaluable[fn] = true // For a function that calls itself.
	o := declared(fn)
	// Of the standard library, only short functions that stand alone are wanted.
	isPrivate := o != nil && !o.Exported() && !strings.HasPrefix(o.Pkg().Path(), module)
	ok := fn.Blocks != nil && !isPrivate && !e.analyse(fn).irreducible
	for _, b := range fn.Blocks {
		ok = ok && !slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool { return !e.canEmit(instr) })
	}
	e.evaluable[fn] = ok
	return ok
}

func (e *evaluator) canEmit(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Defer, *ssa.RunDefers, *ssa.Go, *ssa.Select, *ssa.Send, *ssa.MakeChan, *ssa.Range, *ssa.MultiConvert:
		return false
	case *ssa.FieldAddr:
		if s, _ := partOf(elementOf(instr.X.Type()), instr.Field); !e.canName(s.field) {
			return false
		}
	}
	if v, ok := instr.(ssa.Value); ok && !e.canNameType(v.Type()) {
		return false
	}
	return !slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool {
		switch v := (*operand).(type) {
		case *ssa.Function:
			return !e.canCall(v) && !e.canEvaluate(v)
		case *ssa.Global:
			return !e.canName(v.Object())
		case *ssa.Builtin:
			return v.Name() == "recover" || token.IsExported(v.Name()) // The latter are those of package unsafe.
		}
		return false
	})
}

// canCall reports whether the residual program can call a function by its name. The bodies' own are not in it.
func (e *evaluator) canCall(fn *ssa.Function) bool {
	isWrapper := fn.Synthetic != "" && fn.Blocks != nil && fn.Origin() == nil
	o := fn.Object()
	return !isWrapper && o != nil && o.Pkg() != e.printer.own && e.canName(o) &&
		(fn.Signature.Recv() == nil || e.canNameType(fn.Signature.Recv().Type()))
}

func (e *evaluator) canName(o types.Object) bool {
	if o == nil {
		return false
	}
	pkg := o.Pkg()
	return pkg == nil || pkg == e.printer.own || o.Exported() && !strings.Contains(strings.TrimPrefix(pkg.Path(), module+"/"), "/internal/")
}

func (e *evaluator) canNameType(t types.Type) bool {
	switch t := t.(type) {
	case *types.Named:
		o := t.Obj()
		return e.canName(o) && (o.Pkg() == nil || o.Parent() == o.Pkg().Scope())
	case *types.Pointer, *types.Slice, *types.Array, *types.Map:
		return e.canNameType(elementOf(t))
	}
	return true
}

// isNoinline reports whether a function has Go's directive against inlining, which marks rare paths.
func isNoinline(fn *ssa.Function) bool {
	decl, ok := fn.Syntax().(*ast.FuncDecl)
	return ok && decl.Doc != nil && slices.ContainsFunc(decl.Doc.List, func(c *ast.Comment) bool { return c.Text == "//go:noinline" })
}

// isFinal reports whether a captured variable is never written once a closure has been made.
func isFinal(address ssa.Value, made ssa.Instruction) bool {
	return !slices.ContainsFunc(*address.Referrers(), func(instr ssa.Instruction) bool {
		switch instr := instr.(type) {
		case *ssa.UnOp:
			return false
		case *ssa.FieldAddr:
			return !isFinal(instr, nil)
		case *ssa.MakeClosure:
			return !isFinal(instr.Fn.(*ssa.Function).FreeVars[slices.Index(instr.Bindings, address)], nil)
		case *ssa.Store:
			alloc, ok := address.(*ssa.Alloc)
			if !ok || made == nil || instr.Addr != address || instr.Block() != alloc.Block() {
				return true
			}
			list := instr.Block().Instrs
			return made.Block() == instr.Block() && slices.Index(list, made) < slices.Index(list, ssa.Instruction(instr))
		}
		return true
	})
}
