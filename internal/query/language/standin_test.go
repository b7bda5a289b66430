package language

import (
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Whatever is cut out of a file or typed into it, its stand-in parses and maps back exactly.
func TestEveryStandInParsesAndMapsBack(t *testing.T) {
	for _, text := range []string{
		"// é\n[\n  {\"name\": \"Bée\", \"effect\": [\"a(\\\"🐝\\\")\", \"b\"]}, /* c */\n  {\n    \"id\": \"x\", // d\n    \"stats\": {\"s\": 1}\n  },\n  {\"patch\": \"x\"}\n]\n",
		`[{"name": "A"}, {"name": "B", "type": ["x"]}]`,
		"{\n  \"name\": \"A\",\n  \"type\": [\"x\"]\n}",
	} {
		sound := jsontree.Parse(&diag.File{Text: text}, new(diag.List))
		for at := range len(text) {
			edits := []string{text[:at], text[at:], text[:at] + text[at+1:]}
			for _, key := range []string{`"`, "{", "}", "[", "]", ",", "/*", "//", "x", "\n"} {
				edits = append(edits, text[:at]+key+text[at:])
			}
			for _, edited := range edits {
				checkStandIn(t, edited, sound)
				checkStandIn(t, edited, nil)
			}
		}
	}
}

func checkStandIn(t *testing.T, text string, sound *jsontree.Node) {
	t.Helper()
	var problems diag.List
	if jsontree.Parse(&diag.File{Text: text}, &problems) != nil {
		return
	}
	s := newStandIn(problems, sound)
	file := &diag.File{Text: s.text}
	tree := jsontree.Parse(file, new(diag.List))
	if tree == nil {
		t.Fatalf("%q has the stand-in %q", text, s.text)
	}
	if placed := s.placed(tree); placed != nil {
		checkNesting(t, placed)
	}
	for i := range len(s.text) {
		if at, ok := s.place(diag.Span{File: file, Offset: i, Length: 1}); ok && text[at.Offset] != s.text[i] {
			t.Fatalf("offset %d of %q is not offset %d of %q", i, s.text, at.Offset, text)
		}
	}
}

// checkNesting wants each value within the one that holds it, and after the one before it.
func checkNesting(t *testing.T, n *jsontree.Node) {
	inner, at := n.Items, n.Offset
	for _, m := range n.Members {
		inner = append(inner, m.Key, m.Value)
	}
	for _, child := range inner {
		if child.Offset < at || child.Offset+child.Length > n.Offset+n.Length {
			t.Fatalf("%q is misplaced in %q", child.Source(), n.Source())
		}
		checkNesting(t, child)
		at = child.Offset + child.Length
	}
}

func TestOnlyTheBrokenDefinitionIsTakenFromTheSoundVersion(t *testing.T) {
	sound := jsontree.Parse(&diag.File{Text: `[{"name": "A", "n": 1}, {"name": "B", "n": 1}, {"name": "C"}, {"name": "Gone"}]`}, new(diag.List))
	var problems diag.List
	jsontree.Parse(&diag.File{Text: "[\n{\"name\": \"A\", \"n\": 2},\n{\"name\": \"B, \"n\": 2},\n{\"name\": \"C\"}\n]"}, &problems)
	got := strings.ReplaceAll(newStandIn(problems, sound).text, "\n", "")
	if want := `[{"name": "A", "n": 2},{"name": "B", "n": 1},{"name": "C"},]`; got != want {
		t.Errorf("got %s", got)
	}
}
