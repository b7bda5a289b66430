package kernel_test

import (
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

func TestOnlyDesignersSeePrintedSecrets(t *testing.T) {
	game, err := loaded.Open(matchtest.Interpreter, matchtest.PackOfFiles(t,
		`{"format": 1, "name": "r", "stats": {"open": 0, "mine": {"sight": "owner"}, "ours": {"sight": "team"}, "none": {"sight": "nobody"}}}`,
		`{"name": "Riddle", "open": 1, "mine": 2, "ours": 3, "none": 4}`))
	if err != nil {
		t.Fatal(err)
	}
	rules := game.Linked().Rules
	if got := rules.Faces("")[0].Stats; !slices.Equal(got, []view.Stat{{Stat: "r:open", Value: "1"}}) {
		t.Errorf("players get %v", got)
	}
	if got := rules.DesignerFace(rules.Defs[0]).Stats; len(got) != 4 {
		t.Errorf("designers get %v", got)
	}
}
