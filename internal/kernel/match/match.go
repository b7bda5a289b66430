package match

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/rng"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// A Match is a game that waits for people. It always stands at a prompt or at
// the end. To go on from the middle of an effect, it takes the step again from
// the last settled state with the answers since, so it plays exactly as a [kernel.Game]
// whose Decider gave them.
type Match struct {
	// game is in the state of the prompt, where only reading is safe.
	game   *kernel.Game
	origin Origin
	start  kernel.SavedStart
	// dealt is for the replay's course.
	dealt []string

	// answers are in the order in which they came, and asked has the committed
	// ones in the order in which a Decider is asked.
	answers []answer
	asked   []int
	lines   []kernel.Line
	// settled is where the current step began. Going back starts from one of
	// checkpoints, the first of which is the start.
	settled     checkpoint
	checkpoints []*checkpoint
	// used counts the answers that the running step has reached.
	used int

	pending []question
	bans    map[kernel.Hex64][]int

	// held are the seats to hold after the next answer, and heldAtStart those before the first.
	held, heldAtStart seatSet
	// alongside has the holds that wait with the secret choice under way.
	alongside []kernel.Prompt
	// sealed counts the lines before the last hold, which must stay as they were read.
	sealed       int
	holdsEnabled bool

	// ids have followed the game for so many lines, which may be told again of earlier states.
	ids      kernel.SeatViews
	followed int

	// consulted is set once a bot has been asked.
	consulted bool
	beliefs   world.BeliefTracker
}

// A checkpoint is a settled state, with the lengths of a match's lists there.
type checkpoint struct {
	state                         kernel.Snapshot
	answers, asked, lines, sealed int
}

// checkpointEvery is how many answers an Undo may have to play again.
const checkpointEvery = 32

// A question is a prompt that waits.
type question struct {
	kernel.Prompt
	// key names the prompt by all that has led to it, for bans.
	key  kernel.Hex64
	hold bool
}

type answer struct {
	kernel.SavedAnswer
	key     kernel.Hex64
	options int
	// held are the seats that are held until the next answer.
	held        seatSet
	holdsInARow int
}

// New starts a match on a table, which becomes the match's own. The origin
// goes into saves and replays.
func New(g *kernel.Game, o Origin, s kernel.Setup) (*Match, error) {
	if err := g.Start(s); err != nil {
		return nil, err
	}
	return newMatch(g, o, g.SaveSetup(s), nil, 0), nil
}

// Continue is New from the settled state that the table is in.
func Continue(g *kernel.Game, o Origin) (*Match, error) {
	start, err := g.SaveAsStart()
	if err != nil {
		return nil, err
	}
	return newMatch(g, o, start, nil, 0), nil
}

func newMatch(g *kernel.Game, o Origin, start kernel.SavedStart, bans map[kernel.Hex64][]int, held seatSet) *Match {
	m := &Match{game: g, origin: o, start: start, bans: map[kernel.Hex64][]int{}, heldAtStart: held}
	maps.Copy(m.bans, bans)
	g.TrackMixtures()
	if start.State == nil {
		m.dealt = dealtCards(g)
	}
	m.setHeld(held)
	m.begin()
	return m
}

func (m *Match) begin() {
	m.game.SetDecider((*matchDecider)(m))
	m.game.Observe(m.hear)
	m.settle()
	m.checkpoints = append(m.checkpoints, m.settled.clone())
	// With no prompt to go back to, a fault ends the game and is in its result.
	_ = m.run()
}

// hear keeps a line. Ids follow every one, since a single step may shuffle a pile
// and show it again.
func (m *Match) hear(l kernel.Line) {
	m.lines = kernel.AppendLine(m.lines, l, m.sealed)
	if len(m.lines) > m.followed {
		m.follow()
	}
}

func (m *Match) follow() {
	m.followed = len(m.lines)
	m.ids.Update(m.game)
}

func (c *checkpoint) clone() *checkpoint {
	clone := new(checkpoint)
	clone.copyFrom(c)
	return clone
}

func (c *checkpoint) copyFrom(o *checkpoint) {
	c.state.CopyFrom(&o.state)
	c.answers, c.asked, c.lines, c.sealed = o.answers, o.asked, o.lines, o.sealed
}

func (m *Match) settle() {
	c := &m.settled
	c.state.Capture(m.game)
	c.answers, c.asked, c.lines, c.sealed = m.used, len(m.asked), len(m.lines), m.sealed
	if n := len(m.checkpoints); n > 0 && c.answers >= m.checkpoints[n-1].answers+checkpointEvery {
		m.checkpoints = thinned(append(m.checkpoints, c.clone()))
	}
}

// thinned keeps the memory of a long match within bounds. Once the checkpoints are too large
// together it drops every second one, never the first or the last, so going far back plays more again.
func thinned(list []*checkpoint) []*checkpoint {
	const mostBytes = 16 << 20
	newest := &list[len(list)-1].state
	if len(list) < 4 || len(list)*newest.Size() <= mostBytes {
		return list
	}
	kept := list[:0]
	for i, c := range list {
		if i%2 == 0 || i == len(list)-1 {
			kept = append(kept, c)
		}
	}
	clear(list[len(kept):])
	return kept
}

var errWaiting = errors.New("waiting for an answer")

// run plays from the settled state to the first prompt that has no answer, and
// returns the fault that ended the game, if one did.
func (m *Match) run() error {
	defer m.follow()
	g, c := m.game, &m.settled
	g.Restore(&c.state)
	m.used, m.asked, m.lines, m.pending = c.answers, m.asked[:c.asked], m.lines[:c.lines], nil
	m.sealed, m.alongside = c.sealed, nil
	for !g.Over() {
		err := g.Step()
		if err == errWaiting {
			return nil
		}
		if err != nil && !g.Over() {
			g.Abort(&kernel.Fault{Kind: view.PanicFault, Message: err.Error()})
		}
		m.settle()
		if err != nil {
			return g.Fault()
		}
	}
	return nil
}

// rewind goes back to the prompt that waited when n answers had been given.
func (m *Match) rewind(n int) error {
	m.answers = m.answers[:n]
	if m.settled.answers > n {
		m.checkpoints = slices.DeleteFunc(m.checkpoints, func(c *checkpoint) bool { return c.answers > n })
		m.settled.copyFrom(m.checkpoints[len(m.checkpoints)-1])
	}
	return m.run()
}

// matchDecider keeps Decide out of a Match's methods.
type matchDecider Match

func (d *matchDecider) Decide(p *kernel.Prompt) int {
	m := (*Match)(d)
	group, at := p.Together, 0
	if group == nil {
		group = []kernel.Prompt{*p}
	}
	for len(group) > 1 && &group[at] != p {
		at++
	}
	options := m.collect(group, m.alongside)
	m.asked = append(m.asked, options[at])
	if at == len(group)-1 {
		m.used, m.alongside = m.used+len(options), nil
	}
	return options[at]
}

// collect returns the answers to prompts and holds that wait together. If one is
// lacking, it leaves the step.
func (m *Match) collect(prompts, holds []kernel.Prompt) []int {
	group := slices.Concat(prompts, holds)
	given := m.answers[m.used:min(m.used+len(group), len(m.answers))]
	options := slices.Repeat([]int{-1}, len(group))
	for _, a := range given {
		for i := range group {
			if group[i].Seat == a.Seat && options[i] < 0 {
				options[i] = a.Option
				break
			}
		}
	}
	if len(given) < len(group) {
		m.await(group, len(prompts), options, given)
		kernel.Interrupt(errWaiting)
	}
	return options
}

// await keeps the prompts of a group that have no answer yet. Those from firstHold on are holds.
func (m *Match) await(group []kernel.Prompt, firstHold int, options []int, given []answer) {
	course := rng.Mix(m.game.Digest(), uint64(m.game.Decisions()))
	for _, a := range given {
		if !a.Hold {
			course = rng.Mix(course+uint64(a.Seat), uint64(a.Option))
		}
	}
	for i, p := range group {
		if options[i] >= 0 {
			continue
		}
		p.Together = group
		q := question{Prompt: p.Clone(), hold: i >= firstHold}
		if !q.hold {
			q.key = kernel.Hex64(rng.Mix(course, uint64(i)))
		}
		m.pending = append(m.pending, q)
		if !soundBans(m.bans[q.key], q.Len()) {
			delete(m.bans, q.key)
		}
	}
}

// soundBans reports whether bans, which may come from a file, are different
// options and leave one over.
func soundBans(bans []int, options int) bool {
	n := len(bans)
	bans = slices.Compact(slices.Sorted(slices.Values(bans)))
	return n == 0 || len(bans) == n && n < options && bans[0] >= 0 && bans[n-1] < options
}

func (m *Match) questionFor(seat kernel.Seat) *question {
	for i := range m.pending {
		if m.pending[i].Seat == seat {
			return &m.pending[i]
		}
	}
	return nil
}

// Waiting returns the seats that have a prompt to answer, lowest first: one, or
// in a secret choice all who have not yet answered, or none when the game is over.
func (m *Match) Waiting() (seats []kernel.Seat) {
	for seat := range kernel.Seat(m.game.Seats()) {
		if m.questionFor(seat) != nil {
			seats = append(seats, seat)
		}
	}
	return seats
}

// Over reports whether the game has ended.
func (m *Match) Over() bool { return m.game.Over() }

// Settled reports whether no answer has been given in the step that is under way,
// so that a save holds a state alone.
func (m *Match) Settled() bool { return len(m.answers) == m.settled.answers }

// Digest is [kernel.Game.Digest]. It depends on hidden cards, so it is not for players.
func (m *Match) Digest() uint64 { return m.game.Digest() }

// ErrIllegalAnswer is wrapped by the error for an answer that is refused.
var ErrIllegalAnswer = errors.New("illegal answer")

// Answer gives a seat's answer, as its [view.Prompt] numbers them, and plays on
// to the next prompt. An illegal answer changes nothing.
//
// If the answer leads to a fault, the error is that [*kernel.Fault], which may name
// hidden cards. The match is back at the prompt, where that answer is no longer
// offered. If none is left there, it goes back a prompt further, and so on. Only
// when every way from its start faults does the game end as faulted.
func (m *Match) Answer(seat kernel.Seat, option int) error {
	q := m.questionFor(seat)
	switch {
	case m.Over():
		return fmt.Errorf("%w: the game is over", ErrIllegalAnswer)
	case q == nil:
		return fmt.Errorf("%w: %v has nothing to answer; the game waits for %v", ErrIllegalAnswer, seat, m.Waiting())
	case option < 0 || option >= q.Len():
		return fmt.Errorf("%w: %d is not from 0 to %d", ErrIllegalAnswer, option, q.Len()-1)
	case slices.Contains(m.bans[q.key], option):
		return fmt.Errorf("%w: %d led to a fault here, and is no longer offered", ErrIllegalAnswer, option)
	}
	fault := m.give(q, option)
	if fault != nil {
		m.retreat()
	}
	return fault
}

func (m *Match) give(q *question, option int) error {
	a := answer{SavedAnswer: m.game.SaveAnswer(&q.Prompt, option), key: q.key, options: q.Len(), held: m.held}
	if q.hold {
		a.Hold, a.holdsInARow = true, 1
		if n := len(m.answers); n > 0 {
			a.holdsInARow += m.answers[n-1].holdsInARow
		}
	}
	m.answers = append(m.answers, a)
	return m.run()
}

// retreat takes back the answers that lead only to faults.
func (m *Match) retreat() {
	n := len(m.answers) - 1
	for n >= 0 && len(m.bans[m.answers[n].key])+1 >= m.answers[n].options {
		n--
	}
	if n >= 0 {
		a := m.answers[n]
		m.bans[a.key] = append(m.bans[a.key], a.Option)
		// This way has been played before, with no fault.
		_ = m.rewind(n)
	}
}

// Undo takes back the last answer that was no hold's and all that followed from it,
// and returns whose it was. It reports false at the start, which for a loaded match is the
// beginning of the step in which it was saved. What a player has seen stays seen,
// so whether to allow it is up to the caller.
func (m *Match) Undo() (kernel.Seat, bool) {
	n := len(m.answers) - 1
	for n >= 0 && m.answers[n].Hold {
		n--
	}
	if n < 0 {
		return kernel.NoSeat, false
	}
	seat := m.answers[n].Seat
	_ = m.rewind(n)
	return seat, true
}

// Log returns the course of the game as a seat, or with NoSeat a spectator, may
// read it. It only grows, except when answers are taken back.
func (m *Match) Log(seat kernel.Seat) []view.Line { return m.game.LinesFor(m.lines, seat) }

// LogSince returns what Log has gained since a mark, and the mark of its end. The
// first mark is zero, and one holds until an answer is taken back. Marks count
// hidden lines too, so they are not for players.
func (m *Match) LogSince(seat kernel.Seat, mark int) (log []view.Line, end int) {
	return m.game.LinesFor(m.lines[min(mark, len(m.lines)):], seat), len(m.lines)
}

// Replay returns the game so far, without the answers that were taken back or
// are still secret. It is the same with holds as without.
func (m *Match) Replay() *Replay {
	if m.holdsEnabled {
		return m.withoutHolds().Replay()
	}
	r := replayOf(m.game, m.origin, m.start, m.asked)
	r.file.Waits, r.file.Course = !m.Over(), courseOf(m.game, m.dealt, m.lines)
	return r
}

// Origin returns what the match is played with.
func (m *Match) Origin() Origin { return m.origin }

// View is [kernel.Game.View] at the prompt, even in the middle of an effect. It adds who
// is to decide, and the seat's own prompt.
func (m *Match) View(seat kernel.Seat, language string) (v view.Game) {
	if q := m.questionFor(seat); q != nil {
		v = m.ids.View(m.game, seat, language, &q.Prompt, m.bans[q.key])
	} else {
		v = m.ids.View(m.game, seat, language, nil, nil)
	}
	v.Waiting = m.Waiting()
	return v
}
