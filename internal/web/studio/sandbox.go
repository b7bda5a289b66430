package studio

import (
	"encoding/json"
	"slices"
	"sync"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// sandbox is the name of the mod that lets a game with no phases be played.
const sandbox = "studio sandbox"

// A sandboxLinker adds the mod to each version of a game. It is safe for concurrent use.
type sandboxLinker struct {
	mu     sync.Mutex
	linker link.Relinker
}

// withRules returns a game that has phases as it is. Any other gets one, in which a
// player runs the effect of any card in their hand or in play.
func (s *sandboxLinker) withRules(game *loaded.Game) (*loaded.Game, error) {
	linked := game.Linked()
	if len(linked.Rules.Phases) > 0 {
		return game, nil
	}
	type object = map[string]any
	requires, zones, rules := object{}, []string{}, object{"rules": sandbox}
	for _, p := range linked.Packs {
		requires[p.Name()] = p.Version()
	}
	for _, z := range linked.Rules.Zones {
		if z.InPlay || z == linked.Rules.DrawTo {
			zones = append(zones, z.Qualified())
		}
	}
	for _, d := range linked.Definitions() {
		if d.Kind() == "rules" {
			rules = object{"patch": object{"rules": qualified(d)}}
		}
	}
	rules["phases"] = []object{{"phase": "sandbox", "main": true, "abilities": true, "actions": []object{
		{"action": "run", "zone": zones, "plays": true, "effect": "self.Run(targets...)"},
		{"action": "end turn", "effect": "g.EndPhase()"},
	}}}
	manifest, _ := json.Marshal(object{"format": source.Format, "name": sandbox, "requires": requires})
	definitions, _ := json.Marshal(rules)
	mod, err := source.Read(fstest.MapFS{"pack.json": {Data: manifest}, "rules.json": {Data: definitions}}, sandbox)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	linked, problems := s.linker.Link(linked.Packs[0], append(slices.Clone(linked.Packs[1:]), mod)...)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return loaded.New(game.Backend(), linked)
}
