package importer_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/convert/importer"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A pack is a folder that files are imported into.
type pack struct {
	*testing.T
	importer.Options
}

func newPack(t *testing.T, game ...*source.Pack) *pack {
	return &pack{t, importer.Options{Source: "cards.csv", Dir: filepath.Join(t.TempDir(), "wood"), Game: game}}
}

// take imports a file, which must give a pack without errors and a note with each text.
func (p *pack) take(data string, notes ...string) *importer.Result {
	p.Helper()
	list, err := cardfile.Read(p.Source, []byte(data), cardfile.Options{})
	if err != nil {
		p.Fatal(err)
	}
	r, err := importer.Import(list, p.Options)
	if err != nil || r.Problems.Err() != nil {
		p.Fatal(err, r)
	}
	all := strings.Join(r.Notes, "\n")
	if slices.ContainsFunc(notes, func(note string) bool { return !strings.Contains(all, note) }) || len(notes) == 0 && all != "" {
		p.Errorf("want notes with %q, got:\n%s", notes, all)
	}
	return r
}

func (p *pack) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(p.Dir, name))
	return string(data)
}

func (p *pack) write(name, text string) {
	if os.MkdirAll(p.Dir, 0o777) != nil || os.WriteFile(filepath.Join(p.Dir, name), []byte(text), 0o666) != nil {
		p.Fatal("cannot write", name)
	}
}

func (p *pack) has(name string, parts ...string) {
	p.Helper()
	for _, part := range parts {
		if !strings.Contains(p.read(name), part) {
			p.Fatalf("%s has no %s", name, part)
		}
	}
}

func (p *pack) edit(name, old, next string) {
	p.Helper()
	p.has(name, old)
	p.write(name, strings.Replace(p.read(name), old, next, 1))
}

// holds compares a file, apart from its layout.
func (p *pack) holds(name, want string) {
	p.Helper()
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	if diff := cmp.Diff(squeezed(want), squeezed(p.read(name))); diff != "" {
		p.Errorf("%s (-want +got)\n%s\n%s", name, diff, p.read(name))
	}
}

func TestColumnsBecomeStats(t *testing.T) {
	p := newPack(t)
	p.take("Name,Cost,Hit Points,Odds,Tame,Code,Patch,Keywords,Effect,Qty\n"+
		"Elk,1,1+*,0.5,yes,007,a,\"shy, big\",you.Draw(self.Get(HitPoints)),2\n"+
		"Fox,2,X,1,no,12,b,shy,Hide (once).,0\n"+
		"Owl,,cost * 2,,,,,,,\n"+
		"Elk,3,4,,,,,,,1\n",
		`"patch" is the stat "card_patch"`, `X (Fox)`, `no Go was taken as "text": cards.csv:3`, "Elk (2)")
	p.holds("pack.json", `{"format": 1, "name": "wood", "version": "0.1.0", "stats": {"cost": {"type": "int"}, "hit points": {"type": "int"},
		"odds": {"type": "decimal"}, "tame": {"type": "bool"}, "code": {"type": "text"}, "card_patch": {"type": "text"}}}`)
	p.holds("cards.json", `[
		{"name": "Elk", "cost": 1, "hit points": "1+*", "odds": 0.5, "tame": true, "code": "007", "card_patch": "a", "keywords": ["shy", "big"],
		 "effect": "you.Draw(self.Get(HitPoints))"},
		{"name": "Fox", "cost": 2, "x-hit points": "X", "odds": 1, "tame": false, "code": "12", "card_patch": "b", "keywords": ["shy"], "text": "Hide (once)."},
		{"name": "Owl", "hit points": "cost * 2"},
		{"name": "Elk", "id": "Elk (2)", "cost": 3, "hit points": 4}]`)
	p.holds("keywords.json", `[{"keyword": "shy"}, {"keyword": "big"}]`)
	p.holds("decks.json", `[{"deck": "wood", "cards": {"Elk": 2, "Owl": 1, "Elk (2)": 1}}]`)
}

func TestImportingAgainKeepsWhatWasWrittenByHand(t *testing.T) {
	p := newPack(t)
	const first = "name,size,effect\nElk,1,you.Draw(1)\nFox,2,you.Draw(2)\nOwl,3,\nBat,4,\nAnt,5,\nBee,6,\n"
	p.take(first)
	before := p.read("cards.json") + p.read("_import.json")
	if r := p.take(first); r.Added+r.Updated+r.Removed > 0 || before != p.read("cards.json")+p.read("_import.json") {
		t.Errorf("the same file changed the pack: %+v", r)
	}

	p.edit("cards.json", `"you.Draw(1)"`, `"you.Draw(10)" // tuned`)
	p.edit("cards.json", `"size": 3`, `"size": 3, "x-art": "todo", "effect": "you.Create(\"Bee\", Hand)"`)
	p.edit("cards.json", `"size": 5`, `"size": 5, "text": "Mine."`)
	p.write("mine.json", `{"name": "Yak"}`)
	const second = "name,size,speed,effect\nElk,1.5,7,you.Draw(3)\nFox,,,you.Draw(4)\nOwl,9,,\nYak,8,,\nEel,1,,\n"
	r := p.take(second, "the effect of Elk; --overwrite", "no longer in the file: Bat.", "left in the pack: Ant, Bee.")
	if r.Added != 1 || r.Updated != 4 || r.Removed != 1 {
		t.Errorf("got %+v", r)
	}
	p.holds("cards.json", `[
		{"name": "Elk", "size": 1.5, "effect": "you.Draw(10)", // tuned
		 "speed": 7},
		{"name": "Fox", "effect": "you.Draw(4)"},
		{"name": "Owl", "size": 9, "x-art": "todo", "effect": "you.Create(\"Bee\", Hand)"},
		{"name": "Ant", "size": 5, "text": "Mine."}, {"name": "Bee", "size": 6}, {"name": "Eel", "size": 1}]`)
	p.holds("mine.json", `{"name": "Yak", "size": 8}`)

	// It is said once, and the body stays the designer's.
	p.take(second, "Ant, Bee")
	p.edit("cards.json", "you.Draw(10)", "you.Draw(11)")
	p.Overwrite = true
	p.take(second, "Ant, Bee")
	p.has("cards.json", "you.Draw(3)", "you.Create")
}

func TestCardsOfOneNameKeepTheirOwnBodies(t *testing.T) {
	p := newPack(t)
	p.take("name,size\nElk,1\nElk,2\n", "Elk (2)")
	p.edit("cards.json", `"size": 2`, `"size": 2, "effect": "you.Draw(2)"`)
	p.take("name,size\nElk,3\nElk,2\nElk,1\n", "Elk (3)")
	p.holds("cards.json", `[{"name": "Elk", "size": 1}, {"name": "Elk", "id": "Elk (2)", "size": 2, "effect": "you.Draw(2)"}, {"name": "Elk", "id": "Elk (3)", "size": 3}]`)
}

func TestAStatsTypeFollowsItsColumn(t *testing.T) {
	p := newPack(t)
	p.take("name,size\nElk,big\nFox,small\n")
	p.take("name,size\nElk,9\n", "no longer in the file: Fox")
	p.holds("cards.json", `[{"name": "Elk", "size": 9}]`)
}

func TestAnIDKeepsARenamedCard(t *testing.T) {
	p := newPack(t)
	p.take("name\nElk\n")
	p.edit("cards.json", `"Elk"`, `"Elk", "effect": "you.Draw(1)"`)
	p.take("name,id\nMoose,Elk\n")
	p.holds("cards.json", `[{"name": "Moose", "effect": "you.Draw(1)", "id": "Elk"}]`)
}

func TestASecondFileAddsToThePack(t *testing.T) {
	p := newPack(t)
	p.take("name,size,home,count\nElk,1,wood,1\nFox,2,den,1\n")
	p.Source = "more.csv"
	p.take("name,size,count\nOwl,big,2\n", "left in the pack: Elk, Fox", "big (Owl)")
	p.Source = "sizes.csv"
	p.take("name,size\nFox,3\n", "left in the pack: Elk, Owl")
	p.holds("cards.json", `[{"name": "Elk", "size": 1, "home": "wood"}, {"name": "Fox", "size": 3, "home": "den"}, {"name": "Owl", "x-size": "big"}]`)
	p.holds("decks.json", `[{"deck": "wood", "cards": {"Elk": 1, "Fox": 1}}, {"deck": "more deck", "cards": {"Owl": 2}}]`)
}

func TestACommentedDeckFollowsItsFile(t *testing.T) {
	p := newPack(t)
	p.take("name,count\nElk,1\nFox,2\nOwl,3\n")
	p.edit("decks.json", `"Elk": 1,`, `"Elk": 1, // rare`)
	p.take("name,count\nElk,4\nOwl,3\n", "no longer in the file: Fox")
	p.holds("decks.json", `[{"deck": "wood", "cards": {"Elk": 4, // rare
		"Owl": 3}}]`)
}

func TestEachNamedColumnOfCountsIsADeck(t *testing.T) {
	p := newPack(t)
	p.take("name,count: Day,Count: Night\nElk,2,\nOwl,x,3\n", `Taken as 0, being no count: "x"`)
	p.take("name,count: Day,Count: Night\nElk,2,1\nOwl,,3\n")
	p.holds("decks.json", `[{"deck": "Day", "cards": {"Elk": 2}}, {"deck": "Night", "cards": {"Owl": 3, "Elk": 1}}]`)
}

func TestAFolderThatWouldComeToHarmIsRefused(t *testing.T) {
	for want, files := range map[string][]string{
		"would become part of one": {"package.json", "{}"},
		"cards.json:1:":            {"pack.json", `{"format": 1, "name": "wood"}`, "cards.json", `[{"name": "Elk"`},
		"--for PACK":               {"pack.json", `{"format": 1, "name": "wood", "requires": {"forest": "*"}}`},
	} {
		p := newPack(t)
		for file := range slices.Chunk(files, 2) {
			p.write(file[0], file[1])
		}
		list, _ := cardfile.Read("f", []byte("name\nElk\n"), cardfile.Options{})
		_, err := importer.Import(list, p.Options)
		if entries, _ := os.ReadDir(p.Dir); err == nil || !strings.Contains(err.Error(), want) || len(entries) != len(files)/2 {
			t.Errorf("got %v and %d files, want %q and nothing written", err, len(entries), want)
		}
	}
}

// tides is a game that is not duel, since an import knows none.
func tides(t *testing.T) *source.Pack {
	game, err := source.Read(fstest.MapFS{
		"pack.json": {Data: []byte(`{"format": 1, "name": "tides", "version": "2.0.0", "resources": {"S": "sun", "M": "moon", "I": "ice"}, "stats": {
			"sun": 0, "moon": 0, "ice": 0, "attack": 0, "luck": {"of": "player"}, "mood": {"values": ["calm", "wild"]}, "spent": false}}`)},
		"game.json": {Data: []byte(`[
			{"payment": "spend", "automatic": true, "can": "!Spent.Of(self)", "pay": "Spent.Set(self, true)"},
			{"name": "Dial", "type": "Well", "abilities": {"cost": "spend", "adds": "S"}},
			{"name": "Pool", "type": "Well", "abilities": {"cost": "spend", "adds": "M"}},
			{"name": "Crab", "cost": 1}, {"deck": "Shore", "cards": {"Dial": 4, "Crab": 4}},
			{"action": "dig", "zone": "hand", "with": "Well", "effect": "self.Move(Field)"},
			{"action": "call", "zone": "hand", "without": "Well", "plays": true, "effect": "self.Move(Field)"},
			{"rules": "Tides", "decks": ["Shore", "Shore"], "phases": [{"phase": "day", "actions": ["dig", "call"], "pass": true}]}]`)},
	}, "tides")
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestAModTakesTheGamesDeclarations(t *testing.T) {
	p := newPack(t, tides(t))
	r := p.take("name,cost,type,ATK,Mood,luck,colors,rarity\n"+
		"Gull,{S},Bird,1,Wild,3,S,rare\nSeal,{1}{S}{S},Beast,*,,,,\nEel,{M},Fish,1,,,SM,\nBerg,{I},,,,,,\nSand,,Well,,,,,\n"+
		"Orca,{Q},Beast,1,,,,\nRay,{M},Fish,1.5,,,,\nCod,{M},Fish,1,sad,,,\nFog,,Omen,,,,,\n",
		`"luck" is kept as "x-luck"`, "{Q} (Orca)", "1.5 (Ray)", "sad (Cod)")
	if want := []string{"Orca", "Ray", "Cod", "Fog"}; r.Playable != 5 || !slices.Equal(r.Unread, want) || len(r.Sentences) != 4 {
		t.Errorf("got %+v, want %q unread", r, want)
	}
	p.holds("pack.json", `{"format": 1, "name": "wood", "version": "0.1.0", "requires": {"tides": ">=2.0.0"},
		"stats": {"colors": {"type": "text", "of": "card"}, "rarity": {"type": "text", "of": "card"}}}`)
	p.has("cards.json", `"attack": 1`, `"mood": "Wild"`, `"sun": 1`, `"unread": ["cost {Q}"]`)
	// Nothing gives ice, so Berg is in no deck.
	p.holds("decks.json", `[
		{"deck": "wood sun moon", "cards": {"tides:Dial": 3, "tides:Pool": 1, "Sand": 1, "Eel": 1, "Gull": 1, "Seal": 1}},
		{"patch": {"rules": "tides:Tides"}, "decks": ["wood sun moon"]}]`)
}

func TestABrokenBodyNamesItsRow(t *testing.T) {
	list, _ := cardfile.Read("cards.csv", []byte("name,power,effect\nElk,1,\nFox,1,you.Draw(self.Get(Powr))\n"), cardfile.Options{})
	r, err := importer.Import(list, newPack(t).Options)
	if err != nil {
		t.Fatal(err)
	}
	if text := r.Problems.Error(); !strings.Contains(text, "Powr (from cards.csv:3)") || !slices.Equal(r.Unread, []string{"Fox"}) {
		t.Errorf("got %s, and %q unread", text, r.Unread)
	}
}
