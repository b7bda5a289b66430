// Package toy is a small API with no engine behind it, for testing the compiler
// and the back ends on their own. It has one of each shape that the binder
// supports. The calls that random bodies make are in plain.go.
//
// Add no type with a String method. A call through an interface tests for each type
// that has the method, so the limits that paritytest has recorded would not hold.
package toy

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"strconv"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/effects/body/std/fmt"
)

// State is what a Table is a handle to.
//
//cantrip:hidden
type State struct {
	Log    []string
	pieces []Piece
	score  int
	later  []func()
}

type piece struct {
	name   string
	number int
	mood   Mood
	counts [4]int
}

// NewTable returns a table with the pieces ant, bee and cat.
//
//cantrip:hidden
func NewTable(s *State) Table {
	// They lie last first, so that Go's own fmt, which orders map keys by address, agrees with Compare.
	var memory [3]piece
	for i, name := range []string{"ant", "bee", "cat"} {
		p := &memory[len(memory)-1-i]
		*p = piece{name: name, number: i, mood: Mood(i), counts: [4]int{i + 1}}
		s.pieces = append(s.pieces, Piece{p})
	}
	return Table{s}
}

// A Table holds pieces, a score and a log.
type Table struct{ state *State }

// A Piece is a handle. On the zero Piece, Get, Set and Bump panic.
type Piece struct{ piece *piece }

// Pieces is a list of pieces.
type Pieces []Piece

// A Counter names a number that every piece has.
type Counter struct{ index int }

// NewCounter returns the counter with an index from 0 to 3.
//
//cantrip:hidden
func NewCounter(index int) Counter { return Counter{index} }

// A Mood is a typed constant.
type Mood uint8

// The moods.
const (
	Calm Mood = iota
	Angry
	Sleepy
)

// Half is an untyped constant.
const Half = 0.5

// ErrEmpty is an error that bodies can compare with.
var ErrEmpty = errors.New("no pieces")

// Options is a struct with fields that bodies set.
type Options struct {
	Times int
	Tags  []string
}

// A Filter is a named function type.
type Filter func(Piece) bool

// A Holder is a Table or a Piece.
type Holder interface {
	// Bump adds to the holder.
	Bump(n int)
	holder()
}

func (Table) holder() {}
func (Piece) holder() {}

// Bump adds to the score.
//
//cantrip:changes
func (t Table) Bump(n int) { t.state.score += n }

// Bump adds to the first counter.
//
//cantrip:changes
func (p Piece) Bump(n int) { p.piece.counts[0] += n }

// Score returns the score.
func (t Table) Score() int { return t.state.score }

// Log adds a line to the log.
//
//cantrip:changes
func (t Table) Log(b *body.Budget, v ...any) { t.state.Log = append(t.state.Log, fmt.Sprint(b, v...)) }

// Pieces returns all pieces.
func (t Table) Pieces(b *body.Budget) Pieces {
	b.Alloc(len(t.state.pieces), 8)
	list := make(Pieces, len(t.state.pieces))
	copy(list, t.state.pieces)
	return list
}

// At returns a piece, and panics as Go does if there is none.
func (t Table) At(i int) Piece { return t.state.pieces[i] }

// Each iterates over the pieces.
func (t Table) Each() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for _, p := range t.state.pieces {
			if !yield(p) {
				return
			}
		}
	}
}

// Find returns the piece of that name, and faults if there is none.
//
//cantrip:literal name piece FindRef
func (t Table) Find(name string) Piece {
	for _, p := range t.state.pieces {
		if p.piece.name == name {
			return p
		}
	}
	body.Raise(body.Panic, "no piece "+strconv.Quote(name))
	return Piece{}
}

// A Ref is a resolved name of a piece.
//
//cantrip:hidden
type Ref struct{ Index int }

// FindRef is Find for a name that was resolved before play.
//
//cantrip:hidden
func (t Table) FindRef(ref *Ref) Piece { return t.At(ref.Index) }

// Get returns a counter.
func (p Piece) Get(c Counter) int { return p.piece.counts[c.index] }

// Set sets a counter.
//
//cantrip:changes
func (p Piece) Set(c Counter, n int) { p.piece.counts[c.index] = n }

func (p Piece) String() string {
	if p.piece == nil {
		return "none"
	}
	return p.piece.name
}

// Compare orders pieces as map keys: the zero Piece, then cat, bee and ant.
//
//cantrip:hidden
func (p Piece) Compare(other Piece) int { return cmp.Compare(other.number(), p.number()) }

func (p Piece) number() int {
	if p.piece == nil {
		return math.MaxInt
	}
	return p.piece.number
}

// Where returns the pieces that pass all filters.
func (ps Pieces) Where(filters ...Filter) Pieces {
	var kept Pieces
	for _, p := range ps {
		passes := true
		for _, f := range filters {
			passes = passes && f(p)
		}
		if passes {
			kept = append(kept, p)
		}
	}
	return kept
}

// First returns the first piece, or ErrEmpty.
func (ps Pieces) First() (Piece, error) {
	if len(ps) == 0 {
		return Piece{}, ErrEmpty
	}
	return ps[0], nil
}

func (m Mood) String() string {
	if m > Sleepy {
		return "mood" + strconv.Itoa(int(m))
	}
	return [...]string{"calm", "angry", "sleepy"}[m]
}

// Repeat bumps a holder as often as the options say.
//
//cantrip:changes
func Repeat(b *body.Budget, h Holder, o Options) {
	b.Spend(max(o.Times, 0))
	for range o.Times {
		h.Bump(1 + len(o.Tags))
	}
}
