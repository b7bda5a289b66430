package shipped_test

import (
	"encoding/json"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// A new card is most often worded like one that is there.
func TestDuelReadsMostOfItsOwnWording(t *testing.T) {
	duel, err := source.Open("duel")
	if err != nil {
		t.Fatal(err)
	}
	linked, _ := link.Link(duel)
	table := fields.New(linked)
	var copies []map[string]string
	for _, c := range table.Cards {
		card := map[string]string{"id": "new " + c.ID()}
		for _, column := range table.Columns {
			if key := column.Key; key == "name" || key == "type" || key == "text" {
				card[key] = column.Of(c).String()
			}
		}
		if card["text"] != "" {
			copies = append(copies, card)
		}
	}
	data, err := json.Marshal(copies)
	if err != nil {
		t.Fatal(err)
	}
	mod, err := source.Read(fstest.MapFS{
		"pack.json":  {Data: []byte(`{"format": 1, "name": "copies", "requires": {"duel": "*"}}`)},
		"cards.json": {Data: data},
	}, "copies")
	if err != nil {
		t.Fatal(err)
	}
	linked, problems := check.Packs(duel, mod)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	read := 0
	for _, card := range copies {
		if d, _ := linked.Card(card["id"]); linked.Unread(d) == nil {
			read++
		}
	}
	t.Logf("%d of %d are read", read, len(copies))
	if 4*read < 3*len(copies) {
		t.Errorf("want three in four, but these are not: %v", linked.UnreadSentences())
	}
}
