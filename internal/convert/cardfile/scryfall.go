package cardfile

import (
	"cmp"

	"github.com/tidwall/gjson"
)

func isScryfall(card gjson.Result) bool {
	return card.Get("object").Str == "card" || card.Get("card_faces").IsArray() ||
		card.Get("type_line").Exists() && card.Get("oracle_id").Exists()
}

func (d jsonDocument) addScryfall(record gjson.Result) {
	d.begin("Scryfall", magicColumns)
	c := d.newCard(d.at(record))
	other := d.setMagicFields(c, record, "card_faces", "oracle_id", "layout", "object")
	c.identity, c.Faced = other["oracle_id"].Str, facedLayouts[foldHeader(other["layout"].Str)]
	var faces []*Card
	for _, m := range members(other["card_faces"]) {
		face := &Card{Cells: map[string]Cell{}}
		face.identity = d.setMagicFields(face, m.value, "oracle_id", "layout", "object")["oracle_id"].Str
		faces = append(faces, face)
	}
	if len(faces) > 0 {
		d.joinFaces(c, faces)
	}
	c.identity = cmp.Or(c.identity, rulesIdentity(c))
}
