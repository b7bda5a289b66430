package specialise

import (
	"fmt"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
)

// maxBodySize is the most instructions that a body may have with its helpers. A larger one is called as cards' are.
const maxBodySize = 20_000

// bodyCode stands in for runner.code. For one of the rules' own bodies, it gives the function itself.
func (e *evaluator) bodyCode(args []value, loadedBody types.Type) (code value, ok bool) {
	number, ok := args[1].(*variable)
	if !ok || number.unit == nil {
		return nil, false
	}
	c := e.linkBody(number.unit)
	if c == nil {
		return nil, false
	}
	units := fmt.Sprintf("%v.%[2]sprogram.%[2]sunits", e.runner, exportPrefix)
	e.guardSource(fmt.Sprintf("%s(%s[%v-1]) == %q", e.printer.objectName(e.lookUp(abiPath, "Identity")), units, number, abi.Identity(number.unit)))
	functions := e.takeApart(zero(elementOf(loadedBody)))
	for i, f := range functions.parts {
		if types.Identical(f.typeOf(), c.typ) {
			functions.parts[i] = c
		}
	}
	return &readOnly{typed{loadedBody}, functions}, true
}

// linkBody does what the function does that package gen has written to link a body. It returns nil for a body that cannot be evaluated.
func (e *evaluator) linkBody(unit *body.Unit) *closure {
	c, seen := e.bodies[unit]
	link := e.generated.Func("body_" + unit.Key().String()[:16])
	if !seen && link != nil && !slices.Contains(e.givenUp, link.AnonFuncs[0]) && e.canEvaluateBody(link.AnonFuncs[0]) {
		c = e.linkNames(unit, link)
	}
	e.bodies[unit] = c
	return c
}

func (e *evaluator) linkNames(unit *body.Unit, link *ssa.Function) *closure {
	variables := map[ssa.Value]value{}
	c := &closure{typed: typed{link.AnonFuncs[0].Signature}, fn: link.AnonFuncs[0]}
	for _, instr := range link.Blocks[0].Instrs {
		switch in := instr.(type) {
		case *ssa.Call:
			into := in.Call.Args[1].(*ssa.MakeInterface).X
			v := e.linkValue(unit, in, elementOf(into.Type()))
			variables[into] = v
			if field, ok := into.(*ssa.FieldAddr); ok {
				e.sharedNames(field.X.Type()).parts[field.Field] = v
				variables[field.X] = e.helperNames
			}
		case *ssa.UnOp:
			variables[in] = variables[in.X]
		case *ssa.Store:
			variables[in.Addr] = variables[in.Val]
			if alloc, ok := in.Val.(*ssa.Alloc); ok {
				e.sharedNames(alloc.Type())
				variables[in.Addr] = e.helperNames
			}
		case *ssa.MakeClosure:
			for _, b := range in.Bindings {
				c.bindings = append(c.bindings, &readOnly{typed{b.Type()}, variables[b]})
			}
		}
	}
	return c
}

// sharedNames returns the one struct that has the names of all helpers.
func (e *evaluator) sharedNames(t types.Type) *record {
	if e.helperNames == nil {
		e.helperNames = &readOnly{typed{t}, e.takeApart(zero(elementOf(t)))}
	}
	return e.helperNames.content.(*record)
}

// linkValue returns what a call of [body.Linker.Name] or [body.Linker.Literal] gives. Only a name's value is assumed.
func (e *evaluator) linkValue(unit *body.Unit, call *ssa.Call, t types.Type) value {
	method, args := call.Call.StaticCallee().Name(), call.Call.Args
	index := int(args[2].(*ssa.Const).Int64())
	kind, text := constant.StringVal(args[3].(*ssa.Const).Value), constant.StringVal(args[4].(*ssa.Const).Value)
	scope := unit.Scopes()[index].Name
	key := fmt.Sprintf("%q %s %q %q", scope, method, kind, text)
	if e.bySource[key] == nil {
		linked := e.hoist(t, "")
		linker := fmt.Sprintf("linker%d", e.linkerOf(scope))
		e.binding = append(e.binding, fmt.Sprintf("if %s.%s(&%v, 0, %q, %q); %[1]s.Err() != nil { return nil }", linker, method, linked, kind, text))
		e.bySource[key] = linked
		if method == "Name" {
			var v any
			body.NewLinker(unit).Name(&v, index, kind, text)
			e.bySource[key] = e.assume(linked.String(), reflect.ValueOf(v), t, 0)
		}
	}
	return e.bySource[key]
}

// linkerOf returns the number of the variable in which the binding has a scope's linker.
func (e *evaluator) linkerOf(scope string) int {
	if !slices.Contains(e.scopes, scope) {
		linker := fmt.Sprintf("linker%d", len(e.scopes))
		e.scopes = append(e.scopes, scope)
		e.binding = append(e.binding, fmt.Sprintf("%s := %s(%v.%[4]sprogram.%[4]ssources, %q)", linker, e.printer.objectName(e.lookUp(abiPath, "LinkerOf")), e.runner, exportPrefix, scope))
		e.guardSource(linker + " != nil")
	}
	return slices.Index(e.scopes, scope)
}

// canEvaluateBody reports whether the residual program can hold a body's function and all its helpers.
func (e *evaluator) canEvaluateBody(fn *ssa.Function) bool {
	size, ok := 0, true
	isOwn := func(fn *ssa.Function) bool {
		ok = ok && (fn.Pkg != e.generated || e.canEvaluate(fn))
		return fn.Pkg == e.generated
	}
	eachInstruction(fn, map[*ssa.Function]bool{}, isOwn, func(ssa.Instruction) { size++ })
	return ok && size <= maxBodySize
}

// isBody reports whether a function is that of one of the rules' bodies.
func (e *evaluator) isBody(fn *ssa.Function) bool {
	return fn.Pkg == e.generated && fn.Parent() != nil && fn.Parent().Parent() == nil && strings.HasPrefix(fn.Name(), "body_")
}

// maxEffort is the most instructions that may be evaluated for one body. Loops within loops and calls within
// calls are evaluated a number of times that is exponential in their depth.
const maxEffort = 500_000

// tooCostly is the value of the panic that gives up on a body's function.
type tooCostly struct{ body *ssa.Function }

// spendEffort counts instructions against the body that is being evaluated.
func (e *evaluator) spendEffort(instructions int) {
	if e.body != nil {
		e.effort[e.body] += instructions
		if e.effort[e.body] > maxEffort {
			panic(tooCostly{e.body})
		}
	}
}
