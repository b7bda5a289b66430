package client_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/cards/client"
	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

func playLong(tb testing.TB, game *loaded.Game, answers int) {
	session := client.Session{Game: (*cantrip.Game)(game)}
	request := `{"op": "new", "version": 1, "seed": 1}`
	for range 1 + answers {
		reply := session.Handle([]byte(request))
		if !bytes.HasPrefix(reply, []byte(`{"ok":true`)) {
			tb.Fatalf("%s", reply)
		}
		request = `{"op": "answer", "answer": 0}`
	}
}

func TestAnswerCostsTheSameInLongMatch(t *testing.T) { matchtest.CheckCostPerAnswer(t, playLong) }

func BenchmarkLongMatch(b *testing.B) { matchtest.BenchmarkAnswers(b, playLong) }

// BenchmarkAnswer gives the first answer on offer, against the random bot, in one game after another.
func BenchmarkAnswer(b *testing.B) {
	for _, name := range []string{"eights", "duel", "delve"} {
		b.Run(name, func(b *testing.B) {
			session := client.Session{Game: (*cantrip.Game)(open(b, name))}
			b.ReportAllocs()
			for seed, over := 0, true; b.Loop(); {
				request := []byte(`{"op": "answer", "answer": 0}`)
				if over {
					seed++
					request = fmt.Appendf(nil, `{"op": "new", "seed": %d}`, seed)
				}
				over = !bytes.Contains(session.Handle(request), []byte(`"prompt":`))
			}
		})
	}
}
