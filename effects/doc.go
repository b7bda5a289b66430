// Package effects is what a card's body may call.
//
// A body is Go statements with these in scope:
//
//	g       Game      the game
//	self    Card      the card that the body belongs to
//	you     Player    its controller
//	targets []Target  what was chosen; a lost target is the zero Target
//	e       Event     the event of a trigger or a replacement
//
// A query (a condition, filter or formula) returns a value and may call nothing
// that changes the game, rolls or prompts. In place of targets and e, a filter
// has the parameter "it", and a bot's rate has "option".
//
// Game, Player, Card and Target are handles: small values that can be compared
// and used as map keys. On a zero handle, reads give zero and changes do nothing.
// A card's handle follows the card for as long as the body runs.
//
// What is marked cantrip:hidden is for generated code. Bodies cannot see it.
//
// # How it works
//
// The package holds no state of the game. A handle points to a small record with a kernel
// ID and the game's runner, and each method is a call of the kernel with that ID
// (handle.go; card.go, player.go, game.go and the like have the methods). The kernel in
// turn runs bodies through the runner (runner.go), which keeps the stack of running bodies,
// gives each its budget, lends it slices from arenas, and turns a panic into a fault.
// Bodies are loaded from their back end on first use, once for all games (program.go).
//
// A pack's names, such as a stat or a zone, wrap the kernel's declarations (names.go,
// stats.go, namer.go). A constant string argument, such as a card's id, is resolved before
// play and passed to a hidden twin of the method (literal.go). A filter straight after
// Cards is one call too (pile_fused.go). While an effect runs, the
// names of hidden cards that it reads are recorded, so that they can be masked in the text
// that it gives to players (masks.go).
package effects
