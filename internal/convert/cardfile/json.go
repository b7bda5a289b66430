package cardfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// jsonStart tells JSON from a table whose first cell is [draft] or {T}.
var jsonStart = regexp.MustCompile(`^(?:\s|//.*\n|/\*(?s:.*?)\*/)*(?:\[\s*(?:[\[\]{"/]|$)|\{\s*(?:["'“}/]|\w+\s*:|$))`)

// A jsonDocument is a JSON file that is being read.
type jsonDocument struct {
	*reader
	// lines has the offset at which each line begins.
	lines []int
	// magicKeys caches the key for each spelling of a field.
	magicKeys map[string]string
}

func (d jsonDocument) at(v gjson.Result) string {
	line := sort.SearchInts(d.lines, v.Index+1)
	if len(d.lines) <= 2 {
		return fmt.Sprintf("%s:%d:%d", d.path, line, v.Index-d.lines[line-1]+1)
	}
	return fmt.Sprintf("%s:%d", d.path, line)
}

// plainJSON returns a text as strict JSON with the same line numbers. It may have
// had comments and trailing commas, or an object on each line.
func (r *reader) plainJSON(text string) (string, error) {
	if nesting(text) <= jsontree.MaxNesting {
		if gjson.Valid(text) {
			return text, nil
		}
		lines := strings.Split(text, "\n")
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" && !gjson.Valid(line) }) {
			for i, line := range lines {
				if strings.TrimSpace(line) != "" {
					lines[i] += ","
				}
			}
			return "[" + strings.TrimRight(strings.Join(lines, "\n"), ", \t\n") + "]", nil
		}
	}
	var problems diag.List
	if jsontree.Parse(&diag.File{Path: r.path, Text: text}, &problems) == nil {
		return "", problems
	}
	plain, err := hujson.Standardize([]byte(text + "\n"))
	return string(plain), err
}

// nesting returns how deep a text's brackets go, since the parser recurses.
func nesting(text string) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

func (r *reader) readJSON(text string) error {
	text, err := r.plainJSON(text)
	if err != nil {
		return err
	}
	d, top := jsonDocument{r, []int{0}, map[string]string{}}, gjson.Parse(text)
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		d.lines = append(d.lines, d.lines[len(d.lines)-1]+len(line))
	}
	if d.readMTGJSON(top) {
		return nil
	}
	list := d.cardsIn(top)
	switch {
	case slices.ContainsFunc(list, func(m member) bool { return isScryfall(m.value) }):
		for _, m := range list {
			d.addScryfall(m.value)
		}
		return nil
	case slices.ContainsFunc(list, func(m member) bool { return isHearthstone(m.value) }):
		for _, m := range list {
			d.addHearthstone(m.value)
		}
		return nil
	}
	r.Format = "JSON"
	return d.addRecords(list)
}

// A member is a value of an object, or with no key one of a list.
type member struct {
	key   string
	value gjson.Result
}

func members(v gjson.Result) (list []member) {
	if v.IsArray() || v.IsObject() {
		v.ForEach(func(key, value gjson.Result) bool {
			list = append(list, member{key.Str, value})
			return true
		})
	}
	return list
}

func holdsObjects(v gjson.Result) (all bool) {
	v.ForEach(func(_, item gjson.Result) bool {
		all = item.IsObject()
		return all
	})
	return all && v.Type == gjson.JSON
}

// cardsIn finds the records: a list, the lists within an object, an object of
// objects, or one card alone.
func (d jsonDocument) cardsIn(top gjson.Result) (found []member) {
	all := members(top)
	if top.IsArray() || isScryfall(top) {
		if top.IsObject() {
			return []member{{value: top}}
		}
		return all
	}
	isList := func(m member) bool { return m.value.IsArray() && holdsObjects(m.value) }
	named := func(m member) bool {
		return (foldHeader(m.key) == "cards" || foldHeader(m.key) == "data") && m.value.Type == gjson.JSON
	}
	hasName := func(m member) bool {
		return slices.Contains(roles[0].headers, foldHeader(m.key)) && m.value.Type == gjson.String
	}
	switch {
	case slices.ContainsFunc(all, named):
		isList = named
	case slices.ContainsFunc(all, hasName):
		return []member{{value: top}}
	case holdsObjects(top):
		return all
	}
	for _, m := range all {
		if isList(m) {
			found = append(found, members(m.value)...)
		} else {
			d.leaveOut(m.key)
		}
	}
	return found
}

func (d jsonDocument) addRecords(list []member) error {
	if len(list) > 0 && list[0].value.IsArray() {
		var rows []row
		for i, m := range list {
			r := row{at: d.at(m.value), line: i + 1}
			for _, item := range m.value.Array() {
				r.cells = append(r.cells, jsonCell(item))
			}
			rows = append(rows, r)
		}
		return d.addGrid(rows)
	}
	var t recordTable
	for _, m := range list {
		var fields []field
		for _, f := range members(m.value) {
			if f.key != "stats" || !f.value.IsObject() {
				fields = append(fields, field{f.key, jsonCell(f.value)})
				continue
			}
			for _, stat := range members(f.value) {
				fields = append(fields, field{stat.key, jsonCell(stat.value)})
			}
		}
		if m.value.Type == gjson.String {
			fields = []field{{Name, jsonCell(m.value)}}
		}
		if m.key != "" {
			header := Name
			if slices.ContainsFunc(fields, func(f field) bool { return slices.Contains(roles[0].headers, foldHeader(f.header)) }) {
				header = ID
			}
			if !slices.ContainsFunc(fields, func(f field) bool { return foldHeader(f.header) == header }) {
				fields = append(fields, field{header, inferredCell(m.key)})
			}
		}
		t.add(d.at(m.value), fields)
	}
	return d.addTable(&t.rawTable)
}

func jsonCell(v gjson.Result) Cell {
	switch v.Type {
	case gjson.Null:
		return Cell{}
	case gjson.Number:
		return numberCell(v.Raw)
	case gjson.JSON:
		if len(members(v)) == 0 {
			return Cell{}
		}
		return Cell{Text: gjson.Get(v.Raw, "@ugly").Raw, Form: Nested}
	default:
		return inferredCell(cmp.Or(v.Str, strings.Trim(v.Raw, `"`)))
	}
}

// joined returns a list of strings, or one alone, as a text.
func joined(v gjson.Result, between string) string {
	var items []string
	for _, item := range v.Array() {
		items = append(items, fmt.Sprint(item))
	}
	return strings.Join(items, between)
}
