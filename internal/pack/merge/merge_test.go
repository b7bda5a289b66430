package merge_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// TestMergingLeavesPacksAsTheyWere merges one game with several versions of a mod's file,
// as an editor does with unsaved text.
func TestMergingLeavesPacksAsTheyWere(t *testing.T) {
	files := fstest.MapFS{
		"game/pack.json":  {Data: []byte(`{"format": 1, "name": "game"}`)},
		"game/cards.json": {Data: []byte(`[{"group": "Bug", "type": "Small Insect"}, {"name": "Ant", "groups": "Bug"}]`)},
		"mod/pack.json":   {Data: []byte(`{"format": 1, "name": "mod", "requires": {"game": "*"}}`)},
	}
	read := func(name string) *source.Pack {
		folder, _ := files.Sub(name)
		p, err := source.Read(folder, name)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	game, mod := read("game"), read("mod")
	for _, c := range []struct{ patches, want string }{
		{`{"patch": "Ant", "type": {"add": "Red", "remove": "Small"}}`, "Insect Red"},
		{`[{"patch": "Bug", "type": "Beast"}, {"patch": "Ant", "type": {"add": "Red"}}]`, "Beast Red"},
		{`[]`, "Small Insect"},
	} {
		var problems diag.List
		r := decode.Reader{Problems: &problems}
		order, _ := merge.Order(r, []*source.Pack{mod.With("patches.json", []byte(c.patches)), game})
		set := merge.Merge(r, order, merge.NewStats()).Set
		ant, err := set.Of(merge.Card).Find(nil, "Ant")
		if err != nil || len(problems) > 0 {
			t.Fatal(err, problems)
		}
		var types []string
		for _, item := range set.List(ant, "type") {
			types = append(types, item.Node.Text)
		}
		if got := strings.Join(types, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.patches, got, c.want)
		}
	}
}
