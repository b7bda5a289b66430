package transcribe

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A writer writes some beats as a scenario.
type writer struct {
	game          *loaded.Game
	pack, name    string
	beats         []*beat
	before, after *kernel.Game

	// chance gives the random generator's state, labelled tells like cards apart in the
	// steps, and cut says how many cards to leave off the bottom of each pile.
	chance, labelled bool
	cut              map[pile]int

	labels map[kernel.ID]string
	fault  error
}

func (w *writer) write() (string, error) {
	w.label()
	parts := []string{member("name", jsonedit.Quote(w.name))}
	if chance := w.before.Chance(); w.chance {
		parts = append(parts, member("chance", jsonedit.Quote(hex.EncodeToString(chance[:]))))
	}
	if seats := w.before.Seats(); seats != w.before.Rules().MinPlayers {
		parts = append(parts, member("players", strconv.Itoa(seats)))
	}
	parts = append(parts, member("given", braces(w.given())), member("steps", brackets(w.steps())), member("expect", braces(w.expected())))
	return "{" + indented(strings.Join(parts, ",\n")) + "}", w.fault
}

// label names the hosts and the cards of the steps that have a double on the table.
func (w *writer) label() {
	g := w.before
	w.labels = map[kernel.ID]string{}
	copies, given := map[*kernel.Def]int{}, map[kernel.ID]bool{}
	var named []kernel.ID
	for _, p := range pilesOf(g) {
		for _, id := range w.cards(g, p) {
			copies[g.Def(id)]++
			named, given[id] = append(named, g.Host(id)), true
		}
	}
	for _, b := range w.beats {
		for _, a := range append([]answer{{object: b.card}}, b.answers...) {
			if w.labelled {
				named = append(named, a.id)
			}
		}
	}
	numbers := map[*kernel.Def]int{}
	for _, id := range named {
		if given[id] && copies[g.Def(id)] > 1 && w.labels[id] == "" {
			numbers[g.Def(id)]++
			w.labels[id] = fmt.Sprintf("%s #%d", g.Def(id).ID, numbers[g.Def(id)])
		}
	}
}

func (w *writer) id(def *kernel.Def) string {
	if found, _ := w.game.Linked().Card(def.ID); found != nil && found.Pack == def.Pack {
		return jsonedit.Quote(def.ID)
	}
	return jsonedit.Quote(def.Qualified())
}

func (w *writer) nameOf(o object) string {
	switch {
	case w.labels[o.id] != "":
		return jsonedit.Quote(w.labels[o.id])
	case w.before.IsPlayer(o.id):
		return seatName(w.before.Owner(o.id))
	case o.def == nil:
		return "null"
	}
	return w.id(o.def)
}

// steps has one for each beat, but none for the passes that only let an action resolve.
func (w *writer) steps() (steps []string) {
	stackAt := func(i int) int {
		if i == len(w.beats) {
			return w.after.StackSize()
		}
		return w.beats[i].stack
	}
	for i := 0; i < len(w.beats); i++ {
		b, end := w.beats[i], i+1
		for b.ability != nil && end < len(w.beats) && stackAt(end) > 0 && w.beats[end].ability == nil {
			end++
		}
		parts, answers := w.verb(b), slices.Clone(b.answers)
		if b.ability != nil && stackAt(end) > 0 {
			parts, end = append(parts, member("hold", "true")), i+1
		}
		for ; i+1 < end; i++ {
			answers = append(answers, w.beats[i+1].answers...)
		}
		steps = append(steps, braces(append(parts, w.script(answers)...)))
	}
	return steps
}

func (w *writer) verb(b *beat) []string {
	by := member("by", seatName(b.seat))
	switch {
	case b.ability == nil:
		return []string{member("pass", seatName(b.seat))}
	case len(w.game.Linked().Rules.Phases) == 0 && b.isAction && b.card.def != nil:
		// The match had rules lent to it, whose one action with a card runs it.
		return []string{member("run", w.nameOf(b.card)), by}
	case b.isAction && b.card.def == nil:
		return []string{member("do", jsonedit.Quote(b.ability.ID)), by}
	case b.isAction:
		return []string{member("do", jsonedit.Quote(b.ability.ID)), member("card", w.nameOf(b.card)), by}
	case b.number == 0:
		return []string{member("activate", w.nameOf(b.card)), member("ability", jsonedit.Quote(b.ability.Text)), by}
	}
	return []string{member("activate", w.nameOf(b.card)), member("ability", strconv.Itoa(b.number)), by}
}

func (w *writer) script(answers []answer) (parts []string) {
	// A target that is no card or player is only found among the other answers.
	apart := !slices.ContainsFunc(answers, func(a answer) bool { return a.isTarget && a.json != "" && a.json != "null" })
	var targets, choices []string
	for _, a := range answers {
		if a.json == "" {
			a.json = w.nameOf(a.object)
		}
		if a.isTarget && apart {
			targets = append(targets, a.json)
		} else {
			choices = append(choices, a.json)
		}
	}
	if targets != nil {
		parts = append(parts, member("targets", brackets(targets)))
	}
	if choices != nil {
		parts = append(parts, member("choose", brackets(choices)))
	}
	return parts
}

func seatName(s kernel.Seat) string { return jsonedit.Quote(s.String()) }

func member(key, value string) string { return jsonedit.Quote(key) + ": " + value }

// entry is a card in a zone's list.
func entry(id string, details []string) string {
	if details == nil {
		return id
	}
	return braces(append([]string{member("card", id)}, details...))
}

// width is the most that a value takes of a line, without its indentation and its key.
const width = 100

func braces(members []string) string {
	if line := strings.Join(members, ", "); len(line) <= width && !strings.Contains(line, "\n") {
		return "{" + line + "}"
	}
	return "{" + indented(strings.Join(members, ",\n")) + "}"
}

// brackets fills lines with a list's strings, and gives each of its objects a line.
func brackets(items []string) string {
	if line := strings.Join(items, ", "); len(line) <= width && !strings.Contains(line, "\n") {
		return "[" + line + "]"
	}
	var lines []string
	for i, item := range items {
		if last := len(lines) - 1; i > 0 && item[0] != '{' && items[i-1][0] != '{' && len(lines[last])+len(item) < width {
			lines[last] += ", " + item
		} else {
			lines = append(lines, item)
		}
	}
	return "[" + indented(strings.Join(lines, ",\n")) + "]"
}

func indented(lines string) string { return strings.ReplaceAll("\n"+lines, "\n", "\n  ") + "\n" }
