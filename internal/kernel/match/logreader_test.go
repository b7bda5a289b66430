package match_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

func TestLogReaderFollowsAnswersAndUndos(t *testing.T) {
	pack, err := source.Open("duel")
	if err != nil {
		t.Fatal(err)
	}
	game, err := loaded.Open(shipped.Registry(), pack)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(6) {
		m, err := game.NewMatch(kernel.Setup{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		seat, random := kernel.Seat(seed%3)-1, rand.New(rand.NewPCG(seed, 1))
		reader := m.NewLogReader(seat)
		var before []view.Line
		read := func() {
			want, same := m.Log(seat), 0
			for same < min(len(want), len(before)) && want[same] == before[same] {
				same++
			}
			log, kept := reader.Read()
			if kept != same || !slices.Equal(log, want) {
				t.Fatalf("seed %d: kept %d of %d lines, want %d of %d", seed, kept, len(log), same, len(want))
			}
			before = want
		}
		read()
		if seed >= 3 {
			m.Hold(0, 1)
		}
		for step := 0; step < 300 && !m.Over(); step++ {
			if random.IntN(20) == 0 {
				for range 1 + random.IntN(12) {
					m.Undo()
				}
			} else if err := matchtest.AnswerAtRandom(m, random); err != nil {
				t.Fatal(err)
			}
			if random.IntN(3) == 0 {
				read()
			}
		}
	}
}
