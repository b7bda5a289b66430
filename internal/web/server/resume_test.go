package server

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/browsertest"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

// quarry is a solo game in which each dig logs a Pebble's weight.
const quarry = `[{"name": "Pebble", "weight": 2, "image": "pebble.png"}, {"name": "Unseen"}, {"deck": "Heap", "cards": {"Pebble": 6}},
	{"rules": "Quarry", "decks": ["Heap"], "phases": ["main"]},
	{"phase": "main", "actions": [
		{"action": "dig", "effect": "you.Draw(1); g.Log(\"weighs \", you.Cards(Hand)[0].Get(Weight)) /* a secret of the trade */"},
		{"action": "leave", "effect": "you.Win()"}]}]`

var quarryEdits = map[string][]string{
	"a comment":      {`[{"name"`, `/* new */ [{"name"`},
	"a number":       {`"weight": 2`, `"weight": 5`},
	"a body":         {`weighs `, `has `},
	"a removed card": {`Pebble`, `Flint`, `weighs `, `has `},
}

// onlyBodiesOf runs no bodies but those of one link, as a plain release does.
type onlyBodiesOf struct {
	body.Backend
	keys map[body.Key]bool
}

func (o onlyBodiesOf) Has(u *body.Unit) bool { return o.keys[u.Key()] }

func quarryGame(plain bool, edits ...string) *loaded.Game {
	edit := strings.NewReplacer(edits...).Replace
	linked, problems := link.Link(must(source.Read(fstest.MapFS{
		"pack.json":         {Data: []byte(edit(`{"format": 1, "name": "quarry", "players": 1, "stats": {"weight": 0}}`))},
		"game.json":         {Data: []byte(edit(quarry))},
		"assets/pebble.png": {Data: []byte("a large picture")},
	}, "quarry")))
	must(0, problems.Err())
	var backend body.Backend = interp.New(effectsapi.API())
	if plain {
		keys := map[body.Key]bool{}
		for _, u := range linked.Units() {
			keys[u.Key()] = true
		}
		backend = onlyBodiesOf{backend, keys}
	}
	return must(loaded.New(backend, linked))
}

func lastLogged(st *state) (text string) {
	for _, l := range st.Log.Lines {
		if l.Logged {
			text = l.Text
		}
	}
	return text
}

func (r *testServer) storedPacks() (n int) {
	_ = r.store.db.View(func(tx *bolt.Tx) error {
		n = tx.Bucket(packsBucket).Stats().KeyN
		return nil
	})
	return n
}

func TestAMatchGoesOnWithItsOwnPacks(t *testing.T) {
	for what, edit := range quarryEdits {
		t.Run(what, func(t *testing.T) {
			s := start(t, quarryGame(false), Options{})
			token := s.newMatch("")[0]
			s.newMatch("")
			s.choose(token, "dig")
			before := s.state(token)
			s = s.restart(quarryGame(false, edit...))
			if after := s.state(token); !reflect.DeepEqual(after, before) {
				t.Errorf("the state was %+v, and is %+v", before, after)
			}
			if got := lastLogged(s.choose(token, "dig")); got != "weighs 2" {
				t.Errorf("it goes on with %q", got)
			}
			_, game := s.send("GET /api/game", token, "")
			_, cards := s.send("GET /api/cards/"+before.Cards, "", "")
			if parse[gameInfo](game).Cards != before.Cards || !bytes.Contains(cards, []byte("quarry:Pebble")) {
				t.Errorf("its game is %s, and its cards are %s", game, cards)
			}
			s.choose(token, "leave")
			_, replay := s.send("GET /api/replay", token, "")
			if !bytes.Contains(replay, []byte("weighs 2")) || bytes.Contains(replay, []byte("secret of the trade")) || bytes.Contains(replay, []byte("Draw(")) {
				t.Errorf("its replay must have the playthrough and no source: %s", replay)
			}
			if n := s.storedPacks(); n != 2 {
				t.Errorf("the store has %d packs", n)
			}
		})
	}
}

func TestPacksThatNoMatchNeedsAreRemoved(t *testing.T) {
	s := start(t, quarryGame(false), Options{})
	s.newMatch("")
	for i := range 3 {
		s = s.restart(quarryGame(false, `"weight": 2`, fmt.Sprint(`"weight": 1`, i)))
	}
	eventually(t, "two packs are left", func() bool { return s.storedPacks() == 2 })
}

func TestAPlainReleaseCarriesAMatchOver(t *testing.T) {
	s := start(t, quarryGame(true), Options{})
	token := s.newMatch("")[0]
	s.choose(token, "dig")
	before := s.state(token)

	// New numbers need no other code.
	s = s.restart(quarryGame(true, quarryEdits["a number"]...))
	if after := s.state(token); !reflect.DeepEqual(after, before) {
		t.Errorf("the state was %+v, and is %+v", before, after)
	}

	updated := quarryGame(true, quarryEdits["a body"]...)
	s = s.restart(updated)
	carried := s.ask("GET /api/state?after="+before.Log.Next, token, "").State
	if !reflect.DeepEqual(carried.View.Zones, before.View.Zones) || carried.Ask <= before.Ask || carried.Log.From != 0 {
		t.Errorf("the state was %+v, and is %+v", before, carried)
	}
	// Looking at a match does not tie it to the new packs.
	s = s.restart(quarryGame(true))
	if after := s.state(token); !reflect.DeepEqual(after, before) {
		t.Errorf("the state was %+v, and is %+v", before, after)
	}

	s = s.restart(updated)
	answer := s.answerFor(token, "dig")
	s.ask("POST /api/answer", token, answer)
	before = s.state(token)
	if got := lastLogged(before); got != "has 2" {
		t.Errorf("it goes on with %q", got)
	}
	s = s.restart(quarryGame(false))
	if after := s.state(token); !reflect.DeepEqual(after.Log, before.Log) || after.Ask != before.Ask {
		t.Errorf("the state was %+v, and is %+v", before, after)
	}
	s.refuses(repeated, "POST /api/answer", token, answer)
	s.choose(token, "leave")
	_, replay := s.send("GET /api/replay", token, "")
	must(updated.PlayReplay(must(match.ReadReplay(replay)), nil))
}

func TestAnUnresumableMatchIsKept(t *testing.T) {
	s := start(t, quarryGame(true), Options{Keep: time.Hour, KeepUnanswered: time.Hour})
	token, finished := s.newMatch("")[0], s.newMatch("")[0]
	s.choose(token, "dig")
	s.choose(finished, "dig")
	s.choose(finished, "leave")
	before, end := s.state(token), s.state(finished)
	_, replay := s.send("GET /api/replay", finished, "")

	s = s.restart(quarryGame(true, append(quarryEdits["a removed card"], "Unseen", "Seen")...))
	eventually(t, "the terminal is told unasked", func() bool { return strings.Contains(s.logged.String(), `there is no card "quarry:Pebble"`) })
	// The page names all that is gone, since what the match holds of it is a secret.
	if told := s.refuses(changed, "GET /api/state", token, ""); !strings.Contains(told, `the card "quarry:Pebble", the card "quarry:Unseen"`) {
		t.Errorf("the seat is told %q", told)
	}
	s.refuses(changed, "POST /api/answer", token, answerTo(before.Ask, 0))
	after := s.state(finished)
	if _, again := s.send("GET /api/replay", finished, ""); !bytes.Equal(again, replay) || !reflect.DeepEqual(after.Log, end.Log) || after.View.Result == nil {
		t.Errorf("the finished match was %+v, and is %+v", end, after)
	}
	s = s.restart(s.game)
	must(0, s.expire(time.Now().Add(2*time.Hour)))
	if after := s.restart(quarryGame(true)).state(token); !reflect.DeepEqual(after, before) {
		t.Errorf("the state was %+v, and is %+v", before, after)
	}
}

func TestThePageSaysWhatIsMissing(t *testing.T) {
	s := start(t, quarryGame(true), Options{})
	token := s.newMatch("")[0]
	b := browsertest.Open(t)
	b.Go(s.url + "/table#" + token)
	b.Wait(asking)
	s = s.restart(quarryGame(true, quarryEdits["a removed card"]...))
	b.WaitText(".notice", `lack the card "quarry:Pebble"`)
	b.Screenshot("unresumable")
	s.restart(quarryGame(true))
	b.WaitText(".connection", "connected")
	b.Until(`document.querySelector(".notice").hidden`)
}

// A correction in the kernel can make the same answers give another game, as can damage.
func TestAMatchWhoseMovesDivergeResumesFromItsSave(t *testing.T) {
	for _, stored := range []string{`{"seat": 0, "answer": 1}`, `{"seat": 0, "answer": 9}`, `{"se`} {
		s := start(t, quarryGame(false), Options{})
		token := s.newMatch("")[0]
		before := s.choose(token, "dig")
		must(0, s.store.write(func(tx *bolt.Tx) error { return tx.Bucket(answersBucket).Put(matchID(1).answerKey(0), []byte(stored)) }))
		s = s.restart(s.game)
		if after := s.state(token); !reflect.DeepEqual(after.View.Zones, before.View.Zones) || after.View.Result != nil {
			t.Errorf("with %s, the state was %+v, and is %+v", stored, before, after)
		}
	}
}

// toFormat1 leaves of a store what the first release wrote.
func toFormat1(path string) {
	db := must(bolt.Open(path, 0o600, nil))
	must(0, db.Update(func(tx *bolt.Tx) error {
		must(0, tx.DeleteBucket(packsBucket))
		must(0, tx.DeleteBucket(snapshotsBucket))
		must(0, tx.DeleteBucket(partsBucket))
		return tx.Bucket(metaBucket).Put(formatKey, []byte("1"))
	}))
	must(0, db.Close())
}

func TestAStoreOfFormat1GainsPacksAndSaves(t *testing.T) {
	s := start(t, quarryGame(true), Options{})
	token := s.newMatch("")[0]
	before := s.choose(token, "dig")
	s.stop()
	toFormat1(s.Store)

	// Its answers alone cannot show that other packs play them the same way.
	s = s.restart(quarryGame(false, quarryEdits["a number"]...))
	if told := s.refuses(changed, "GET /api/state", token, ""); !strings.Contains(told, quarryGame(true).Origin().Packs[0].Hash) {
		t.Errorf("the seat is told %q", told)
	}
	s = s.restart(quarryGame(true))
	eventually(t, "the match has a save unasked", func() bool { return must(s.store.load(1)).snapshot != nil })
	s = s.restart(quarryGame(true, quarryEdits["a body"]...))
	if after := s.state(token); !reflect.DeepEqual(after.View.Zones, before.View.Zones) {
		t.Errorf("the state was %+v, and is %+v", before, after)
	}
	if art, ok := s.store.pack(quarryGame(true).Origin().Packs[0]).File("assets/pebble.png"); !ok || len(art) > 0 {
		t.Errorf("the store holds the art %q", art)
	}
}

// When stores had format 1, a face-down card worked without its pack's saying so.
func TestAMatchOfFormat1KeepsItsRulesForFaceDownCards(t *testing.T) {
	edits := []string{
		`"weight": 2,`, `"weight": 2, "abilities": [{"on": "draw", "effect": "g.Log(\"it rattles\")"}],`,
		`"phases": ["main"]`, `"phases": ["main"], "setup": "g.Players()[0].Top(Deck).MoveFaceDown(Field)"`,
	}
	s := start(t, quarryGame(true, edits...), Options{})
	old, today := s.newMatch("")[0], s.newMatch("")[0]
	begun := must(s.store.load(1)).record
	begun.Holds = false
	must(0, s.store.write(func(tx *bolt.Tx) error { return put(tx, matchesBucket, matchID(1).key(), begun) }))
	s.stop()
	toFormat1(s.Store)

	rattles := func(token string) bool { return strings.Contains(fmt.Sprint(s.choose(token, "dig").Log), "it rattles") }
	for _, game := range []*loaded.Game{quarryGame(true, edits...), quarryGame(false)} {
		s = s.restart(game)
		if !rattles(old) || rattles(today) {
			t.Error("want the face-down card to work in the match of format 1, and in no other")
		}
	}
}
