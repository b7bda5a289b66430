// Package jsonedit changes values in JSON that people have written, and leaves its
// comments and its layout as they are.
//
// All insertions and removals are made in hujson's syntax tree, by the rules in layout.go.
// A caller with many edits keeps that tree and uses tree.go. For a single edit, this file has
// functions from text to text. encode.go writes a changed text back in its file's encoding.
package jsonedit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A Path leads to a value by keys and, in lists, by indexes from "0".
type Path []string

// In returns the value at the end of the path, or nil.
func (p Path) In(n *jsontree.Node) *jsontree.Node {
	for _, step := range p {
		i := indexOf(n, step)
		if i < 0 {
			return nil
		}
		if n.Kind == jsontree.Array {
			n = n.Items[i]
		} else {
			n = n.Members[i].Value
		}
	}
	return n
}

func indexOf(n *jsontree.Node, step string) int {
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Items) {
		return i
	}
	return slices.IndexFunc(n.Members, func(m jsontree.Member) bool { return m.Key.Text == step })
}

// Parse reads a text whose line ends are "\n". The error is a [diag.List].
func Parse(text string) (*jsontree.Node, error) {
	var problems diag.List
	if n := jsontree.Parse(&diag.File{Text: text}, &problems); n != nil {
		return n, nil
	}
	return nil, problems
}

// Quote returns a string as JSON, with no more escapes than it needs.
func Quote(s string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s)
	return strings.TrimSuffix(b.String(), "\n")
}

// parent returns the list or object that holds the end of a path, and the last step.
func parent(text string, p Path) (*jsontree.Node, string, error) {
	root, err := Parse(text)
	if err != nil {
		return nil, "", err
	}
	if len(p) > 0 {
		if n := p[:len(p)-1].In(root); n != nil && n.Kind >= jsontree.Array {
			return n, p[len(p)-1], nil
		}
	}
	return nil, "", fmt.Errorf("there is no place for %q", strings.Join(p, " "))
}

// Set gives a path a value, which is JSON. If the last step leads nowhere, the value is
// added at the end of its list or object.
func Set(text string, p Path, value string) (string, error) {
	n, last, err := parent(text, p)
	if err != nil {
		return "", err
	}
	if old := (Path{last}).In(n); old != nil {
		return Replace(old, value), nil
	}
	return edit(n, func(tree hujson.ValueTrimmed) {
		switch tree := tree.(type) {
		case *hujson.Object:
			SetMember(tree, last, indented(n, &tree.AfterExtra, value))
		case *hujson.Array:
			AppendItem(tree, hujson.Value{Value: indented(n, &tree.AfterExtra, value)})
		}
	}), nil
}

// indented returns a new last value for n, with its later lines indented like its first. If
// it has several lines and n is empty, n's closing bracket moves to a line of its own.
func indented(n *jsontree.Node, closing *hujson.Extra, value string) hujson.Literal {
	var indent string
	switch {
	case len(n.Items) > 0:
		indent = indentAt(n.Items[len(n.Items)-1])
	case len(n.Members) > 0:
		indent = indentAt(n.Members[len(n.Members)-1].Key)
	case strings.Contains(value, "\n"):
		*closing = append(trimSpace(*closing), "\n"+indentAt(n)...)
		indent = indentAt(n) + "  "
	}
	return hujson.Literal(strings.ReplaceAll(value, "\n", "\n"+indent))
}

// indentAt returns the blanks with which a node's first line begins.
func indentAt(n *jsontree.Node) string {
	before := n.File.Text[:n.Offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// edit returns the whole text after a change to the syntax tree of a list or an object.
func edit(n *jsontree.Node, change func(tree hujson.ValueTrimmed)) string {
	tree, _ := hujson.Parse([]byte(n.Source())) // It has been parsed before.
	change(tree.Value)
	return Replace(n, string(tree.Pack()))
}

// Replace returns the whole text with a value in place of a node.
func Replace(n *jsontree.Node, value string) string {
	return n.File.Text[:n.Offset] + value + n.File.Text[n.Offset+n.Length:]
}

// Remove takes a value out of its list or object.
func Remove(text string, p Path) (string, error) {
	n, last, err := parent(text, p)
	if err != nil {
		return "", err
	}
	return edit(n, func(tree hujson.ValueTrimmed) {
		switch tree := tree.(type) {
		case *hujson.Object:
			RemoveMember(tree, last)
		case *hujson.Array:
			index := indexOf(n, last)
			RemoveItems(tree, func(i int) bool { return i == index })
		}
	}), nil
}

// Lines returns the text of a string or of a list of lines, and false for any other value.
func Lines(n *jsontree.Node) (string, bool) {
	lines := make([]string, len(n.Items))
	for i, item := range n.Items {
		lines[i] = item.Text
		if item.Kind != jsontree.String {
			return "", false
		}
	}
	return n.Text + strings.Join(lines, "\n"), n.Kind == jsontree.String || n.Kind == jsontree.Array
}

// SetLines returns the whole text with a new value for a string or a list of lines. Only
// the lines that differ are written, and a string that gains lines becomes a list.
func SetLines(n *jsontree.Node, value string) string {
	lines := strings.Split(value, "\n")
	switch old, _ := Lines(n); {
	case old == value:
		return n.File.Text
	case n.Kind != jsontree.Array && (len(lines) == 1 || strings.Contains(old, "\n")):
		return Replace(n, Quote(value))
	case n.Kind != jsontree.Array:
		indent, step := indentAt(n), "  "
		if strings.HasPrefix(indent, "\t") {
			step = "\t"
		}
		return Replace(n, "[\n"+indent+step+strings.Join(QuoteAll(lines), ",\n"+indent+step)+"\n"+indent+"]")
	}
	return SetItems(n, lines)
}

// SetItems returns the whole text with new items in a list of strings. The common
// prefix and suffix stay as they are written.
func SetItems(n *jsontree.Node, items []string) string {
	from, oldEnd, end := 0, len(n.Items), len(items)
	for from < min(oldEnd, end) && n.Items[from].Text == items[from] {
		from++
	}
	for from < min(oldEnd, end) && n.Items[oldEnd-1].Text == items[end-1] {
		oldEnd, end = oldEnd-1, end-1
	}
	return edit(n, func(tree hujson.ValueTrimmed) {
		list := tree.(*hujson.Array)
		for i := from; i < end; i++ {
			if item := hujson.Literal(Quote(items[i])); i >= oldEnd {
				itemsOf(list).insert(i, hujson.Value{Value: item})
			} else if n.Items[i].Text != items[i] {
				list.Elements[i].Value = item
			}
		}
		RemoveItems(list, func(i int) bool { return end <= i && i < oldEnd })
	})
}

// QuoteAll is [Quote] for each of some strings.
func QuoteAll(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return quoted
}
