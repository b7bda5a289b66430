package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// storeEights writes a save at the first prompt and the replay of the whole game,
// and returns a card that p1 holds at first.
func storeEights(t *testing.T, dir string) (card string) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	pack, err := source.Open("eights")
	check(err)
	game, err := loaded.Open(shipped.Registry(), pack)
	check(err)
	m, err := game.NewMatch(kernel.Setup{Seed: 1})
	check(err)
	check(os.WriteFile(filepath.Join(dir, "save.json"), m.Save(), 0o600))
	for _, z := range m.View(0, "").Zones {
		if z.Zone == "eights:hand" && z.Seat == 0 {
			card = z.Cards[0].Name
		}
	}
	for !m.Over() {
		check(m.Answer(m.Waiting()[0], 0))
	}
	check(os.WriteFile(filepath.Join(dir, "replay.json"), m.Replay().Encode(), 0o600))
	old := bytes.Replace(m.Replay().Encode(), []byte(`"version":"`), []byte(`"version":"0.0.1-`), 1)
	check(os.WriteFile(filepath.Join(dir, "old.json"), old, 0o666))
	check(os.WriteFile(filepath.Join(dir, "cut.json"), old[:50], 0o666))
	check(os.WriteFile(filepath.Join(dir, "marked.json"), append([]byte("\ufeff"), old...), 0o666))
	return card
}

func TestReplayCommand(t *testing.T) {
	dir := t.TempDir()
	card := storeEights(t, dir)
	dealt := " moves from deck to p1's hand"
	for _, c := range []struct {
		args       string
		status     int
		has, lacks string
	}{
		{"eights replay.json", 0, card + dealt, "chooses"},
		{"eights replay.json --details", 0, "p2 chooses", "The game stands"},
		{"eights replay.json --seat p2", 0, "a card" + dealt, card + dealt},
		{"eights replay.json --seat spectator --json", 0, `{"over":true,`, card + dealt},
		{"eights save.json --seat p1", 0, "p1's hand: " + card, "the game is over"},
		{"eights save.json --seat p2", 0, "p1 is to decide", card},
		{"eights old.json", 0, card + dealt, "the games part"},
		{"eights marked.json", 0, card + dealt, "damaged"},
		{"duel save.json --json", 1, `{"mismatch":["there is no`, dealt},
		{"duel save.json", 1, `there is no card "eights:`, dealt},
		{"eights cut.json", 1, "damaged", dealt},
		{"eights none.json", 2, "none.json", dealt},
		{"eights replay.json --seat p3", 2, "this game has 2 players", dealt},
		{"eights replay.json --seat me", 2, "--seat must be", dealt},
	} {
		cmd := exec.Command("cantrip", append([]string{"replay"}, strings.Fields(c.args)...)...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != c.status || !bytes.Contains(out, []byte(c.has)) || bytes.Contains(out, []byte(c.lacks)) {
			t.Errorf("replay %s: %v, want status %d with %q and without %q:\n%s", c.args, err, c.status, c.has, c.lacks, out)
		}
		for line := range bytes.Lines(out) {
			if strings.HasSuffix(c.args, "--json") && !json.Valid(line) {
				t.Errorf("replay %s printed %s", c.args, line)
			}
		}
	}
}
