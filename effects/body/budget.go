package body

import (
	"math"
	"math/bits"
)

// Limits bound one run of a body.
type Limits struct {
	Steps  int   // loop turns and calls
	Depth  int   // calls within calls, at most MaxDepth
	Memory int64 // bytes allocated
}

// MaxDepth is the greatest call depth that a game can allow. The time that the
// interpreter takes to unwind grows with the square of the depth, and far deeper
// it would overflow the host's stack, which ends the process.
const MaxDepth = 2000

// WorkPerStep is how much work a run may do for each step of its limit. Work is
// what bounds the time that long loop bodies and functions take.
const WorkPerStep = 80

// DefaultLimits returns the limits of a game that sets none.
func DefaultLimits() Limits {
	return Limits{Steps: 200_000, Depth: 200, Memory: 64 << 20}
}

// A Budget is what a running body may still spend, and its current position in the source.
// A host that starts one body inside another saves a copy of the Budget and restores it
// afterwards.
type Budget struct {
	counters
	// callers has the sites of the outermost calls in progress. Those from depth on are stale.
	callers [recordedCalls]Site
}

type counters struct {
	steps           int
	work            int64
	memory          int64
	depth, maxDepth uint32
	site            Site
}

// The methods of Budget panic with these, and do not call Raise. That keeps them small
// enough to inline, and the small helpers that call them too.
var (
	outOfSteps  = &Fault{Kind: Steps, Message: "out of steps"}
	outOfWork   = &Fault{Kind: Steps, Message: "out of steps"}
	tooDeep     = &Fault{Kind: Depth, Message: "calls are nested too deeply"}
	outOfMemory = &Fault{Kind: Memory, Message: "out of memory"}
)

// NewBudget returns a full budget.
func NewBudget(l Limits) Budget {
	work := min(int64(l.Steps), math.MaxInt64/WorkPerStep) * WorkPerStep
	return Budget{counters: counters{steps: l.Steps, work: work, maxDepth: uint32(min(max(l.Depth, 0), MaxDepth)), memory: max(l.Memory, 0)}}
}

// Refill makes b as good as full, a budget that has not been used. It copies less than an assignment.
func (b *Budget) Refill(full *Budget) { b.counters = full.counters }

// Left returns what has not been spent.
func (b *Budget) Left() Limits {
	return Limits{Steps: b.steps, Depth: int(b.maxDepth - b.depth), Memory: b.memory}
}

// Spend charges n steps, and faults when they run out.
func (b *Budget) Spend(n int) {
	b.steps -= n
	if b.steps < 0 {
		panic(outOfSteps)
	}
}

// Work charges for n plain operations in a long stretch between two steps.
func (b *Budget) Work(n int) {
	b.work -= int64(n)
	if b.work < 0 {
		panic(outOfWork)
	}
}

// Alloc charges count items of size bytes, and faults when memory runs out.
// Call it before allocating. A negative count costs nothing.
func (b *Budget) Alloc(count int, size int64) {
	over, n := bits.Mul64(uint64(max(count, 0)), uint64(size))
	if over != 0 || n > uint64(b.memory) {
		panic(outOfMemory)
	}
	b.memory -= int64(n)
}

// Absorb charges b for what inner has spent, given that inner started as full. A host
// calls it for a body that another one started, so that a loop cannot multiply its budget.
func (b *Budget) Absorb(inner, full *Budget) {
	b.Spend(full.steps - inner.steps)
	b.Work(int(full.work - inner.work))
	b.Alloc(1, full.memory-inner.memory)
}

// WorkLeft returns the steps, work and memory that are left as one amount of work, for a
// host that also bounds many runs together.
func (b *Budget) WorkLeft() int64 { return int64(b.steps)*WorkPerStep + b.work + b.memory>>3 }

// Scan charges the steps for reading, copying or comparing n bytes.
func (b *Budget) Scan(n int) { b.Spend(int(uint(n) / 1024)) }

// Enter counts a call made at the current site, and faults when calls are nested too deeply.
func (b *Budget) Enter() {
	if b.depth == b.maxDepth {
		panic(tooDeep)
	}
	if b.depth < recordedCalls {
		b.callers[b.depth] = b.site
	}
	b.depth++
}

// Leave undoes Enter.
func (b *Budget) Leave() { b.depth-- }

// A Site is a [Place] as a number that needs no table: the offset in the unit's
// text, or the offset in a helper added to that helper's [Helper.Site].
type Site uint64

// At records the current position, for a fault to report.
func (b *Budget) At(s Site) { b.site = s }

// Site returns what At last noted.
func (b *Budget) Site() Site { return b.site }

// Step charges one step at s.
func (b *Budget) Step(s Site) {
	b.site = s
	b.steps--
	if b.steps < 0 {
		panic(outOfSteps)
	}
}
