package specialise

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

// In g.values[g.ownRow(id)], Go may read g.values before the call or after it. Its compiler reads
// it afterwards and package ssa before, so specialised code would differ.
func TestTheKernelRestsOnNoOrderThatGoLeavesOpen(t *testing.T) {
	program := kernelProgram(t)
	inExample := 0
	for fn := range ssautil.AllFunctions(program) {
		// Specialised play has no observer, holds or views, and rates no options.
		if isRare(fn) || regexp.MustCompile("^(view|hold|log|option)").MatchString(fileOf(fn)) {
			continue
		}
		for _, read := range openReads(fn) {
			if at := program.Fset.Position(read.Pos()); strings.Contains(at.Filename, "testdata") {
				inExample++
			} else {
				t.Errorf("%v: a later call in this statement may write what is read here: give the call a statement of its own", at)
			}
		}
	}
	if inExample != 1 {
		t.Errorf("found %d of the example's one fault", inExample)
	}
}

// openReads returns the reads of fields whose values are used after a call in the same statement that may write them.
func openReads(fn *ssa.Function) (reads []*ssa.FieldAddr) {
	for _, b := range fn.Blocks {
		for i, instr := range b.Instrs {
			load, ok := instr.(*ssa.UnOp)
			if !ok || load.Op != token.MUL {
				continue
			}
			field, ok := load.X.(*ssa.FieldAddr)
			if !ok || !isMutable(field) {
				continue
			}
			for j := i + 1; j < len(b.Instrs); j++ {
				call, ok := b.Instrs[j].(*ssa.Call)
				if ok && inOneStatement(fn, field.Pos(), call.Pos()) && isUsedAfter(load, b.Instrs[j+1:]) && mayWrite(call, fieldOf(field), map[*ssa.Function]bool{}) {
					reads = append(reads, field)
					break
				}
			}
		}
	}
	return reads
}

func fieldOf(address *ssa.FieldAddr) *types.Var {
	s, _ := partOf(elementOf(address.X.Type()), address.Field)
	return s.field
}

func isMutable(address *ssa.FieldAddr) bool {
	owner := plainName(elementOf(address.X.Type()))
	_, isDeclaration := declarations[owner]
	outer, isNested := address.X.(*ssa.FieldAddr)
	_, isLocal := address.X.(*ssa.Alloc)
	return !isDeclaration && !isLocal && treatmentOf(owner, fieldOf(address).Name())&(fixed|preserved|holdsGame|holdsRunner|holdsNil) == 0 && (!isNested || isMutable(outer))
}

func inOneStatement(fn *ssa.Function, a, b token.Pos) (found bool) {
	if fn.Syntax() == nil {
		return false
	}
	ast.Inspect(fn.Syntax(), func(n ast.Node) bool {
		switch n.(type) {
		case *ast.FuncLit:
			return n == fn.Syntax()
		case ast.Expr, *ast.AssignStmt, *ast.ReturnStmt:
			found = found || n.Pos() <= min(a, b) && max(a, b) < n.End()
		}
		return true
	})
	return found
}

// isUsedAfter reports whether a value, or one that is worked out from it without a call, is used by one of some instructions.
func isUsedAfter(v ssa.Value, later []ssa.Instruction) bool {
	return slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		if slices.Contains(later, user) {
			return true
		}
		switch user.(type) {
		case *ssa.Call, *ssa.Phi:
			return false
		}
		next, ok := user.(ssa.Value)
		return ok && isUsedAfter(next, later)
	})
}

func mayWrite(call *ssa.Call, field *types.Var, seen map[*ssa.Function]bool) bool {
	callee := call.Call.StaticCallee()
	if _, isBuiltin := call.Call.Value.(*ssa.Builtin); isBuiltin || seen[callee] {
		return false
	}
	if callee == nil {
		return true
	}
	seen[callee] = true
	return slices.ContainsFunc(callee.Blocks, func(b *ssa.BasicBlock) bool {
		return slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool {
			if store, ok := instr.(*ssa.Store); ok {
				address, ok := store.Addr.(*ssa.FieldAddr)
				return ok && fieldOf(address) == field
			}
			inner, ok := instr.(*ssa.Call)
			return ok && mayWrite(inner, field, seen)
		})
	})
}
