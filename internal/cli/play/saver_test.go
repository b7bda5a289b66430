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
	table := newTable(t, shippedGame("eights"), Human, "random")
	table.Saver.Path = "mine.save"
	transcript(t, table, "save theirs.save\n", false)
	before := string(must(os.ReadFile("theirs.save")))

	other := heldByAnother(t, "theirs.save")
	text := transcript(t, table, "1\nsave theirs.save\nsave ./mine.save\n", false)
	if string(must(os.ReadFile("theirs.save"))) != before || !strings.Contains(text, "theirs.save is in use") || !strings.Contains(text, "saved in ./mine.save") {
		t.Errorf("want theirs refused and kept, and mine saved:\n%s", text)
	}

	other.Unlock()
	transcript(t, table, "save theirs.save\n", false)
	if string(must(os.ReadFile("theirs.save"))) == before || len(must(os.ReadDir("."))) != 2 {
		t.Errorf("want theirs replaced once it is free, and no lock left: %v", must(os.ReadDir(".")))
	}
}

func TestACopyReplacesNoSaveOfAnotherGame(t *testing.T) {
	t.Chdir(t.TempDir())
	transcript(t, newTable(t, shippedGame("eights"), Human, "random"), "save kept.save\n", false)
	before := string(must(os.ReadFile("kept.save")))

	otherDeal := newTable(t, shippedGame("eights"), Human, "random")
	otherDeal.Seats.Seed = 4
	for _, table := range []Table{otherDeal, newTable(t, shippedGame("delve"), Human)} {
		text := transcript(t, table, "save kept.save\n", false)
		if string(must(os.ReadFile("kept.save"))) != before || !strings.Contains(text, "is the save of another game") {
			t.Errorf("want the copy refused, and the save kept:\n%s", text)
		}
	}
}

func TestASaveMayHaveAByteOrderMark(t *testing.T) {
	table := newTable(t, shippedGame("eights"), Human, "random")
	transcript(t, table, "1\n", false)
	marked := append([]byte("\ufeff"), must(os.ReadFile(table.Saver.Path))...)
	m, seats, err := loadSave(table.Game, marked)
	if err != nil || m.Digest() != table.Match.Digest() || len(seats.Players) != 2 {
		t.Fatalf("got the seats %v, and %v", seats, err)
	}
	if err := errors.Join(os.WriteFile(table.Saver.Path, marked, 0o600), write(table.Saver.Path, m, seats)); err != nil {
		t.Error(err)
	}
}

func TestAFreeNameIsNotOneThatAnotherGameIsAboutToWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	heldByAnother(t, "eights.save")
	table := newTable(t, shippedGame("eights"), Human, "random")
	table.Saver.Path = ""
	var second error
	out := writerFunc(func(text string) {
		if text == "p1> " && table.Saver.Saved {
			second = (&Saver{Path: "eights-2.save"}).Lock()
		}
	})
	if err := table.Play(t.Context(), NewScreen(strings.NewReader("1\n"), out)); err != nil {
		t.Fatal(err)
	}
	if table.Saver.Path != "eights-2.save" || !errors.Is(second, errInUse) {
		t.Errorf("the game is in %s, and a second lock on it gave %v", table.Saver.Path, second)
	}
}

func TestALinkToASaveIsThatSave(t *testing.T) {
	table := newTable(t, shippedGame("eights"), Human, "random")
	transcript(t, table, "", false)
	path, link := table.Saver.Path, filepath.Join(t.TempDir(), "link.save")
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	other := heldByAnother(t, path)
	table.Saver = &Saver{Path: link}
	if err := table.Saver.Lock(); !errors.Is(err, errInUse) {
		t.Errorf("locking by the link gave %v", err)
	}
	other.Unlock()
	transcript(t, table, "1\n", false)
	m, _, err := loadSave(table.Game, must(os.ReadFile(path)))
	if err != nil || m.Digest() != table.Match.Digest() {
		t.Errorf("the save behind the link lacks the last answer (%v)", err)
	}
}

func loadSave(game *loaded.Game, data []byte) (*match.Match, Seats, error) {
	t := Table{Game: game}
	err := t.Load(data)
	return t.Match, t.Seats, err
}
