package shipped_test

import (
	"testing"

	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/cards/cardtest"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/live"
)

func TestScenarios(t *testing.T) {
	backends := []cardtest.Backend{
		{Name: "interp", Backend: live.NewInterpreter()}, {Name: "compiled", Backend: shipped.Registry()},
	}
	for _, name := range cards.Shipped() {
		t.Run(name, func(t *testing.T) {
			pack, err := cards.Open(name)
			if err != nil {
				t.Fatal(err)
			}
			cardtest.Run(t, backends, pack)
		})
	}
}
