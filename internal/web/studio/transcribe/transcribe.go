package transcribe

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// Options say whose play is written down, and for which pack.
type Options struct {
	// Pack is the name of the pack that is to hold the scenario.
	Pack     string
	IsPerson func(kernel.Seat) bool
}

// A Scenario is JSON that passes as it is, and its name, which no other of the packs has.
type Scenario struct{ Name, Source string }

// maxStarts is how many actions back a scenario may begin.
const maxStarts = 16

// ErrNothingPlayed is the error while no person has taken an action to its end.
var ErrNothingPlayed = errors.New("there is nothing to save yet: take an action, and make all its choices")

// Last returns a scenario of a person's last action, with their passes since and all that
// those set off. It expects what changed on the table.
//
// A position cannot hold what lasts or is scheduled, so where that matters the scenario
// begins with the earlier action that brought it about.
func Last(game *loaded.Game, m *match.Match, o Options) (Scenario, error) {
	records := recordActions(m, o.IsPerson)
	last, end := -1, 0
	for i, r := range records[:max(len(records)-1, 0)] {
		if r.ability != nil && o.IsPerson(r.seat) {
			last = i
		}
		if r.byPerson || end == i && r.stack > 0 {
			end = i + 1
		}
	}
	if last < 0 {
		return Scenario{}, ErrNothingPlayed
	}
	var starts []*actionRecord
	for _, r := range records[:last+1] {
		if r.stack == 0 && r.ability != nil {
			starts = append(starts, r)
		}
	}
	starts = starts[max(len(starts)-maxStarts, 0):]
	states, name := statesAt(m, append(slices.Clip(starts), records[end])), nameOf(game.Linked(), records[last])
	failure := errors.New("the stack was not empty when the table was last changed")
	for i, start := range slices.Backward(starts) {
		w := &writer{
			game: game, pack: o.Pack, name: name, records: records[slices.Index(records, start):end],
			before: states[start], after: states[records[end]], withRandomState: true, labelled: true, omitted: map[pile]int{},
		}
		source, err := w.writeAndPlay()
		if err == nil {
			return Scenario{name, w.simplify(source)}, nil
		}
		if i == len(starts)-1 {
			failure = err
		}
	}
	return Scenario{}, fmt.Errorf("this play depends on something that a scenario's position cannot hold, such as an effect that has lasted long\n%w", failure)
}

func nameOf(l *link.Linked, r *actionRecord) string {
	base := r.seat.String() + " uses"
	if r.isAction {
		base = r.seat.String() + ": " + r.ability.ID
	}
	if r.card.def != nil {
		base += " " + r.card.def.Name
	}
	taken := map[string]bool{}
	others, _ := scenario.Read(l)
	for _, s := range others {
		taken[s.Name] = true
	}
	name := base
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s (%d)", base, n)
	}
	return name
}

// writeAndPlay writes the scenario and plays it.
func (w *writer) writeAndPlay() (text string, err error) {
	// The states are kept for the next try, and a read that faults would end their game.
	before, after := w.before, w.after
	defer func() { w.before, w.after = before, after }()
	w.before, w.after = before.Clone(), after.Clone()
	text, err = w.write()
	if err != nil {
		return "", err
	}
	manifest := `{"format": 1, "name": ` + jsonedit.Quote(w.pack) + `}`
	pack, err := source.Read(fstest.MapFS{"pack.json": {Data: []byte(manifest)}, "played.test.json": {Data: []byte(text)}}, "")
	if err != nil {
		return "", err
	}
	list, problems := scenario.ReadPacks(w.game.Linked(), pack)
	if len(problems) > 0 {
		return "", errors.New(problems[0].Message)
	}
	if failure := list[0].Play(w.game.NewGame()).Failure; failure != "" {
		_, failure, _ = strings.Cut(failure, ": ")
		return "", errors.New(failure)
	}
	return text, nil
}

// simplify leaves out all that a scenario passes without, apart from the cards in play.
func (w *writer) simplify(source string) string {
	trySimpler := func() bool {
		simpler, err := w.writeAndPlay()
		if err == nil {
			source = simpler
		}
		return err == nil
	}
	for _, p := range pilesOf(w.before) {
		if p.zone.InPlay {
			continue
		}
		// A rule may ask whether a pile is empty.
		for cut := w.untouched(p); cut > 0 && cut >= w.untouched(p)-1; cut-- {
			w.omitted[p] = cut
			passed := trySimpler()
			if passed {
				break
			}
			w.omitted[p] = 0
		}
	}
	for _, needed := range []*bool{&w.withRandomState, &w.labelled} {
		*needed = false
		*needed = !trySimpler()
	}
	return source
}
