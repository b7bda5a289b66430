package importer_test

import (
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/pack/packfmt"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

const unformattedSheet = `name,effect,if,abilities
Elk,for range 2 {you.Draw( 1 )},g.Turn()<2,"[{""on"": ""enter"", ""of"": ""self"", ""effect"": ""g.Log(1);g.Log(2)""}]"
`

func TestImportedBodiesAreFormatted(t *testing.T) {
	p := newPack(t)
	p.take(unformattedSheet)
	p.has("cards.json", "\"effect\": [\n      \"for range 2 {\",\n      \"  you.Draw(1)\",\n      \"}\"\n    ]")
	p.keeps(unformattedSheet)
	p.take(strings.NewReplacer("( 1 )", "( 2 )", "Log(2)", "Log( 3 )").Replace(unformattedSheet))
	p.has("cards.json", `"  you.Draw(2)"`)
	p.has("cards.json", `"g.Log(3)"`)
	written, err := source.Open(p.Dir)
	if err != nil {
		t.Fatal(err)
	}
	if changes := packfmt.New(written).Changes(); len(changes) > 0 {
		t.Errorf("fmt would change the import: %v", changes[0].Edits)
	}
}

func TestLayoutAloneIsNoEditOfABody(t *testing.T) {
	p := newPack(t)
	p.take(unformattedSheet)
	p.edit("cards.json", "g.Turn() < 2", "g.Turn()<2")
	p.keeps(unformattedSheet)
	p.take(strings.Replace(unformattedSheet, "g.Turn()<2", "g.Turn()<3", 1))
	p.has("cards.json", `"g.Turn() < 3"`)
}
