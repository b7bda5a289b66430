package cardfile_test

import (
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
)

const (
	badger = `{"name": "Holt Badger", "layout": "normal", "manaCost": "{1}{G}", "type": "Creature — Beast", "types": ["Creature"],
		"power": "2", "toughness": "1+*", "colors": ["Green"], "text": "Trample", "uuid": "1"}`
	badgerCard = `name="Holt Badger" cost="{1}{G}" type="Creature — Beast" power=2 toughness="1+*" text="Trample" `
	ebb        = `{"name": "Ebb // Flow", "faceName": "Ebb", "side": "a", "layout": "split", "manaCost": "{U}", "type": "Instant", "text": "Go out."}`
	flow       = `{"name": "Ebb // Flow", "faceName": "Flow", "side": "b", "layout": "split", "manaCost": "{G}", "type": "Sorcery", "text": "Come in."}`
	ebbCard    = `name="Ebb // Flow" cost="{U}" type="Instant" text="Go out.\n//\nCome in." x-faces="[{\"cost\":\"{U}\",\"name\":\"Ebb\",` +
		`\"text\":\"Go out.\",\"type\":\"Instant\"},{\"cost\":\"{G}\",\"name\":\"Flow\",\"text\":\"Come in.\",\"type\":\"Sorcery\"}]" x1 faced`
)

var databases = map[string]struct{ data, format, cards, note string }{
	"one set": {
		`{"meta": {}, "data": {"code": "SLT", "cards": [` + badger + `,` + badger + `], "tokens": [{"name": "Boar"}]}}`,
		"MTGJSON", badgerCard + `set="SLT" colors="G" x2`, "tokens or in a sideboard: 1",
	},
	"an old set":     {`{"name": "Saltmere", "code": "SLT", "cards": [` + badger + `]}`, "MTGJSON", badgerCard + `set="SLT" colors="G" x1`, "left out: uuid"},
	"all sets":       {`{"data": {"A": {"cards": [` + badger + `]}, "B": {"cards": [` + badger + `]}}}`, "MTGJSON", badgerCard + `set="A, B" colors="G" x2`, "uuid"},
	"a list of sets": {`[{"code": "A", "cards": []}, {"code": "B", "cards": [` + badger + `]}]`, "MTGJSON", badgerCard + `set="B" colors="G" x1`, "uuid"},
	"all cards":      {`{"Holt Badger": ` + badger + `}`, "MTGJSON", badgerCard + `colors="G" x1`, "uuid"},
	"atomic faces":   {`{"data": {"Ebb // Flow": [` + flow + `,` + ebb + `]}}`, "MTGJSON", ebbCard, ""},
	"old faces": {
		`[{"name": "Ebb", "layout": "split", "types": ["Instant"], "subtypes": ["Tide"]}]`, "MTGJSON", `name="Ebb" type="Instant — Tide" x1 faced`, "",
	},
	"Scryfall faces": {
		`{"object": "list", "data": [{"object": "card", "name": "Ebb // Flow", "layout": "split", "mana_cost": "{U} // {G}", "card_faces": [
			{"name": "Ebb", "mana_cost": "{U}", "type_line": "Instant", "oracle_text": "Go out."},
			{"name": "Flow", "mana_cost": "{G}", "type_line": "Sorcery", "oracle_text": "Come in."}]}]}`, "Scryfall", ebbCard, "object",
	},
	"Scryfall lines": {
		`{"object": "card", "oracle_id": "a", "name": "Boar", "power": "1"}` + "\n" + `{"object": "card", "oracle_id": "b", "name": "Boar", "power": "3"}` +
			"\n" + `{"object": "card", "layout": "reversible_card", "name": "Boar // Boar", "card_faces": [{"name": "Boar", "oracle_id": "b"}, {"name": "Boar"}]}`,
		"Scryfall", "name=\"Boar\" power=1 x1\nname=\"Boar\" power=3 x2", "",
	},
	"Hearthstone": {
		`[{"dbfId": 1, "id": "A_1", "name": {"enUS": "Ember", "deDE": "Glut"}, "cost": 2, "text": "[x]<b>Hot:</b> Deal $3\ndamage.", "mechanics": ["HOT"]},
		  {"dbfId": 2, "id": "B_1", "name": "Ember", "cost": 2, "text": "Hot: Deal 3 damage."}]`,
		"HearthstoneJSON", `name="Ember" cost=2 text="Hot: Deal 3 damage." dbf_id=1 source_id="A_1" mechanics="[\"HOT\"]" x2`, "other languages",
	},
	"JSON": {
		"// mine\n" + `{"game": "Wood", "cards": [{"Title": "Elk", "type": "Beast", "manaValue": 2.0, "stats": {"hitPoints": 3}, "tame": null},]}`,
		"JSON", `name="Elk" type="Beast" mana_value=2 hit_points=3 x1`, "left out: game",
	},
	"JSON by id":   {`{"elk-1": {"name": "Elk"}, "Fox": {"size": 1}}`, "JSON", "name=\"Elk\" id=\"elk-1\" x1\nname=\"Fox\" size=1 x1", ""},
	"JSON of rows": {`[["name", "size"], ["Elk", 2]]`, "JSON", `name="Elk" size=2 x1`, ""},
	"XML": {
		`<?xml version="1.0" encoding="ISO-8859-1"?><set><cards><card name="` + "\xc9" + `lk"><stats><size>2</size></stats><stat name="Speed" value="3"/>
		<tag>wild</tag><tag>big</tag><text>Run <b>far</b>.</text></card></cards></set>`,
		"XML", `name="Élk" size=2 speed=3 tag="wild, big" text="Run far." x1`, "",
	},
	"Cockatrice 3": {
		`<cockatrice_carddatabase version="3"><sets><set><name>SLT</name></set></sets><cards><card><name>Kelp</name><set rarity="Rare" picURL="k">SLT</set>
		<color>G</color><color>U</color><manacost>10(G/U)G/UU</manacost><type>Creature</type><pt>*/4</pt><tablerow>2</tablerow></card></cards></cockatrice_carddatabase>`,
		"Cockatrice", `name="Kelp" cost="{10}{G/U}{G/U}{U}" type="Creature" power="*" toughness=4 rarity="rare" set="SLT" colors="UG" x1`, "set_picURL, tablerow",
	},
	"Cockatrice 4": {
		`<cockatrice_carddatabase version="4"><cards><card><name>Imp</name><text>Hop.</text>
		<prop><maintype>Follower</maintype><manacost>2</manacost><colors>Rune</colors><Speed>3</Speed></prop></card></cards></cockatrice_carddatabase>`,
		"Cockatrice", `name="Imp" cost=2 type="Follower" text="Hop." colors="Rune" speed=3 x1`, "",
	},
	"Forge": {
		"Name:Kelp, Risen\nManaCost:X 2 GU 2/W BP\nTypes:Legendary Creature Plant Wall\nPT:0/4\nK:Reach\nOracle:Reach\\n{T}: Rest.\n\nName:Shoal\nManaCost:no cost\nTypes:Land\nOracle:\n",
		"Forge", `name="Kelp, Risen" cost="{X}{2}{G/U}{2/W}{B/P}" type="Legendary Creature — Plant Wall" power=0 toughness=4 text="Reach\n{T}: Rest." x1` +
			"\n" + `name="Shoal" type="Land" x1`, "left out: K",
	},
	"Forge faces": {
		"Name:Ebb\nManaCost:U\nTypes:Instant\nOracle:Go out.\n\nALTERNATE\n\nName:Flow\nManaCost:G\nTypes:Sorcery\nOracle:Come in.\n", "Forge", ebbCard, "",
	},
}

func TestDatabases(t *testing.T) {
	for name, c := range databases {
		t.Run(name, func(t *testing.T) {
			if list := expect(t, c.data, cardfile.Options{}, c.cards, c.note); list.Format != c.format {
				t.Errorf("read as %s, want %s", list.Format, c.format)
			}
		})
	}
}

func TestForgeFolder(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a/ash.txt": "Name:Ash\r\nTypes:Land\r\n", "b/bog.txt": "Name:Bog\nTypes:Land\n", "notes.txt": "Later."} {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
			t.Fatal("cannot write", path)
		}
	}
	list, err := cardfile.Open(dir, cardfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := show(list) + list.Notes[0]; got != "name=\"Ash\" type=\"Land\" x1\nname=\"Bog\" type=\"Land\" x1\nLeft out, being no Forge scripts: notes.txt." {
		t.Error(got)
	}
}

func sqlite(t testing.TB, statements string) string {
	name := filepath.Join(t.TempDir(), "db")
	db, err := sql.Open("sqlite", name)
	if err == nil {
		_, err = db.Exec(statements)
	}
	if err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(name)
	return string(data)
}

func TestSQLite(t *testing.T) {
	db := sqlite(t, `CREATE TABLE "my ""beasts" (id INTEGER PRIMARY KEY, Name TEXT, odds REAL, tame BOOLEAN, art BLOB);
		INSERT INTO "my ""beasts" VALUES (1, 'Elk', 1.125, 1, x'89ff00'), (2, 'Fox', NULL, 0, NULL);
		CREATE TABLE log (at INTEGER, what TEXT); INSERT INTO log VALUES (1, 'made')`)
	expect(t, db, cardfile.Options{}, "source_id=1 name=\"Elk\" odds=1.125 tame=\"true\" x1\nsource_id=2 name=\"Fox\" tame=\"false\" x1", `column "art"`, `"log"; --sheet`)
	expect(t, db, cardfile.Options{Sheet: "log", Name: "what"}, `at=1 name="made" x1`)
}

const cdb = `CREATE TABLE datas (id, ot, alias, setcode, type, atk, def, level, race, attribute, category); CREATE TABLE texts (id, name, desc, str1);
	INSERT INTO datas VALUES (1, 0, 0, 0, 0x1000021, -2, 800, 0x03050004, 0x2000, 0x20, 0), (2, 0, 0, 0, 0x10002, 0, 0, 0, 0, 0, 0), (3, 0, 0, 0, 0x10002, 0, 0, 0, 0, 0, 0);
	INSERT INTO texts VALUES (1, 'Dusk Drake', 'Swing.', ''), (2, 'Gust', 'Blow.', ''), (3, 'Gust', 'Blow.', '')`

func TestEDOPro(t *testing.T) {
	expect(t, sqlite(t, cdb), cardfile.Options{}, `
source_id=1 name="Dusk Drake" text="Swing." type="Monster Effect Pendulum" atk="?" def=800 level=4 left_scale=3 right_scale=5 race="Dragon" attribute="Dark" x1
source_id=2 name="Gust" text="Blow." type="Spell Quick-Play" x2`, "the first was kept: source_id")
}

// FuzzRead wants an error or well-formed cards from any file.
func FuzzRead(f *testing.F) {
	for _, c := range databases {
		f.Add([]byte(c.data))
	}
	for _, data := range []string{saved(), "Title\n\n1;Elk;'=2\n2;\"Fox\";1,5\n", workbook(f), sqlite(f, cdb)} {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		list, err := cardfile.Read("f", data, cardfile.Options{})
		if err != nil {
			return
		}
		for _, c := range list.Cards {
			if c.Cells[cardfile.Name].Text == "" {
				t.Errorf("the card at %s has no name", c.At)
			}
			for key, cell := range c.Cells {
				if !slices.Contains(list.Columns, key) || cell.Text == "" || cell.Number != "" && !json.Valid([]byte(cell.Number)) {
					t.Errorf("the card at %s has %q: %+v, and the columns are %q", c.At, key, cell, list.Columns)
				}
			}
		}
	})
}
