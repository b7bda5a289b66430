package link_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

func TestBadDeclarations(t *testing.T) {
	for _, c := range []struct{ manifest, card, want string }{
		{`"players": 17`, ``, "from 1 to 16"},
		{`"players": {"min": 3, "max": 2}`, ``, "from 3 to 16"},
		{`"teams": 3`, ``, "from 1 to 2"},
		{`"draw": {"from": "dekc"}`, ``, `did you mean "deck"?`},
		{`"zones": {"a": {"capacity": 1, "positions": 1}}`, ``, "not both"},
		{`"zones": {"a": {"overflow": "grave"}}`, ``, "never overflows"},
		{`"zones": {"a": {"sight": "all"}}`, ``, "everyone, nobody, owner, team"},
		{`"zones": {"a:b": {}}`, ``, "cannot be a name"},
		{`"zones": {"Hand": {}}`, ``, `"hand" counts as the same`},
		{`"stats": {"hit points": 0, "hit_points": 0}`, ``, "duplicate stat"},
		{`"stats": {"a": [1]}`, ``, "a stat's default is"},
		{`"stats": {"a": {"type": "enum"}}`, ``, `an enum needs a list of "values"`},
		{`"stats": {"a": {"values": ["é", "E"]}}`, ``, "listed twice"},
		{`"stats": {"a": {"values": ["red"], "default": "blue"}}`, ``, "its values are red"},
		{`"stats": {"a": {"counts": {"b": 1}}, "b": true}`, ``, "a counter is an integer stat"},
		{`"stats": {"a": {"was": 1}}`, ``, "expected a string"},
		{`"stats": {"a": 0}, "resources": {"X": "a"}`, ``, "cannot be a resource's symbol"},
		{`"stats": {"a": 0}, "resources": {"A": "a", "a": "a"}`, ``, "declared twice"},
		{`"stats": {"a": true}, "resources": {"A": "a"}`, ``, "an integer stat"},
		{`"stats": {"a": 0}`, `, "a": 1.5`, "a is a whole number"},
		{`"stats": {"a": 0}`, `, "a": 1e30`, "too large"},
		{`"stats": {"a": {"of": "player"}}`, `, "a": 1`, "a card has no a"},
		{`"stats": {"a": {"type": "card"}}`, `, "a": "Bee"`, `unknown card "Bee"`},
		{`"stats": {"a": {"was": "b"}}`, `, "a": 1, "stats": {"a": 2}`, `also given under "stats"`},
		{`"types": "Ghost"`, `, "modifiers": [{"gain": "Gost"}]`, `did you mean "Ghost"?`},
	} {
		t.Run(c.want, func(t *testing.T) {
			pack, err := source.Read(fstest.MapFS{
				"pack.json": {Data: []byte(`{"format": 1, "name": "toy", ` + c.manifest + `}`)},
				"ant.json":  {Data: []byte(`{"name": "Ant"` + c.card + `}`)},
			}, "")
			if err != nil {
				t.Fatal(err)
			}
			if _, problems := link.Link(pack); len(problems) != 1 || !strings.Contains(problems.Error(), c.want) {
				t.Errorf("want one problem that holds %q, got %d: %v", c.want, len(problems), problems)
			}
		})
	}
}
