package toy

// Random bodies are also compiled as plain Go, to compare the results. So nothing in
// this file takes a budget or panics: on the zero Piece, reads give zero and changes
// do nothing. All state is behind calls, because Go fixes the order of calls but not
// that of the reads between them.

// Pick returns one of the pieces, for any n.
func (t Table) Pick(n int) Piece { return t.At(int(uint(n) % uint(len(t.state.pieces)))) }

// In returns a filter for the pieces in a mood.
func In(m Mood) Filter { return func(p Piece) bool { return p.Mood() == m } }

// Where returns the pieces that pass f, with no spare capacity.
func (t Table) Where(f Filter) []Piece {
	kept := Pieces(t.state.pieces).Where(f)
	return kept[:len(kept):len(kept)]
}

// A Boost adds power to the pieces that pass When, or to all if it is nil.
type Boost struct {
	Power int
	When  func(Piece) bool
}

// Apply carries out b, and returns how many pieces it changed.
//
//cantrip:changes
func (t Table) Apply(b Boost) int {
	n := 0
	for _, p := range t.state.pieces {
		if b.When == nil || b.When(p) {
			p.Add(b.Power)
			n++
		}
	}
	return n
}

// Later keeps f for the next Flush.
//
//cantrip:changes
func (t Table) Later(f func()) { t.state.later = append(t.state.later, f) }

// Flush calls the functions that were waiting when it began.
//
//cantrip:changes
func (t Table) Flush() {
	waiting := t.state.later
	t.state.later = nil
	for _, f := range waiting {
		f()
	}
}

// Sum adds up ns. It returns -1 for nil, to tell that from an empty list.
func (t Table) Sum(ns ...int) int {
	if ns == nil {
		return -1
	}
	sum := 0
	for _, n := range ns {
		sum += n
	}
	return sum
}

// Power returns the first counter.
func (p Piece) Power() int { return p.Add(0) }

// Add adds to the first counter, and returns the new value.
//
//cantrip:changes
func (p Piece) Add(n int) int {
	if p.piece == nil {
		return 0
	}
	p.Bump(n)
	return p.piece.counts[0]
}

// Mood returns the piece's mood.
func (p Piece) Mood() Mood {
	if p.piece == nil {
		return Calm
	}
	return p.piece.mood
}

// Become sets the piece's mood, and returns the piece.
//
//cantrip:changes
func (p Piece) Become(m Mood) Piece {
	if p.piece != nil {
		p.piece.mood = m
	}
	return p
}

// Stats returns the piece's power and name.
func (p Piece) Stats() (power int, name string) { return p.Power(), p.String() }
