package matchtest

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// LongGame returns a game that nobody wins, in which each turn is one choice between two
// actions. Its state keeps its size, so only its history grows.
func LongGame(tb testing.TB) *loaded.Game {
	tb.Helper()
	return longGame(tb, "you.Add(Life, 1); g.EndTurn()")
}

// TokenGame is a [LongGame] in which each action makes tokens, and removes those of the last.
// Some leave the game while an ability of theirs is still scheduled.
func TokenGame(tb testing.TB) *loaded.Game {
	tb.Helper()
	return longGame(tb, `for _, c := range g.Cards(Field) { you.Add(Life, c.Get(Power)); c.Remove() }
		for i := range 4 { you.Create("Spark", Field).Set(Power, i) }
		if g.Turn()%5 == 0 { you.Top(Field).Run() }
		g.EndTurn()`)
}

// QuestionGame is a [LongGame] in which each action asks for five thousand numbers in one step.
// Answering 2 faults.
func QuestionGame(tb testing.TB) *loaded.Game {
	tb.Helper()
	return longGame(tb, "for range 5000 { you.Add(Life, 2/(2-you.ChooseNumber(0, 2))) }; g.EndTurn()")
}

func longGame(tb testing.TB, effect string) *loaded.Game {
	tb.Helper()
	pack := PackOfFiles(tb, `{"format": 1, "name": "long", "stats": {"life": 20, "power": 0}}`, fmt.Sprintf(`[
		{"rules": "Long", "phases": ["main"]},
		{"phase": "main", "actions": [{"action": "walk", "effect": %[1]q}, {"action": "run", "effect": %[1]q}]},
		{"name": "Spark", "effect": "g.Schedule(\"fade\", self)"},
		{"ability": "fade", "on": "turn", "if": "g.Turn()%%70 == 0", "effect": "g.Log(self.Name())"}]`, effect))
	game, err := loaded.Open(Interpreter, pack)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

// A LongPlay gives so many answers, each the first on offer, in a new match of a [LongGame] or its like.
type LongPlay func(tb testing.TB, game *loaded.Game, answers int)

// longGames are the ways in which a match can be long.
var longGames = map[string]func(testing.TB) *loaded.Game{"turns": LongGame, "tokens": TokenGame, "questions": QuestionGame}

// CheckCostPerAnswer fails if an answer allocates much more in a match ten times as long.
// It counts for the whole process, so the test must not be parallel.
func CheckCostPerAnswer(t *testing.T, play LongPlay) {
	t.Helper()
	const few = 40
	for name, open := range longGames {
		game := open(t)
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
			t.Errorf("%s: %d answers allocate %d times, and ten times as many %d times", name, few, short, long)
		}
	}
}

// BenchmarkAnswers reports the time of an answer in a match, and in one ten times as long.
func BenchmarkAnswers(b *testing.B, play LongPlay) {
	for name, open := range longGames {
		game := open(b)
		for _, answers := range []int{300, 3000} {
			b.Run(fmt.Sprint(name, "/", answers), func(b *testing.B) {
				for b.Loop() {
					play(b, game, answers)
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*answers), "µs/answer")
			})
		}
	}
}
