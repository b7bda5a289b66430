package studio

import (
	"encoding/json"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
)

// A fieldForm is how a value is shown to be edited, and so how what is typed becomes JSON.
type fieldForm string

const (
	goForm     fieldForm = "go"     // a body
	textForm   fieldForm = "text"   // lines of prose
	stringForm fieldForm = "string" // one line
	valueForm  fieldForm = "value"  // a number, true, false or null, or failing that a string
	listForm   fieldForm = "list"   // strings, with commas between them
	jsonForm   fieldForm = "json"   // anything else, as it is written
	objectForm fieldForm = "object" // fields by key
	arrayForm  fieldForm = "array"  // fields by index
	removal    fieldForm = "remove" // in an edit: no value any more
)

// A field is a value in a draft.
type field struct {
	Path jsonedit.Path `json:"path"`
	Form fieldForm     `json:"form"`
	Text string        `json:"text"`
	// Params and Result are a body's signature, Choices are what a string may be, and NewKeys
	// what an object may be given.
	Params  string   `json:"params,omitempty"`
	Result  string   `json:"result,omitempty"`
	Choices []string `json:"choices,omitempty"`
	NewKeys []newKey `json:"new_keys,omitempty"`
	Fields  []*field `json:"fields,omitempty"`
	node    *jsontree.Node
}

// An edit is what was typed into a field.
type edit struct {
	Path jsonedit.Path `json:"path"`
	Form fieldForm     `json:"form"`
	Text string        `json:"text"`
}

func (e edit) apply(source string) (string, error) {
	root, err := jsonedit.Parse(source)
	if err != nil {
		return "", err
	}
	n, value := e.Path.In(root), jsonedit.Quote(e.Text)
	isLines := false
	if n != nil {
		_, isLines = jsonedit.Lines(n)
	}
	switch trimmed := strings.TrimSpace(e.Text); {
	case e.Form == removal:
		return jsonedit.Remove(source, e.Path)
	case (e.Form == goForm || e.Form == textForm || e.Form == stringForm) && isLines:
		return jsonedit.SetLines(n, e.Text), nil
	case e.Form == listForm && isLines && n.Kind == jsontree.Array:
		items := strings.Split(e.Text, ",")
		for i := range items {
			items[i] = strings.TrimSpace(items[i])
		}
		return jsonedit.SetItems(n, slices.DeleteFunc(items, func(item string) bool { return item == "" })), nil
	case e.Form == valueForm && json.Valid([]byte(trimmed)) && !strings.ContainsAny(trimmed, `"[{`):
		value = trimmed
	case e.Form == jsonForm:
		n, err := jsonedit.Parse(e.Text)
		if err != nil {
			return "", fmt.Errorf("%s is no JSON: %w", strings.Join(e.Path, " "), err)
		}
		value = n.Source()
	}
	return jsonedit.Set(source, e.Path, value)
}

// fieldOf returns the field that shows a value of the draft, with the fields inside it.
func (c *checkedDraft) fieldOf(n *jsontree.Node, path jsonedit.Path, shape schema.Shape) *field {
	f := &field{Path: path, Form: jsonForm, Text: n.Source(), node: n}
	key := ""
	if len(path) > 0 {
		key = path[len(path)-1]
	}
	text, isLines := jsonedit.Lines(n)
	below := func(step string, n *jsontree.Node, shape schema.Shape) {
		f.Text, f.Fields = "", append(f.Fields, c.fieldOf(n, append(slices.Clip(path), step), shape))
	}
	written, kind := shape.Language()
	switch unit := c.unitIn(n, text); {
	case isLines && unit != nil:
		f.Form, f.Text, f.Params, f.Result = goForm, text, unit.Signature.Params, unit.Signature.Result
	case isLines && written == schema.Go:
		f.Form, f.Text, f.Params, f.Result = goForm, text, kind.Signature().Params, kind.Signature().Result
	case isLines && (key == "text" || n.Kind == jsontree.String && strings.Contains(text, "\n")):
		f.Form, f.Text = textForm, text
	case n.Kind == jsontree.Object:
		f.Form, f.NewKeys = objectForm, newKeys(shape, n)
		for _, m := range n.Members {
			below(m.Key.Text, m.Value, shape.Member(n, m.Key.Text))
		}
	case slices.ContainsFunc(n.Items, func(item *jsontree.Node) bool { return item.Kind == jsontree.Object }):
		f.Form = arrayForm
		for i, item := range n.Items {
			below(strconv.Itoa(i), item, shape.Item())
		}
	case n.Kind == jsontree.Array:
		if isLines && !slices.ContainsFunc(n.Items, unlistable) {
			f.Form, f.Text = listForm, strings.ReplaceAll(text, "\n", ", ")
		}
	case n.Kind == jsontree.String:
		f.Form, f.Text, f.Choices = stringForm, text, choicesOf(shape)
		if st, err := c.linked.Stat(key); err == nil && (st.Kind == kernel.IntStat || st.Kind == kernel.DecimalStat) {
			f.Form = valueForm
		}
	default:
		f.Form = valueForm
	}
	return f
}

func unlistable(item *jsontree.Node) bool {
	return item.Text == "" || item.Text != strings.TrimSpace(item.Text) || strings.ContainsAny(item.Text, ",\n")
}

func containsOffset(n *jsontree.Node, offset int) bool {
	return n.Offset <= offset && offset < n.Offset+n.Length
}

// at returns the innermost field that is written at an offset of the file, its key included.
func (f *field) at(offset int) *field {
	for i, inner := range f.Fields {
		if containsOffset(inner.node, offset) {
			return inner.at(offset)
		} else if f.Form == objectForm && containsOffset(f.node.Members[i].Key, offset) {
			return inner
		}
	}
	return f
}

// index turns a byte offset in the file into one in a body's text, in the UTF-16 units that
// JavaScript counts.
func (f *field) index(offset int) (index int) {
	lines := f.node.Items
	if f.node.Kind == jsontree.String {
		lines = []*jsontree.Node{f.node}
	}
	for i, line := range lines {
		if offset < line.Offset+line.Length || i == len(lines)-1 {
			n := sort.Search(len(line.Text), func(n int) bool { return line.Within(n, 0).Offset >= offset })
			return index + utf16Len(line.Text[:n])
		}
		index += utf16Len(line.Text) + 1
	}
	return index
}

func utf16Len(text string) int { return len(utf16.Encode([]rune(text))) }
