package studio

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
)

// A fixture is a studio on a copy of the pack in testdata, or on other packs.
type fixture struct {
	*Server
	t        testing.TB
	dir, url string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// start opens the orchard, with some files in place of its own. An empty one is left out.
func start(t testing.TB, files map[string]string) *fixture {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "orchard")
	err := os.CopyFS(dir, os.DirFS("testdata/orchard"))
	for name, text := range files {
		if path := filepath.Join(dir, name); text == "" {
			err = errors.Join(err, os.Remove(path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(text), 0o666))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return startOn(t, dir)
}

func startOn(t testing.TB, names ...string) *fixture {
	t.Helper()
	s, err := Open(Options{Names: names, Host: "127.0.0.1"})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		s.Close()
		server.Close()
	})
	return &fixture{s, t, names[len(names)-1], server.URL}
}

// post calls the API as a page does.
func post[Reply any](f *fixture, name string, request any) (reply Reply, err error) {
	response := must(http.Post(f.url+"/api/"+name, "application/json", bytes.NewReader(must(json.Marshal(request)))))
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		var refusal struct{ Error string }
		_ = json.NewDecoder(response.Body).Decode(&refusal)
		return reply, errors.New(response.Status + ": " + refusal.Error)
	}
	return reply, json.NewDecoder(response.Body).Decode(&reply)
}

// ask is post for a call that must succeed.
func ask[Reply any](f *fixture, name string, request any) Reply {
	f.t.Helper()
	reply, err := post[Reply](f, name, request)
	if err != nil {
		f.t.Fatalf("%s: %v", name, err)
	}
	return reply
}

func (f *fixture) refuses(name string, request any, want string) {
	f.t.Helper()
	if _, err := post[any](f, name, request); err == nil || !strings.Contains(err.Error(), want) {
		f.t.Errorf("%s: got %v, want %q", name, err, want)
	}
}

func (f *fixture) read(name string) string {
	return string(must(os.ReadFile(filepath.Join(f.dir, name))))
}

// change edits a file as another editor would, by renaming a new one over it.
func (f *fixture) change(name, old, now string) {
	f.t.Helper()
	text := f.read(name)
	if !strings.Contains(text, old) {
		f.t.Fatalf("%s has no %q", name, old)
	}
	if err := atomicfile.Write(filepath.Join(f.dir, name), []byte(strings.Replace(text, old, now, 1)), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

// until waits for a status.
func (f *fixture) until(fits func(status) bool) status {
	f.t.Helper()
	for {
		st, changed := f.feed.latest()
		if fits(st) {
			return st
		}
		select {
		case <-changed:
		case <-time.After(time.Minute):
			f.t.Fatalf("the status stays %+v", st)
		}
	}
}

func tested(st status) bool { return !st.Tests.Running }

func TestOnlyTheStudiosOwnPagesAreAnswered(t *testing.T) {
	f := start(t, nil)
	for _, c := range []struct {
		listening, host, path, origin, site string
		want                                int
	}{
		{"127.0.0.1", "127.0.0.1:7770", "/api/game", "http://127.0.0.1:7770", "same-origin", 200},
		{"127.0.0.1", "localhost:7770", "/api/game", "", "", 200},
		{"::1", "[::1]:7770", "/api/game", "http://[::1]:7770", "", 200},
		{"studio.test", "studio.test:7770", "/api/game", "", "", 200},
		{"0.0.0.0", "192.0.2.1:7770", "/api/game", "", "", 200},
		{"127.0.0.1", "127.0.0.1:7770", "/", "", "cross-site", 200},
		{"127.0.0.1", "192.0.2.1:7770", "/api/game", "", "", 403},
		{"0.0.0.0", "other.test:7770", "/api/game", "http://other.test:7770", "same-origin", 403},
		{"127.0.0.1", "localhost.other.test", "/", "", "", 403},
		{"127.0.0.1", "127.0.0.1:7770", "/api/game", "http://other.test", "", 403},
		{"127.0.0.1", "127.0.0.1:7770", "/api/game", "http://127.0.0.1:8000", "", 403},
		{"127.0.0.1", "127.0.0.1:7770", "/api/game", "null", "", 403},
		{"127.0.0.1", "127.0.0.1:7770", "/app.js", "", "cross-site", 403},
	} {
		r, w := httptest.NewRequest(http.MethodGet, c.path, strings.NewReader("{}")), httptest.NewRecorder()
		if strings.HasPrefix(c.path, "/api/") {
			r.Method = http.MethodPost
		}
		r.Host, f.Host = c.host, c.listening
		r.Header.Set("Origin", c.origin)
		r.Header.Set("Sec-Fetch-Site", c.site)
		f.ServeHTTP(w, r)
		if w.Code != c.want {
			t.Errorf("%+v: %d", c, w.Code)
		}
	}
}

func TestTheGallerysGroupsAndLinks(t *testing.T) {
	f := startOn(t, "duel", "stormfront")
	type found struct {
		Total int
		Tiles []tile
	}
	for _, by := range ask[[]facet](f, "facets", nil) {
		for _, g := range by.Values {
			if got := ask[found](f, "search", searchRequest{Query: g.Query}).Total; got != g.Count {
				t.Errorf("%s has %d, and %s finds %d", g.Name, g.Count, g.Query, got)
			}
		}
	}
	all := ask[found](f, "search", searchRequest{Limit: 1000})
	if page := ask[found](f, "search", searchRequest{Offset: all.Total - 2, Limit: 60}); len(page.Tiles) != 2 || page.Tiles[1].Card != all.Tiles[all.Total-1].Card {
		t.Errorf("the last page is %+v", page)
	}
	r := ask[relations](f, "relations", reference{"duel:Spark Tender", "card"})
	if len(r.UsedBy.First) == 0 || r.UsedBy.First[0] != (reference{"duel:Cinder Wilds", "deck"}) || r.Patches != nil {
		t.Errorf("Spark Tender has %+v", r)
	}
}

// write replaces a file, and does not wait for the watcher.
func (f *fixture) write(path, text string) {
	f.t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		f.t.Fatal(err)
	}
	f.reload()
}
