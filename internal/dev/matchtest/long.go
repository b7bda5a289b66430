package matchtest

import (
	"fmt"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

// LongGame returns a game that nobody wins, in which each turn is one choice between two
// actions. Its state keeps its size, so only its history grows.
func LongGame(tb testing.TB) *loaded.Game {
	tb.Helper()
	pack, err := source.Read(fstest.MapFS{
		"pack.json": {Data: []byte(`{"format": 1, "name": "long", "stats": {"life": 20}}`)},
		"rules.json": {Data: []byte(`[{"rules": "Long", "phases": ["main"]}, {"phase": "main", "actions": [
			{"action": "walk", "effect": "you.Add(Life, 1); g.EndTurn()"},
			{"action": "run", "effect": "you.Add(Life, 2); g.EndTurn()"}]}]`)},
	}, "long")
	if err != nil {
		tb.Fatal(err)
	}
	game, err := loaded.Open(interp.New(effectsapi.API()), pack)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

// A LongPlay gives so many answers in a new match of a [LongGame].
type LongPlay func(tb testing.TB, game *loaded.Game, answers int)

// CheckCostPerAnswer fails if an answer allocates much more in a match ten times as long.
// It counts for the whole process, so the test must not be parallel.
func CheckCostPerAnswer(t *testing.T, play LongPlay) {
	t.Helper()
	const few = 40
	game := LongGame(t)
	allocations := func(answers int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		play(t, game, answers)
		runtime.ReadMemStats(&after)
		return after.Mallocs - before.Mallocs
	}
	allocations(1) // The game's bodies are compiled on first use.
	short, long := allocations(few), allocations(10*few)
	if long > 13*short {
		t.Errorf("%d answers allocate %d times, and ten times as many %d times", few, short, long)
	}
}

// BenchmarkAnswers reports the time of an answer in a match, and in one ten times as long.
func BenchmarkAnswers(b *testing.B, play LongPlay) {
	game := LongGame(b)
	for _, answers := range []int{300, 3000} {
		b.Run(fmt.Sprint(answers), func(b *testing.B) {
			for b.Loop() {
				play(b, game, answers)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*answers), "µs/answer")
		})
	}
}
