package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func TestFormatting(t *testing.T) {
	for name, c := range map[string]struct{ file, text, want string }{
		"bodies": {
			"cards.json",
			"[\n  // 🐝\n  {\"name\": \"🐝 é\", \"if\": \"1<2\", \"effect\": \"g.Log( \\\"🐝\\\" );you.Draw(1)\"}\n]\n",
			"[\n  // 🐝\n  {\"name\": \"🐝 é\", \"if\": \"1 < 2\", \"effect\": [\n    \"g.Log(\\\"🐝\\\")\",\n    \"you.Draw(1)\"\n  ]}\n]\n",
		},
		"helpers":       {"lib/a.go", "package lib\nfunc one()int{\nreturn 1}\n", "package lib\n\nfunc one() int {\n\treturn 1\n}\n"},
		"a broken body": {"cards.json", `{"name": "A", "if": "1<2", "effect": "g.Log( "}`, `{"name": "A", "if": "1 < 2", "effect": "g.Log( "}`},
		"broken JSON":   {"cards.json", `[{"name": "A", "if": "1<2"}, {"name" `, ""},
		"a scenario":    {"a.test.json", `{"name": "A", "effect": "1<2"}`, ""},
		"no helpers":    {"tools/a.go", "package a\nfunc one( ){}\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			for _, windows := range []bool{false, true} {
				text, want := c.text, c.want
				if want == "" {
					want = text
				}
				if windows {
					text, want = "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"), "\ufeff"+strings.ReplaceAll(want, "\n", "\r\n")
				}
				e := newEditor(t, map[string]string{"pack.json": `{"format": 1, "name": "hive"}`, "cards.json": "[]"})
				e.setText(c.file, text)
				edits, err := e.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: e.id(c.file)})
				e.must(err)
				e.apply(&protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{e.id(c.file).URI: edits}})
				if got := e.text(c.file); got != want {
					t.Errorf("got  %q\nwant %q", got, want)
				}
			}
		})
	}
}
