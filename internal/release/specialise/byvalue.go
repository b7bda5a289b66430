package specialise

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// passByValue replaces each virtual object that a function only reads with its content. The
// function's version then knows what is constant in it, and the object need not be made.
func (e *evaluator) passByValue(c *closure, args []value) []value {
	mentions := map[*variable]int{}
	count := func(v *variable) { mentions[v]++ }
	for _, v := range slices.Concat(args, c.bindings) {
		eachVariable(v, count)
	}
	// The function could write an object that it can reach in a second way.
	for _, o := range e.at.objects {
		eachVariable(o.content, count)
	}
	args = slices.Clone(args)
	for i, arg := range args {
		v, ok := arg.(*variable)
		if ok && e.at.isVirtual(v) && mentions[v] == 1 && isSmall(elementOf(v.typ)) && e.isOnlyRead(c.fn.Params[i]) {
			args[i] = &readOnly{v.typed, e.load(v)}
		}
	}
	return args
}

// isOnlyRead reports whether a pointer is only loaded from, or passed to functions that do no more.
func (e *evaluator) isOnlyRead(address ssa.Value) bool {
	if only, seen := e.onlyRead[address]; seen {
		return only
	}
	e.onlyRead[address] = false // For a function that calls itself.
	e.onlyRead[address] = !slices.ContainsFunc(*address.Referrers(), func(instr ssa.Instruction) bool {
		switch instr := instr.(type) {
		case *ssa.UnOp:
			return false
		case *ssa.FieldAddr:
			return !e.isOnlyRead(instr)
		case *ssa.Call:
			callee := instr.Call.StaticCallee()
			if callee == nil || callee.Blocks == nil {
				return true
			}
			for i, arg := range instr.Call.Args {
				if arg == address && !e.isOnlyRead(callee.Params[i]) {
					return true
				}
			}
			return false
		}
		return true
	})
	return e.onlyRead[address]
}

// copyOf returns the address of a new object with the content of a read-only one.
func (e *evaluator) copyOf(r *readOnly) value {
	address := e.allocate(r.typ)
	e.store(address, r.content)
	return e.atom(address)
}
