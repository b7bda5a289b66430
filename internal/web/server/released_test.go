package server

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/released"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

// play answers for a seat so many times, or with -1 to the end.
func (s apiClient) play(token string, answers int) *state {
	st := s.ask("GET /api/state?wait", token, "").State
	for ; answers != 0 && st.View.Result == nil; answers-- {
		st = s.ask("POST /api/answer?wait", token, answerTo(st.Ask, anyAnswer(st.View.Prompt))).State
	}
	return st
}

// Each stored file has a finished match and one that is under way. They go on whatever the
// server has as its game: the shipped one as it is today, or one that has nothing left of it.
func TestRecordedStoreOpens(t *testing.T) {
	for _, name := range []string{"eights", "duel", "delve"} {
		mixed := loaded.Mixed{Registries: []*body.Registry{shipped.Registry()}, Interpreter: interp.New(effectsapi.API())}
		today := must(loaded.Open(mixed, must(source.Open(name))))
		rewritten := interpreted(map[string]string{"pack.json": `{"format": 1, "name": "` + name + `"}`})
		for what, game := range map[string]*loaded.Game{"shipped": today, "rewritten": rewritten} {
			t.Run(name+"/"+what, func(t *testing.T) {
				t.Parallel()
				playRecordedStore(t, name, game)
			})
		}
	}
}

func playRecordedStore(t *testing.T, name string, game *loaded.Game) {
	path := filepath.Join(t.TempDir(), "matches.db")
	must(0, os.WriteFile(path, must(os.ReadFile(released.Path(t, "format1/"+name+".matches.db"))), 0o600))
	s := start(t, game, Options{Store: path})
	var facts []string
	for i, token := range strings.Fields(string(must(os.ReadFile(released.Path(t, "format1/"+name+".matches.tokens"))))) {
		st := s.play(token, 0)
		var seen []string
		for _, z := range st.View.Zones {
			if len(z.Cards) > 0 {
				seen = append(seen, fmt.Sprint(z.Cards[0].Card, " of ", z.Count))
			}
		}
		slices.Sort(seen)
		facts = append(facts, fmt.Sprintf("match %d: turn %d, ask %d, over %v, tops %q", i+1, st.View.Turn, st.Ask, st.View.Result != nil, seen))
		s.play(token, -1)
		_, data := s.send("GET /api/replay", token, "")
		replay := must(match.ReadReplay(data))
		own := must(game.Earlier(replay.Origin(), s.store.pack))
		if !must(own.PlayReplay(replay, nil)).Over() || replay.Playthrough().View(0).Result == nil {
			t.Errorf("match %d does not play to its end", i+1)
		}
	}
	released.CheckRecord(t, "format1/"+name+".matches.txt", facts)
}

func TestRecordOfRoutes(t *testing.T) {
	released.CheckRecord(t, "routes.txt", slices.AppendSeq(slices.Collect(maps.Keys(pages)), maps.Keys((&Server{gameVersion: new(gameVersion)}).api())))
}
