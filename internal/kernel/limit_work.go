package kernel

import (
	"github.com/cantrip-cards/cantrip/engine/view"
)

// Everything that a game does between two decisions shares one budget of work: its bodies, the text
// that they log, and the kernel's own scans of long lists. The unit is about one simple operation
// of an interpreted body.
//
// Both back ends spend the same. But a cached query is not run, so two copies of a game whose
// caches differ may run out at slightly different points. Such a game therefore ends with the
// digest of an earlier point, which both have passed: limitCounters.loopDigest.

// The limits of a game whose packs set none.
const (
	DefaultWork        = 64_000_000
	DefaultResolutions = 10_000
)

const (
	// shortList is the longest list that is scanned for free: the price of the enclosing call
	// covers it.
	shortList = 64
	// derivationWork is the price of computing a modified value, and logWork that of a byte of the
	// log.
	derivationWork = 16
	logWork        = 8
)

// Spend charges work to the budget. If that runs out during play, the game ends in a draw that
// names the cards responsible. If it runs out in a query from outside, the query faults.
func (g *Game) Spend(work int64) {
	g.workLeft -= work
	if g.workLeft < 0 {
		g.halfBudgetSpent()
	}
}

// workDone returns what has been spent since the last decision.
func (g *Game) workDone() int64 { return g.halfWork*int64(1+Bool(g.secondHalf)) - g.workLeft }

// setBudget gives the game a full budget of the given size, now and after each decision.
func (g *Game) setBudget(work int64) { g.halfWork, g.workLeft, g.secondHalf = work/2, work/2, false }

// chargeScan charges for a pass over a list. Every kernel loop over a list that a pack can make
// long must call it.
func (g *Game) chargeScan(items int) {
	if items > shortList {
		g.chargeLongScan(items)
	}
}

//go:noinline
func (g *Game) chargeLongScan(items int) {
	if g.calling != noCall {
		g.Spend(int64(items))
	}
}

// A callKind says what the game has been asked to do, and so what running out of work means.
type callKind uint8

const (
	// noCall is a direct read or a load, which the budget does not stop.
	noCall callKind = iota
	// A queryCall is treated as a playCall once it has started an effect.
	queryCall
	playCall
)

// halfBudgetSpent is called when a half of the budget runs out. After the first it starts to
// collect suspects, and after the second it stops the game or the query.
//
//go:noinline
func (g *Game) halfBudgetSpent() {
	if !g.secondHalf {
		g.secondHalf = true
		g.workLeft += g.halfWork
		g.checkEveryResolution()
	}
	switch {
	case g.workLeft >= 0:
	case g.calling == noCall:
		g.workLeft = g.halfWork
	case g.stage == over || g.calling == queryCall && g.resolutions == g.resolutionsAtCall:
		raise(view.StepsFault, "working this out takes more than all the work that is allowed between two decisions")
	default:
		for _, id := range g.runner.RunningCards() {
			g.addSuspect(id)
		}
		g.endLoop(", which ran out of the work allowed between two decisions")
	}
}

// Try runs f, which may call the game's verbs, on a budget of its own. A fault ends the
// game and is returned. f must not start another game, which would get this one's budget.
func (g *Game) Try(f func()) error {
	left, secondHalf := g.workLeft, g.secondHalf
	g.workLeft, g.secondHalf = g.rules.Work/2, false
	err := g.try(queryCall, f)
	g.workLeft, g.secondHalf = left, secondHalf
	return err
}

func (g *Game) try(c callKind, f func()) (err error) {
	calling, idle := g.calling, g.resolutionsAtCall
	g.calling, g.resolutionsAtCall = c, g.resolutions
	defer func() {
		g.calling, g.resolutionsAtCall = calling, idle
		if recovered := recover(); recovered != nil {
			err = g.recoverFrom(recovered)
		}
	}()
	f()
	return nil
}
