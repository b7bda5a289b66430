package studio

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/kernel/viewids"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A table is the studio's one match, which outlives reloads and pages. Each reload or
// change by hand ends a leg of it: another [match.Match] goes on from where that stood.
type table struct {
	mu sync.Mutex
	// latest is the version to go on with, and game the one that match plays.
	latest *version
	game   *loaded.Game
	match  *match.Match
	leg    int

	// bots has each seat's, or "" for a person.
	bots []string
	seed uint64
	// earlier has each seat's log from the legs before.
	earlier [][]view.Line
	past    []moment
	// serial changes with the prompt, so that a late answer is not taken for another's.
	serial int
	// faults are those since the designer last did something, and behind says why the
	// match is not on the latest version.
	faults []string
	behind string
}

// A moment is one that undo goes back to. It holds no version, so that old ones can go.
type moment struct {
	leg  int
	save []byte
	// lines has the length of each seat's log where the save's state is.
	lines []int
}

const mostUndos = 200

func (t *table) isPerson(s kernel.Seat) bool { return t.bots[s] == "" }

func (t *table) isBot(s kernel.Seat) bool { return !t.isPerson(s) }

func (t *table) log(s kernel.Seat) []view.Line {
	return slices.Concat(t.earlier[s], t.match.Log(s))
}

func (t *table) now() moment {
	m := moment{leg: t.leg, save: t.match.Save()}
	for s := range kernel.Seat(len(t.bots)) {
		m.lines = append(m.lines, len(t.earlier[s])+len(t.match.SettledLog(s)))
	}
	return m
}

func (t *table) remember(m moment) {
	t.past = append(slices.Delete(t.past, 0, max(len(t.past)+1-mostUndos, 0)), m)
}

// goOn begins a leg, whose match starts from the state of a moment.
func (t *table) goOn(from moment, game *loaded.Game, match *match.Match) {
	for s, n := range from.lines {
		log := t.log(kernel.Seat(s))
		t.earlier[s] = log[:min(n, len(log))]
	}
	t.game, t.match, t.leg = game, match, t.leg+1
}

// note adds a line to the log, before those of the current leg.
func (t *table) note(text string) {
	for s := range t.earlier {
		t.earlier[s] = append(t.earlier[s], view.Line{Text: text, Logged: true})
	}
}

// follow has the match go on with a new version.
func (t *table) follow(v *version) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.latest = v
	if t.match == nil {
		return
	}
	before := t.prompts()
	t.proceed()
	if !reflect.DeepEqual(before, t.prompts()) {
		t.serial++
	}
}

// prompts can be compared across legs, with each of which the ids begin again.
func (t *table) prompts() (list []*view.Prompt) {
	for _, s := range t.match.Waiting() {
		list = append(list, viewids.Recount(t.match.View(s, "")).Prompt)
	}
	return list
}

// carry moves the match onto the latest version, or else notes why it stays behind.
func (t *table) carry() {
	t.behind = ""
	carried := t.match
	game, err := t.latest.playable()
	if err == nil && game != t.game {
		carried, err = game.Carry(t.match)
	}
	switch {
	case errors.Is(err, loaded.ErrMidStep):
		t.behind = "The edit takes effect as soon as the choice under way is made."
	case err != nil:
		t.behind = fmt.Sprintf("This match stays on the version before the edit: %v", err)
	case carried != t.match:
		t.goOn(t.now(), game, carried)
	}
}

// proceed lets the bots play until a person is asked, on the latest version as soon as that can be.
func (t *table) proceed() {
	next := func() (kernel.Seat, error) {
		t.carry()
		return t.match.WaitingBot(t.isBot), nil
	}
	err := match.PlayBots(next, func(seat kernel.Seat) (bool, error) {
		fault := t.match.Answer(seat, t.consult(seat))
		if fault != nil {
			t.fault(fault)
		}
		return fault != nil, nil
	})
	if err != nil {
		t.fault(fmt.Errorf("%w: mend the fault, or undo", err))
	}
}

// consult asks a seat's bot, and the random one if that fails.
func (t *table) consult(s kernel.Seat) (answer int) {
	for _, name := range []string{t.bots[s], "random"} {
		bot, err := t.game.Linked().Bot(name)
		if err == nil {
			answer, err = t.match.Consult(s, bot, t.seed^t.match.Digest())
			if err == nil {
				break
			}
		}
		t.fault(err)
	}
	return answer
}

func (t *table) fault(err error) {
	if !slices.Contains(t.faults, err.Error()) {
		t.faults = append(t.faults, err.Error())
	}
}

func (t *table) answer(s kernel.Seat, option int) error {
	before := t.now()
	err := t.match.Answer(s, option)
	if fault := (*kernel.Fault)(nil); errors.As(err, &fault) {
		t.fault(err)
		return nil
	} else if err == nil {
		t.remember(before)
	}
	return err
}

// undo takes back a person's last answer or change by hand, and what the bots did since.
func (t *table) undo() error {
	if len(t.past) == 0 {
		return errors.New("there is nothing to undo")
	}
	to := t.past[len(t.past)-1]
	// Within a leg the match keeps its course, from which a scenario can be saved.
	if to.leg == t.leg {
		_, undone := t.match.UndoPastBots(t.isBot)
		if undone {
			t.past = t.past[:len(t.past)-1]
			return nil
		}
	}
	game, err := t.latest.playable()
	if err != nil {
		return err
	}
	match, err := game.LoadMatch(to.save)
	if err != nil {
		return fmt.Errorf("the cards have changed too much to go back: %w", err)
	}
	t.past = t.past[:len(t.past)-1]
	t.goOn(to, game, match)
	return nil
}

// alter changes the position by hand. The change returns its line for the log.
func (t *table) alter(change func(*kernel.Game) (string, error)) (err error) {
	if t.match.Over() {
		return errors.New("the game is over: undo, or start another")
	} else if !t.match.Settled() {
		return errors.New("finish the choice that is under way first, or undo it")
	}
	g, line := t.match.LastSettled(), ""
	g.SetDecider(firstOption{})
	if fault := g.Try(func() { line, err = change(g); g.UpdateControlAndCopies() }); fault != nil || err != nil {
		return errors.Join(fault, err)
	}
	match, err := match.Continue(g, t.game.Origin())
	if err != nil {
		return err
	}
	from := t.now()
	t.remember(from)
	t.goOn(from, t.game, match)
	t.note(line)
	return nil
}

// firstOption answers for a replacement that asks while a card is moved by hand.
type firstOption struct{}

func (firstOption) Decide(*kernel.Prompt) int { return 0 }
