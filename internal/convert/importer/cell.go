package importer

import (
	"encoding/json"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// textOf returns a cell as text, which a list of plain values can be too.
func textOf(c cardfile.Cell) (text string, flat bool) {
	if c.Form != cardfile.Nested {
		return c.Text, true
	}
	items, flat := flatItems(c.Text)
	if !flat {
		return c.Text, false
	}
	return strings.Join(items, ", "), true
}

func flatItems(list string) (items []string, flat bool) {
	var raw []json.RawMessage
	if json.Unmarshal([]byte(list), &raw) != nil {
		return nil, false
	}
	for _, item := range raw {
		text := string(item)
		if item[0] == '[' || item[0] == '{' || item[0] == '"' && json.Unmarshal(item, &text) != nil {
			return nil, false
		}
		items = append(items, text)
	}
	return items, true
}

func lines(c cardfile.Cell) string {
	if c.Form == cardfile.Nested {
		if items, flat := flatItems(c.Text); flat {
			return strings.Join(items, "\n")
		}
	}
	return c.Text
}

// itemsOf reads a list of ids: JSON, or with commas between them.
func itemsOf(c cardfile.Cell) (items []string) {
	if items, flat := flatItems(c.Text); flat {
		return items
	}
	for _, item := range strings.FieldsFunc(c.Text, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

func isTree(c cardfile.Cell) bool {
	return c.Form != cardfile.Literal && strings.IndexAny(c.Text, "[{") == 0 && json.Valid([]byte(c.Text)) && fitsInPack(c.Text)
}

// guessJSON returns a cell as the JSON value that it looks like.
func guessJSON(c cardfile.Cell) string {
	switch {
	case c.Number != "":
		return c.Number
	case isTree(c), c.Form == cardfile.Inferred && (c.Text == "true" || c.Text == "false"):
		return c.Text
	}
	return jsonedit.Quote(c.Text)
}

func guessJSONOrLines(c cardfile.Cell) string {
	if isTree(c) {
		return c.Text
	}
	return linesOf(c.Text)
}

func costOf(c cardfile.Cell) string {
	if c.Number != "" {
		return c.Number
	}
	return jsonedit.Quote(c.Text)
}

func flagOf(c cardfile.Cell) string {
	if value, ok := cardfile.ParseBool(c); value || c.Number == "1" || c.Text == "x" || c.Text == "X" {
		return "true"
	} else if ok || c.Number == "0" {
		return "false"
	}
	return ""
}

// fitsInPack reports whether a value is one that a pack's reader takes within a card.
func fitsInPack(value string) bool {
	var problems diag.List
	jsontree.Parse(&diag.File{Text: "[[" + value + "]]"}, &problems)
	return len(problems) == 0
}
