package testpacks

import (
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/interp"
)

// Compiled returns the code of the test packs together with that of the shipped
// packs, which some of them require.
func Compiled() body.Backend { return withShipped{Registry(), shipped.Registry()} }

type withShipped struct{ own, shipped *body.Registry }

func (c withShipped) Load(u *body.Unit) (body.Func, error) {
	if c.own.Has(u) {
		return c.own.Load(u)
	}
	return c.shipped.Load(u)
}

// OnBothBackends runs test as the subtests "interp" and "compiled".
func OnBothBackends(t *testing.T, test func(*testing.T, body.Backend)) {
	t.Helper()
	t.Run("interp", func(t *testing.T) { test(t, interp.New(effectsapi.API())) })
	t.Run("compiled", func(t *testing.T) { test(t, Compiled()) })
}
