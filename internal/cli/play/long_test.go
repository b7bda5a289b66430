package play

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

func playLong(tb testing.TB, game *loaded.Game, answers int) {
	session := Session{
		Game: game, Match: must(game.NewMatch(kernel.Setup{Seed: 1})), Seats: Seats{Players: []string{Human, "random"}},
		Saver: &Saver{Path: filepath.Join(tb.TempDir(), "game.save")},
	}
	var out strings.Builder
	err := session.Play(tb.Context(), NewScreen(strings.NewReader(strings.Repeat("1\n", answers)), &out))
	if decisions := session.Match.Peek().Decisions(); err != nil || decisions < answers {
		tb.Fatalf("%d answers led to %d decisions: %v", answers, decisions, err)
	}
}

func TestAnswerCostsTheSameInLongMatch(t *testing.T) {
	short.Skip(t)
	matchtest.CheckCostPerAnswer(t, playLong)
}

func BenchmarkLongMatch(b *testing.B) { matchtest.BenchmarkAnswers(b, playLong) }
