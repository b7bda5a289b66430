package export_test

import (
	"bytes"
	"database/sql"
	"encoding/csv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/convert/export"
	"github.com/cantrip-cards/cantrip/internal/convert/importer"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// fair has a deck in each form, and its mod one of its own and a patched one.
var fair = fstest.MapFS{
	"fair/pack.json": {Data: []byte(`{"format": 1, "name": "fair", "stats": {"size": {}}, "zones": {"pool": {"shared": true}}}`)},
	"fair/cards.json": {Data: []byte(`[
  {"name": "Elk", "size": 1, "effect": "you.Draw(1)"}, // fast
  {"name": "Fox", "size": 2, "effect": ["you.Draw(2)", "g.Log(1)"], "modifiers": [{"stat": "size", "add": 1}]},
  {"name": "Cub", "extends": "Fox"}
]
`)},
	"fair/rules.json": {Data: []byte(`[
  {"rules": "Fair", "decks": ["Pool", {"deck": "Inner", "cards": ["Elk", "Fox", "Elk"]}], "phases": [{"phase": "day", "pass": true}]},
  {"deck": "Pool", "zone": "pool", "cards": {
    "fox": 2, // too many?
    "Elk": 1
  }},
  {"deck": "Listed", "cards": [{"card": "Fox", "count": 3} /* top */, "Elk", {"name": "Yak"}]},
  {"deck": "Heir", "extends": "Listed"},
  {"deck": "Lone", "cards": "Elk"}
]
`)},
	"fog/pack.json": {Data: []byte(`{"format": 1, "name": "fog", "requires": {"fair": ">=0.0.0"}}`)},
	"fog/all.json": {Data: []byte(`[
  {"name": "Owl", "size": 3},
  {"deck": "Night", "cards": {"Owl": 2, "Elk": 4}},
  {"patch": {"deck": "Pool"}, "cards": {"add": [{"card": "Owl", "count": 2}]}}
]
`)},
}

// A trip is an export of the pack fair, or of its mod, that is edited and imported again.
type trip struct {
	*testing.T
	root, dir, deck string
	game            []*source.Pack
	format          export.Format
	data            []byte
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newTrip(t *testing.T, f export.Format, pack, only, deck string) *trip {
	tr := &trip{T: t, root: t.TempDir(), deck: deck, format: f}
	if err := os.CopyFS(tr.root, fair); err != nil {
		t.Fatal(err)
	}
	tr.dir = filepath.Join(tr.root, pack)
	packs := []*source.Pack{must(source.Open(filepath.Join(tr.root, "fair")))}
	if pack != "fair" {
		tr.game, packs = packs, append(packs, must(source.Open(tr.dir)))
	}
	linked, problems := check.Packs(packs[0], packs[1:]...)
	if problems.Err() != nil {
		t.Fatal(problems)
	}
	o := export.Options{Pack: only}
	if deck != "" {
		o.Deck = must(linked.Deck(deck))
	}
	var err error
	tr.data, _, err = must(export.New(linked, o)).File(f)
	if err != nil {
		t.Fatal(err)
	}
	return tr
}

// set edits a cell as its format's own tools would.
func (tr *trip) set(card, key, value string) {
	place := func(rows [][]string) (x, y int) {
		return slices.IndexFunc(rows[0], func(h string) bool { return strings.HasPrefix(h, key) }),
			slices.IndexFunc(rows, func(row []string) bool { return row[0] == card })
	}
	var b bytes.Buffer
	var err error
	switch tr.format {
	case export.XLSX:
		book := must(excelize.OpenReader(bytes.NewReader(tr.data)))
		x, y := place(must(book.GetRows("Cards")))
		err = book.SetCellDefault("Cards", must(excelize.CoordinatesToCellName(x+1, y+1)), value)
		if err == nil {
			err = book.Write(&b)
		}
	case export.SQLite:
		name := filepath.Join(tr.TempDir(), "db")
		err = os.WriteFile(name, tr.data, 0o666)
		db := must(sql.Open("sqlite", name))
		if key != "count" {
			must(db.Exec(`UPDATE cards SET `+key+` = ? WHERE name = ?`, value, card))
		} else if must(must(db.Exec(`UPDATE decks SET count = ? WHERE deck = ? AND id = ?`, value, tr.deck, card)).RowsAffected()) == 0 {
			must(db.Exec(`INSERT INTO decks SELECT ?, pack, id, ? FROM cards WHERE name = ?`, tr.deck, value, card))
		}
		must(db.Exec(`DELETE FROM decks WHERE count = 0`))
		_ = db.Close()
		b.Write(must(os.ReadFile(name)))
	default:
		rows := must(csv.NewReader(bytes.NewReader(tr.data)).ReadAll())
		x, y := place(rows)
		rows[y][x] = value
		err = csv.NewWriter(&b).WriteAll(rows)
	}
	tr.data = b.Bytes()
	if err != nil {
		tr.Fatal(err)
	}
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			files[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return nil
	})
	return files
}

// back imports the file, which must change nothing in the pack but old to next. It returns the notes.
func (tr *trip) back(old, next string) string {
	tr.Helper()
	want := contents(tr.dir)
	r := must(importer.Import(must(cardfile.Read("f", tr.data, cardfile.Options{})), importer.Options{Source: "f", Dir: tr.dir, Game: tr.game}))
	got, found := contents(tr.dir), false
	for name, text := range want {
		if old != "" && strings.Contains(text, old) {
			want[name], found = strings.Replace(text, old, next, 1), true
		}
	}
	if old == "" && next != "" {
		want["decks.json"] = next
	} else if old != "" && !found {
		tr.Fatalf("the pack has no %s", old)
	}
	if old+next != "" || len(r.Notes) > 0 || want["_import.json"] != "" {
		want["_import.json"] = got["_import.json"]
	}
	if got["_import.json"] == "" {
		delete(want, "_import.json")
	}
	if diff := cmp.Diff(want, got); diff != "" || r.Problems.Err() != nil {
		tr.Errorf("(-want +got)\n%s\n%+v", diff, r)
	}
	return strings.Join(r.Notes, "\n")
}

func eachFormat(t *testing.T, name string, test func(*testing.T, export.Format)) {
	for _, f := range []export.Format{export.CSV, export.XLSX, export.SQLite} {
		t.Run(name+"/"+string(f), func(t *testing.T) { test(t, f) })
	}
}

func TestACountGoesBackToItsDeck(t *testing.T) {
	short.Skip(t)
	for i, c := range []struct{ pack, only, deck, card, count, old, next, note string }{
		{"fair", "", "Pool", "Fox", "5", `"fox": 2,`, `"fox": 5,`, ""},
		{"fair", "", "Pool", "Elk", "0", "2, // too many?\n    \"Elk\": 1", "2 // too many?", ""},
		{"fair", "", "Pool", "Cub", "2", `"Elk": 1`, "\"Elk\": 1,\n    \"Cub\": 2", ""},
		{"fair", "", "Inner", "Elk", "1", `"Fox", "Elk"]`, `"Fox"]`, ""},
		{"fair", "", "Inner", "Elk", "3", `"Fox", "Elk"]`, `"Fox", "Elk", "Elk"]`, ""},
		{"fair", "", "Listed", "Fox", "1", `"count": 3`, `"count": 1`, ""},
		{"fair", "", "Lone", "Elk", "4", `"cards": "Elk"`, `"cards": [{"card": "Elk", "count": 4}]`, ""},
		{"fair", "", "Listed", "Yak", "2", `"Yak"}]`, `"Yak"}, "Yak"]`, ""},
		{"fair", "", "Listed", "Yak", "0", "", "", "by hand: Yak"},
		{"fair", "", "Heir", "Fox", "1", `"extends": "Listed"`, `"extends": "Listed", "cards": {"remove": ["Fox"], "add": ["Fox"]}`, ""},
		{"fog", "fog", "Night", "Owl", "3", `"Owl": 2`, `"Owl": 3`, ""},
		{"fog", "", "Night", "Elk", "3", `"Elk": 4`, `"Elk": 3`, "cards of fair"},
		{"fog", "fog", "Pool", "Owl", "1", `"count": 2`, `"count": 1`, ""},
		{"fog", "fog", "Lone", "Owl", "1", "", "[\n  {\n    \"patch\": {\"deck\": \"fair:Lone\"},\n    \"cards\": {\"add\": [\"Owl\"]}\n  }\n]\n", ""},
	} {
		eachFormat(t, strconv.Itoa(i), func(t *testing.T, f export.Format) {
			tr := newTrip(t, f, c.pack, c.only, c.deck)
			tr.back("", "")
			tr.set(c.card, "count", c.count)
			if notes := tr.back(c.old, c.next); !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("the notes are %q, want %q", notes, c.note)
			}
			tr.back("", "")
		})
	}
}

func TestADeckAndItsHeirChangeOnce(t *testing.T) {
	tr := newTrip(t, export.SQLite, "fair", "", "")
	for _, tr.deck = range []string{"Heir", "Listed"} {
		tr.set("Fox", "count", "5")
	}
	tr.back(`"count": 3`, `"count": 5`)
}

func TestASheetOfAModWithoutCountsDrawsNoDecks(t *testing.T) {
	tr := newTrip(t, export.CSV, "fog", "fog", "")
	tr.back("", "")
}

func TestEditedCodeIsTakenUnlessThePackHasChangedToo(t *testing.T) {
	eachFormat(t, "edited", func(t *testing.T, f export.Format) {
		tr := newTrip(t, f, "fair", "", "")
		for _, step := range [][2]string{{"1", "7"}, {"7", "8"}, {"8", "1"}} {
			tr.set("Elk", "effect", "you.Draw("+step[1]+")")
			if notes := tr.back(`"you.Draw(`+step[0]+`)"}`, `"you.Draw(`+step[1]+`)"}`); notes != "" {
				t.Error(notes)
			}
		}
		tr.set("Fox", "modifiers", `[{"stat": "size", "add": 2}]`)
		tr.back(`"add": 1`, `"add": 2`)
	})
	eachFormat(t, "emptied", func(t *testing.T, f export.Format) {
		tr := newTrip(t, f, "fair", "", "")
		tr.set("Elk", "effect", "")
		tr.back(`, "effect": "you.Draw(1)"`, "")
	})
	eachFormat(t, "both", func(t *testing.T, f export.Format) {
		tr := newTrip(t, f, "fair", "", "")
		cards := strings.Replace(contents(tr.dir)["cards.json"], "Draw(2)", "Draw(3)", 1)
		if err := os.WriteFile(filepath.Join(tr.dir, "cards.json"), []byte(cards), 0o666); err != nil {
			t.Fatal(err)
		}
		if notes := tr.back("", ""); notes != "" {
			t.Errorf("nothing was edited in the file, but: %s", notes)
		}
		tr.set("Fox", "effect", "you.Draw(9)")
		if notes := tr.back("Draw(3)", "Draw(3)"); !strings.Contains(notes, "the effect of Fox; --overwrite") {
			t.Errorf("the notes are %q", notes)
		}
	})
}

// edit changes the pack by hand.
func (tr *trip) edit(file, old, next string) {
	text := contents(tr.dir)[file]
	if !strings.Contains(text, old) || os.WriteFile(filepath.Join(tr.dir, file), []byte(strings.Replace(text, old, next, 1)), 0o666) != nil {
		tr.Fatalf("cannot change %s in %s", old, file)
	}
}

func TestAnOldExportRevertsNothing(t *testing.T) {
	eachFormat(t, "values", func(t *testing.T, f export.Format) {
		tr := newTrip(t, f, "fair", "", "Pool")
		tr.edit("cards.json", `"size": 1`, `"size": 11`)
		tr.edit("cards.json", `"size": 2, `, `"type": "Sly", `)
		tr.edit("rules.json", `"fox": 2`, `"fox": 6`)
		tr.edit("rules.json", `"Elk": 1`, `"Cub": 1`)
		if notes := tr.back("", ""); notes != "" {
			t.Errorf("nothing was edited in the file, but: %s", notes)
		}
		tr.set("Elk", "size", "5")
		tr.set("Fox", "count", "7")
		if notes := tr.back("", ""); !strings.Contains(notes, "the size of Elk (11, not 5), the count of Fox in Pool (6, not 7)") {
			t.Errorf("the notes are %q", notes)
		}
	})
	eachFormat(t, "deleted", func(t *testing.T, f export.Format) {
		tr := newTrip(t, f, "fair", "", "Lone")
		tr.edit("cards.json", ",\n  {\"name\": \"Cub\", \"extends\": \"Fox\"}", "")
		tr.edit("rules.json", ",\n  {\"deck\": \"Lone\", \"cards\": \"Elk\"}", "")
		if notes := tr.back("", ""); !strings.Contains(notes, "left out: Cub, the deck Lone;") {
			t.Errorf("the notes are %q", notes)
		}
	})
}

func TestAnExportCanBeEditedAndImportedOverAndOver(t *testing.T) {
	eachFormat(t, "", func(t *testing.T, f export.Format) {
		tr := newTrip(t, f, "fair", "", "Pool")
		for _, step := range [][2]string{{"2", "7"}, {"7", "8"}, {"8", "2"}} {
			tr.set("Fox", "count", step[1])
			tr.back(`"fox": `+step[0], `"fox": `+step[1])
		}
		for _, step := range [][2]string{{"1", "7"}, {"7", "8"}, {"8", "1"}, {"1", "9"}} {
			tr.set("Elk", "size", step[1])
			tr.back(`"Elk", "size": `+step[0], `"Elk", "size": `+step[1])
		}
		tr.edit("cards.json", `"size": 9`, `"size": 1`)
		tr.back("", "")
	})
}

func TestACopyOfAPackFollowsItsExports(t *testing.T) {
	from, to := copied(t), filepath.Join(t.TempDir(), "wood")
	importInto(t, to, file(t, from, export.CSV, export.Options{}))
	tr := &trip{T: t, dir: from}
	tr.edit("cards.json", `"power": -2`, `"power": 8`)
	tr.edit("cards.json", `{"deck": "wood", "cards": {"=1+1": 2`, `{"name": "Yak"}, {"deck": "wood", "cards": {"Yak": 1, "=1+1": 5`)
	want := file(t, from, export.CSV, export.Options{})
	importInto(t, to, want)
	if diff := cmp.Diff(string(want), string(file(t, to, export.CSV, export.Options{}))); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyAnUntouchedExportIsUnedited(t *testing.T) {
	eachFormat(t, "edited", func(t *testing.T, f export.Format) {
		tr := newTrip(t, f, "fair", "", "")
		tr.set("Elk", "size", "5")
		if export.Unedited(tr.data) {
			t.Error("an edited cell went unnoticed")
		}
	})
	for _, f := range []export.Format{export.CSV, export.TSV, export.XLSX, export.SQLite, export.JSON} {
		for _, client := range []bool{false, true} {
			data := file(t, copied(t), f, export.Options{Client: client})
			if !export.Unedited(data) {
				t.Errorf("%s, client %v: counts as edited", f, client)
			}
			_, lessALine, _ := bytes.Cut(data, []byte("\n"))
			for _, edited := range [][]byte{append(slices.Clone(data), "Yak\n"...), data[:len(data)-3], lessALine, []byte("name\nElk\n")} {
				if export.Unedited(edited) {
					t.Errorf("%s, client %v: an edit went unnoticed", f, client)
				}
			}
		}
	}
}
