package shipped_test

import (
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/cards/cardtest"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/interp"
)

func TestDelveRandomGames(t *testing.T) {
	const games = 1000
	d := newDelver(t, openShipped(t, "delve", shipped.Registry()))
	seen := map[*kernel.Def]bool{}
	d.decide = func(p *kernel.Prompt) int {
		for _, z := range d.Rules().Zones {
			for _, id := range d.Pile(z, 0) {
				seen[d.Def(id)] = true
			}
		}
		return d.Bot.Decide(p)
	}
	if wins := d.play(t, games); wins < games/50 || wins > games/4 {
		t.Errorf("random play wins %d of %d games, want 2%% to 25%%", wins, games)
	}
	for _, def := range d.Rules().Defs {
		if !def.Abstract && def.Pack == "delve" && !seen[def] {
			t.Errorf("%s never appears", def.ID)
		}
	}
	if len(seen) < 50 {
		t.Errorf("%d cards appear, want at least 50", len(seen))
	}
}

func TestDelveRewardsCare(t *testing.T) {
	short.Skip(t)
	const games = 300
	d := newDelver(t, openShipped(t, "delve", shipped.Registry()))
	for _, class := range []string{"Quarrier", "Latchpicker", "Lampwarden"} {
		wins := func(decide func(*kernel.Prompt) int) int {
			d.decide = func(p *kernel.Prompt) int {
				if d.Decisions() > 0 {
					return decide(p)
				}
				return best(p, func(i int) int { return int(kernel.Bool(d.OptionDef(p, i).ID == class)) })
			}
			return d.play(t, games)
		}
		random, careful := wins(d.Bot.Decide), wins(d.carefully)
		t.Logf("%s: random play wins %d of %d games, careful play %d", class, random, games, careful)
		if careful < 2*random || careful < games/4 || careful > games*9/10 {
			t.Errorf("%s: careful play should win twice as often as random play, and 25%% to 90%% of games", class)
		}
	}
}

func TestDelveConforms(t *testing.T) {
	short.Skip(t)
	t.Run("compiled", func(t *testing.T) {
		cardtest.Conform(t, (*cantrip.Game)(openShipped(t, "delve", shipped.Registry())), cardtest.Options{Games: 5})
	})
	t.Run("interp", func(t *testing.T) {
		cardtest.Conform(t, (*cantrip.Game)(openShipped(t, "delve", interp.New(effectsapi.API()))), cardtest.Options{Games: 1, Decisions: 40})
	})
}

// A delver plays games of delve with a way of deciding that a test gives it.
type delver struct {
	*sim.Driver
	decide func(*kernel.Prompt) int
}

func newDelver(t *testing.T, g *loaded.Game) *delver {
	t.Helper()
	table, err := sim.NewDriver(g, sim.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	d := &delver{Driver: table}
	table.SetDecider(d)
	return d
}

func (d *delver) Decide(p *kernel.Prompt) int { return d.decide(p) }

// play returns the number of wins, and fails unless all other games are lost.
func (d *delver) play(t *testing.T, games int) (wins int) {
	t.Helper()
	for number := range games {
		if err := d.PlayGame(number); err != nil {
			t.Fatalf("game %d: %v", number, err)
		}
		if d.Won(0) {
			wins++
		} else if reason := d.Result().Reason; reason != "" {
			t.Fatalf("game %d is a draw: %s", number, reason)
		}
	}
	return wins
}

func best(p *kernel.Prompt, worth func(option int) int) (choice int) {
	for i := range p.Len() {
		if worth(i) > worth(choice) {
			choice = i
		}
	}
	return choice
}

func (d *delver) get(id kernel.ID, stat string) int {
	stats := d.Rules().Stats
	return int(d.Get(id, stats[slices.IndexFunc(stats, func(s *kernel.Stat) bool { return s.ID == stat })]))
}

func (d *delver) pile(zone string) []kernel.ID {
	zones := d.Rules().Zones
	return d.Pile(zones[slices.IndexFunc(zones, func(z *kernel.Zone) bool { return z.ID == zone })], 0)
}

// carefully follows a few rules of thumb, and looks at nothing that a player cannot.
func (d *delver) carefully(p *kernel.Prompt) int {
	return best(p, func(i int) int {
		switch card := p.Options[i].Object; p.Kind {
		case kernel.ChooseDef:
			return slices.Index([]string{"Second Breath", "Cornered", "Ledge Walker", "Hod Carrier"}, d.OptionDef(p, i).ID)
		case kernel.ChooseAction:
			return d.worth(d.OptionAbility(p, i).ID, card)
		default:
			return d.get(card, "hardness") + d.get(card, "vitality")
		}
	})
}

// worth ranks an action. Descending has 0, so what is below that is left undone.
func (d *delver) worth(action string, card kernel.ID) int {
	const now, never = 1000, -1000
	when := func(good bool) int {
		if good {
			return now
		}
		return never
	}
	hero := d.Root(d.pile("field")[0])
	wounds, oil, last := d.get(hero, "wounds"), d.get(kernel.Player(kernel.Seat(0)), "oil"), d.get(hero, "level") == 4
	switch action {
	case "descend":
		return 0
	case "strike", "lunge":
		worth := 2 * (d.get(card, "wounds") - d.get(card, "vitality"))
		if last && d.Def(card).ID == "The Last Founder" {
			worth = 0
		}
		hard := d.get(hero, "attack")-d.get(card, "armour") < 14
		return worth + int(kernel.Bool(hard == (action == "lunge")))
	case "dig":
		worth := map[string]int{"Strongroom Door": 40, "Ore Vein": 30, "Brick Wall": 50, "Barred Door": 20}[d.Def(card).ID] - d.get(card, "hardness")
		if oil <= 3*(4-d.get(hero, "level")) {
			worth -= 100
		}
		return worth
	case "take":
		for _, held := range d.AppendAttachments(nil, hero) {
			if d.get(held, "slot") == d.get(card, "slot") {
				return when(d.rank(card) > d.rank(held))
			}
		}
		return when(d.rank(card) >= 0)
	case "reforge":
		return when(oil > 2 && d.get(card, "hardness") >= 6)
	}
	switch d.Def(card).ID {
	case "Moss Cordial", "Lampwarden":
		return when(wounds >= 10)
	case "Cinder Pot", "Quicklime", "Slag Salve":
		return when(last)
	}
	return now
}

// rank orders the gear that is worth taking up, and is -1 for the rest.
func (d *delver) rank(gear kernel.ID) int {
	return slices.Index([]string{
		"Grandmother's Pick", "Wick Hook", "Tuning Sword", "Borrowed Bodkin", "Skimming Blade",
		"Scale Apron", "Ring Shirt", "Crucible Lid", "Dancer's Bell", "Bent Farthing",
	}, d.Def(gear).ID)
}
