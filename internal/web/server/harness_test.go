package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coder/websocket"

	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func shippedGame(name string, mods ...*source.Pack) *loaded.Game {
	return must(loaded.Open(shipped.Registry(), must(source.Open(name)), mods...))
}

func interpreted(files map[string]string) *loaded.Game {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return must(loaded.Open(interp.New(effectsapi.API()), must(source.Read(fsys, "private"))))
}

// tinyGame has two players with six Pebbles each, and the first has the given actions.
func tinyGame(actions, more string) *loaded.Game {
	return interpreted(map[string]string{
		"pack.json": `{"format": 1, "name": "tiny"}`,
		"game.json": `[{"name": "Pebble"}, {"deck": "Pebbles", "cards": {"Pebble": 6}},
			{"rules": "Tiny", "decks": ["Pebbles"], "phases": ["main"]` + more + `}, {"phase": "main", "actions": [` + actions + `]}]`,
	})
}

// An apiClient is a server as clients see it.
type apiClient struct {
	t   testing.TB
	url string
}

// A testServer server belongs to the test's own process.
type testServer struct {
	apiClient
	*Server
	logged *lockedBuffer
	stop   func()
}

type lockedBuffer struct {
	mu sync.Mutex
	b  strings.Builder
}

func (l *lockedBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.Write(p)
}

func (l *lockedBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}

func start(t testing.TB, game *loaded.Game, o Options, adjust ...func(*Server)) *testServer {
	t.Helper()
	return startAt(t, "127.0.0.1:0", game, o, adjust...)
}

func startAt(t testing.TB, addr string, game *loaded.Game, o Options, adjust ...func(*Server)) *testServer {
	t.Helper()
	logged := new(lockedBuffer)
	o.Log = log.New(logged, "", 0)
	if o.Store == "" {
		o.Store = filepath.Join(t.TempDir(), "matches.db")
	}
	s, listener := must(Open(game, o)), must(net.Listen("tcp", addr))
	for _, f := range adjust {
		f(s)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Serve(ctx, listener) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if <-done != nil {
			t.Error("the server did not stop cleanly")
		}
	})
	t.Cleanup(stop)
	return &testServer{apiClient{t, "http://" + listener.Addr().String()}, s, logged, stop}
}

// restart stops a server and starts another on its store and address.
func (r *testServer) restart(game *loaded.Game) *testServer {
	r.stop()
	return startAt(r.t, strings.TrimPrefix(r.url, "http://"), game, r.Options)
}

// plain keeps no connections, which a restart would break.
var plain = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: time.Minute}

// send makes a request such as "GET /api/state". Headers come as names and values.
func (s apiClient) send(request, token, body string, headers ...string) (*http.Response, []byte) {
	method, path, _ := strings.Cut(request, " ")
	r := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	if token != "" {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	response := must(plain.Do(r))
	defer func() { _ = response.Body.Close() }()
	return response, must(io.ReadAll(response.Body))
}

func parse[T any](data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		panic(fmt.Sprintf("%v in %.200s", err, data))
	}
	return value
}

func (s apiClient) ask(request, token, body string) message {
	_, data := s.send(request, token, body)
	return parse[message](data)
}

func (s apiClient) refuses(want errorCode, request, token, body string, headers ...string) string {
	s.t.Helper()
	response, data := s.send(request, token, body, headers...)
	got := parse[message](data).Error
	if got == nil || got.Code != want || response.StatusCode != statuses[want] {
		s.t.Fatalf("%s %.80s: want %s, got %s %.300s", request, body, want, response.Status, data)
	}
	return got.Message
}

// newMatch returns the seats' tokens, and last the spectator's.
func (s apiClient) newMatch(body string) (tokens []string) {
	response, data := s.send("POST /api/matches", "", body)
	if response.StatusCode != http.StatusCreated {
		panic(string(data))
	}
	invited := parse[invitation](data)
	for _, seat := range invited.Seats {
		tokens = append(tokens, seat.Token)
	}
	return append(tokens, invited.Spectator)
}

func (s apiClient) state(token string) *state {
	s.t.Helper()
	m := s.ask("GET /api/state", token, "")
	if m.State == nil {
		s.t.Fatalf("there is no state: %v", m.Error)
	}
	return m.State
}

func answerTo(ask, answer int) string { return fmt.Sprintf(`{"ask": %d, "answer": %d}`, ask, answer) }

func (s apiClient) answerFor(token, label string) string {
	s.t.Helper()
	st := s.state(token)
	for _, option := range st.View.Prompt.Options {
		if option.Label == label {
			return answerTo(st.Ask, option.Answer)
		}
	}
	s.t.Fatalf("%q is not among %+v", label, st.View.Prompt.Options)
	return ""
}

func (s apiClient) choose(token, label string) *state {
	s.t.Helper()
	m := s.ask("POST /api/answer", token, s.answerFor(token, label))
	if m.Stored == 0 {
		s.t.Fatalf("%s: %v", label, m.Error)
	}
	return m.State
}

func anyAnswer(p *view.Prompt) int {
	if p.Numbers != nil {
		return 0
	}
	// The first options play cards, so games end.
	return p.Options[min(rand.IntN(len(p.Options)), rand.IntN(len(p.Options)))].Answer
}

// A socketClient is a client's socket.
type socketClient struct {
	*websocket.Conn
	ctx context.Context
}

func (s apiClient) dial(ctx context.Context, first string) (socketClient, error) {
	conn, _, err := websocket.Dial(ctx, s.url+"/api/socket", nil)
	if err != nil {
		return socketClient{}, err
	}
	conn.SetReadLimit(-1)
	l := socketClient{conn, ctx}
	if first != "" {
		err = l.send(first)
	}
	return l, err
}

func helloFor(token string) string { return fmt.Sprintf(`{"token": %q}`, token) }

// connect is dial for the length of the test, or a minute.
func (s apiClient) connect(first string) socketClient {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	l := must(s.dial(ctx, first))
	s.t.Cleanup(func() {
		cancel()
		_ = l.CloseNow()
	})
	return l
}

func (l socketClient) send(text string) error {
	return l.Write(l.ctx, websocket.MessageText, []byte(text))
}

func (l socketClient) receive() (message, []byte, error) {
	_, data, err := l.Read(l.ctx)
	if err != nil {
		return message{}, nil, err
	}
	return parse[message](data), data, nil
}

func (l socketClient) next() message {
	m, _, err := l.receive()
	return must(m, err)
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for begun := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(begun) > time.Minute {
			t.Fatalf("it never came true that %s", what)
		}
	}
}
