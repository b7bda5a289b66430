package kernel_test

import (
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A match runs a step again with empty caches, and the table that plays its replay does not.
func TestARunawayMatchEndsAndReplays(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 field Captain", "p1 field Shade", "p1 hand Rumour")
		s.Choose(0, s.Labels(0)[0])
		for !s.Over() {
			s.Choose(s.Waiting()[0], "pass")
		}
		if reason := s.View(0, "").Result.Reason; !strings.Contains(reason, "endless loop of Rumour") {
			t.Errorf("the reason is %q", reason)
		}
		log, size := s.Log(0), 0
		for _, l := range log {
			size += len(l.Text)
		}
		if end := log[len(log)-2:]; size > 3<<20 || !strings.Contains(end[0].Text, "leaves out") || !strings.Contains(end[1].Text, "the game is over") {
			t.Errorf("the log has %d bytes, and ends with %.200v", size, end)
		}
		if table, err := game.PlayReplay(s.Replay(), func(*kernel.Game, kernel.Line) {}); err != nil || table.Digest() != s.Digest() {
			t.Errorf("the replay gives %v", err)
		}
		if !s.Reloaded(game).Over() {
			t.Error("its save goes on")
		}
	})
}

func TestQueriesOutsidePlayDoNotAddUp(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		g := game.NewGame()
		if err := g.Clear(kernel.Setup{}); err != nil {
			t.Fatal(err)
		}
		for range 3 {
			if err := g.Try(func() { g.Spend(kernel.DefaultWork) }); err != nil {
				t.Fatal(err)
			}
		}
		if err := g.Try(func() { g.Spend(kernel.DefaultWork + 1) }); err == nil || g.Result().Fault == nil {
			t.Errorf("a query that is too dear gives %v", err)
		}
	})
}

func TestALoopDoesNotNameAHiddenCard(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Whisper", "p1 hand Tonic")
		s.Choose(0, s.Labels(0)[0])
		if end := s.View(1, "").Result; end == nil || end.Reason != "an endless loop of a card" {
			t.Errorf("p2 reads %+v", end)
		}
	})
}

func TestAFullStackNamesItsCard(t *testing.T) {
	pack := matchtest.PackOfFiles(t, `{"format": 1, "name": "echoes", "stack": true}`, `[
		{"rules": "Echoes", "phases": ["main"], "setup": "g.Players()[0].Create(\"Echo\", Field)"},
		{"phase": "main", "begin": "g.Emit(Call, g, g, 1)"},
		{"event": "call"},
		{"name": "Echo", "abilities": [{"on": "call", "effect": "for range 100 { g.Emit(Call, g, g, 1) }"}]}
	]`)
	m := must(must(loaded.Open(matchtest.Interpreter, pack)).NewMatch(kernel.Setup{}))
	if end := m.View(0, "").Result; end == nil || end.Fault == nil || !strings.HasSuffix(end.Fault.Message, "the most is Echo") {
		t.Errorf("the game ends with %+v", end)
	}
}
