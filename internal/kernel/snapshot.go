package kernel

import (
	"iter"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// This file has what package match needs to stop a game at a prompt and run the step again.

// A Snapshot is a copy of a settled state. It is much lighter than a cloned [Game], which
// also has a runner and caches.
type Snapshot struct{ state state }

// Capture copies the state of g, reusing the snapshot's memory.
func (s *Snapshot) Capture(g *Game) { s.state.copyFrom(&g.state) }

// CopyFrom makes s equal to o, reusing its memory.
func (s *Snapshot) CopyFrom(o *Snapshot) { s.state.copyFrom(&o.state) }

// Size is about how many bytes the snapshot takes.
func (s *Snapshot) Size() int {
	const scalars, objectSize, itemSize = 1024, 48, 128
	st := &s.state
	return scalars + objectSize*len(st.objects) + 8*len(st.values) + 16*(len(st.texts)+len(st.refs)) +
		itemSize*(len(st.lasting)+len(st.stack)+len(st.pending)+len(st.scheduled))
}

// Restore gives g the state of a snapshot that was taken with the same rules.
func (g *Game) Restore(s *Snapshot) { g.restore(&s.state) }

// Blank returns a new game with the rules and the back end of g, ready for Start or Restore.
func (g *Game) Blank() *Game { return NewGame(g.rules, g.newRunner) }

// CloneAt returns a new game with the rules and the back end of g, in a snapshot's state.
func (g *Game) CloneAt(s *Snapshot) *Game {
	c := g.Blank()
	c.Restore(s)
	return c
}

// Clone returns a copy that outlasts the step which asked.
func (p *Prompt) Clone() Prompt {
	c := *p
	c.Options, c.modes = slices.Clone(p.Options), slices.Clone(p.modes)
	return c
}

// Abort ends the game with a fault that arose outside its bodies.
func (g *Game) Abort(fault *Fault) { g.stage, g.fault = over, fault }

// Fault returns the fault that ended the game, or nil.
func (g *Game) Fault() *Fault { return g.fault }

// Decider returns who answers the prompts.
func (g *Game) Decider() Decider { return g.decider }

// Observer returns what [Game.Observe] was last given.
func (g *Game) Observer() func(Line) { return g.observer }

// Clock returns the game's logical time, which orders moves and items on the stack. It
// also counts hidden moves, so it is not for players.
func (g *Game) Clock() int32 { return int32(g.clock) }

// StackItems yields the controller of each item on the stack, from the top down, with the
// [Game.Clock] at which it was put there.
func (g *Game) StackItems() iter.Seq2[Seat, int32] {
	return func(yield func(Seat, int32) bool) {
		for i := range slices.Backward(g.stack) {
			if !yield(g.stack[i].you, int32(g.stack[i].stamp)) {
				return
			}
		}
	}
}

// AppendLine adds a line to a log. If the line reveals a card with which an action was just
// taken, the line of that action comes to name the card too, unless it is among the first
// sealed lines, which may have been read.
func AppendLine(log []Line, l Line, sealed int) []Line {
	log = append(log, l)
	revealInActionLine(log[sealed:])
	return log
}

// SeatViews keeps the ids by which each seat's views name cards and items, for a caller that
// wants them to last from one view to the next. The zero value is ready.
type SeatViews struct {
	// bySeat has the spectators' first.
	bySeat [1 + MaxSeats]viewIDs
}

// Update ends the ids of all that has moved on or out of sight. Call it after every line,
// since a single step may shuffle a pile and show it again.
func (ids *SeatViews) Update(g *Game) {
	for i := range ids.bySeat {
		ids.bySeat[i].prune(g, Seat(i-1))
	}
}

// View is [Game.View] with these ids. If the seat has a prompt, it is shown without the
// barred answers.
func (ids *SeatViews) View(g *Game, seat Seat, language string, p *Prompt, barred []int) view.Game {
	v := g.newViewBuilder(seat, language, &ids.bySeat[g.viewer(seat)+1]).view(p)
	if p != nil {
		removeBarred(v.Prompt, barred)
	}
	return v
}

// LinesFor returns the lines that a seat is told. Anyone with no seat in g is a spectator.
func (g *Game) LinesFor(lines []Line, seat Seat) []view.Line { return LinesFor(lines, g.viewer(seat)) }

// SubGames is [Game.SubGames] in the snapshot's state.
func (s *Snapshot) SubGames() int { return s.state.subGames() }

// Decisions is [Game.Decisions] in the snapshot's state.
func (s *Snapshot) Decisions() int { return s.state.decisions }

// IsAt reports whether g has reached a snapshot that was taken on the same course of play.
// It compares the digest and some counters, not whole states.
func (g *Game) IsAt(snapshot *Snapshot) bool {
	s := &snapshot.state
	return g.digest == s.digest && g.clock == s.clock && len(g.objects) == len(s.objects) &&
		len(g.pending) == len(s.pending) && g.SubGames() == s.subGames()
}

// PeekTurn is [Game.Turn] for callers outside the game. Turn also notes that a body depends
// on the number, which changes what counts as an endless loop.
func (g *Game) PeekTurn() int { return g.turn }
