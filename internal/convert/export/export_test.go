package export_test

import (
	"bytes"
	"database/sql"
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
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
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// wood has all that a sheet could mistake for something else.
var wood = fstest.MapFS{
	"pack.json": {Data: []byte(`{"format": 1, "name": "wood", "stats": {"power": {}, "odds": {"type": "decimal"}, "tame": {"type": "bool"},
		"code": {"type": "text"}, "answer": {"type": "text"}, "motto": {"type": "text"}, "amount": {}, "Rank": {}, "secret": {"sight": "nobody"}}}`)},
	"cards.json": {Data: []byte(`[
		{"keyword": "shy"}, {"group": "Herd", "type": "Beast"},
		{"name": "=1+1", "power": -2, "odds": 1.125, "tame": true, "code": "12", "answer": "yes", "motto": "@home;=1;'=2\n+3", "amount": 3, "Rank": 1,
		 "text": "+1: Draw; \"é\",\n\tthen rest.", "effect": ["you.Draw(1)", "g.Log(\"a\")"], "secret": 9007199254740993},
		{"name": "'Tis", "id": "7", "groups": "Herd", "power": "1+*", "star": "g.Turn()", "odds": 1e-7, "code": "1,5", "answer": "no", "motto": "'=x",
		 "keywords": "shy", "modifiers": [{"stat": "power", "add": 1}], "effect": "you.Draw(2)", "x-art": {"by": "me"}, "was": "Twas, once"},
		{"name": "Calf", "extends": "7", "power": "-amount", "effect": null, "star": null, "motto": " padded ", "text": "-2 _x0041_ \u0007", "tame": false,
		 "translations": {"de": {"name": "Kalb"}}, "x-art": "3"},
		{"deck": "wood", "cards": {"=1+1": 2, "Calf": 1}}]`)},
}

func linkPacks(t *testing.T, dir string) *link.Linked {
	t.Helper()
	linked, problems, err := check.Open(dir)
	if err != nil || problems.Err() != nil {
		t.Fatal(err, problems)
	}
	return linked
}

func copied(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "wood")
	if err := os.CopyFS(dir, wood); err != nil {
		t.Fatal(err)
	}
	return dir
}

func file(t *testing.T, dir string, f export.Format, o export.Options) []byte {
	t.Helper()
	e, err := export.New(linkPacks(t, dir), o)
	if err != nil {
		t.Fatal(err)
	}
	data, _, err := e.File(f)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func importInto(t *testing.T, dir string, data []byte) *importer.Result {
	t.Helper()
	list, err := cardfile.Read("f", data, cardfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := importer.Import(list, importer.Options{Source: "f", Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSheetsComeBackWhole(t *testing.T) {
	for _, f := range []export.Format{export.CSV, export.TSV, export.XLSX} {
		from, to := copied(t), filepath.Join(t.TempDir(), "wood")
		importInto(t, to, file(t, from, f, export.Options{}))
		for _, as := range []export.Format{export.JSON, export.CSV} {
			if diff := cmp.Diff(string(file(t, from, as, export.Options{})), string(file(t, to, as, export.Options{}))); diff != "" {
				t.Errorf("through %s (-want +got)\n%s", f, diff)
			}
		}
	}
}

func TestAnUneditedSheetChangesNothingInItsPack(t *testing.T) {
	short.Skip(t)
	dirs := []string{copied(t)}
	for _, name := range []string{"duel", "delve", "eights"} {
		dirs = append(dirs, filepath.Join(t.TempDir(), name))
		if err := os.CopyFS(dirs[len(dirs)-1], os.DirFS("../../../cards/packs/"+name)); err != nil {
			t.Fatal(err)
		}
	}
	for _, dir := range dirs {
		before := contents(dir)
		for _, f := range []export.Format{export.CSV, export.XLSX, export.SQLite} {
			r := importInto(t, dir, file(t, dir, f, export.Options{}))
			if diff := cmp.Diff(before, contents(dir)); diff != "" {
				t.Fatalf("%s has changed through %s: %+v\n%s", dir, f, r, diff)
			}
		}
	}
}

func TestASheetHasTheTextAndNotWhatPhrasesMadeOfIt(t *testing.T) {
	const list = "name,cost,type,power,toughness,text\n" +
		"Gull,{W},Creature,1,1,\"Flying\nWhen Gull enters the battlefield, create a 1/1 white Bird creature token.\"\n" +
		"Gamble,{R},Sorcery,,,\"As an additional cost to cast this spell, sacrifice a creature.\nDraw a card.\"\n" +
		"Rust,{B/P},Creature,1,X,\n"
	duel, err := source.Open("duel")
	from, readErr := cardfile.Read("f", []byte(list), cardfile.Options{})
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	dir := filepath.Join(t.TempDir(), "wood")
	if r, err := importer.Import(from, importer.Options{Source: "f", Dir: dir, Game: []*source.Pack{duel}}); err != nil || r.Playable != 2 {
		t.Fatal(r, err)
	}
	stamps := regexp.MustCompile(`(?m),(_exported|cost=.*)$`)
	if got := stamps.ReplaceAllString(string(file(t, dir, export.CSV, export.Options{Pack: "wood"})), ""); got != list {
		t.Errorf("got\n%s\nwant\n%s", got, list)
	}
}

func TestNoTextIsAFormula(t *testing.T) {
	dir := copied(t)
	rows, err := csv.NewReader(bytes.NewReader(file(t, dir, export.CSV, export.Options{}))).ReadAll()
	if err != nil || len(rows) != 5 {
		t.Fatal(err, rows)
	}
	book, err := excelize.OpenReader(bytes.NewReader(file(t, dir, export.XLSX, export.Options{})))
	if err != nil {
		t.Fatal(err)
	}
	for y, row := range rows {
		for x, cell := range row {
			at, _ := excelize.CoordinatesToCellName(x+1, y+1)
			if formula, err := book.GetCellFormula("Cards", at); err != nil || formula != "" || strings.IndexAny(cell, "=+-@\t") == 0 && cell != "-2" {
				t.Errorf("%s is %q in CSV, and has the formula %q in xlsx (%v)", at, cell, formula, err)
			}
		}
	}
	if name, _ := book.GetCellValue("Cards", "A3"); name != "=1+1" {
		t.Errorf("xlsx needs no guard, but has %q", name)
	}
}

func TestAClientGetsOnlyWhatShowsACard(t *testing.T) {
	text := string(file(t, copied(t), export.JSON, export.Options{Client: true}))
	for part, want := range map[string]bool{`"power":-2`: true, `"Kalb"`: true, `"shy"`: true, "secret": false, "Draw(": false, "Herd": false, "x-art": false} {
		if strings.Contains(text, part) != want {
			t.Errorf("%s: want %v in\n%s", part, want, text)
		}
	}
}

func TestSQLite(t *testing.T) {
	name := filepath.Join(t.TempDir(), "db")
	if err := os.WriteFile(name, file(t, copied(t), export.SQLite, export.Options{}), 0o666); err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite", name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	var got string
	err = db.QueryRow(`SELECT format('%s %s %s %d', name, typeof(odds), typeof(code), count) FROM cards JOIN decks USING (pack, id) WHERE power < 0`).Scan(&got)
	if want := "=1+1 real text 2"; err != nil || got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestNoFormulaBeginsWithinACSVCell(t *testing.T) {
	text := string(file(t, copied(t), export.CSV, export.Options{}))
	if want := "'@home;'=1;''=2\n'+3"; !strings.Contains(text, want) {
		t.Errorf("want the cell %q in\n%s", want, text)
	}
}
