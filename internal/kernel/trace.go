package kernel

import (
	"cmp"
	"math/bits"
	"strconv"

	"github.com/cantrip-cards/cantrip/engine/view"
)

// What a game's digest is made of. The numbers are part of the replay format.
const (
	recordSet uint64 = iota + 1
	recordMove
	recordCreate
	recordShuffle
	recordAttach
	recordModify
	recordControl
	recordReveal
	recordFlip
	recordEvent
	recordSchedule
	recordActivate
	recordResolve
	recordCounter
	recordAnswer
	recordLog
	recordTurn
	recordSubGame
	recordEnd
)

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0xb7e151628aed2a6b, b^0x9e3779b97f4a7c15)
	return hi ^ lo
}

// record folds something that happened into the digest.
func (g *Game) record(what, a, b uint64) {
	g.digest = mix(g.digest+what, a*0xd1342543de82ef95+b)
}

// Digest sums up the whole course of the game so far.
func (g *Game) Digest() uint64 { return g.digest }

// Observe has f told of all that happens from now on, or nobody if it is nil.
// Observing never changes a game.
func (g *Game) Observe(f func(Line)) { g.observer = f }

// Observed reports whether anyone is told what happens.
func (g *Game) Observed() bool { return g.observer != nil }

// Log adds a body's own line.
func (g *Game) Log(text string, masks []Mask) { g.log(text, masks, false) }

// Disclose is Log for a line that tells a secret on purpose.
func (g *Game) Disclose(text string) { g.log(text, nil, true) }

func (g *Game) log(text string, masks []Mask, discloses bool) {
	g.Spend(logWork * int64(len(text)))
	g.record(recordLog, hashText(text), 0)
	if g.observer == nil {
		return
	}
	l := g.line(allSeats, g.masked(text, masks))
	l.Logged, l.Discloses = true, discloses
	g.say(l)
}

// A phrase is a string, a part, a Line, an ID that stands for its name, the
// line's Topic, or a Ref to the card that it is about.
type phrase any

func (g *Game) line(audience seatSet, phrases ...phrase) Line {
	l := Line{audience: audience, Body: g.runner.Running()}
	for _, p := range phrases {
		switch p := p.(type) {
		case string:
			l.parts = append(l.parts, part{text: p, seen: allSeats})
		case view.Topic:
			l.Topic = p
		case Ref:
			l.about = p
		case part:
			l.parts = append(l.parts, p)
		case Line:
			l.parts = append(l.parts, p.parts...)
		case ID:
			l.parts = append(l.parts, g.naming(p, ""))
		}
	}
	return l
}

// plainName is Name without modifiers, so that telling runs no body.
func (g *Game) plainName(id ID) string {
	if id < firstPlayer+ID(g.seats) && id != 0 {
		return g.Name(id)
	}
	if g.isBlank(id) {
		return blankName
	}
	return g.Def(id).Name
}

func (g *Game) tell(audience seatSet, phrases ...phrase) { g.say(g.line(audience, phrases...)) }

func (g *Game) abilityLine(a *Ability, self ID) Line {
	switch {
	case self == 0:
		return g.line(allSeats, a.title())
	case a.ofGame:
		return g.line(allSeats, a.ID+" ", self)
	}
	return g.line(allSeats, g.naming(self, ": "+a.title()))
}

// naming is an object's name and the text after it, for those who see the object.
func (g *Game) naming(id ID, after string) part {
	p := part{text: g.plainName(id) + after, seen: g.objects[id].seen}
	if g.objects[id].def != 0 {
		p.of = g.Def(id)
	}
	return p
}

// itemLine names an item's card as it was, since where it has gone may be secret.
func (g *Game) itemLine(it *item) Line {
	return g.abilityLine(g.rules.abilities[it.ability], cmp.Or(g.Recall(it.self), it.self.id))
}

func (a *Ability) title() string {
	if a.Text != "" && !a.ofGame {
		return a.Text
	}
	return a.ID
}

func (g *Game) tellAbility(it *item, what string) {
	g.tell(allSeats, "[", g.itemLine(it), "]"+what)
}

func (g *Game) tellActivation(a *Ability, self ID, it *item) {
	phrases := []phrase{view.ActionTopic, g.RefTo(self), it.you.String() + ": ", g.abilityLine(a, self)}
	if it.x != 0 {
		phrases = append(phrases, " with X = "+strconv.Itoa(it.x))
	}
	joint := " targeting "
	for _, r := range g.refsOf(it.targets) {
		if r.id != 0 {
			phrases, joint = append(phrases, joint, r.id), " and "
		}
	}
	g.tell(allSeats, phrases...)
}

func (g *Game) tellEvent(e *Event) {
	phrases := []phrase{view.EventTopic, g.Kind(e).ID}
	if e.Amount != 0 {
		phrases = append(phrases, " "+strconv.Itoa(e.Amount))
	}
	if e.Subject.id != 0 {
		phrases = append(phrases, ": ", e.Subject.id)
	}
	if e.Source.id != 0 {
		phrases = append(phrases, ", by ", e.Source.id)
	}
	g.tell(allSeats, phrases...)
}

// tellAnswer is for the player alone: what the others may learn of a choice
// shows in what follows from it.
func (g *Game) tellAnswer(p *Prompt, answer int) {
	l := g.line(only(p.Seat), p.Seat.String()+" chooses ", g.label(p, answer))
	l.Detail, l.digest, g.toldAtDecision = true, g.digest, g.told
	g.observer(l)
}

func (g *Game) tellTurn() {
	g.tell(allSeats, view.TurnTopic, "turn "+strconv.Itoa(g.turn)+": "+g.active.String())
}

func (g *Game) tellResult() {
	text := ""
	for s := range Seat(g.seats) {
		if g.Won(s) {
			text += s.String() + " wins; "
		}
	}
	switch {
	case g.ending != "":
		text = "a draw: " + g.ending + "; "
	case text == "":
		text = "nobody wins; "
	}
	g.observer(g.line(allSeats, text+"the game is over"))
}
