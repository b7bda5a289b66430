package server

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// resume brings a stored match into memory, by the first of these ways that works:
//
//  1. Its moves are played again with its own packs, which gives the whole log.
//  2. If it is over, it is shown from its replay.
//  3. Its last save is loaded, with its own packs or else with the current ones.
//
// Otherwise the error is an [*unresumableError]. It changes nothing in the store: a match that
// was loaded from its save belongs to those packs only from its next answer on.
func (s *Server) resume(stored storedMatch, open versionOpener) (*matchState, error) {
	ownVersion, ownPacksErr := open(stored.versionID())
	if ownPacksErr == nil {
		var ms *matchState
		ms, ownPacksErr = ownVersion.resumeFromMoves(stored)
		if ownPacksErr == nil {
			return ms, nil
		}
	}
	unresumable := &unresumableError{origin: stored.origin(), withOwnPacks: ownPacksErr, missing: s.missingDefinitions(ownPacksErr)}
	if stored.snapshot == nil {
		return nil, unresumable
	}
	if stored.snapshot.Replay != nil {
		return cmp.Or(ownVersion, s.gameVersion).resumeFromReplay(stored)
	}
	for _, v := range []*gameVersion{ownVersion, s.gameVersion} {
		if v == nil || !stored.belongsTo(v.info.origin) {
			continue
		}
		ms, err := v.resumeFromSave(stored)
		if err == nil {
			return ms, nil
		}
		unresumable.fromSave = err
	}
	return nil, unresumable
}

func (v *gameVersion) newMatchState(stored storedMatch, game *match.Match, counted counters) *matchState {
	ms := &matchState{record: stored.record, version: v, game: game, source: game, counters: counted, seats: make([]seatCache, 1+len(stored.Players))}
	ms.Replies, ms.stops = make([]seatAnswers, len(ms.seats)), make([]seatStops, len(ms.Players))
	copy(ms.Replies, counted.Replies)
	if stored.snapshot != nil {
		copy(ms.stops, stored.snapshot.Stops)
	}
	return ms
}

// resumeFromMoves plays a match's moves again, from its start or from where it was last carried over.
func (v *gameVersion) resumeFromMoves(stored storedMatch) (*matchState, error) {
	var game *match.Match
	var from counters
	var err error
	if carried := stored.Carried; carried != nil {
		from = carried.counters
		game, err = match.Load(v.game.NewGame(), v.info.origin, carried.Save)
	} else {
		game, err = v.startMatch(stored.record)
	}
	if err != nil || from.Moves > len(stored.moves) {
		return nil, errDiverged
	}
	ms := v.newMatchState(stored, game, from)
	for _, move := range stored.moves[from.Moves:] {
		err := ms.applyMove(move)
		if errors.Is(err, match.ErrIllegalAnswer) {
			return nil, errDiverged
		}
	}
	if last := stored.snapshot; last != nil && last.Digest != game.Digest() {
		return nil, errDiverged
	}
	return ms, nil
}

var errDiverged = errors.New("its answers no longer give the game that was played")

// resumeFromSave loads a match's last save.
func (v *gameVersion) resumeFromSave(stored storedMatch) (*matchState, error) {
	last := stored.snapshot
	game, err := match.Load(v.game.NewGame(), v.info.origin, last.Save)
	if err != nil {
		return nil, err
	}
	counted := last.counters
	counted.Carries++
	ms := v.newMatchState(stored, game, counted)
	ms.Carried, ms.recordChanged = &carryOver{v.info.origin, counted, last.Save}, true
	return ms, nil
}

// resumeFromReplay returns a finished match as its replay has it.
func (v *gameVersion) resumeFromReplay(stored storedMatch) (*matchState, error) {
	replay, err := match.ReadReplay(stored.snapshot.Replay)
	if err != nil {
		return nil, err
	}
	ms := v.newMatchState(stored, nil, stored.snapshot.counters)
	ms.source = finishedMatch{replay, replay.Playthrough()}
	return ms, nil
}

// A matchSource is what seats need of a match: a [match.Match], or a finishedMatch.
type matchSource interface {
	View(seat kernel.Seat, language string) view.Game
	LogSince(seat kernel.Seat, mark int) (log []view.Line, end int)
	Waiting() []kernel.Seat
	Over() bool
	Answer(seat kernel.Seat, option int) error
	Replay() *match.Replay
}

// A finishedMatch shows a match from its replay, with no packs.
type finishedMatch struct {
	replay      *match.Replay
	playthrough *match.Playthrough
}

func (finishedMatch) Waiting() []kernel.Seat { return nil }

func (finishedMatch) Over() bool { return true }

func (f finishedMatch) Replay() *match.Replay { return f.replay }

func (f finishedMatch) View(seat kernel.Seat, _ string) view.Game { return f.playthrough.View(seat) }

func (f finishedMatch) LogSince(seat kernel.Seat, mark int) ([]view.Line, int) {
	lines := f.playthrough.Lines()
	return kernel.LinesFor(lines[min(mark, len(lines)):], seat), len(lines)
}

func (finishedMatch) Answer(kernel.Seat, int) error {
	return fmt.Errorf("%w: the game is over", match.ErrIllegalAnswer)
}

// readMatch resumes a match from the store, and gives it a snapshot if it has none.
func (s *Server) readMatch(id matchID, open versionOpener) (ms *matchState, err error) {
	defer func() {
		if p := recover(); p != nil {
			ms, err = nil, panicError(p)
		}
		if err != nil {
			err = fmt.Errorf("match %d: %w", id, err)
		}
	}()
	stored, err := s.store.load(id)
	if err != nil {
		return nil, err
	}
	ms, err = s.resume(stored, open)
	if err == nil && stored.snapshot == nil {
		err = s.store.addSnapshot(id, ms.snapshot())
	}
	return ms, err
}
