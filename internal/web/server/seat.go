package server

import (
	"fmt"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
)

// A seat is what the server keeps for one side of a match, or for its spectators.
type seat struct {
	// view is nil, or up to date and in language.
	view     *view.Game
	language string

	// read is the last bookmark given out, and mark the kernel's for it. The log
	// after any other takes reading from the start.
	read bookmark
	mark int
}

// A state is all that a seat is told.
type state struct {
	// Ask is what an answer to the view's prompt must quote.
	Ask     int        `json:"ask"`
	View    *view.Game `json:"view"`
	Log     logChange  `json:"log"`
	Players []player   `json:"players"`
	Cards   string     `json:"cards"`
	Halted  bool       `json:"halted,omitempty"`
	// Stops is nil for a spectator, and Until set while the seat passes.
	Stops *match.Stops `json:"stops,omitempty"`
	Until match.Until  `json:"until,omitempty"`
}

// A logChange tells a client to keep From lines of its log and add Lines. Next
// is the bookmark after them.
type logChange struct {
	From  int         `json:"from"`
	Lines []view.Line `json:"lines"`
	Next  string      `json:"next"`
}

// A bookmark has the restarts so far, since each may take lines back, and the lines read.
type bookmark struct{ restarts, lines int }

const bookmarkFormat = "%d-%d"

// state has the log from a bookmark on, or else all of it.
func (s sitting) state(language, after string) (st state, err error) {
	err = s.locked(func() error {
		own := s.at(s.seat)
		if own.view == nil || own.language != language {
			own.view, own.language = new(kernel.HideFault(s.table.View(s.seat, language))), language
		}
		st = state{
			Ask: s.ask(s.seat), View: own.view, Log: s.logAfter(after), Players: s.Players, Cards: s.edition.catalog.Cards, Halted: s.halted(),
		}
		if s.seat != kernel.NoSeat {
			st.Stops, st.Until = s.shownStops(s.seat), s.stops[s.seat].Passing.Until
		}
		return nil
	})
	return st, err
}

func (s sitting) logAfter(text string) logChange {
	own := s.at(s.seat)
	var after bookmark
	if _, err := fmt.Sscanf(text, bookmarkFormat, &after.restarts, &after.lines); err != nil || after.restarts != s.restarts() {
		after = bookmark{restarts: s.restarts()}
	}
	if after != own.read {
		own.read, own.mark = bookmark{restarts: s.restarts()}, 0
	}
	from := own.read.lines
	lines, mark := s.table.LogSince(s.seat, own.mark)
	own.read.lines, own.mark = from+len(lines), mark
	if known := after.lines - from; known > 0 && known <= len(lines) {
		from, lines = after.lines, lines[known:]
	}
	return logChange{from, append([]view.Line{}, lines...), fmt.Sprintf(bookmarkFormat, s.restarts(), own.read.lines)}
}

// dropViews has each seat look again when it next asks.
func (c *course) dropViews() {
	for i := range c.seats {
		c.seats[i].view = nil
	}
}
