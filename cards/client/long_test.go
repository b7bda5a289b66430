package client_test

import (
	"bytes"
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
