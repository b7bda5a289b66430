// Package toy is a small API with no engine behind it. It has one of each shape
// that the binder supports, for testing the pipeline on its own.
package toy

import (
	"cmp"
	"errors"
	"iter"
	"strconv"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/effects/body/std/fmt"
)

// State is what a Table is a handle to.
//
//cantrip:hidden
type State struct {
	Log    []string
	pieces []*piece
	score  int
}

type piece struct {
	name   string
	number int
	counts [4]int
}

// NewTable returns a table with the pieces ant, bee and cat.
//
//cantrip:hidden
func NewTable(s *State) Table {
	for i, name := range []string{"ant", "bee", "cat"} {
		s.pieces = append(s.pieces, &piece{name: name, number: i, counts: [4]int{i + 1}})
	}
	return Table{s}
}

// A Table holds pieces, a score and a log.
type Table struct{ state *State }

// A Piece is a handle. The zero Piece panics when it is used.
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
	for i, p := range t.state.pieces {
		list[i] = Piece{p}
	}
	return list
}

// At returns a piece, and panics as Go does if there is none.
func (t Table) At(i int) Piece { return Piece{t.state.pieces[i]} }

// Each iterates over the pieces.
func (t Table) Each() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for _, p := range t.state.pieces {
			if !yield(Piece{p}) {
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
		if p.name == name {
			return Piece{p}
		}
	}
	body.Raise(body.Panic, "no piece "+strconv.Quote(name))
	return Piece{}
}

// A Ref is a resolved name of a piece.
//
//cantrip:hidden
type Ref struct{ Index int }

// FindRef is the twin of Find.
//
//cantrip:hidden
func (t Table) FindRef(ref *Ref) Piece { return t.At(ref.Index) }

// Get returns a counter.
func (p Piece) Get(c Counter) int { return p.piece.counts[c.index] }

// Set sets a counter.
//
//cantrip:changes
func (p Piece) Set(c Counter, n int) { p.piece.counts[c.index] = n }

func (p Piece) String() string { return p.piece.name }

// Compare orders pieces as map keys, last first.
//
//cantrip:hidden
func (p Piece) Compare(other Piece) int { return cmp.Compare(other.piece.number, p.piece.number) }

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

func (m Mood) String() string { return [...]string{"calm", "angry"}[m] }

// Repeat bumps a holder as often as the options say.
//
//cantrip:changes
func Repeat(b *body.Budget, h Holder, o Options) {
	b.Spend(max(o.Times, 0))
	for range o.Times {
		h.Bump(1 + len(o.Tags))
	}
}
