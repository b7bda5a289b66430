package shape

import "github.com/cantrip-cards/cantrip/effects/body"

// The kinds of string constant that are checked and resolved before play, and
// the types of package effects that they resolve to.
const (
	CardLiteral    body.LiteralKind = "card"    // Def, of a card that can be made
	KindLiteral    body.LiteralKind = "kind"    // Def, which may be abstract
	AbilityLiteral body.LiteralKind = "ability" // Ability, triggered or replacing
	SequelLiteral  body.LiteralKind = "sequel"  // Ability, with only an effect
	CostLiteral    body.LiteralKind = "cost"    // Price
	DiceLiteral    body.LiteralKind = "dice"    // Dice
	BonusLiteral   body.LiteralKind = "bonus"   // BonusType
	TableLiteral   body.LiteralKind = "table"   // Table
	// LateCardLiteral is a card id that a body worked out while running. It may
	// name a card of a pack that the body's own does not require.
	LateCardLiteral body.LiteralKind = "late card"
)
