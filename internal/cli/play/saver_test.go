package play

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// heldByAnother locks a save, as a game that is being played does.
func heldByAnother(t *testing.T, path string) *Saver {
	other := &Saver{Path: path}
	if err := other.Lock(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(other.Unlock)
	return other
}

func TestACopyReplacesNoSaveThatIsBeingPlayed(t *testing.T) {
	t.Chdir(t.TempDir())
	session := newSession(t, shippedGame("eights"), Human, "random")
	session.Saver.Path = "mine.save"
	transcript(t, session, "save theirs.save\n", false)
	before := string(must(os.ReadFile("theirs.save")))

	other := heldByAnother(t, "theirs.save")
	text := transcript(t, session, "1\nsave theirs.save\nsave ./mine.save\n", false)
	if string(must(os.ReadFile("theirs.save"))) != before || !strings.Contains(text, "theirs.save is in use") || !strings.Contains(text, "saved in ./mine.save") {
		t.Errorf("want theirs refused and kept, and mine saved:\n%s", text)
	}

	other.Unlock()
	transcript(t, session, "save theirs.save\n", false)
	if string(must(os.ReadFile("theirs.save"))) == before || len(must(os.ReadDir("."))) != 2 {
		t.Errorf("want theirs replaced once it is free, and no lock left: %v", must(os.ReadDir(".")))
	}
}

func TestACopyReplacesNoSaveOfAnotherGame(t *testing.T) {
	t.Chdir(t.TempDir())
	transcript(t, newSession(t, shippedGame("eights"), Human, "random"), "save kept.save\n", false)
	before := string(must(os.ReadFile("kept.save")))

	otherDeal := newSession(t, shippedGame("eights"), Human, "random")
	otherDeal.Seats.Seed = 4
	for _, session := range []Session{otherDeal, newSession(t, shippedGame("delve"), Human)} {
		text := transcript(t, session, "save kept.save\n", false)
		if string(must(os.ReadFile("kept.save"))) != before || !strings.Contains(text, "is the save of another game") {
			t.Errorf("want the copy refused, and the save kept:\n%s", text)
		}
	}
}

func TestASaveMayHaveAByteOrderMark(t *testing.T) {
	session := newSession(t, shippedGame("eights"), Human, "random")
	transcript(t, session, "1\n", false)
	marked := append([]byte("\ufeff"), must(os.ReadFile(session.Saver.Path))...)
	m, seats, err := loadSave(session.Game, marked)
	if err != nil || m.Digest() != session.Match.Digest() || len(seats.Players) != 2 {
		t.Fatalf("got the seats %v, and %v", seats, err)
	}
	if err := errors.Join(os.WriteFile(session.Saver.Path, marked, 0o600), writeSave(session.Saver.Path, m, seats)); err != nil {
		t.Error(err)
	}
}

func TestAFreeNameIsNotOneThatAnotherGameIsAboutToWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	heldByAnother(t, "eights.save")
	session := newSession(t, shippedGame("eights"), Human, "random")
	session.Saver.Path = ""
	var second error
	out := writerFunc(func(text string) {
		if text == "p1> " && session.Saver.Saved {
			second = (&Saver{Path: "eights-2.save"}).Lock()
		}
	})
	if err := session.Play(t.Context(), NewScreen(strings.NewReader("1\n"), out)); err != nil {
		t.Fatal(err)
	}
	if session.Saver.Path != "eights-2.save" || !errors.Is(second, errInUse) {
		t.Errorf("the game is in %s, and a second lock on it gave %v", session.Saver.Path, second)
	}
}

func TestALinkToASaveIsThatSave(t *testing.T) {
	session := newSession(t, shippedGame("eights"), Human, "random")
	transcript(t, session, "", false)
	path, link := session.Saver.Path, filepath.Join(t.TempDir(), "link.save")
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	other := heldByAnother(t, path)
	session.Saver = &Saver{Path: link}
	if err := session.Saver.Lock(); !errors.Is(err, errInUse) {
		t.Errorf("locking by the link gave %v", err)
	}
	other.Unlock()
	transcript(t, session, "1\n", false)
	m, _, err := loadSave(session.Game, must(os.ReadFile(path)))
	if err != nil || m.Digest() != session.Match.Digest() {
		t.Errorf("the save behind the link lacks the last answer (%v)", err)
	}
}

func loadSave(game *loaded.Game, data []byte) (*match.Match, Seats, error) {
	t := Session{Game: game}
	err := t.Load(data)
	return t.Match, t.Seats, err
}
