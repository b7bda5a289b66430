package kernel_test

import (
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// BenchmarkPayment taps ten lands, two at a time.
func BenchmarkPayment(b *testing.B) {
	g := openGame(b, testpacks.Compiled(), "duel").NewGame()
	r, two := g.Rules(), &kernel.Cost{Generic: 2}
	land := r.Defs[slices.IndexFunc(r.Defs, func(d *kernel.Def) bool { return d.Name == "Cinder Crag" })]
	field := r.Zones[slices.IndexFunc(r.Zones, func(z *kernel.Zone) bool { return z.ID == "field" })]
	for b.Loop() {
		if err := g.Clear(kernel.Setup{}); err != nil {
			b.Fatal(err)
		}
		for range 10 {
			g.Place(land, 0, field, kernel.AnyPosition)
		}
		paid := 0
		err := g.Try(func() {
			for g.Pay(two, 0, 0) {
				paid++
			}
		})
		if err != nil || paid != 5 {
			b.Fatalf("paid %d times: %v", paid, err)
		}
	}
}
