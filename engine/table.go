package engine

import (
	"errors"
	"fmt"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
)

// A Table plays one game after another at full speed. It goes from one settled state
// to the next, and has every choice on the way made at once.
//
// Get one from cantrip.Game.NewTable.
type Table kernel.Game

func (t *Table) game() *kernel.Game { return (*kernel.Game)(t) }

// Start begins a new game, reusing the memory of the last. The rules' set-up is the
// first step.
func (t *Table) Start(s Setup) error {
	setup, err := t.game().Rules().Resolve(kernel.NamedSetup(s))
	if err != nil {
		return err
	}
	return t.game().Start(setup)
}

// SetDecider has d answer all prompts from now on.
func (t *Table) SetDecider(d Decider) { t.game().SetDecider(decider{d, t.game()}) }

// SetBots has bots answer all prompts from now on. They take the seats in turn, so a
// single one plays them all. The same seed gives the same answers in the same game.
func (t *Table) SetBots(seed uint64, first Bot, others ...Bot) {
	bots := []world.Bot{botAdapter{first}}
	for _, b := range others {
		bots = append(bots, botAdapter{b})
	}
	world.NewLineup(t.game()).Seat(seed, bots...)
}

// Play takes steps until the game is over. The error is the [*view.Fault] that ended
// it, or else that of a bot or for a wrong answer, after which only Start and CopyFrom
// make the table usable again.
func (t *Table) Play() error { return t.ifStarted((*kernel.Game).Play) }

// Step goes from one settled state to the next, and fails like Play.
func (t *Table) Step() error { return t.ifStarted((*kernel.Game).Step) }

func (t *Table) ifStarted(play func(*kernel.Game) error) error {
	if !t.game().Started() {
		return errors.New("the table has no game: call Start first")
	}
	return play(t.game())
}

// Clone returns a copy of a table that stands between steps, with no decider or bots.
func (t *Table) Clone() *Table { return (*Table)(t.game().Clone()) }

// CopyFrom gives t the state of another table of the same game, which stands between
// steps. It allocates nothing once t has held a state of that size.
func (t *Table) CopyFrom(other *Table) { t.game().CopyFrom(other.game()) }

// Seats returns the number of players.
func (t *Table) Seats() int { return t.game().Seats() }

// Turn returns the number of the turn, from 1.
func (t *Table) Turn() int { return t.game().Turn() }

// Decisions returns how many prompts have been answered.
func (t *Table) Decisions() int { return t.game().Decisions() }

// Over reports whether the game has ended.
func (t *Table) Over() bool { return t.game().Over() }

// Result returns how a game that is over ended.
func (t *Table) Result() view.Result { return t.game().Result() }

// Digest is a hash of all that has happened so far. It depends on hidden cards, so
// it is not for players.
func (t *Table) Digest() uint64 { return t.game().Digest() }

// Score runs the rules' "score" for a seat, or gives zero if they have none. A fault
// ends the game and is returned.
func (t *Table) Score(seat view.Seat) (float64, error) {
	if seat < 0 || int(seat) >= t.Seats() {
		return 0, fmt.Errorf("%v does not play at this table", seat)
	}
	return t.game().Score(seat)
}

// View returns what a seat, or with [view.NoSeat] a spectator, may know. Cards are in
// the language with that tag where they have it. It never changes the game.
func (t *Table) View(seat view.Seat, language string) view.Game {
	return t.game().View(seat, language)
}

// A Decider answers prompts on the spot. It is the quickest way to play; unlike a
// [Bot], it cannot look ahead.
type Decider interface {
	// Decide returns a number from 0 up to but not including p.Len(). It must not play
	// on the table or keep p.
	Decide(p Prompt) int
}

// A Prompt asks one player to pick one option.
type Prompt struct {
	prompt *kernel.Prompt
	game   *kernel.Game
}

// Seat returns who is asked.
func (p Prompt) Seat() view.Seat { return p.prompt.Seat }

// Len returns the number of options.
func (p Prompt) Len() int { return p.prompt.Len() }

// View returns what a person in the seat would be shown, with the prompt.
func (p Prompt) View(language string) view.Game { return p.game.ViewAt(p.prompt, language) }

type decider struct {
	Decider
	game *kernel.Game
}

func (d decider) Decide(p *kernel.Prompt) int { return d.Decider.Decide(Prompt{p, d.game}) }
