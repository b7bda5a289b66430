package kernel

import (
	"github.com/cantrip-cards/cantrip/engine/view"
)

// All that a game does between two decisions shares one budget of work: its bodies, the
// text that they log, and the kernel's own passes over long lists. The unit is about one
// plain operation of an interpreted body.
//
// Both back ends spend alike. But a query that is cached is not run, so two tables whose
// caches differ may run out a little apart. The digest of such a game is therefore that
// of a point which both have passed: see [progress].

// The limits of a game that raises none.
const (
	DefaultWork        = 64_000_000
	DefaultResolutions = 10_000
)

const (
	// shortList is the longest list whose scan is covered by the price of the call that scans it.
	shortList = 64
	// derivationWork is the price of working a value out, and logWork that of a byte of the log.
	derivationWork = 16
	logWork        = 8
)

// Spend charges work to the budget. If that runs out, the game is a draw that names the
// cards, or else, where only a value was asked for, the query faults.
func (g *Game) Spend(work int64) {
	g.workLeft -= work
	if g.workLeft < 0 {
		g.halfBudgetSpent()
	}
}

// workDone returns what has been spent since the last decision.
func (g *Game) workDone() int64 { return g.halfWork*int64(1+Bool(g.secondHalf)) - g.workLeft }

// setBudget gives the table a full budget of some size, now and after each decision.
func (g *Game) setBudget(work int64) { g.halfWork, g.workLeft, g.secondHalf = work/2, work/2, false }

// chargeScan charges for a pass over a list.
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
	// noCall is a plain read or a load, which no budget stops.
	noCall callKind = iota
	// queryCall becomes playing when the first effect starts.
	queryCall
	playCall
)

// halfBudgetSpent is called when a half of the budget is spent. The cards that act in the second are
// those to name.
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
