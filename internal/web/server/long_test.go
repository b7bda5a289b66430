package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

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

func TestALongSaveIsStoredInParts(t *testing.T) {
	s := start(t, matchtest.LongGame(t), Options{}, func(s *Server) { s.store.db.NoSync = true })
	s.newMatch("")
	var stored []byte
	for _, c := range []struct {
		save    string
		written int
	}{
		{strings.Repeat("a", 2*partSize+9), 2},
		{strings.Repeat("a", 3*partSize), 1},
		{strings.Repeat("a", partSize) + strings.Repeat("b\n", partSize), 2},
		{strings.Repeat("a", partSize+1), 0},
		{"short", 0},
	} {
		next := &snapshot{Save: []byte(c.save), storedParts: stored}
		written := slices.DeleteFunc(must(next.encode()).parts, func(part []byte) bool { return part == nil })
		must(0, s.store.add(1, nil, next, nil))
		stored = next.parts()
		if got := must(s.store.load(1)).snapshot.Save; string(got) != c.save || len(written) != c.written {
			t.Errorf("a save of %d bytes wrote %d parts, and came back with %d bytes", len(c.save), len(written), len(got))
		}
		must(0, s.store.db.View(func(tx *bolt.Tx) error {
			if n := tx.Bucket(partsBucket).Stats().KeyN; n != len(c.save)/partSize {
				t.Errorf("a save of %d bytes leaves %d parts", len(c.save), n)
			}
			return nil
		}))
	}
}
