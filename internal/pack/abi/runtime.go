package abi

import (
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine/dice"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// Package effects sets these when it is initialized. Only it can make its values, whose
// fields are private, and it is a public package, which must not export such constructors.
var (
	NewNamer   func() Namer
	NewProgram func(s Sources, b body.Backend, l body.Limits, specialised bool) Program
)

// A Namer gives declarations their values in bodies. One serves all the packs of a game.
type Namer interface {
	// These return a name that lacks its Ident.
	Stat(*kernel.Stat) body.Name
	Enum(word string) body.Name
	Zone(*kernel.Zone) body.Name
	Tag(*kernel.Tag) body.Name
	Phase(*kernel.Phase) body.Name
	Event(*kernel.EventKind) body.Name

	// These return what a literal resolves to.
	Def(*kernel.Def) body.Value
	Ability(*kernel.Ability) body.Value
	Cost(*kernel.Cost) body.Value
	Dice(*dice.Expr) body.Value
	Table(*kernel.RollTable) body.Value
	Bonus(*kernel.BonusType, kernel.Stacking) body.Value
}

// Sources are the bodies of a linked pack, numbered from 1.
type Sources interface {
	// Units returns the unit of body n at index n-1.
	Units() []*body.Unit
	// Scopes returns those of the packs.
	Scopes() []*body.Scope
	// Original returns the body that b replaces, or zero.
	Original(b kernel.Body) kernel.Body
	// Blame fills in whose body b is and where in the pack's files a place lies.
	Blame(f *kernel.Fault, b kernel.Body, at body.Place)
	// FileAndLine spells where a place of body b or of its helpers lies, as in "lib/a.go:3".
	FileAndLine(b kernel.Body, at body.Place) string
}

// A Program runs a link's bodies on one back end, loading each on first use. It is safe
// for concurrent use.
type Program interface {
	// NewRunner returns the runner for one game. Pass it to [kernel.NewGame].
	NewRunner(*kernel.Game) kernel.Runner
	// Ran reports whether any game has run a body.
	Ran(kernel.Body) bool
}
