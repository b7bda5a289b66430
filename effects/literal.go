package effects

import (
	"github.com/cantrip-cards/cantrip/engine/dice"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// An Ability is a resolved ability id.
//
//cantrip:hidden
type Ability struct{ a *kernel.Ability }

// A Price is a resolved cost.
//
//cantrip:hidden
type Price struct{ c *kernel.Cost }

// Dice is a resolved dice expression.
//
//cantrip:hidden
type Dice struct{ e *dice.Expr }

// A Table is a resolved table id.
//
//cantrip:hidden
type Table struct{ t *kernel.RollTable }

// A BonusType is a resolved type of bonus.
//
//cantrip:hidden
type BonusType struct {
	t        *kernel.BonusType
	stacking kernel.Stacking
}

// Warnings returns what check should say about the dice: those that two
// dialects read differently, when the pack has chosen none.
func (d Dice) Warnings() (warnings []string) {
	for _, w := range d.e.Warnings() {
		warnings = append(warnings, w+` with "dice" in pack.json`)
	}
	return warnings
}
