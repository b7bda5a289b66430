package lower

import (
	"go/constant"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/effects/body/ops"
	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

const (
	bodyPath = "github.com/cantrip-cards/cantrip/effects/body"
	opsPath  = bodyPath + "/ops"
)

func budgetMethod(name string, fn any) *ir.HostFunc {
	return &ir.HostFunc{Path: bodyPath, Name: name, Method: true, Func: fn}
}

func operation(name string, fn any) *ir.HostFunc {
	return &ir.HostFunc{Path: opsPath, Name: name, Func: fn}
}

// What lowered code calls at run time.
var (
	rtAt    = budgetMethod("At", (*body.Budget).At)
	rtStep  = budgetMethod("Step", (*body.Budget).Step)
	rtSpend = budgetMethod("Spend", (*body.Budget).Spend)
	rtWork  = budgetMethod("Work", (*body.Budget).Work)
	rtAlloc = budgetMethod("Alloc", (*body.Budget).Alloc)
	rtScan  = budgetMethod("Scan", (*body.Budget).Scan)
	rtLeave = budgetMethod("Leave", (*body.Budget).Leave)

	rtDescend   = operation("Descend", ops.Descend)
	rtArrive    = operation("Arrive", ops.Arrive)
	rtDepart    = operation("Depart", ops.Depart)
	rtGrow      = operation("Grow", ops.Grow)
	rtWeigh     = operation("Weigh", ops.Weigh)
	rtExhaust   = operation("Exhaust", ops.Exhaust)
	rtInt       = operation("Int", ops.Int)
	rtUint      = operation("Uint", ops.Uint)
	rtMin       = operation("Min", ops.Min)
	rtMax       = operation("Max", ops.Max)
	rtRune      = operation("Rune", ops.Rune)
	rtValidRune = operation("ValidRune", ops.ValidRune)
	rtPrint     = operation("Print", ops.Print)
	rtFault     = operation("Fault", ops.Fault)
	rtBadIndex  = operation("BadIndex", ops.BadIndex)
	rtBadBound  = operation("BadBound", ops.BadBound)
	rtBadSize   = operation("BadSize", ops.BadSize)
	rtTooShort  = operation("TooShort", ops.TooShort)
)

// scanUnit is the least number of bytes for which Budget.Scan charges a step.
const scanUnit = 1024

func hostCall(h *ir.HostFunc, results int, args ...ir.Atom) ir.Call {
	return ir.Call{Host: h, Args: args, Results: results}
}

// callRuntime calls a run-time function that takes the budget and has no result.
func (l *lowerer) callRuntime(h *ir.HostFunc, args ...ir.Atom) {
	l.emitEffect(hostCall(h, 0, append([]ir.Atom{ir.Budget{}}, args...)...))
}

// site returns the site of what is being lowered, or nil in a standard package.
func (l *lowerer) site() ir.Atom {
	if l.src == nil || l.src.Locate == nil {
		return nil
	}
	_, site := l.src.Locate(l.node.Pos())
	return &ir.Const{Type: l.siteType, Value: constant.MakeUint64(uint64(site))}
}

// markSite notes the site, ahead of something that may fault.
func (l *lowerer) markSite() {
	if site := l.site(); site != nil {
		l.callRuntime(rtAt, site)
	}
}

// chargeStep charges for a loop turn or a call.
func (l *lowerer) chargeStep() {
	if site := l.site(); site != nil {
		l.callRuntime(rtStep, site)
	} else {
		l.callRuntime(rtSpend, l.integer(1))
	}
}

// chargeAlloc charges for count items of the given size.
func (l *lowerer) chargeAlloc(count ir.Atom, size int64) {
	l.markSite()
	l.callRuntime(rtAlloc, count, l.typed(tInt64, max(size, 1)))
}

// chargeScan charges for going over count items of the given size.
func (l *lowerer) chargeScan(count ir.Atom, size int64) {
	if n, ok := constantInt(count); ok {
		if n*size < scanUnit {
			return
		}
		count = l.integer(n * size)
	} else if size > 1 {
		count = l.arithmetic(mul, count, l.integer(size))
	}
	l.markSite()
	l.callRuntime(rtScan, count)
}

// chargeCopy charges for copying one value of type t, which is free unless it is large.
func (l *lowerer) chargeCopy(t *ir.Type) {
	if t.Size >= scanUnit {
		l.chargeScan(l.integer(1), t.Size)
	}
}

// fail ends the body with the fault that a run-time function returns.
func (l *lowerer) fail(h *ir.HostFunc, args ...ir.Atom) {
	l.markSite()
	l.emit(ir.Fail{Fault: hostCall(h, 1, args...)})
}

func (l *lowerer) fault(kind body.FaultKind, message string) {
	l.fail(rtFault, l.text(string(kind)), l.text(message))
}

// faultOutOfMemory ends the body with a memory fault.
func (l *lowerer) faultOutOfMemory() {
	l.markSite()
	l.callRuntime(rtExhaust)
	l.fault(body.Memory, "out of memory")
}

func (l *lowerer) guardNil(x ir.Atom, message string) {
	l.emitIf(ir.IsNil{X: x}, func() { l.fault(body.Nil, message) })
}

// guardRange faults unless 0 <= x < limit, or 0 <= x <= limit if closed.
func (l *lowerer) guardRange(x, limit ir.Atom, closed bool, fault *ir.HostFunc) {
	n, known := constantInt(x)
	bound, bounded := constantInt(limit)
	if closed && (x == limit || known && n == 0) || known && bounded && n >= 0 && (n < bound || closed && n == bound) {
		return
	}
	l.emitIf(ir.OutOfRange{X: x, Limit: limit, Closed: closed}, func() { l.fail(fault, x, limit) })
}

func constantInt(a ir.Atom) (int64, bool) {
	if c, ok := a.(*ir.Const); ok && c.Value != nil && c.Value.Kind() == constant.Int {
		return constant.Int64Val(c.Value)
	}
	return 0, false
}
