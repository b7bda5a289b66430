package bigpack_test

import (
	"fmt"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/bench/bigpack"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

func TestEveryBodyIsValidAndDifferent(t *testing.T) {
	dir := t.TempDir()
	if err := bigpack.New(250, 100).Write(dir); err != nil {
		t.Fatal(err)
	}
	linked, problems, err := check.Open(dir)
	if err != nil || len(problems) > 0 {
		t.Fatal(err, problems)
	}
	keys := map[body.Key]bool{}
	for _, u := range linked.Units() {
		if u.Scope.Name == "big" {
			keys[u.Key()] = true
		}
	}
	if len(keys) != 250 {
		t.Errorf("250 cards have %d different bodies", len(keys))
	}
}

// BenchmarkOpen is what a release does before it plays, for profiling.
func BenchmarkOpen(b *testing.B) {
	dir := b.TempDir()
	if err := bigpack.New(30_000, 1000).Write(dir); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		pack, err := source.Open(dir)
		if err == nil {
			_, err = loaded.Open(nil, pack)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkDuel plays duel with more cards outside its decks, without building them.
func BenchmarkDuel(b *testing.B) {
	for _, size := range []int{0, 30_000} {
		dir := b.TempDir()
		if err := bigpack.New(size, 1000).Write(dir); err != nil {
			b.Fatal(err)
		}
		pack, err := source.Open(dir)
		if err != nil {
			b.Fatal(err)
		}
		// Hiding the registry's Has lets it lack the bodies that never run.
		game, err := loaded.Open(struct{ body.Backend }{shipped.Registry()}, pack)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if r, err := sim.Run(b.Context(), game, sim.Options{Games: 1000, Workers: 1}); err != nil || r.Faults > 0 {
					b.Fatal(err, r.FirstFault)
				}
			}
		})
	}
}
