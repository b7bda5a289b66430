package kernel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// A Line is one sentence of a game's course. Each seat may read its own version.
type Line struct {
	// Logged marks the lines that bodies write.
	Logged bool
	// Discloses marks those of them that tell a secret on purpose.
	Discloses bool
	// Detail marks the lines of answers, which only a trace needs.
	Detail bool
	Topic  view.Topic
	// Body is the body that was running, if any.
	Body Body

	audience seatSet
	parts    []linePart
	// digest is, for the line of an answer, the game's after it.
	digest uint64
	// about is the card that an action is taken with, or that the line shows in
	// its first part.
	about Ref
}

// A linePart of a line is read by the seats in seen. The others read mask, or "a
// card" if that is empty.
type linePart struct {
	text, fallback string
	seen           seatSet
	// def is the definition whose name the text begins with, for translating.
	def *Def
}

const hiddenName = "a card"

// maxRevealDistance is how many lines may lie between an action and its card's showing.
const maxRevealDistance = 32

// revealInActionLine names a card in the line of the action that it was taken with, for those
// to whom the last line shows it. It never goes back past an answer, since what
// came before one may have been read.
func revealInActionLine(lines []Line) {
	last := len(lines) - 1
	shown := &lines[last]
	if shown.about.id == 0 || shown.Topic == view.ActionTopic {
		return
	}
	for i := last - 1; i >= max(last-maxRevealDistance, 0) && !lines[i].Detail && lines[i].Topic != view.TurnTopic; i-- {
		if l := &lines[i]; l.Topic == view.ActionTopic && l.about == shown.about {
			if name := slices.IndexFunc(l.parts, func(p linePart) bool { return p.def != nil }); name >= 0 {
				l.parts[name].seen |= shown.parts[0].seen
			}
			return
		}
	}
}

// String returns the line as one who sees everything would read it.
func (l Line) String() string {
	var text strings.Builder
	for _, p := range l.parts {
		text.WriteString(p.text)
	}
	return text.String()
}

// Read returns a line as a seat may read it, or false if it is not for them.
func (l Line) Read(seat Seat) (string, bool) {
	if !hasSeat(l.audience, seat) {
		return "", false
	}
	var text strings.Builder
	for _, p := range l.parts {
		if hasSeat(p.seen, seat) {
			text.WriteString(p.text)
		} else {
			text.WriteString(cmp.Or(p.fallback, hiddenName))
		}
	}
	return text.String(), true
}
