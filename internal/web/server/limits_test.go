package server

import (
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

func TestRateLimits(t *testing.T) {
	s := start(t, shippedGame("eights"), Options{Rate: 1})
	var token string
	for range matchBurst {
		token = s.newMatch("")[0]
	}
	if got := s.refuses(tooFast, "POST /api/matches", "", ""); !strings.Contains(got, "new matches") {
		t.Error(got)
	}
	// A socket's messages count as requests.
	l := s.connect(helloFor(token))
	l.next()
	eventually(t, "the socket is turned away", func() bool { return l.send(answerTo(9, 0)) == nil && l.next().Error.Code == tooFast })
	if _, _, err := l.receive(); websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
		t.Errorf("the socket goes on: %v", err)
	}
	eventually(t, "a request is turned away", func() bool {
		response, _ := s.send("GET /", "", "")
		return response.StatusCode == http.StatusTooManyRequests
	})
}

func TestEachNetworkHasItsOwnRateLimits(t *testing.T) {
	l := limiter{rate: 1}
	from := func(addr string) rateLimits { return l.limitsFor(&http.Request{RemoteAddr: addr}) }
	if from("192.0.2.1:1") != from("[::ffff:192.0.2.1]:2") || from("[2001:db8::1]:1") != from("[2001:db8::2]:1") ||
		from("192.0.2.1:1") == from("192.0.2.2:1") || from("[2001:db8::1]:1") == from("[2001:db8:0:1::1]:1") {
		t.Errorf("the networks are %v", l.byNetwork)
	}
	from("192.0.2.1:1").matches.Allow()
	l.dropIdle()
	if len(l.byNetwork) != 1 {
		t.Errorf("%d networks are kept", len(l.byNetwork))
	}
}

func TestSocketLimits(t *testing.T) {
	s := start(t, shippedGame("eights"), Options{})
	tokens := s.newMatch("")
	for first, want := range map[string]errorCode{helloFor("wrong"): badToken, "{}": badToken, "hello": badRequest} {
		if m := s.connect(first).next(); m.State != nil || m.Error.Code != want {
			t.Errorf("%s gets %+v", first, m)
		}
	}
	var l socketClient
	for range maxWatchers {
		l = s.connect(helloFor(tokens[0]))
		l.next()
	}
	if m := s.connect(helloFor(tokens[0])).next(); m.Error == nil || m.Error.Code != full {
		t.Errorf("one socket too many gets %+v", m)
	}
	_ = l.send(strings.Repeat(" ", maxRequest+2))
	if _, _, err := l.receive(); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("a long message gets %v", err)
	}
	eventually(t, "there is room again", func() bool { return s.connect(helloFor(tokens[0])).next().State != nil })

	options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://127.0.0.1:1"}}}
	if _, response, err := websocket.Dial(t.Context(), s.url+"/api/socket", options); err == nil || response.StatusCode != http.StatusForbidden {
		t.Errorf("another site's page gets %v", err)
	}
}

func TestTimeLimits(t *testing.T) {
	short.Skip(t)
	const soon = 300 * time.Millisecond
	usual := start(t, shippedGame("eights"), Options{})
	tokens := usual.newMatch("")
	usual.stop()
	s := start(t, usual.game, usual.Options, func(s *Server) {
		s.timeouts = timeouts{read: 3 * soon, write: 3 * soon, wait: soon, idle: soon, botSlot: soon, think: time.Minute}
	})

	var stalled []net.Conn
	for _, part := range []string{"GET / HT", "POST /api/matches HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"} {
		conn := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
		must(io.WriteString(conn, part))
		stalled = append(stalled, conn)
	}
	silent := s.connect("")
	s.connect(helloFor(tokens[0])) // It never reads, and so answers no ping.
	if m := s.ask("GET /api/state?wait", tokens[1], ""); m.State == nil || m.State.View.Prompt != nil {
		t.Errorf("waiting ends in %+v", m)
	}
	for _, conn := range stalled {
		_ = conn.SetDeadline(time.Now().Add(time.Minute))
		if _, err := io.ReadAll(conn); err != nil {
			t.Errorf("half a request keeps its connection: %v", err)
		}
		_ = conn.Close()
	}
	if _, _, err := silent.receive(); err == nil || silent.ctx.Err() != nil {
		t.Errorf("a socket with no token stays open: %v", err)
	}
	eventually(t, "the match has left memory", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return len(s.loaded) == 0
	})
	if s.state(tokens[0]).View.Prompt == nil {
		t.Error("the match does not go on")
	}
}

// slowGame has p1 choose whether each later turn is to take long. A search of the slow game takes hours.
func slowGame() *loaded.Game {
	const turn = `"if": "g.Turn() > 1", "effect": "for range 20000 * g.Count(Hand) {}; g.EndTurn()"`
	return tinyGame(`{"action": "slow", "if": "g.Turn() == 1", "effect": "you.Draw(1); g.EndTurn()"},
		{"action": "quick", "if": "g.Turn() == 1", "effect": "g.EndTurn()"}, {"action": "ponder", `+turn+`}, {"action": "muse", `+turn+`}`, "")
}

func TestASlowBotStallsNeitherOthersNorTheServersEnd(t *testing.T) {
	s := start(t, slowGame(), Options{}, func(s *Server) {
		s.botSlots, s.botSlot, s.think = make(chan struct{}, 1), 50*time.Millisecond, time.Hour
	})
	slow, quick := s.newMatch(`{"seats": [{}, {"bot": "mcts"}]}`)[0], s.newMatch(`{"seats": [{}, {"bot": "random"}]}`)[0]
	socket := s.connect(helloFor(slow))
	socket.next()
	must(0, socket.send(s.answerFor(slow, "slow")))
	eventually(t, "the slow bot has given way, and still thinks", func() bool {
		m := s.acquire(1)
		defer m.release()
		for range 20 {
			if m.mu.TryLock() {
				m.mu.Unlock()
				return false
			}
			time.Sleep(5 * time.Millisecond)
		}
		return len(s.botSlots) == 0
	})
	s.choose(quick, "quick")
	eventually(t, "the other bot answers", func() bool { return s.state(quick).View.Turn == 3 })
	s.stop()
}

func TestABotThatTakesTooLongAnswersAtRandom(t *testing.T) {
	s := start(t, slowGame(), Options{}, func(s *Server) { s.think = time.Millisecond })
	token := s.newMatch(`{"seats": [{}, {"bot": "mcts"}]}`)[0]
	s.choose(token, "slow")
	eventually(t, "the bot answers", func() bool { return s.state(token).View.Turn == 3 })
	if !strings.Contains(s.logged.String(), "run out of time") {
		t.Errorf("the log has %q", s.logged)
	}
}

func TestARunawayEndsOnlyItsMatch(t *testing.T) {
	s := start(t, tinyGame(`{"action": "shout", "effect": "g.Schedule(\"echo\"); you.Draw(1)"}, {"action": "rest", "effect": "g.EndTurn()"}]},
		{"ability": "echo", "on": "enter", "repeats": true, "effect": "g.Log(strings.Repeat(\"=\", 1<<20)); you.Top(Hand).Move(Deck); you.Draw(1)"},
		{"phase": "unused", "actions": [`, ""), Options{})
	loud, other := s.newMatch("")[0], s.newMatch("")[0]
	if end := s.choose(loud, "shout").View.Result; end == nil || !strings.Contains(end.Reason, "endless loop") {
		t.Errorf("the match ends with %+v", end)
	}
	s.choose(other, "rest")
}
