package lower

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

const (
	// yaegi allocates all the variables of a function when it is called. So the variables
	// larger than largeValue are charged on entry, if together they exceed largeFrame. Above
	// maxFrame the Go compiler might refuse the function.
	largeValue = 256
	largeFrame = 16 << 10
	maxFrame   = 256 << 20

	// A closure is charged closureSize, and closureSlot for each variable of
	// the function around it, whose frame an interpreter copies.
	closureSize = 32
	closureSlot = 32
)

// A frame is the state of one ir.Func that is being written.
type frame struct {
	prologue   []ir.Stmt // declarations that turn out to be needed
	caller     ir.Atom   // the site to restore on return, if the frame counts its own calls
	loop       *yieldLoop
	vars       int
	closures   []*ir.Const // the sizes of its closures, filled in once vars is final
	largeBytes int64
	largest    int64
	largestAt  ast.Node
	isTraced   bool
}

// A function is the state of one source function that is being lowered. It has a frame of
// its own, and one more for the body of each loop over an iterator, which becomes a
// closure.
type function struct {
	frame   *frame
	types   []types.Type // of the results
	results []*ir.Var    // nil until they are needed
	named   bool
	exit    *label
	hasGoto bool // whether it has a goto
	defers  deferred
}

// inFrame fills in fn with the code that lower emits. If counted, the function charges its
// step and call depth itself, since its caller may be the host.
func (l *lowerer) inFrame(fn *ir.Func, counted bool, lower func(params []*ir.Var)) {
	outer := l.cursor
	f := &frame{}
	l.out, l.frame = nil, f
	for _, t := range fn.Type.Params {
		fn.Params = append(fn.Params, l.newVar("param", t))
	}
	var arrive []ir.Stmt
	if counted {
		arrive = l.collect(func() { f.caller = l.temp(l.siteType, hostCall(rtArrive, 1, ir.Budget{})) })
	}
	lower(fn.Params)
	fn.Body = l.chargeWork(prune(append(append(arrive, f.prologue...), l.out...)), f)
	for _, charge := range f.closures {
		charge.Value = constant.MakeInt64(int64(closureSize + closureSlot*f.vars))
	}
	if f.largeBytes > largeFrame {
		l.chargeFrame(fn)
	}
	l.cursor = outer
}

// chargeFrame moves the code of fn into an inner function, so that its large
// variables can be charged before anything allocates them.
func (l *lowerer) chargeFrame(fn *ir.Func) {
	size := l.frame.largeBytes
	l.node = l.frame.largestAt
	if size > maxFrame {
		fn.Body = l.collect(l.faultOutOfMemory)
		return
	}
	inner := &ir.Func{Type: l.intern(&ir.Type{Kind: fn.Type.Kind, Size: fn.Type.Size, Results: fn.Type.Results}), Body: fn.Body}
	fn.Body = l.collect(func() {
		l.chargeAlloc(l.integer(1), size)
		run := l.temp(inner.Type, ir.Closure{Func: inner})
		results := l.results(fn.Type.Results, ir.Call{Value: run})
		l.emit(ir.Return{Values: results})
	})
}

// results makes a call, and returns its results.
func (l *lowerer) results(of []*ir.Type, call ir.Call) []ir.Atom {
	call.Results = len(of)
	let := ir.Let{Value: call}
	atoms := make([]ir.Atom, len(of))
	for i, t := range of {
		v := l.newVar("", t)
		l.chargeCopy(t)
		let.Vars, atoms[i] = append(let.Vars, v), v
	}
	l.emit(let)
	return atoms
}

// closure makes a function value, which counts its own calls.
func (l *lowerer) closure(sig types.Type, lower func(params []*ir.Var)) value {
	fn := &ir.Func{Type: l.irType(sig)}
	l.routine.notePointer(fn.Type)
	l.inFrame(fn, true, lower)
	charge := l.typed(tInt64, 0)
	l.frame.closures = append(l.frame.closures, charge)
	l.markSite()
	l.callRuntime(rtAlloc, l.integer(1), charge)
	return l.let(sig, ir.Closure{Func: fn})
}

// emitReturn returns from the current frame.
func (l *lowerer) emitReturn(results ...ir.Atom) {
	l.traceLeave()
	if l.frame.caller != nil {
		l.callRuntime(rtDepart, l.frame.caller)
	}
	l.emit(ir.Return{Values: results})
}

func (l *lowerer) funcLit(e *ast.FuncLit) value {
	sig := l.src.Info.TypeOf(e).(*types.Signature)
	return l.closure(l.inst.subst(sig), func(params []*ir.Var) { l.function(sig, e.Body, params) })
}

// function lowers the code of a function into the current frame. sig is as it
// was declared, and params begin with the receiver if there is one.
func (l *lowerer) function(sig *types.Signature, code *ast.BlockStmt, params []*ir.Var) {
	fn := &function{frame: l.frame, exit: l.newLabel()}
	l.fn, l.targets = fn, nil
	fn.hasGoto, fn.defers.repeats = findGotoAndDefer(code)
	l.traceEnter(code, false)
	bind := func(obj *types.Var, v *ir.Var) {
		if obj.Name() != "" {
			v.Name = obj.Name()
		}
		l.vars[obj] = v
		l.traceVariable(obj)
		l.chargeVariable(obj, v)
	}
	if sig.Recv() != nil {
		bind(sig.Recv(), params[0])
		params = params[1:]
	}
	for i, v := range params {
		bind(sig.Params().At(i), v)
	}
	for result := range sig.Results().Variables() {
		fn.types = append(fn.types, l.inst.subst(result.Type()))
		if result.Name() != "" {
			fn.named = true
			fn.results = append(fn.results, l.declare(result, nil))
		}
	}
	l.block(func() { l.stmts(code.List) })
	l.traceBodyEnd(code)
	l.emit(fn.exit.Label)
	l.runDeferred()
	if len(fn.types) > 0 && fn.results == nil {
		// Go has proved that this is never reached, but not always in a way that
		// survives lowering.
		l.fault("panic", "missing return")
		return
	}
	l.emitReturn(atomsOf(fn.results)...)
}

func atomsOf(vars []*ir.Var) []ir.Atom {
	atoms := make([]ir.Atom, len(vars))
	for i, v := range vars {
		atoms[i] = v
	}
	return atoms
}

// declareAtEntry declares a variable at the start of the current function.
func (l *lowerer) declareAtEntry(t *ir.Type) *ir.Var {
	f := l.fn.frame
	v := l.newVarIn(f, "held", t)
	f.prologue = append(f.prologue, ir.Let{Vars: []*ir.Var{v}})
	return v
}

func (l *lowerer) returnStmt(s *ast.ReturnStmt) {
	fn := l.fn
	l.hoist(s.Results...)
	values := l.operands(s.Results)
	atoms := make([]ir.Atom, len(values))
	for i, v := range values {
		atoms[i] = l.assignable(v, fn.types[i])
	}
	if !fn.named && !fn.defers.seen && !fn.defers.repeats && l.frame == fn.frame {
		l.emitReturn(atoms...)
		return
	}
	if fn.results == nil {
		for _, t := range fn.types {
			fn.results = append(fn.results, l.declareAtEntry(l.irType(t)))
		}
	}
	if len(atoms) > 1 {
		for i := range atoms {
			atoms[i] = l.snapshot(atoms[i])
		}
	}
	for i, a := range atoms {
		l.set(fn.results[i], a)
	}
	l.jump(fn.exit)
}
