// Package toy is the host API that random bodies call. It has one of each shape
// that a real API has: handles, named constants, variadics, several results,
// option structs, iterators, and callbacks that run at once or later.
package toy

import (
	"cmp"
	"iter"
	"strconv"
)

// A Zone is where a card lies.
type Zone int

// The zones.
const (
	Deck Zone = iota
	Hand
	Field
)

func (z Zone) String() string { return "zone" + strconv.Itoa(int(z)) }

// A Table holds four cards. Only calls read or change it, so Go fixes the order
// of everything that a body does to it.
type Table struct {
	power [4]int
	zones [4]Zone
	later []func()
}

// NewTable returns a table in its starting position.
func NewTable() *Table {
	return &Table{power: [4]int{3, 1, 4, 1}, zones: [4]Zone{Deck, Hand, Hand, Field}}
}

// Card returns one of the cards, for any n.
func (t *Table) Card(n int) Card { return Card{t, n & 3} }

// All yields every card.
func (t *Table) All() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for n := range t.power {
			if !yield(t.Card(n)) {
				return
			}
		}
	}
}

// A Filter picks cards.
type Filter func(Card) bool

// In returns a filter for the cards in z.
func In(z Zone) Filter { return func(c Card) bool { return c.Zone() == z } }

// Where returns the cards that f picks.
func (t *Table) Where(f Filter) []Card {
	var cards []Card
	for c := range t.All() {
		if f(c) {
			cards = append(cards, c)
		}
	}
	return cards[:len(cards):len(cards)]
}

// A Boost adds power to the cards that When picks, or to all if it is nil.
type Boost struct {
	Power int
	When  func(Card) bool
}

// Apply carries out b, and returns how many cards it changed.
func (t *Table) Apply(b Boost) int {
	n := 0
	for c := range t.All() {
		if b.When == nil || b.When(c) {
			c.Add(b.Power)
			n++
		}
	}
	return n
}

// Later keeps f for the next Flush.
func (t *Table) Later(f func()) { t.later = append(t.later, f) }

// Flush calls the functions that were waiting when it began.
func (t *Table) Flush() {
	waiting := t.later
	t.later = nil
	for _, f := range waiting {
		f()
	}
}

// Sum adds up ns. It returns -1 for nil, to tell that from an empty list.
func (t *Table) Sum(ns ...int) int {
	if ns == nil {
		return -1
	}
	sum := 0
	for _, n := range ns {
		sum += n
	}
	return sum
}

// A Card is a handle. On the zero Card, reads give zero and changes do nothing.
type Card struct {
	table *Table
	n     int
}

func (c Card) String() string {
	if c.table == nil {
		return "none"
	}
	return "card" + strconv.Itoa(c.n)
}

// Compare orders the cards of one table as Go's fmt does, the zero Card first.
func (c Card) Compare(other Card) int { return cmp.Compare(c.rank(), other.rank()) }

func (c Card) rank() int {
	if c.table == nil {
		return -1
	}
	return c.n
}

// Power returns the card's power.
func (c Card) Power() int { return c.Add(0) }

// Add changes the card's power, and returns the new value.
func (c Card) Add(n int) int {
	if c.table == nil {
		return 0
	}
	c.table.power[c.n] += n
	return c.table.power[c.n]
}

// Zone returns where the card lies.
func (c Card) Zone() Zone {
	if c.table == nil {
		return Deck
	}
	return c.table.zones[c.n]
}

// Move puts the card in z, and returns it.
func (c Card) Move(z Zone) Card {
	if c.table != nil {
		c.table.zones[c.n] = z
	}
	return c
}

// Stats returns the card's power and name.
func (c Card) Stats() (power int, name string) { return c.Power(), c.String() }
