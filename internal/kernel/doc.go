// Package kernel is the rules kernel: state, zones, events, the stack,
// modifiers, choices and views. It knows no particular game. A game's own rules
// and its cards are [Rules]: plain declarations that point at bodies, which a
// [Runner] runs.
//
// A [Game] plays from one settled state to the next and asks a [Decider] for
// every choice on the way, which suits bots. Package match wraps one to wait for
// people, and to save, undo and replay it.
//
// Package engine is the part of it that embedders get.
//
// Rules are immutable once prepared and may be shared. A Game or Match belongs
// to one goroutine at a time.
package kernel
