package importer_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/convert/importer"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// samples has a file for each recogniser of text, and some with awkward decks and stats.
var samples = []string{
	"name,cost,type,power,keywords,count,id\nElk,{S},Big Beast,1+*,shy,2,e\nFox,2,,cost / 2,,,f\n",
	"Title\n\nNom;P/T;Prix;Mood;Qté;x-a\nElk;1/2;1,5 €;calm;2x;'=2\n\"Fox\";*/3;2 €;sad;0;\n",
	"name\tsize\tcount: Shore\tcount: Day\t_exported\nElk\tyes\t2\t1\teffect=00\nCrab\tno\t1\t\tpack=tides\n",
	"name|effect|text|was|abstract\nElk|you.Draw(1)|Hi.|Deer|no\nFox|Hide.|||\n",
	`[{"name": "Elk", "x-a": {"b": 1}, "tags": ["a", 1], "groups": "Herd", "was": "Deer"}, {"name": "Calf", "extends": "Elk"}]`,
	"{\"name\": \"Elk\", \"attack\": 1e3, \"stats.Rank\": null}\n{\"name\": \"Elk\", \"attack\": -2, \"image\": \"a.png\"}\n",
	`{"cards": {"Elk": {"size": 1.5, "unread": "why"}, "Fox": {"size": true}}}`,
	`{"meta": {}, "data": {"code": "S", "cards": [{"name": "Elk", "manaCost": "{1}{S}", "type": "Beast — Elk", "types": ["Beast"], "power": "2", "toughness": "*", "colors": ["S"], "text": "Shy", "uuid": "1"},
		{"name": "Ebb // Flow", "faceName": "Ebb", "side": "a", "layout": "split", "manaCost": "{M}", "type": "Omen", "uuid": "2"}]}}`,
	`[{"object": "card", "name": "Ebb // Flow", "layout": "split", "set": "s", "card_faces": [{"name": "Ebb", "mana_cost": "{M}", "type_line": "Omen", "oracle_text": "Go."}, {"name": "Flow"}]}]`,
	`[{"id": "A_1", "dbfId": 1, "name": "Elk", "cardClass": "NEUTRAL", "cost": 2, "attack": 1, "text": "<b>Shy</b> $2", "mechanics": ["SHY"]}]`,
	`<cards><card name="Elk" size="2"><text>Hi.</text><tag>a</tag><tag>b</tag></card><card><name>Fox</name></card></cards>`,
	`<cockatrice_carddatabase version="4"><cards><card><name>Elk</name><text>Hi.</text><prop><manacost>1S</manacost><type>Beast</type><pt>1/2</pt></prop><set rarity="rare">S</set></card></cards></cockatrice_carddatabase>`,
	"name,count: :,count: a:Day,count: Day,count: Shore,image\nElk,1,2,3,1,[]\ntides:Crab,1,1,,7,\n",
	"name,count,count: Day\nElk,1,2\nFox,3,\n",
	"name,stats.cost,cost,hit points,stats.hit_points\nElk,yes,1+*,1,no\n",
	"Name:Elk\nManaCost:1 S\nTypes:Creature Elk\nPT:1/2\nOracle:Shy\\nHi.\n",
}

// meant are the columns in which a mistake is the author's, and so may be reported as an error.
var meant = strings.Fields("effect if star abilities modifiers targets translations extends groups was abstract")

// FuzzImport wants no panic from any file, by itself or for a game. From a list without
// code it wants a pack that passes check, and no change from importing it again.
func FuzzImport(f *testing.F) {
	for _, data := range samples {
		f.Add(data, false)
		f.Add(data, true)
	}
	f.Fuzz(importTwice)
}

// Changing bytes seldom spells a word that means something to an import.
var (
	headers = strings.Split("name,id,cost,type,text,count,count: Day,count: Shore,count: a:b,count: :,count: tides:Day,_exported,keywords,unread,"+
		"image,p/t,power,Power,attack,ATK,mood,luck,sun,colors,set,stats.cost,stats.name,stats.,stats.x-a,x-a,x-cost,x-faces,deck,rules,patch,remove,"+
		"group,keyword,card,cards,table,phrase,stats,$schema,hit points,hit_points,1,é,hand,,type 2,source_id", ",")
	cells = strings.Split("Elk|elk|Fox|Crab|Dial|Elk (2)|a:b|tides:Crab|Day|Shore|wood|add|card|name|||0|1|2|-1|1.5|1,5|007|99999|1e30|9223372036854775808|"+
		"*|1+*|X|power|power + 1|cost * 2|attack - power|1/2|{S}|{2}{M}|{Q}|S|spend|Well|Bird Well|shy|shy, Shy|calm|yes|no|null|-|'=1|[]|[1]|{}|"+
		`{"a": 1}|["a", "a"]|pack=tides|pack=wood|made|effect=0|~|—|é|火|\x7f`+"|\u200b|\a|a\nb", "|")
)

// FuzzSheet is FuzzImport for sheets of such words, each chosen by a byte.
func FuzzSheet(f *testing.F) {
	f.Add([]byte{2, 5, 6, 0, 17, 18, 2, 18, 17}, uint8(2), true)
	f.Fuzz(func(t *testing.T, picks []byte, width uint8, forGame bool) {
		var sheet strings.Builder
		w, row, from := csv.NewWriter(&sheet), []string{"name"}, headers
		for _, pick := range picks {
			row = append(row, from[int(pick)%len(from)])
			if len(row) > 1+int(width%5) {
				_ = w.Write(row)
				row, from = nil, cells
			}
		}
		w.Flush()
		t.Log(sheet.String())
		importTwice(t, sheet.String(), forGame)
	})
}

func importTwice(t *testing.T, data string, forGame bool) {
	p := newPack(t)
	if forGame {
		p.Game = []*source.Pack{tides(t)}
	}
	var before string
	for round := range 2 {
		list, err := cardfile.Read("f", []byte(data), cardfile.Options{})
		if err != nil {
			return
		}
		hasCode := slices.ContainsFunc(list.Columns, func(key string) bool { return slices.Contains(meant, key) })
		r, err := importer.Import(list, p.Options)
		if err != nil {
			t.Fatal(err)
		}
		written, err := source.Open(p.Dir)
		if err != nil {
			t.Fatal(err)
		}
		packs := append(slices.Clone(p.Game), written)
		_, problems := check.Packs(packs[0], packs[1:]...)
		if problems.Err() != nil && hasCode && r.Problems.Err() != nil {
			return
		}
		after := p.read("pack.json") + p.read("cards.json") + p.read("decks.json")
		if problems.Err() != nil || round == 1 && after != before {
			t.Fatalf("round %d: %v\n%+v\n%s\nwas\n%s", round, problems, r, after, before)
		}
		before = after
	}
}
