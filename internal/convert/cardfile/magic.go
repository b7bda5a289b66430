package cardfile

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// This file has what the databases of Magic share.

// magicColumns are in the order in which cards are read.
var magicColumns = []string{Name, Cost, Type, "power", "toughness", "loyalty", "defense", Text}

// magicKeys has the key for each field that is kept, by its [foldHeader] in any format.
var magicKeys = map[string]string{
	"name": Name, "manacost": Cost, "type": Type, "typeline": Type, "text": Text, "oracletext": Text,
	"power": "power", "toughness": "toughness", "loyalty": "loyalty", "defense": "defense",
	"cmc": "mana_value", "convertedmanacost": "mana_value", "manavalue": "mana_value",
	"colors": Colors, "coloridentity": "color_identity", "rarity": "rarity", "set": "set", "setcode": "set",
	"number": "number", "collectornumber": "number", "artist": "artist", "flavor": "flavor", "flavortext": "flavor",
	"hand": "hand_modifier", "handmodifier": "hand_modifier", "life": "life_modifier", "lifemodifier": "life_modifier",
}

// facedLayouts are those of the cards that have more than one face.
var facedLayouts = foldedSet(`split, flip, transform, double-faced, modal_dfc, adventure, aftermath, meld, double_faced_token, prepare`)

var colourSymbols = strings.NewReplacer("white", "W", "blue", "U", "black", "B", "red", "R", "green", "G", "colorless", "")

// setMagic sets a field by its key.
func (r *reader) setMagic(c *Card, key, text string) {
	cell := literalCell(text)
	switch key {
	case "power", "toughness", "loyalty", "defense", "hand_modifier", "life_modifier":
		cell.Form = Inferred
	case "mana_value":
		cell = numberCell(text)
	case "rarity":
		cell.Text = strings.ToLower(cell.Text)
	case "set":
		cell.Text = strings.ToUpper(cell.Text)
	case Colors, "color_identity":
		has := strings.ToUpper(colourSymbols.Replace(strings.ToLower(text)))
		if strings.Trim(has, "WUBRGC, ") != "" {
			break // the colours of another game
		}
		cell.Text = strings.Map(func(symbol rune) rune {
			if strings.ContainsRune(has, symbol) {
				return symbol
			}
			return -1
		}, "WUBRG")
	}
	r.set(c, key, cell)
}

func (r *reader) setPT(c *Card, text string) {
	power, toughness, _ := strings.Cut(text, "/")
	r.set(c, "power", inferredCell(power))
	r.set(c, "toughness", inferredCell(toughness))
}

// joinFaces makes a card of its faces. It has the front's values, all their names
// and texts, and each face's own values under x-faces.
func (r *reader) joinFaces(c *Card, faces []*Card) {
	var names, texts []string
	var each []map[string]string
	for _, face := range faces {
		if name := face.Cells[Name].Text; !slices.Contains(names, name) {
			values := map[string]string{}
			for _, key := range magicColumns {
				if cell, has := face.Cells[key]; has {
					values[key] = cell.Text
				}
			}
			names, texts, each = append(names, name), append(texts, face.Cells[Text].Text), append(each, values)
		}
	}
	for key, cell := range faces[0].Cells {
		c.Cells[key] = cell
	}
	c.identity = cmp.Or(c.identity, faces[0].identity)
	if len(names) > 1 {
		raw, _ := json.Marshal(each)
		c.Faced = true
		r.set(c, Name, literalCell(strings.Join(names, " // ")))
		r.set(c, Text, literalCell(strings.Join(texts, "\n//\n")))
		r.set(c, "x-faces", Cell{Text: string(raw), Form: Nested})
	}
}

var bareSymbol = regexp.MustCompile(`\{[^}]*\}|\([^)]*\)|\s*//\s*|(?:\d+|[^\s/])(?:/[^\s/])*`)

// braced returns a cost such as 2W/UW/U with each symbol in braces.
func braced(cost string) string {
	var b strings.Builder
	for _, symbol := range bareSymbol.FindAllString(cost, -1) {
		if strings.Contains(symbol, "//") {
			b.WriteString(" // ")
		} else {
			b.WriteString("{" + strings.Trim(symbol, "{}()") + "}")
		}
	}
	return b.String()
}
