package fields_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

func table(t *testing.T, manifestsAndCards ...string) *fields.CardTable {
	t.Helper()
	var packs []*source.Pack
	for i := 0; i < len(manifestsAndCards); i += 2 {
		p, err := source.Read(fstest.MapFS{
			"pack.json": {Data: []byte(manifestsAndCards[i])}, "cards.json": {Data: []byte(manifestsAndCards[i+1])},
		}, "pack")
		if err != nil {
			t.Fatal(err)
		}
		packs = append(packs, p)
	}
	linked, problems := link.Link(packs[0], packs[1:]...)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return fields.New(linked)
}

func TestResolvedFields(t *testing.T) {
	tab := table(t, `{"format": 1, "name": "garden", "resources": {"G": "sap"}, "stats": {
		"sap": {"of": "player"}, "power": {}, "roots": 2, "weight": 0.5, "wild": false, "motto": "", "id": {}, "image": {},
		"mood": {"values": ["calm", "angry"]}, "becomes": {"type": "card"}, "unprinted": 7}}`, `[
		{"keyword": "thorny"}, {"keyword": "tall"},
		{"name": "Acorn", "cost": "1G", "type": "Seed — Oak", "keywords": "thorny", "power": 0, "becomes": "Oak",
		 "effect": ["a()", "b(1 < 2)"], "x-art": {"by": "me" /* who */, "year": 1999,}, "stats": {"id": 4}},
		{"name": "Oak", "extends": "Acorn", "keywords": {"add": "tall"}, "power": "1+*", "roots": 9, "becomes": null,
		 "effect": null, "wild": true, "weight": 2, "motto": "\"up\"\u0007", "image": 3, "modifiers": {"stat": "power", "add": 1}},
		{"name": "Rain", "id": "rain-1", "text": "Wet."}]`,
		`{"format": 1, "name": "frost", "requires": {"garden": "*"}, "stats": {"power": {}, "chill": 0}}`, `[
		{"patch": "Acorn", "mood": "angry"}, {"name": "Ice", "extends": "rain-1", "power": 5, "chill": 1}]`)
	want := []string{
		`{"name":"Acorn","id":"Acorn","pack":"garden","cost":"1G","mana_value":2,"type":"Seed — Oak","keywords":["thorny"],` +
			`"power":0,"roots":2,"weight":0.5,"wild":false,"mood":"angry","becomes":"Oak","chill":0,"text":"Thorny.","playable":true,"effect":"a()\nb(1 < 2)",` +
			`"x-art":{"by":"me","year":1999},"stats":{"id":4}}`,
		`{"name":"Oak","id":"Oak","pack":"garden","cost":"1G","mana_value":2,"type":"Seed — Oak","keywords":["thorny","tall"],` +
			`"power":"1+*","roots":9,"weight":2,"wild":true,"motto":"\"up\"\u0007","image":3,"mood":"angry","chill":0,"text":"Thorny, tall.","playable":true,` +
			`"extends":["Acorn"],"modifiers":[{"stat":"power","add":1}],"stats":{"id":4}}`,
		`{"name":"Rain","id":"rain-1","pack":"garden","mana_value":0,"roots":2,"weight":0.5,"wild":false,"mood":"calm","chill":0,"text":"Wet.","playable":true}`,
		`{"name":"Ice","id":"Ice","pack":"frost","mana_value":0,"roots":2,"weight":0.5,"wild":false,"mood":"calm","frost:power":5,` +
			`"chill":1,"text":"Wet.","playable":true,"extends":["garden:rain-1"]}`,
	}
	var got []string
	for _, c := range tab.Cards {
		line := fields.AppendJSON(nil, c, tab.Columns)
		got = append(got, string(line))
		if !json.Valid(line) {
			t.Errorf("no JSON: %s", line)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	var cells []string
	for _, key := range []string{"power", "roots", "keywords", "unprinted", "weight"} {
		c := tab.Column(key)
		v := c.Of(tab.Cards[1])
		cells = append(cells, fmt.Sprint(c.Kind == v.Kind, " ", v.Default, " ", v))
	}
	if got, want := strings.Join(cells, "|"), "false false 1+*|true false 9|true false thorny, tall|true true 7|true false 2"; got != want {
		t.Errorf("the cells are %s, want %s", got, want)
	}
}

func TestAPackWithoutCardsHasANameColumn(t *testing.T) {
	if tab := table(t, `{"format": 1, "name": "bare"}`, `[]`); len(tab.Columns) != 1 || tab.Columns[0].Key != "name" {
		t.Errorf("the columns are %v", tab.Columns)
	}
}
