//go:build linux && !race

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/playtest/balance"
)

// capped runs the tool with ten seconds of processor time and 1 GiB for each process.
func capped(t *testing.T, cache string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command("sh", append([]string{"-c", `ulimit -t 10 && ulimit -d 1048576 && exec cantrip "$@"`, "sh"}, args...)...)
	cmd.Env = append(os.Environ(), "CANTRIP_CACHE="+cache)
	var problems strings.Builder
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%.2000s", args, err, &problems)
	}
	return out
}

func TestRunawaysEndWithinCaps(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	pack, cache := filepath.Join("testdata", "runaways"), t.TempDir()
	// The compiler is no runaway, so it works without the caps.
	build := exec.Command("cantrip", "sim", pack, "--games", "1", "--backend", "compiled", "--replays", "")
	build.Env = append(os.Environ(), "CANTRIP_CACHE="+cache)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, card := range strings.Fields("Crier Lord Climber Seesaw Grinder Hoarder Chatterer Booster Sleeper Dozer Dreamer Nagger") {
		t.Run(card, func(t *testing.T) {
			var replays []string
			for _, backend := range []string{"interp", "compiled"} {
				var r balance.Result
				out := capped(t, cache, "sim", pack, "--decks", card+","+card, "--games", "1", "--backend", backend, "--replays", t.TempDir(), "--json")
				if err := json.Unmarshal(out, &r); err != nil {
					t.Fatal(err)
				}
				loops := 1
				if card == "Nagger" {
					loops = 0
				}
				if r.Draws != 1 || r.Loops != loops || r.AtLimit != 1-loops || !slices.Equal(r.Endless[0].Cards, []string{card}) {
					t.Fatalf("%s gives %s", backend, out)
				}
				replay, err := os.ReadFile(r.Endless[0].Replay)
				if err != nil {
					t.Fatal(err)
				}
				replays = append(replays, string(replay))
			}
			if card != "Nagger" {
				capped(t, cache, "sim", pack, "--decks", card+","+card, "--games", "1", "--bots", "mcts", "--replays", "")
			}
			// A replay has the table at the end, which shows where the work ran out.
			if replays[0] != replays[1] {
				t.Error("the back ends end at different places")
			}
			if repeated := !strings.Contains(replays[0], "ran out of the work"); card != "Nagger" && repeated != (card == "Seesaw" || card == "Dozer") {
				t.Errorf("it ended because its state repeated: %v", repeated)
			}
		})
	}
}
