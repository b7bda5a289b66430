package cardfile

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

func isHearthstone(card gjson.Result) bool {
	return card.Get("dbfId").Exists() || card.Get("id").Exists() && (card.Get("playerClass").Exists() || card.Get("collectible").Exists() && card.Get("cardClass").Exists())
}

// hearthstoneMarkup matches bold and italics, the mark of text with its own line
// breaks, and that of a number which spell damage raises.
var hearthstoneMarkup = regexp.MustCompile(`</?[biBI]>|\[x\]|[$#](\d)`)

func (d jsonDocument) addHearthstone(record gjson.Result) {
	d.begin("HearthstoneJSON", []string{Name, Cost, Type, "attack", "health", Text})
	c := d.newCard(d.at(record))
	for _, m := range members(record) {
		// A file of all languages has an object of them for each text.
		if english := m.value.Get("enUS"); m.value.IsObject() && english.Exists() {
			m.value = english
			d.leaveOut("other languages than enUS")
		}
		switch key := keyOf(m.key); key {
		case ID:
			d.set(c, SourceID, literalCell(m.value.String()))
		case Text, "flavor", "collection_text":
			d.set(c, key, literalCell(strings.Join(strings.Fields(hearthstoneMarkup.ReplaceAllString(m.value.Str, "$1")), " ")))
		case Count, Effect:
			d.leaveOut(m.key)
		default:
			d.set(c, key, jsonCell(m.value))
		}
	}
	for _, key := range []string{Cost, Type, Text, "attack", "health", "durability", "armor", "card_class", "player_class", "race"} {
		c.identity += c.Cells[key].Text + "\x00"
	}
}
