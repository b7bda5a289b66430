package kernel_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

func zoneInView(v view.Game, zone string, seat kernel.Seat) view.Zone {
	return v.Zones[slices.IndexFunc(v.Zones, func(z view.Zone) bool { return strings.HasSuffix(z.Zone, ":"+zone) && z.Seat == seat })]
}

func TestLinesAndPromptsKeepACardHidden(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Gossip", "p1 hand Pickpocket", "p2 hand Martyr", "p2 hand Shade", "p2 deck Captain")
		s.Choose(0, "play Gossip", "pass", "play Pickpocket")
		if got := s.Labels(0); !slices.Equal(got, []string{"a card", "a card"}) {
			t.Errorf("the options are %q", got)
		}
		if got := s.View(0, "").Prompt.Options[1].Object; !reflect.DeepEqual(got, &view.Ref{Name: "a card", Seat: 1, Zone: "secrets:hand"}) {
			t.Errorf("an option points at %+v", got)
		}
		for _, seat := range []kernel.Seat{0, kernel.NoSeat, 7} {
			sent := s.Sent(seat)
			if strings.Contains(sent, "Martyr") || strings.Contains(sent, "Shade") || !strings.Contains(sent, "they whisper of a card") {
				t.Errorf("%v is sent %s", seat, sent)
			}
		}
		if sent := s.Sent(1); !strings.Contains(sent, "they whisper of Martyr") || strings.Contains(sent, "Captain") {
			t.Errorf("p2 is sent %s", sent)
		}
		if v := s.View(1, ""); v.Prompt != nil || !slices.Equal(v.Waiting, []kernel.Seat{0}) {
			t.Errorf("p2 has the prompt %v, and waits for %v", v.Prompt, v.Waiting)
		}
		s.MustAnswer(0, 1)
		if sent := s.Sent(0); !strings.Contains(sent, "Shade") || strings.Contains(sent, "Martyr") || strings.Contains(s.Sent(kernel.NoSeat), "Shade") {
			t.Errorf("after taking a card p1 is sent %s", sent)
		}
	})
}

func TestLoggedTargetsAreMasked(t *testing.T) {
	game := tinyGame(t, `{"name": "Pebble"}`, `{"name": "Pebble"}, {"name": "Spy", "abilities": [
		{"id": "point", "at_once": true, "targets": ["player", {"zone": "hand"}], "effect": "g.Log(targets)"}]}`)
	s := matchtest.Start(t, game, "p1 field Spy", "p1 hand Pebble")
	s.Choose(0, "Spy: Spy/point", "p2", "Pebble")
	if own, other := s.Sent(0), s.Sent(1); !strings.Contains(own, "[p2 Pebble]") || !strings.Contains(other, "[p2 a card]") {
		t.Errorf("p1 is sent %s\np2 is sent %s", own, other)
	}
}

func TestAnItemDoesNotTellWhetherItsShuffledCardWasTaken(t *testing.T) {
	game := tinyGame(t, `{"name": "Pebble"}`, `{"name": "Pebble", "abilities": [
		{"id": "hide", "at_once": true, "effect": ["self.Move(Deck)", "you.Shuffle(Deck)"]},
		{"on": "leave", "from": "field", "of": "self", "effect": "g.Log(1)"}]},
		{"name": "Well", "abilities": [{"id": "dip", "at_once": true, "effect": "you.Choose(you.Cards(Deck)).Move(Hand)"}]}`)
	var sent [2]string
	for i := range sent {
		s := matchtest.Start(t, game, "p1 field Pebble", "p1 field Well", "p1 deck Bee")
		s.Choose(0, "Pebble: Pebble/hide", "Well: Well/dip")
		s.MustAnswer(0, i)
		if len(s.View(1, "").Stack) != 1 {
			t.Fatal("the trigger is not on the stack")
		}
		sent[i] = s.Sent(1)
	}
	if sent[0] != sent[1] {
		t.Errorf("by the card that was taken, p2 is sent\n%s\nor\n%s", sent[0], sent[1])
	}
}

func TestAHiddenCardSchedulesInSecret(t *testing.T) {
	game := tinyGame(t, `{"name": "Pebble"}`, `{"ability": "ambush", "on": "turn", "effect": "g.Log(1)"},
		{"name": "Pebble", "abilities": [{"id": "plot", "at_once": true, "effect": "g.Schedule(\"ambush\")"}]}`)
	s := matchtest.Start(t, game, "p1 field Pebble down")
	s.Choose(0, "Pebble: Pebble/plot")
	if own, other := s.Sent(0), s.Sent(1); !strings.Contains(own, "sets up ambush") || strings.Contains(other, "ambush") {
		t.Errorf("p1 is sent %s\np2 is sent %s", own, other)
	}
}

// The cards that stay must not tell which one left, though a draw is under way.
func TestACardPutAwayDuringADrawIsNotGivenAway(t *testing.T) {
	for name, when := range map[string]string{"trigger": `"at_once": true, "on"`, "replacement": `"instead"`} {
		t.Run(name, func(t *testing.T) {
			game := tinyGame(t, `{"name": "Pebble"}`, `{"name": "Pebble"}, {"name": "Sieve", "abilities": [
				{"id": "draw", "at_once": true, "effect": ["for _, c := range you.Cards(Hand) { c.Reveal() }", "you.Draw(1)"]},
				{`+when+`: "enter", "to": "hand", "effect": "you.Cards(Hand)[1].MoveToBottom(Deck)"}]}`)
			s := matchtest.Start(t, game, "p1 field Sieve", "p1 hand Pebble", "p1 hand Bee", "p1 deck Pebble")
			s.Choose(0, "Sieve: Sieve/draw")
			zones := s.View(1, "").Zones
			hand := zones[slices.IndexFunc(zones, func(z view.Zone) bool { return z.Zone == "tiny:hand" && z.Seat == 0 })]
			if hand.Count != 2 || len(hand.Cards) != 0 {
				t.Errorf("p2 sees p1's hand as %+v", hand)
			}
		})
	}
}

func TestViewOfCards(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 field Spy", "p1 field Captain", "p1 field Shade", "p1 grave Veto", "p2 vault Martyr down", "p2 hand Veto")
		v := s.View(0, "de-AT")
		field := zoneInView(v, "field", 0).Cards
		want := view.Card{ID: field[0].ID, Face: view.Face{
			Card: "secrets:Spy", Name: "Spion", Text: "Zahle 1: erhält in diesem Zug +1 Stärke.", TypeLine: "Agent",
			Types: []string{"Agent"}, Stats: []view.Stat{{Stat: "secrets:power", Value: "2", Printed: "1"}},
		}}
		if !reflect.DeepEqual(field[0], want) || want.ID == 0 {
			t.Errorf("got  %+v\nwant %+v", field[0], want)
		}
		if got := field[2].Stats; !slices.Equal(got, []view.Stat{{Stat: "secrets:power", Value: "3", Printed: "1+*"}}) {
			t.Errorf("Shade has %+v", got)
		}
		if got := zoneInView(v, "vault", kernel.NoSeat).Cards; !reflect.DeepEqual(got, []view.Card{{Owner: 1, Controller: 1, FaceDown: true}}) {
			t.Errorf("the face-down card is %+v", got)
		}
		if got := zoneInView(s.View(1, ""), "vault", kernel.NoSeat).Cards[0]; got.Name != "Martyr" || !slices.Equal(got.Keywords, []string{"Loyal"}) {
			t.Errorf("its controller sees %+v", got)
		}
		if got := zoneInView(v, "hand", 1); got.Count != 1 || got.Cards != nil {
			t.Errorf("the other hand is %+v", got)
		}
		if got := v.Prompt.Options[0]; got.Label != "Spion: train" || got.Object.ID != want.ID {
			t.Errorf("the first option is %+v", got)
		}
		hasPlan := func(p view.Player) bool {
			return slices.ContainsFunc(p.Stats, func(st view.Stat) bool { return st.Stat == "secrets:plan" })
		}
		if !hasPlan(v.Players[0]) || hasPlan(v.Players[1]) {
			t.Errorf("p1 sees the players' stats as %+v", v.Players)
		}
	})
}

func TestViewOfTheStack(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Dagger", "p1 hand Gossip", "p2 field Shade down", "p2 hand Veto")
		s.Choose(0, "play Dagger", "a card", "pass")
		s.Choose(1, "play Veto", "play Dagger")
		stack := s.View(0, "").Stack
		if len(stack) != 2 || stack[0].Label != "play Veto" || stack[0].Controller != 1 || stack[0].Targets[0].ID != stack[1].ID {
			t.Fatalf("the stack is %+v", stack)
		}
		if got := stack[1].Targets[0]; !reflect.DeepEqual(got, &view.Ref{Name: "a card", Seat: 1, Zone: "secrets:field", Position: new(0)}) {
			t.Errorf("the target is %+v", got)
		}
	})
}

func TestIDsDoNotFollowACardOutOfSight(t *testing.T) {
	s := matchtest.Start(t, matchtest.Secrets(t, matchtest.SecretsMod(t, `{"patch": "Dagger", "effect": ["c := targets[0].Card", "c.Move(Hand)", "c.Move(Field)"]}`)),
		"p1 hand Dagger", "p1 hand Gossip", "p2 field Shade")
	before := zoneInView(s.View(0, ""), "field", 1).Cards[0].ID
	s.Choose(0, "play Dagger", "Shade", "pass")
	if after := zoneInView(s.View(0, ""), "field", 1).Cards[0].ID; after == before {
		t.Errorf("the card has the id %d again", after)
	}
}

func idsIn(s matchtest.Driver, zone string) (ids []int) {
	zones := s.View(1, "").Zones
	for _, c := range zones[slices.IndexFunc(zones, func(z view.Zone) bool { return z.Zone == "tiny:"+zone && z.Seat == 0 })].Cards {
		ids = append(ids, c.ID)
	}
	return ids
}

func TestIDsLastOnlyWhileACardIsInSight(t *testing.T) {
	game := tinyGame(t, `{"name": "Pebble"}`, `{"name": "Pebble"}, {"name": "Lens", "abilities": [
		{"id": "show", "at_once": true, "effect": "you.Cards(Deck).Reveal()"},
		{"id": "mix", "at_once": true, "effect": "you.Shuffle(Deck)"},
		{"id": "both", "at_once": true, "effect": ["you.Shuffle(Deck)", "you.Cards(Deck).Reveal()", "you.Choose(you.Cards(Deck))"]}]}`)
	s := matchtest.Start(t, game, "p1 field Lens", "p1 deck Pebble", "p1 deck Pebble")
	lens := idsIn(s, "field")
	for _, c := range []struct {
		labels []string
		want   []int
	}{
		{[]string{"Lens: Lens/show"}, []int{2, 3}},
		{[]string{"Lens: Lens/show"}, []int{2, 3}},
		// p2 does not look in between.
		{[]string{"Lens: Lens/mix", "Lens: Lens/show"}, []int{4, 5}},
		{[]string{"Lens: Lens/both"}, []int{6, 7}},
		// The step is taken again, shuffle and all.
		{[]string{"Pebble"}, []int{6, 7}},
	} {
		s.Choose(0, c.labels...)
		if got := idsIn(s, "deck"); !slices.Equal(got, c.want) {
			t.Errorf("after %q, p2 sees the ids %v, want %v", c.labels, got, c.want)
		}
	}
	s.Undo()
	if got := idsIn(s, "field"); !slices.Equal(got, lens) {
		t.Errorf("a card that stayed had the id %v, and now %v", lens, got)
	}
}

func TestIDsDoNotTellWhenACardCame(t *testing.T) {
	game := tinyGame(t, `{"name": "Pebble"}`, `{"name": "Pebble"}, {"name": "Lens", "abilities": [
		{"id": "show", "at_once": true, "effect": "you.Choose(you.Cards(Hand)).MoveToBottom(Deck); you.Cards(Hand).Reveal()"}]}`)
	var ids [2][]int
	for i := range ids {
		s := matchtest.Start(t, game, "p1 field Lens", "p1 hand Pebble", "p1 hand Pebble")
		s.Choose(0, "Lens: Lens/show")
		s.MustAnswer(0, i)
		ids[i] = idsIn(s, "hand")
	}
	if len(ids[0]) != 1 || !slices.Equal(ids[0], ids[1]) {
		t.Errorf("by the card that was kept, p2 sees the ids %v", ids)
	}
}

type promptFunc func(*kernel.Prompt) int

func (f promptFunc) Decide(p *kernel.Prompt) int { return f(p) }

func TestViewingSurvivesAFaultingModifier(t *testing.T) {
	game := matchtest.Secrets(t, matchtest.SecretsMod(t, `{"patch": "Secrets", "modifiers": [{"stat": "power", "add": 1, "filter": "it.Is(\"Spy\") && 1/g.Count(Vault) > 0"}]}`))
	faulted := 0
	play := func(viewing bool) uint64 {
		g := game.NewGame()
		var random bot.Random
		g.SetDecider(promptFunc(func(p *kernel.Prompt) int {
			if viewing {
				data, _ := json.Marshal(g.ViewAt(p, ""))
				faulted += strings.Count(string(data), `"faulted":true`)
			}
			return random.Decide(p)
		}))
		if err := g.Start(kernel.Setup{Seed: 1}); err != nil {
			t.Fatal(err)
		}
		if err := g.Play(); err != nil {
			t.Fatal(err)
		}
		return g.Digest()
	}
	if play(false) != play(true) || faulted == 0 {
		t.Errorf("viewing changed the game, or met %d faults", faulted)
	}
}

func TestRedeal(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		names := func(g *kernel.Game, owner kernel.Seat) (list []string) {
			for _, z := range g.Rules().Zones {
				for _, id := range g.Pile(z, owner) {
					if g.Owner(id) == owner {
						list = append(list, g.Name(id))
					}
				}
			}
			return list
		}
		g := game.NewGame()
		g.SetDecider(new(bot.Random))
		if err := g.Start(kernel.Setup{Seed: 1}); err != nil {
			t.Fatal(err)
		}
		for g.SubGames() == 0 {
			if g.Over() {
				_ = g.Start(kernel.Setup{Seed: g.Digest()})
			}
			if err := g.Step(); err != nil {
				t.Fatal(err)
			}
		}
		dealt, kept := g.Clone(), g.Pile(g.Rules().DrawFrom, 1)[0]
		dealt.Redeal(0, 1, kept)
		if !reflect.DeepEqual(g.View(0, ""), dealt.View(0, "")) || g.Def(kept) != dealt.Def(kept) || g.Digest() != dealt.Digest() {
			t.Error("the deal has changed what p1 knows")
		}
		for owner := range kernel.Seat(2) {
			a, b := names(g, owner), names(dealt, owner)
			if slices.Equal(a, b) || !slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))) {
				t.Errorf("%v's cards were %q, and are %q", owner, a, b)
			}
		}
		outerOf := func(g *kernel.Game) []string {
			g = g.Clone()
			if err := g.Try(func() { g.Lose(1); g.Drain() }); err != nil || g.SubGames() != 0 {
				t.Fatalf("the sub-game did not end: %v", err)
			}
			return names(g, 1)
		}
		before := outerOf(g)
		dealt.Redeal(0, 2)
		if slices.Equal(before, outerOf(dealt)) || !slices.Equal(before, outerOf(g)) {
			t.Error("the outer game must be dealt afresh in the copy, and there only")
		}
	})
}

func TestAScheduledNumberStaysUnseenOnTheStack(t *testing.T) {
	matchtest.OnBothBackends(t, func(t *testing.T, game *loaded.Game) {
		s := matchtest.Start(t, game, "p1 hand Omen", "p2 field Spy")
		s.Choose(0, s.Labels(0)[0])
		for s.View(0, "").Turn == 1 {
			seat := s.Waiting()[0]
			s.MustAnswer(seat, s.LastAnswer(seat))
		}
		var items []view.Item
		_, err := game.PlayReplay(s.Replay(), func(g *kernel.Game, l kernel.Line) {
			if strings.HasSuffix(l.String(), "doom] triggers") {
				items = g.View(1, "").Stack
			}
		})
		if err != nil || len(items) != 1 || items[0].X != 0 {
			t.Errorf("p2 sees %+v, or %v", items, err)
		}
	})
}
