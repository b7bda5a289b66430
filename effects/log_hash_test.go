package effects_test

import (
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

// The body logs until its budget is spent, so the digests agree only if the text and its price do.
func TestAnUnreadLineIsLoggedAsAReadOne(t *testing.T) {
	for _, operands := range []string{
		`drone, " rolls ", -700, 3, you, drone.AsTarget(), "."`,
		`1, 2, 3, 4, 5, 6, 7, 8, 9, "", "", "", "", "", "", "", drone`,
		`drone, Card{}, 1.5, g, nil, drone.Def()`,
		`drone, strings.Repeat("a", 2000)`,
	} {
		setup := `drone := you.Create("Drone", Field); for { g.Log(` + operands + `) }`
		pack, err := source.Read(fstest.MapFS{
			"pack.json": {Data: []byte(`{"format": 1, "name": "hive", "limits": {"steps": 500}}`)},
			"game.json": {Data: []byte(`[{"name": "Drone"}, {"rules": "Hive", "phases": [{"phase": "day"}], "setup": ` + strconv.Quote(setup) + `}]`)},
		}, "hive")
		if err != nil {
			t.Fatal(err)
		}
		game, err := loaded.Open(interp.New(effectsapi.API()), pack)
		if err != nil {
			t.Fatal(err)
		}
		read, unread, lines := game.NewGame(), game.NewGame(), 0
		read.Observe(func(l kernel.Line) { lines += int(kernel.Bool(l.Logged)) })
		for _, g := range []*kernel.Game{read, unread} {
			err = g.Start(kernel.Setup{})
			if err == nil {
				err = g.Play()
			}
			if err == nil {
				t.Fatalf("%s: the budget was not spent", operands)
			}
		}
		if lines < 10 || read.Digest() != unread.Digest() {
			t.Errorf("%s: after %d lines the digests are %x and %x", operands, lines, read.Digest(), unread.Digest())
		}
	}
}
