package server

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

func TestOtherFilesAreRefusedAndLeftAlone(t *testing.T) {
	database := func(bucket []byte, format string) func(string) error {
		return func(path string) error {
			db := must(bolt.Open(path, 0o600, nil))
			defer func() { _ = db.Close() }()
			return db.Update(func(tx *bolt.Tx) error { return must(tx.CreateBucket(bucket)).Put(formatKey, []byte(format)) })
		}
	}
	text := func(lines int) func(string) error {
		return func(path string) error { return os.WriteFile(path, bytes.Repeat([]byte("notes\n"), lines), 0o600) }
	}
	cut := func(path string) error {
		s := start(t, shippedGame("eights"), Options{Store: path})
		for range 30 {
			s.newMatch("")
		}
		s.stop()
		return os.Truncate(path, int64(3*os.Getpagesize()))
	}
	longKey := func(path string) error {
		start(t, shippedGame("eights"), Options{Store: path}).stop()
		db := must(bolt.Open(path, 0o600, nil))
		defer func() { _ = db.Close() }()
		return db.Update(func(tx *bolt.Tx) error { return tx.Bucket(snapshotsBucket).Put(make([]byte, 9), nil) })
	}
	for _, c := range []struct {
		write func(string) error
		want  string
	}{
		{longKey, "is damaged"},
		{database(metaBucket, "3"), "has format 3, and only formats up to 2"},
		{database([]byte("other"), "1"), "no store of matches"},
		{text(1), "no store of matches"},
		{text(9000), "no store of matches"},
		{cut, "damaged"},
		{database(metaBucket, "1"), "damaged"},
	} {
		path := filepath.Join(t.TempDir(), "file")
		if err := c.write(path); err != nil {
			t.Fatal(err)
		}
		before := must(os.ReadFile(path))
		if _, err := openStore(path); err == nil || !strings.Contains(err.Error(), c.want) || !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("want %q and no change, got %v", c.want, err)
		}
	}
}

func TestAStoreHasOneServerAndNoTokens(t *testing.T) {
	short.Skip(t)
	s := start(t, shippedGame("eights"), Options{})
	token := s.newMatch("")[0]
	if _, err := openStore(s.Store); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second server gets %v", err)
	}
	s.stop()
	if bytes.Contains(must(os.ReadFile(s.Store)), []byte(token)) {
		t.Error("the store holds a token")
	}
}

func TestAnAnswerThatIsNotStoredIsNotTaken(t *testing.T) {
	s := start(t, shippedGame("delve"), Options{})
	token := s.newMatch("")[0]
	before := s.state(token)
	// bbolt cannot put a value where a bucket is.
	key := matchID(1).answerKey(0)
	must(0, s.store.write(func(tx *bolt.Tx) error { must(tx.Bucket(answersBucket).CreateBucket(key)); return nil }))
	s.refuses(internal, "POST /api/answer", token, answerTo(1, 0))
	must(0, s.store.write(func(tx *bolt.Tx) error { return tx.Bucket(answersBucket).DeleteBucket(key) }))
	if after := s.state(token); !reflect.DeepEqual(after, before) || !strings.Contains(s.logged.String(), "storing an answer") {
		t.Errorf("the state was %+v, and is %+v; the log has %q", before, after, s.logged)
	}
	if m := s.ask("POST /api/answer", token, answerTo(1, 0)); m.Stored != 1 {
		t.Errorf("the second try gets %v", m.Error)
	}
}

// scanStore may have read a match before one of its seats set stops.
func TestALateSnapshotRevertsNoStops(t *testing.T) {
	s := start(t, shippedGame("duel"), Options{})
	token := s.newMatch("")[0]
	late := must(s.store.load(1)).snapshot
	s.ask("POST /api/stops", token, `{"skip_own_items": true}`)
	set := must(s.store.load(1)).snapshot
	must(0, s.store.addSnapshot(1, late))
	if now := must(s.store.load(1)).snapshot; reflect.DeepEqual(set.Stops, late.Stops) || !reflect.DeepEqual(now.Stops, set.Stops) {
		t.Errorf("the stops were %+v, then %+v, and are %+v", late.Stops, set.Stops, now.Stops)
	}
}

func TestOldMatchesExpire(t *testing.T) {
	s := start(t, shippedGame("delve"), Options{MaxMatches: 4, Keep: time.Minute, KeepUnanswered: time.Minute})
	var tokens []string
	for range 4 {
		tokens = append(tokens, s.newMatch("")[0])
	}
	later, first := time.Now().Add(time.Hour), &snapshot{counters: counters{Moves: 1}}
	must(0, s.store.add(1, []move{{Time: time.Now().Unix()}}, first, nil))
	must(0, s.store.write(func(tx *bolt.Tx) error {
		return put(tx, answersBucket, matchID(2).answerKey(0), move{Time: later.Unix()})
	}))
	must(0, s.store.write(func(tx *bolt.Tx) error { return tx.Bucket(snapshotsBucket).Delete(matchID(2).key()) }))
	s.connect(helloFor(tokens[3])).next()
	must(0, s.expire(later))
	for i, kept := range []bool{false, true, false, true} {
		if m := s.ask("GET /api/state", tokens[i], ""); (m.State != nil) != kept || !kept && m.Error.Code != badToken {
			t.Errorf("match %d gets %+v", i+1, m)
		}
	}
	_ = s.store.db.View(func(tx *bolt.Tx) error {
		if answers, tokens := tx.Bucket(answersBucket).Stats().KeyN, tx.Bucket(tokensBucket).Stats().KeyN; answers != 1 || tokens != 4 {
			t.Errorf("%d answers and %d tokens are left", answers, tokens)
		}
		return nil
	})
	s.newMatch("")
}

func TestAnsweredMatchesAndOtherGamesStay(t *testing.T) {
	s := start(t, shippedGame("eights"), Options{KeepUnanswered: time.Hour})
	other := s.newMatch("")[0]
	s = s.restart(shippedGame("delve"))
	answered, unanswered := s.newMatch("")[0], s.newMatch("")[0]
	s.play(answered, 1)
	later := time.Now().Add(10 * 365 * 24 * time.Hour)
	s = s.restart(s.game)
	must(0, s.expire(later))
	s.refuses(badToken, "GET /api/state", unanswered, "")
	s.state(answered)

	s.stop()
	o := s.Options
	o.Keep = time.Hour
	s = start(t, s.game, o)
	must(0, s.expire(later))
	s.refuses(badToken, "GET /api/state", answered, "")
	if phase := s.state(other).View.Phase; phase != "turn" {
		t.Errorf("the other game's match is in the phase %q", phase)
	}
}

// Damage either keeps the server from starting, or is confined to single matches.
func TestDamagedStores(t *testing.T) {
	short.Skip(t)
	s := start(t, shippedGame("eights"), Options{})
	for range 40 {
		s.play(s.newMatch(`{"seats": [{}, {"bot": "random"}]}`)[0], 2)
	}
	s.stop()
	whole, page, random := must(os.ReadFile(s.Store)), os.Getpagesize(), rand.New(rand.NewPCG(1, 2))
	path, refused := filepath.Join(t.TempDir(), "damaged.db"), 0
	for at := 0; at < len(whole); at += page {
		if bytes.Count(whole[at:at+page], []byte{0}) == page {
			continue
		}
		for _, span := range [][2]int{{0, page}, {8, 16}, {16, 64}} {
			damaged := bytes.Clone(whole)
			for i := span[0]; i < span[1]; i++ {
				damaged[at+i] = byte(random.Uint32())
			}
			must(0, os.WriteFile(path, damaged, 0o600))
			store, err := openStore(path)
			if err != nil {
				refused++
				if !strings.Contains(err.Error(), "damaged") || !bytes.Equal(damaged, must(os.ReadFile(path))) {
					t.Errorf("at %d: want a word of damage and no change, got %v", at, err)
				}
				continue
			}
			must(0, store.each(func(listedMatch) {}))
			must(0, store.close())
		}
	}
	if refused == 0 {
		t.Error("no damage was found")
	}
}
