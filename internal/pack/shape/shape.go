// Package shape is what the linker and package effects agree on: the kinds of body and
// of literal, and the two ways in which effects serves a link.
package shape

import "github.com/cantrip-cards/cantrip/effects/body"

// A Shape is a kind of body.
type Shape uint8

// The shapes, named for the methods of [kernel.Runner] that run them.
const (
	Effect Shape = iota
	Test
	Condition
	CardFilter
	PlayerFilter
	List
	// Count is a number that a designer writes in Go, and Formula one
	// that is made from a formula.
	Count
	Formula
	Rating
	Deck
)

const (
	subject = "g Game, self Card, you Player"
	framed  = subject + ", targets []Target, e Event"
)

var signatures = [...]body.Signature{
	Effect:       {Params: framed},
	Test:         {Params: framed, Result: "bool", Query: true},
	Condition:    {Params: subject, Result: "bool", Query: true},
	CardFilter:   {Params: subject + ", it Card", Result: "bool", Query: true},
	PlayerFilter: {Params: subject + ", it Player", Result: "bool", Query: true},
	List:         {Params: subject, Result: "[]Card", Query: true},
	Count:        {Params: subject + ", it Target", Result: "int", Query: true},
	Formula:      {Params: subject + ", it Target", Result: "float64", Query: true},
	Rating:       {Params: subject + ", option Option", Result: "int", Query: true},
	Deck:         {Params: subject + ", deck []Def", Result: "[]string", Query: true},
}

// Signature returns the signature that bodies of this shape fill.
func (s Shape) Signature() *body.Signature { return &signatures[s] }
