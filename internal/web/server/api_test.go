package server

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/web"
)

func TestAMatchAgainstBotsOverHTTP(t *testing.T) {
	for pack, seats := range map[string]string{
		"eights": `[{"bot": "thrifty"}, {"name": "Host"}, {"bot": "greedy"}, {"bot": "random"}]`,
		"duel":   `[{"bot": "random"}, {}]`,
		"delve":  `[{}]`,
	} {
		t.Run(pack, func(t *testing.T) {
			game := shippedGame(pack)
			s := start(t, game, Options{})
			tokens := s.newMatch(`{"seats": ` + seats + `}`)
			token := tokens[slices.IndexFunc(tokens, func(token string) bool { return token != "" })]
			s.refuses(notOver, "GET /api/replay", token, "")

			st := s.ask("GET /api/state?wait", token, "").State
			log := st.Log.Lines
			for st.View.Result == nil {
				m := s.ask("POST /api/answer?wait&after="+st.Log.Next, token, answerTo(st.Ask, anyAnswer(st.View.Prompt)))
				if m.Stored != st.Ask || m.State.Log.From != len(log) {
					t.Fatalf("after %d lines, the answer %d gets %+v", len(log), st.Ask, m)
				}
				st, log = m.State, append(log, m.State.Log.Lines...)
			}
			if whole := s.state(token).Log.Lines; !slices.Equal(log, whole) {
				t.Errorf("the changes add up to %d lines, and the log has %d", len(log), len(whole))
			}
			for after, from := range map[string]int{"0-3": 3, "0--1": 0, "0-99999": 0, "1-3": 0, "nonsense": 0} {
				if got := s.ask("GET /api/state?after="+after, token, "").State.Log; got.From != from || !slices.Equal(got.Lines, log[from:]) {
					t.Errorf("after %s come %d lines from %d", after, len(got.Lines), got.From)
				}
			}
			_, data := s.send("GET /api/replay", token, "")
			if got := must(game.PlayReplay(must(match.ReadReplay(data)), nil)).Result(); !reflect.DeepEqual(&got, st.View.Result) {
				t.Errorf("the replay ends in %+v, and the match in %+v", got, st.View.Result)
			}
		})
	}
}

func TestBadAnswersChangeNothing(t *testing.T) {
	s := start(t, shippedGame("eights"), Options{})
	tokens := s.newMatch("")
	first := answerTo(1, 0)
	s.ask("POST /api/answer", tokens[0], first)
	mover := s.state(tokens[0]).View.Waiting[0]
	all := func() []*state { return []*state{s.state(tokens[0]), s.state(tokens[1]), s.state(tokens[2])} }
	before := all()
	ask := before[mover].Ask
	for _, c := range []struct {
		want        errorCode
		token, body string
	}{
		{repeated, tokens[0], first},
		{stale, tokens[0], answerTo(1, 1)},
		{stale, tokens[mover], answerTo(ask+1, 0)},
		{stale, tokens[1], answerTo(0, 0)},
		{illegal, tokens[mover], answerTo(ask, 99)},
		{illegal, tokens[mover], answerTo(ask, -1)},
		{illegal, tokens[1-mover], answerTo(before[1-mover].Ask, 0)},
		{illegal, tokens[2], answerTo(1, 0)},
		{badToken, "", answerTo(ask, 0)},
		{badToken, tokens[mover][1:], answerTo(ask, 0)},
		{badRequest, tokens[mover], ``},
		{badRequest, tokens[mover], `[]`},
		{badRequest, tokens[mover], `{"answer": 0}`},
		{badRequest, tokens[mover], `{"ask": 1, "answer": "0"}`},
		{badRequest, tokens[mover], `{"ask": 1, "answer": 0.5}`},
		{badRequest, tokens[mover], `{"ask": 1, "answer": 1e300}`},
		{badRequest, tokens[mover], `{"ask": 1, "answer": 0, "seat": 1}`},
		{badRequest, tokens[mover], answerTo(ask, 0) + "}"},
		{tooLarge, tokens[mover], strings.Repeat(" ", maxRequest) + answerTo(ask, 0)},
	} {
		s.refuses(c.want, "POST /api/answer", c.token, c.body)
	}
	if !reflect.DeepEqual(all(), before) {
		t.Error("the match has changed")
	}
	if moves := must(s.store.load(1)).moves; len(moves) != 1 {
		t.Errorf("the store has %v", moves)
	}
	if m := s.ask("POST /api/answer", tokens[mover], fmt.Sprintf(`{"ask": %d.0, "answer": 0.0}`, ask)); m.Stored != ask {
		t.Errorf("a good answer then gets %v", m.Error)
	}
}

func TestOneOfManyEqualAnswersIsTaken(t *testing.T) {
	s := start(t, shippedGame("delve"), Options{})
	token, replies := s.newMatch("")[0], make(chan message)
	const clients = 8
	for range clients {
		go func() { replies <- s.ask("POST /api/answer", token, answerTo(1, 0)) }()
	}
	taken := 0
	for range clients {
		if m := <-replies; m.Stored == 1 {
			taken++
		} else if m.Error.Code != repeated {
			t.Error(m.Error)
		}
	}
	if taken != 1 {
		t.Errorf("%d were taken", taken)
	}
}

func TestStartingAMatch(t *testing.T) {
	s := start(t, shippedGame("duel"), Options{MaxMatches: 2})
	for body, want := range map[string]string{
		`{"seats": []}`:                                                "must be 2, not 0",
		`{"seats": [{}, {}, {}]}`:                                      "not 3",
		`{"seats": [{}, {"bot": "mcts:1000000"}]}`:                     `"greedy" "mcts"`,
		`{"seats": [{}, {"deck": "Nothing"}]}`:                         `not "Nothing"`,
		`{"seats": [{"bot": "mcts"}, {"bot": "mcts"}]}`:                "a person's",
		`{"seats": [{}, {"name": "` + strings.Repeat("é", 41) + `"}]}`: "40 characters",
	} {
		if got := s.refuses(badSetup, "POST /api/matches", "", body); !strings.Contains(got, want) {
			t.Errorf("%s: %s", body, got)
		}
	}
	s.refuses(badRequest, "POST /api/matches", "", `{"seed": 1}`)
	s.refuses(crossOrigin, "POST /api/matches", "", "", "Origin", "http://127.0.0.1:1")

	deck := s.game.Linked().Rules.DefaultDecks[1]
	tokens := s.newMatch(fmt.Sprintf(`{"seats": [{"deck": %q}, {}]}`, deck.ID))
	for _, token := range tokens[:2] {
		for _, card := range handOf(s.state(token).View) {
			if !slices.ContainsFunc(deck.Cards, func(d *kernel.Def) bool { return d.Name == card.Name }) {
				t.Errorf("%s is not in %s", card.Name, deck.ID)
			}
		}
	}
	tokens = append(tokens, s.newMatch("")...)
	slices.Sort(tokens)
	if len(slices.Compact(tokens)) != 6 || len(tokens[0]) < 26 {
		t.Errorf("the tokens are %q", tokens)
	}
	s.refuses(full, "POST /api/matches", "", "")
	s.restart(s.game).refuses(full, "POST /api/matches", "", "")
}

func handOf(v *view.Game) []view.Card {
	return v.Zones[slices.IndexFunc(v.Zones, func(z view.Zone) bool { return z.Seat == v.Seat && strings.HasSuffix(z.Zone, ":hand") })].Cards
}

func TestTheCardTableHasNoBodies(t *testing.T) {
	s := start(t, shippedGame("duel", must(source.Open("stormfront"))), Options{})
	hash := s.state(s.newMatch("")[0]).Cards
	response, table := s.send("GET /api/cards/"+hash, "", "", "Accept-Encoding", "identity")
	if web.Hash(table) != hash || !strings.Contains(response.Header.Get("Cache-Control"), "immutable") {
		t.Errorf("the table of %s has the hash %s and the headers %v", hash, web.Hash(table), response.Header)
	}
	_, zipped := s.send("GET /api/cards/"+hash, "", "", "Accept-Encoding", "gzip")
	if !bytes.Equal(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(zipped))))), table) {
		t.Error("the compressed table is another")
	}
	s.refuses(notFound, "GET /api/cards/0"+hash, "", "")

	_, game := s.send("GET /api/game", "", "")
	for _, call := range []string{"you.", "self.", "targets["} {
		// A sentence may end in "you." too, but no capital follows at once.
		for _, rest := range strings.Split(string(table)+string(game), call)[1:] {
			if rest[0] >= 'A' && rest[0] <= 'Z' || rest[0] == '0' {
				t.Errorf("clients get %s%.30s", call, rest)
			}
		}
	}
	faces := parse[[]view.Face](table)
	drawn := faces[slices.IndexFunc(faces, func(f view.Face) bool { return f.Image != "" })]
	if response, art := s.send("GET /art/"+drawn.Card, "", ""); !bytes.Contains(art, []byte("<svg")) || !strings.Contains(response.Header.Get("Content-Security-Policy"), "sandbox") {
		t.Errorf("the art of %s is %.40q, with %v", drawn.Card, art, response.Header)
	}
	for _, path := range []string{"/art/duel:Chalk Downs", "/art/stormfront:pack.json", "/pack.json", "/web/", "/web/web.go"} {
		if response, _ := s.send("GET "+path, "", ""); response.StatusCode != http.StatusNotFound {
			t.Errorf("%s gives %s", path, response.Status)
		}
	}
}

func TestASecretChoice(t *testing.T) {
	s := start(t, tinyGame(`{"action": "bid", "effect": "g.Log(g.SecretNumbers(700, 799))"}`, ""), Options{})
	tokens := s.newMatch("")
	s.choose(tokens[0], "bid")
	own, other := s.state(tokens[0]), s.state(tokens[1])
	s.ask("POST /api/answer", tokens[1], answerTo(other.Ask, 42))
	if _, sent := s.send("GET /api/state", tokens[0], ""); bytes.Contains(sent, []byte("742")) {
		t.Errorf("p1 is sent %s", sent)
	}
	// The other's answer must not have made this one stale, even across a restart.
	s = s.restart(s.game)
	if _, sent := s.send("POST /api/answer", tokens[0], answerTo(own.Ask, 7)); !bytes.Contains(sent, []byte("[707 742]")) {
		t.Errorf("p1 is sent %s", sent)
	}
}

func TestAFaultIsTakenBackAndKeptFromClients(t *testing.T) {
	s := start(t, tinyGame(`{"action": "wait"}, {"action": "trip", "effect": ["g.Log(\"stumbles\")", "you.ChooseNumber(1, 1)", "panic(\"Password\")"]}`, ""), Options{})
	token := s.newMatch("")[0]
	st := s.choose(token, "trip")
	told := s.refuses(faulted, "POST /api/answer", token, answerTo(st.Ask, 0))
	if strings.Contains(told, "Password") || !strings.Contains(s.logged.String(), "game.json:2") {
		t.Errorf("the client is told %q, and the log has %q", told, s.logged)
	}
	s.refuses(stale, "POST /api/answer", token, answerTo(st.Ask, 0))
	after := s.ask("GET /api/state?after="+st.Log.Next, token, "").State
	if len(after.View.Prompt.Options) != 1 || after.Log.From != 0 || strings.Contains(fmt.Sprint(after.Log), "stumbles") {
		t.Errorf("the prompt is %+v, and the log %+v", after.View.Prompt, after.Log)
	}
	if again := s.restart(s.game).state(token); !reflect.DeepEqual(again, after) {
		t.Errorf("after a restart the state is %+v, not %+v", again, after)
	}
}

func TestAFaultThatEndsTheGameNamesNoFile(t *testing.T) {
	s := start(t, tinyGame(`{"action": "wait"}`, `, "setup": "panic(\"Password\")"`), Options{})
	token := s.newMatch("")[0]
	if _, sent := s.send("GET /api/state", token, ""); !bytes.Contains(sent, []byte("a card or a rule faulted")) || bytes.Contains(sent, []byte("Password")) || bytes.Contains(sent, []byte("private")) {
		t.Errorf("p1 is sent %s", sent)
	}
	s.refuses(faulted, "GET /api/replay", token, "")
}

func TestBotsGiveUpWhereEveryWayFaults(t *testing.T) {
	s := start(t, tinyGame(`{"action": "trip", "effect": ["you.ChooseNumber(1, 1000)", "panic(1)"]}`, ""), Options{})
	token := s.newMatch(`{"seats": [{"bot": "random"}, {}]}`)[1]
	eventually(t, "the match is halted", func() bool { return s.ask("GET /api/state?wait", token, "").State.Halted })
	if moves := must(s.store.load(1)).moves; len(moves) != 1+match.MaxFaults {
		t.Errorf("the bot gave %d answers", len(moves))
	}
}
