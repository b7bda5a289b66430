package sim

import (
	"errors"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A scorer plays one variant's games on one worker, and tallies them.
type scorer struct {
	table *Driver
	tally Tally
	// watcher is nil unless the options ask for detail.
	watcher *watcher
	// last is how the last game went.
	last outcome
	// replays is as in the options, and recordings has games that may come to need one.
	replays    int
	recordings map[int]*match.Recorder
	// wins backs the tally's, to keep it off other workers' cache lines.
	wins [kernel.MaxSeats]int
}

// seats has a bit for each seat.
type seats uint16

func only(seat kernel.Seat) seats {
	if seat == kernel.NoSeat {
		return 0
	}
	return 1 << seat
}

// count is 1 if the seat is among them, and otherwise 0.
func (s seats) count(seat int) int { return int(s >> seat & 1) }

type outcome struct {
	digest  Digest
	faulted bool
	winners seats
}

func newScorer(g *loaded.Game, o Options) (*scorer, error) {
	t, err := NewDriver(g, o)
	if err != nil {
		return nil, err
	}
	s := &scorer{table: t, replays: o.Replays, recordings: map[int]*match.Recorder{}}
	s.tally.Wins = s.wins[:t.Seats()]
	if o.Detail {
		s.watcher = newWatcher(t, o.Bots)
	}
	return s, nil
}

// play plays and tallies a game. The base is how it went in the first variant, or
// nil in that one.
func (s *scorer) play(number int, base *outcome) {
	t, tally := s.table, &s.tally
	// Playing a game again for its replay takes long if bots think, or if it runs away. A
	// pack whose games all do that shows it in the first.
	t.listen = s.replays > 0 && tally.Games == 0
	t.record = t.listen || s.replays > 0 && t.bots != nil
	var err error
	if s.watcher != nil {
		err = s.watcher.play(number)
	} else {
		err = t.PlayGame(number)
	}
	if t.record {
		t.Observe(nil)
		t.SetDecider(t.decider())
	}
	s.last = outcome{digest: Digest(t.Digest()), faulted: err != nil}
	tally.Games++
	tally.Decisions += int64(t.Decisions())
	tally.Digest += Digest(hash(t.Digest(), uint64(number)))
	if err != nil {
		tally.Faults++
		tally.addFault(gameFault(number, err))
		s.keepRecording(number)
		return
	}
	if cutoff, cards := t.Cutoff(); cutoff != kernel.NoCutoff {
		tally.addEndless(Endless{Cutoff: cutoff, Cards: cards, Game: number, Games: 1})
		s.keepRecording(number)
	}
	lost := true
	for seat := range kernel.Seat(len(tally.Wins)) {
		lost = lost && t.Rank(seat) != 1
		if t.Won(seat) {
			tally.Wins[seat]++
			s.last.winners |= only(seat)
		}
	}
	if s.last.winners == 0 {
		tally.Draws++
	}
	if lost {
		tally.Losses++
	}
	if s.watcher != nil {
		s.watcher.count(number, s.last.winners, base)
	}
}

// keepRecording keeps that of the last game, if there is one and the game is the first of its kind.
func (s *scorer) keepRecording(number int) {
	faulted, endless := s.tally.Faulted, s.tally.Endless
	first := slices.ContainsFunc(faulted[:min(len(faulted), s.replays)], func(f GameFault) bool { return f.Game == number }) ||
		slices.ContainsFunc(endless[:min(len(endless), s.replays)], func(e Endless) bool { return e.Game == number })
	if first && s.table.record {
		s.recordings[number] = s.table.recorder.Clone()
	}
}

func gameFault(number int, err error) GameFault {
	fault := &kernel.Fault{Kind: view.PanicFault, Message: err.Error()}
	errors.As(err, &fault)
	return GameFault{Game: number, Fault: fault, Games: 1}
}

func (s *scorer) finish() *Tally {
	if s.watcher != nil {
		s.tally.Detail = s.watcher.finish()
	}
	return &s.tally
}
