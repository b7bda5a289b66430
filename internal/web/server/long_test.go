package server

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// playLong has a person play a bot by long polls, while a second client of that seat follows
// from a cursor of its own.
func playLong(tb testing.TB, game *loaded.Game, answers int) {
	s := start(tb, game, Options{}, func(s *Server) { s.store.db.NoSync = true })
	defer s.stop()
	token := s.newMatch(`{"seats": [{}, {"bot": "random"}]}`)[0]
	player := s.ask("GET /api/state?wait", token, "").State
	follower := player
	for range answers {
		reply := s.ask("POST /api/answer?wait&after="+player.Log.Next, token, answerTo(player.Ask, 0))
		if reply.Stored == 0 {
			tb.Fatal(reply.Error)
		}
		player, follower = reply.State, s.ask("GET /api/state?after="+follower.Log.Next, token, "").State
	}
}

func TestAnswerCostsTheSameInLongMatch(t *testing.T) {
	short.Skip(t)
	matchtest.CheckCostPerAnswer(t, playLong)
}

func BenchmarkLongMatch(b *testing.B) { matchtest.BenchmarkAnswers(b, playLong) }

func TestLogFromAnyCursor(t *testing.T) {
	s := start(t, matchtest.LongGame(t), Options{})
	tokens := s.newMatch(`{"seats": [{}, {}]}`)
	for turn := range 6 {
		s.choose(tokens[turn%2], "walk")
	}
	whole := s.state(tokens[0]).Log.Lines
	for lines := len(whole) + 2; lines >= -1; lines-- {
		from := lines
		if lines < 0 || lines > len(whole) {
			from = 0
		}
		got := s.ask(fmt.Sprintf("GET /api/state?after=0-%d", lines), tokens[0], "").State.Log
		if got.From != from || !slices.Equal(got.Lines, whole[from:]) || got.Next != fmt.Sprintf("0-%d", len(whole)) {
			t.Errorf("after %d of %d lines: %+v", lines, len(whole), got)
		}
	}
}
