package effectbench

import (
	"embed"
	"fmt"
	"io/fs"

	fx "github.com/cantrip-cards/cantrip/effects"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

//go:embed packs
var packs embed.FS

// A Form is a way to write and run an effect.
type Form string

// The forms.
const (
	Generated  Form = "generated"
	Budgeted   Form = "by hand"
	Unbudgeted Form = "no budgets"
	Yaegi      Form = "yaegi"
	Lua        Form = "gopher-lua"
	// Stoppable is Lua with a context, its only way to end an endless loop.
	Stoppable Form = "gopher-lua, stoppable"
)

// Forms returns all forms, with Generated first.
func Forms() []Form { return []Form{Generated, Budgeted, Unbudgeted, Yaegi, Lua, Stoppable} }

// Effects returns the names of the effects.
func Effects() []string {
	return []string{"Swarm", "Drain", "Snipe", "Rally", "Podium", "Showdown", "Census", "Skirmish", "Bargain", "Sift"}
}

type effect = func(*body.Budget, fx.Game, fx.Card, fx.Player, []fx.Target, fx.Event)

// names are the pack's, for the forms that are not linked.
type names struct {
	power, health, rank, suit, life, score fx.Stat
	deck, hand, field                      fx.Zone
}

func namesOf(u *body.Unit) (*names, error) {
	n, l := new(names), body.NewLinker(u)
	for ident, into := range map[string]any{
		"Power": &n.power, "Health": &n.health, "Rank": &n.rank, "Suit": &n.suit, "Life": &n.life, "Score": &n.score,
		"Deck": &n.deck, "Hand": &n.hand, "Field": &n.field,
	} {
		l.Name(into, 0, "", ident)
	}
	return n, l.Err()
}

func linkPacks() (*link.Linked, error) {
	files, err := fs.Sub(packs, "packs/bench")
	if err != nil {
		return nil, err
	}
	pack, err := source.Read(files, "bench")
	if err != nil {
		return nil, err
	}
	linked, problems := link.Link(pack)
	return linked, problems.Err()
}

// load returns the effect called name, whose body is u, in one form.
func load(form Form, name string, u *body.Unit) (body.Func, error) {
	n, err := namesOf(u)
	if err != nil {
		return nil, err
	}
	switch form {
	case Generated:
		return Registry().Load(u)
	case Yaegi:
		return interp.New(effectsapi.API()).Load(u)
	case Budgeted:
		return budgeted(n)[name], nil
	case Unbudgeted:
		return unbudgeted(n)[name], nil
	case Lua, Stoppable:
		effects, err := inLua(n, form == Stoppable)
		return effects[name], err
	}
	return nil, fmt.Errorf("there is no form %q", form)
}

// singleFunc is a back end with one function.
type singleFunc struct{ fn body.Func }

func (l *singleFunc) Load(*body.Unit) (body.Func, error) { return l.fn, nil }

// A Fixture is a game in which one effect can run again and again.
type Fixture struct {
	game    *kernel.Game
	runner  kernel.Runner
	backend *singleFunc
	body    kernel.Body
}

// NewFixture returns a game with seven cards in each deck, hand and field.
func NewFixture(form Form, name string) (*Fixture, error) {
	linked, err := linkPacks()
	if err != nil {
		return nil, err
	}
	card, err := linked.Card(name)
	if err != nil {
		return nil, err
	}
	t := &Fixture{body: card.Spell.Effect, backend: new(singleFunc)}
	t.backend.fn, err = load(form, name, linked.Units()[t.body-1])
	if err != nil {
		return nil, err
	}
	program := abi.NewProgram(linked, t.backend, body.DefaultLimits(), false)
	t.game = kernel.NewGame(linked.Rules, func(g *kernel.Game) kernel.Runner {
		t.runner = program.NewRunner(g)
		return t.runner
	})
	if err := t.game.Clear(kernel.Setup{}); err != nil {
		return nil, err
	}
	for _, id := range []string{"Dog", "Ant", "Elk", "Bee", "Crab", "Bee", "Dog"} {
		def, err := linked.Card(id)
		if err != nil {
			return nil, err
		}
		for _, zone := range linked.Rules.Zones {
			if zone.ID == "deck" || zone.ID == "hand" || zone.ID == "field" {
				t.game.Place(def, 0, zone, kernel.AnyPosition)
				t.game.Place(def, 1, zone, kernel.AnyPosition)
			}
		}
	}
	return t, nil
}

// Run runs the effect n times for the first player, each with a fresh budget.
func (t *Fixture) Run(n int) error {
	frame := new(kernel.Frame)
	return t.game.Try(func() {
		for range n {
			t.runner.Effect(t.body, frame)
		}
	})
}
