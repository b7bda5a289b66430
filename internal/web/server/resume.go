package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// resume brings a stored match into memory, by the first of these ways that works:
//
//  1. Its moves are played again with its own packs, which gives the whole log.
//  2. If it is over, it is shown from its replay.
//  3. Its last save is loaded, with its own packs or else with today's.
//
// Otherwise the error is a [*strandedError]. It changes nothing in the store: a match that
// was loaded from its save belongs to those packs only from its next answer on.
func (s *Server) resume(stored storedMatch, open opener) (*course, error) {
	own, whyNot := open(stored.editionID())
	if whyNot == nil {
		var c *course
		c, whyNot = own.repeat(stored)
		if whyNot == nil {
			return c, nil
		}
	}
	stranded := &strandedError{origin: stored.origin(), own: whyNot, lacking: s.lacking(whyNot)}
	if stored.snapshot == nil {
		return nil, stranded
	}
	if stored.snapshot.Replay != nil {
		return cmp.Or(own, s.edition).show(stored)
	}
	for _, e := range []*edition{own, s.edition} {
		if e == nil || !stored.belongsTo(e.catalog.origin) {
			continue
		}
		c, err := e.carry(stored)
		if err == nil {
			return c, nil
		}
		stranded.carrying = err
	}
	return nil, stranded
}

func (e *edition) newCourse(stored storedMatch, game *match.Match, t tally) *course {
	c := &course{record: stored.record, edition: e, game: game, table: game, tally: t, seats: make([]seat, 1+len(stored.Players))}
	c.Replies, c.stops = make([]replies, len(c.seats)), make([]seatStops, len(c.Players))
	copy(c.Replies, t.Replies)
	if stored.snapshot != nil {
		copy(c.stops, stored.snapshot.Stops)
	}
	return c
}

// repeat plays a match's moves again, from its start or from where it was last carried over.
func (e *edition) repeat(stored storedMatch) (*course, error) {
	var game *match.Match
	var from tally
	var err error
	if carried := stored.Carried; carried != nil {
		from = carried.tally
		game, err = match.Load(e.game.NewGame(), e.catalog.origin, carried.Save)
	} else {
		game, err = e.begin(stored.record)
	}
	if err != nil || from.Moves > len(stored.moves) {
		return nil, errOtherCourse
	}
	c := e.newCourse(stored, game, from)
	for _, move := range stored.moves[from.Moves:] {
		if errors.Is(c.give(move), match.ErrIllegalAnswer) {
			return nil, errOtherCourse
		}
	}
	if last := stored.snapshot; last != nil && last.Digest != game.Digest() {
		return nil, errOtherCourse
	}
	return c, nil
}

var errOtherCourse = errors.New("its answers no longer give the game that was played")

// carry loads a match's last save.
func (e *edition) carry(stored storedMatch) (*course, error) {
	last := stored.snapshot
	game, err := match.Load(e.game.NewGame(), e.catalog.origin, last.Save)
	if err != nil {
		return nil, err
	}
	t := last.tally
	t.Carries++
	c := e.newCourse(stored, game, t)
	c.Carried, c.recordChanged = &carried{e.catalog.origin, t, last.Save}, true
	return c, nil
}

// show returns a finished match as its replay has it.
func (e *edition) show(stored storedMatch) (*course, error) {
	replay, err := match.ReadReplay(stored.snapshot.Replay)
	if err != nil {
		return nil, err
	}
	c := e.newCourse(stored, nil, stored.snapshot.tally)
	c.table = finishedTable{replay, replay.Course()}
	return c, nil
}

// A table is what seats need of a match: a [match.Match], or a finishedTable.
type table interface {
	View(seat kernel.Seat, language string) view.Game
	LogSince(seat kernel.Seat, mark int) (log []view.Line, end int)
	Waiting() []kernel.Seat
	Over() bool
	Answer(seat kernel.Seat, option int) error
	Replay() *match.Replay
}

// A finishedTable shows a match from its replay, with no packs.
type finishedTable struct {
	replay *match.Replay
	course *match.Course
}

func (finishedTable) Waiting() []kernel.Seat { return nil }

func (finishedTable) Over() bool { return true }

func (t finishedTable) Replay() *match.Replay { return t.replay }

func (t finishedTable) View(seat kernel.Seat, _ string) view.Game { return t.course.View(seat) }

func (t finishedTable) LogSince(seat kernel.Seat, mark int) ([]view.Line, int) {
	lines := t.course.Lines()
	return kernel.LinesFor(lines[min(mark, len(lines)):], seat), len(lines)
}

func (finishedTable) Answer(kernel.Seat, int) error {
	return fmt.Errorf("%w: the game is over", match.ErrIllegalAnswer)
}

// A strandedError says why a match cannot go on in this program.
type strandedError struct {
	origin match.Origin
	// own is why it cannot go on with its own packs, and carrying why not from its save,
	// if that was tried. Only the latter may tell secrets.
	own, carrying error
	// lacking is what its own packs declare and today's do not.
	lacking []string
}

// Error is for the server's terminal.
func (e *strandedError) Error() string {
	text := e.refusal().Error()
	if mismatch, ok := errors.AsType[*kernel.Mismatch](e.carrying); ok {
		return text + "\n  " + strings.Join(firstFew(mismatch.Reasons), "\n  ")
	} else if e.carrying != nil {
		return text + "\n  " + e.carrying.Error()
	}
	return text
}

// refusal is for its seats.
func (e *strandedError) refusal() error {
	var packs []string
	for _, p := range e.origin.Packs {
		packs = append(packs, p.Name+" "+p.Version)
	}
	text := fmt.Sprintf("this match is kept, but cannot go on here. It needs %s as it was then: %v", strings.Join(packs, " with "), e.own)
	switch {
	case e.carrying != nil && e.lacking != nil:
		text += ". Today's packs lack " + strings.Join(firstFew(e.lacking), ", ")
	case e.carrying != nil:
		text += ". Its save does not fit today's packs"
	}
	return refusef(changed, "%s", text)
}

func firstFew(list []string) []string {
	const most = 10
	if len(list) <= most {
		return list
	}
	return append(slices.Clone(list[:most]), fmt.Sprintf("and %d more", len(list)-most))
}
