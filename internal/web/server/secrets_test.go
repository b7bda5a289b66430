package server

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// names returns the names of the cards that a view shows.
func names(v view.Game) (list []string) {
	for _, zone := range v.Zones {
		for _, card := range zone.Cards {
			list = append(list, card.Name)
		}
	}
	return list
}

// spies has 40 cards whose names nothing else holds, and many ways to move them unseen.
func spies() *loaded.Game {
	var defs, ids []string
	for i := range 40 {
		defs, ids = append(defs, fmt.Sprintf(`{"name": "Agent%02d"}`, i)), append(ids, fmt.Sprintf(`"Agent%02d"`, i))
	}
	return interpreted(map[string]string{
		"pack.json": `{"format": 1, "name": "spies", "zones": {"deck": {"shared": true}}}`,
		"game.json": `[` + strings.Join(defs, ",") + `, {"deck": "All", "cards": [` + strings.Join(ids, ",") + `]},
			{"rules": "Spies", "decks": ["All"], "phases": ["main"], "setup": ["g.Shuffle(Deck)", "for _, p := range g.Players() { p.Draw(5) }"]},
			{"phase": "main", "pass": true, "actions": [
				{"action": "plant", "zone": "hand", "effect": ["self.MoveFaceDown(Field)", "you.Draw(1)"]},
				{"action": "swap", "zone": "hand", "effect": ["g.Log(self)", "self.Move(Deck)", "g.Shuffle(Deck)", "you.Draw(1)"]},
				{"action": "steal", "effect": "you.Take(you.Choose(you.Opponent().Cards(Hand)), Hand)"},
				{"action": "plot", "effect": "g.Log(g.SecretCards(func(p Player) []Card { return p.Cards(Hand) }))"}]}]`,
	})
}

// Each move's bytes, by socket and by HTTP, are searched for every card of the game
// that the receiver has never had in sight: the other's hand and the deck.
func TestNoSeatIsSentHiddenCardsOrSeeds(t *testing.T) {
	short.Skip(t)
	for name, game := range map[string]*loaded.Game{"eights": shippedGame("eights"), "spies": spies()} {
		t.Run(name, func(t *testing.T) {
			s := start(t, game, Options{})
			tokens := s.newMatch("")
			record := must(s.store.load(1)).record
			// A twin of the match tells what has been in whose sight.
			twin := must(s.startMatch(record))
			var receivers []*receiver
			for i, seat := range []kernel.Seat{0, 1, kernel.NoSeat} {
				r := &receiver{s.apiClient, seat, tokens[i], s.connect(helloFor(tokens[i])), slices.Clone(tokens)}
				for _, seed := range []uint64{record.Seed, record.BotSeed} {
					r.secrets = append(r.secrets, strconv.FormatUint(seed, 10), strconv.FormatUint(seed, 16))
				}
				for _, d := range game.Linked().Rules.Defs {
					r.secrets = append(r.secrets, d.Name)
				}
				receivers = append(receivers, r)
			}
			for move := 0; move < 50 && !twin.Over(); move++ {
				for _, r := range receivers {
					r.search(names(twin.View(r.seat, "")))
				}
				if other := handOf(new(twin.View(1, ""))); move == 0 && !slices.Contains(receivers[0].secrets, other[0].Name) {
					t.Fatalf("p2's %s is not searched for", other[0].Name)
				}
				seat := twin.Waiting()[0]
				st := s.state(tokens[seat])
				answer := st.View.Prompt.Options[rand.IntN(len(st.View.Prompt.Options))].Answer
				if m := s.ask("POST /api/answer", tokens[seat], answerTo(st.Ask, answer)); m.Error != nil || twin.Answer(seat, answer) != nil {
					t.Fatal(m.Error)
				}
			}
		})
	}
}

// A receiver is a seat, and all that it has had no right to know so far.
type receiver struct {
	apiClient
	seat    kernel.Seat
	token   string
	socket  socketClient
	secrets []string
}

func (r *receiver) search(inSight []string) {
	r.secrets = slices.DeleteFunc(r.secrets, func(secret string) bool { return slices.Contains(inSight, secret) })
	_, sent := r.send("GET /api/state", r.token, "")
	wrong := answerTo(parse[message](sent).State.Ask, -1)
	for _, request := range []string{"POST /api/answer", "GET /api/replay"} {
		_, refused := r.send(request, r.token, wrong)
		sent = append(sent, refused...)
	}
	// The refusal comes after all that the socket has had to say so far.
	_ = r.socket.send(wrong)
	for refused := false; !refused; {
		m, data, err := r.socket.receive()
		if err != nil {
			r.t.Fatal(err)
		}
		sent, refused = append(sent, data...), m.Error != nil
	}
	for _, secret := range r.secrets {
		if bytes.Contains(sent, []byte(secret)) {
			r.t.Fatalf("%v is sent %s: %s", r.seat, secret, sent)
		}
	}
	for _, name := range inSight {
		if !bytes.Contains(sent, []byte(name)) {
			r.t.Fatalf("the search does not find %s, which is in sight", name)
		}
	}
}

// With alike cards, only an id could tell where a shuffle has put which.
func TestIDsDoNotFollowACardThroughAShuffle(t *testing.T) {
	s := start(t, tinyGame(`{"action": "show", "effect": "you.Cards(Deck).Reveal()"}, {"action": "shuffle", "effect": "you.Shuffle(Deck)"}`, ""), Options{})
	tokens := s.newMatch("")
	ids := func() (list []int) {
		for _, card := range s.state(tokens[1]).View.Zones[0].Cards {
			list = append(list, card.ID)
		}
		return list
	}
	for _, c := range []struct {
		actions []string
		want    []int
	}{
		{[]string{"shuffle", "show"}, []int{1, 2, 3, 4, 5, 6}},
		{[]string{"show"}, []int{1, 2, 3, 4, 5, 6}},
		{[]string{"shuffle", "show"}, []int{7, 8, 9, 10, 11, 12}},
	} {
		for _, action := range c.actions {
			s.choose(tokens[0], action)
		}
		if got := ids(); !slices.Equal(got, c.want) {
			t.Errorf("after %v, p2 sees the ids %v", c.actions, got)
		}
	}
}

func TestPrintedSecretsStayOnTheServer(t *testing.T) {
	riddles := func(answer string) *loaded.Game {
		return interpreted(map[string]string{
			"pack.json": `{"format": 1, "name": "riddles", "stats": {"points": {"of": "card"}, "trap": {"of": "card", "sight": "owner"},
				"answer": {"type": "text", "of": "card", "sight": "nobody"}, "word": {"default": "sesame", "of": "game", "sight": "nobody"}}}`,
			"game.json": `[{"name": "Riddle", "points": 4321, "answer": "` + answer + `", "trap": 987650},
				{"rules": "Riddles", "phases": ["main"], "setup": "g.Players()[1].Create(\"Riddle\", Field)"},
				{"phase": "main", "actions": [{"action": "go", "effect": ["g.Cards(Field).Add(Trap, 1)", "g.Tie()"]}]}]`,
		})
	}
	game := riddles("piano")
	s := start(t, game, Options{})
	tokens := s.newMatch("")
	hash := s.choose(tokens[0], "go").Cards
	if other := newGameInfo(riddles("keyboard")).Cards; other != hash {
		t.Errorf("the card list's hash depends on a secret: %s or %s", hash, other)
	}
	for request, open := range map[string]string{"GET /api/cards/" + hash: "4321", "GET /api/game": "riddles:word", "GET /api/replay": "4321"} {
		_, sent := s.send(request, tokens[0], "")
		if !bytes.Contains(sent, []byte(open)) {
			t.Errorf("%s lacks %s: %s", request, open, sent)
		}
		for _, secret := range []string{"piano", "98765", "sesame"} {
			if bytes.Contains(sent, []byte(secret)) {
				t.Errorf("%s tells %s", request, secret)
			}
		}
	}
	_, own := s.send("GET /api/replay", tokens[1], "")
	if !bytes.Contains(own, []byte("trap is 987651")) || !must(game.PlayReplay(must(match.ReadReplay(own)), nil)).Over() {
		t.Errorf("the owner's replay must play, and keep what the owner saw: %s", own)
	}
}
