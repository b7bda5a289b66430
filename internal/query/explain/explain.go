// Package explain has the answers of `cantrip explain`.
//
// explain.go sets up a position and asks the kernel how each value came about. settings.go says
// which file set each key of a definition, and text.go what phrases generated from a card's text.
// odds.go computes the exact distribution of a weighted table, by convolving those of its entries.
package explain

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
)

// A Question asks about the cards of a definition, or without one about the
// player or the game that Name gives.
type Question struct {
	Name string
	Def  *kernel.Def
	// Stat is empty for all that are not simply at their default.
	Stat string
	// Scenario names the one whose end is the position. Without it, the card is
	// alone in play.
	Scenario string
}

// An Answer explains one value.
type Answer struct {
	Object string
	Stat   string
	kernel.Explanation
	kind kernel.StatKind
}

// MarshalJSON gives numbers and bools as such, and any other value as it is shown.
func (a Answer) MarshalJSON() ([]byte, error) {
	typed := func(shown string) any {
		if (a.kind == kernel.IntStat || a.kind == kernel.DecimalStat || a.kind == kernel.BoolStat) && json.Valid([]byte(shown)) {
			return json.RawMessage(shown)
		}
		return shown
	}
	return json.Marshal(struct {
		Object  string          `json:"object"`
		Stat    string          `json:"stat"`
		Base    any             `json:"base"`
		Own     bool            `json:"own"`
		Reasons []kernel.Reason `json:"reasons"`
		Value   any             `json:"value"`
	}{a.Object, a.Stat, typed(a.Base), a.Own, append([]kernel.Reason{}, a.Reasons...), typed(a.Value)})
}

var sideName = regexp.MustCompile(`^(game|p[1-9][0-9]?)$`)

// IsSide reports whether a name is that of a player or of the game.
func IsSide(name string) bool { return sideName.MatchString(name) }

// Values answers a question. A fault in working a value out is the error.
func Values(g *loaded.Game, q Question) (answers []Answer, err error) {
	game, stats := g.NewGame(), slices.DeleteFunc(slices.Clone(g.Linked().Rules.Stats), func(st *kernel.Stat) bool { return st.Pack == "" })
	if q.Stat != "" {
		st, err := g.Linked().Stat(q.Stat)
		if err != nil {
			return nil, err
		}
		stats = []*kernel.Stat{st}
	}
	if err := arrange(g, game, q); err != nil {
		return nil, err
	}
	objects := find(game, q)
	if len(objects) == 0 {
		return nil, fmt.Errorf("there is no %s in that position", q.Name)
	}
	err = game.Try(func() {
		for _, id := range objects {
			for _, st := range stats {
				x := game.Explain(id, st)
				reached := len(x.Reasons) > 0 && x.Reasons[0].Verdict != kernel.OutOfReach
				if q.Stat != "" || reached || x.Value != game.Show(st, st.Default) {
					answers = append(answers, Answer{describe(game, id), st.ID, x, st.Kind})
				}
			}
		}
	})
	return answers, err
}

func arrange(g *loaded.Game, game *kernel.Game, q Question) error {
	if q.Scenario != "" {
		s, err := Scenario(g, q.Scenario)
		if err == nil {
			s.Play(game) // A scenario that fails is the one most worth explaining.
		}
		return err
	}
	if err := game.Clear(kernel.Setup{}); err != nil || q.Def == nil {
		return err
	}
	zones := game.Rules().Zones
	if q.Def.Abstract || len(zones) == 0 {
		return errors.New("no card can be made of " + q.Def.ID + ", so it has no values")
	}
	inPlay := max(slices.IndexFunc(zones, func(z *kernel.Zone) bool { return z.InPlay }), 0)
	return game.Try(func() { game.Place(q.Def, 0, zones[inPlay], kernel.AnyPosition) })
}

// Scenario returns the scenario with a name, or else the only one that has it as a part.
func Scenario(g *loaded.Game, name string) (*scenario.Scenario, error) {
	all, _ := scenario.Read(g.Linked())
	if i := slices.IndexFunc(all, func(s *scenario.Scenario) bool { return s.Name == name }); i >= 0 {
		return all[i], nil
	}
	all = slices.DeleteFunc(all, func(s *scenario.Scenario) bool { return !strings.Contains(fold.Name(s.Name), fold.Name(name)) })
	switch len(all) {
	case 0:
		return nil, fmt.Errorf("no scenario has %q in its name", name)
	case 1:
		return all[0], nil
	}
	return nil, fmt.Errorf("%d scenarios have %q in their names, such as %q and %q", len(all), name, all[0].Name, all[1].Name)
}

func find(game *kernel.Game, q Question) (ids []kernel.ID) {
	if q.Def == nil && q.Name == "game" {
		return []kernel.ID{kernel.TheGame}
	}
	for seat := range kernel.Seat(game.Seats()) {
		if q.Def == nil && seat.String() == q.Name {
			return []kernel.ID{kernel.Player(seat)}
		}
		for _, z := range game.Rules().Zones {
			for _, id := range slices.Backward(game.Pile(z, seat)) {
				if game.Def(id) == q.Def && (seat == 0 || !z.Shared) {
					ids = append(ids, id)
				}
			}
		}
	}
	return ids
}

func describe(game *kernel.Game, id kernel.ID) string {
	switch z := game.Zone(id); {
	case z == nil:
		return game.Name(id)
	case z.Shared:
		return game.Name(id) + " in " + z.ID
	default:
		return fmt.Sprintf("%s in %s's %s", game.Name(id), game.Controller(id), z.ID)
	}
}
