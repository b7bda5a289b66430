package importer_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// text returns the pack without its record.
func (p *pack) text() string {
	return p.read("pack.json") + p.read("cards.json") + p.read("decks.json") + p.read("keywords.json")
}

// keeps imports a file that must change nothing.
func (p *pack) keeps(data string, notes ...string) {
	p.Helper()
	before := p.text()
	p.take(data, notes...)
	if diff := cmp.Diff(before, p.text()); diff != "" {
		p.Errorf("the pack has changed:\n%s", diff)
	}
}

func TestEachValueIsMergedThreeWays(t *testing.T) {
	short.Skip(t)
	const sheet = "name,size,text,type,keywords,tame,effect,count\nElk,1,Big.,Beast,shy,yes,you.Draw(1),2\nFox,2,,Dog,sly,no,,3\n"
	for name, c := range map[string]struct{ file, old, byHand, cell, edited, taken string }{
		"number":       {"cards.json", `"size": 1`, `"size": 7`, "Elk,1", "Elk,5", `"size": 5`},
		"text":         {"cards.json", `"Big."`, `"Huge."`, "Big.", "Tall.", `"Tall."`},
		"type":         {"cards.json", `"Beast"`, `"Deer"`, "Beast", "Moose", `"Moose"`},
		"keywords":     {"cards.json", `["shy"]`, `["shy", "sly"]`, "shy", `"sly,shy"`, `["sly", "shy"]`},
		"body":         {"cards.json", "Draw(1)", "Draw(7)", "Draw(1)", "Draw(5)", "Draw(5)"},
		"emptied cell": {"cards.json", `"Big."`, `"Huge."`, "Big.", "", "1,\n    \"type\""},
		"removed key":  {"cards.json", `"size": 1,`, "", "Elk,1", "Elk,5", `"size": 5`},
		"added key":    {"cards.json", `"size": 2`, `"size": 2, "text": "Mine."`, "2,,Dog", "2,Red.,Dog", `"Red."`},
		"count":        {"decks.json", `"Elk": 2`, `"Elk": 7`, "),2", "),5", `"Elk": 5`},
		"no copies":    {"decks.json", `"Elk": 2,`, "", "),2", "),5", `"Elk": 5`},
	} {
		t.Run(name, func(t *testing.T) {
			edited := strings.Replace(sheet, c.cell, c.edited, 1)
			p := newPack(t)
			p.take(sheet)
			p.take(edited)
			p.has(c.file, c.taken)

			p = newPack(t)
			p.take(sheet)
			p.edit(c.file, c.old, c.byHand)
			p.keeps(sheet)
			p.keeps(edited, "Kept as the pack has it")
			p.keeps(edited)
			p.Overwrite = true
			p.take(edited)
			p.has(c.file, c.taken)
		})
	}
}

func TestChangesOnBothSidesOfOneCardAndOneDeckCombine(t *testing.T) {
	p := newPack(t)
	p.take("name,size,speed,count\nElk,1,1,1\nFox,2,2,2\n")
	p.edit("cards.json", `"size": 1`, `"size": 7`)
	p.edit("decks.json", `"Elk": 1`, `"Elk": 7`)
	p.take("name,size,speed,count\nElk,1,5,1\nFox,2,2,5\nOwl,3,3,3\n")
	p.holds("cards.json", `[{"name": "Elk", "size": 7, "speed": 5}, {"name": "Fox", "size": 2, "speed": 2}, {"name": "Owl", "size": 3, "speed": 3}]`)
	p.holds("decks.json", `[{"deck": "wood", "cards": {"Elk": 7, "Fox": 5, "Owl": 3}}]`)
	p.take("name,size,speed,count\nFox,2,2,5\nOwl,3,3,3\n", "left in the pack: Elk", "the count of Elk in wood (7, not 0)")
	p.has("cards.json", `"size": 7`)
}

func TestWhatWasDeletedByHandStaysDeleted(t *testing.T) {
	const sheet = "name,size,keywords,count\nElk,1,shy,1\nFox,2,sly,2\n"
	p := newPack(t)
	p.take(sheet)
	p.write("pack.json", `{"format": 1, "name": "wood"}`)
	p.write("cards.json", `[{"name": "Elk"}]`)
	p.write("keywords.json", "[]")
	p.write("decks.json", "[]")
	for range 2 {
		p.keeps(sheet, "left out: Fox, the deck wood; --overwrite")
	}
	p.Overwrite = true
	p.take(sheet)
	p.holds("cards.json", `[{"name": "Elk", "size": 1, "keywords": ["shy"]}, {"name": "Fox", "size": 2, "keywords": ["sly"]}]`)
	p.holds("decks.json", `[{"deck": "wood", "cards": {"Elk": 1, "Fox": 2}}]`)
}

func TestACardRenamedByHandKeepsItsName(t *testing.T) {
	for _, naming := range []string{`"Moose", "id": "Elk"`, `"Moose", "was": "Elk"`} {
		p := newPack(t)
		p.take("name,size\nElk,1\n")
		p.edit("cards.json", `"Elk"`, naming)
		p.take("name,size\nElk,2\n")
		p.holds("cards.json", `[{"name": `+naming+`, "size": 2}]`)
	}
}

func TestADeclarationFitsTheValuesThatStay(t *testing.T) {
	p := newPack(t)
	p.take("name,size,speed\nElk,1,1\nFox,2.5,2\n")
	p.edit("cards.json", `"size": 1`, `"size": 1.5`)
	p.edit("pack.json", `{"type": "int"}`, `{"type": "decimal", "default": 3}`)
	p.take("name,size,speed\nElk,1,1\nFox,2,2\n")
	p.has("pack.json", `"size": {"type": "decimal"}`, `"default": 3`)
}

func TestAnUnrelatedFileOfTheSameNameRemovesNothing(t *testing.T) {
	for _, second := range []string{"cards.csv", filepath.Join("other", "cards.csv")} {
		const first = "name,size,count\nElk,1,1\nFox,2,1\nOwl,3,1\n"
		p := newPack(t)
		p.take(first)
		p.Source = second
		p.take("name,size,count\nCod,4,2\nEel,5,2\nOwl,3,2\n", "left in the pack: Elk, Fox.")
		p.take("name,size,count\nCod,6,2\nEel,5,2\n", "left in the pack: Elk, Fox, Owl.")
		p.Source = "cards.csv"
		p.take("name,size,count\nElk,9,1\nOwl,3,1\n", "no longer in the file: Fox.")
		p.holds("cards.json", `[{"name": "Elk", "size": 9}, {"name": "Owl", "size": 3}, {"name": "Cod", "size": 6}, {"name": "Eel", "size": 5}]`)
		p.holds("decks.json", `[{"deck": "wood", "cards": {"Elk": 1, "Owl": 1}}, {"deck": "cards deck", "cards": {"Cod": 2, "Eel": 2}}]`)
	}
}

func TestAFileIsKnownAgainElsewhere(t *testing.T) {
	for _, source := range []string{filepath.Join("moved", "cards.csv"), "cards (1).csv", "renamed.csv"} {
		p := newPack(t)
		p.take("name,size,count\nElk,1,1\nFox,2,1\nOwl,3,1\n")
		p.edit("cards.json", `"size": 1`, `"size": 7`)
		p.Source = source
		if source == "renamed.csv" {
			// Under another name it might be an excerpt, so it owns the cards only from now on.
			p.keeps("name,size,count\nElk,1,1\nFox,2,1\nOwl,3,1\n")
		}
		p.take("name,size,count\nElk,1,1\nFox,5,4\n", "no longer in the file: Owl.")
		p.holds("cards.json", `[{"name": "Elk", "size": 7}, {"name": "Fox", "size": 5}]`)
		p.holds("decks.json", `[{"deck": "wood", "cards": {"Elk": 1, "Fox": 4}}]`)
	}
}

func TestAPackThatTheFirstReleaseImportedLosesNothing(t *testing.T) {
	const sheet = "name,size,text,effect,count\nElk,1,Big.,you.Draw(1),2\nFox,2,Sly.,you.Draw(2),3\nOwl,3,,,1\nBat,4,,,1\n"
	const edited = "name,size,text,effect,count\nElk,1,Big.,you.Draw(1),2\nFox,5,Sly.,you.Draw(5),5\nOwl,3,,,1\nYak,6,,,6\n"
	open := func() *pack {
		p := newPack(t)
		if err := os.CopyFS(p.Dir, os.DirFS("testdata/first-release")); err != nil {
			t.Fatal(err)
		}
		return p
	}
	p := open()
	p.edit("cards.json", `"size": 1`, `"size": 7`)
	p.edit("decks.json", `"Elk": 2`, `"Elk": 7`)
	p.keeps(sheet, "the size of Elk (7, not 1), the count of Elk in wood (7, not 2);")
	p.take(edited, "no longer in the file: Bat.")
	p.has("cards.json", `"size": 7`, `"size": 5`, "Draw(5)")
	p.holds("decks.json", `[{"deck": "wood", "cards": {"Elk": 7, "Fox": 5, "Owl": 1, "Yak": 6}}]`)

	p = open()
	p.take(edited, "the size of Fox (2, not 5)", "left in the pack: Bat.")
	p.has("cards.json", `"size": 2`, "Draw(5)", "Yak")
	p.has("decks.json", `"Yak": 6`)
	p.Overwrite = true
	p.take(edited, "no longer in the file: Bat.")
	p.holds("decks.json", `[{"deck": "wood", "cards": {"Elk": 2, "Fox": 5, "Owl": 1, "Yak": 6}}]`)
}
