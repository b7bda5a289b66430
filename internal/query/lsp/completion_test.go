package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// typeAt gives a file unsaved text, and returns the place of the ‸ in it.
func (e *editor) typeAt(name, text string) protocol.TextDocumentPositionParams {
	e.t.Helper()
	e.setText(name, strings.Replace(text, "‸", "", 1))
	return e.at(name, text)
}

func newModEditor(t *testing.T) *editor {
	return newEditor(t, map[string]string{
		"pack.json":    `{"format": 1, "name": "mod", "requires": {"duel": "*"}}`,
		"cards.json":   `[{"name": "A"}]`,
		"a.test.json":  `[]`,
		"lib/extra.go": "// twice doubles a number.\nfunc twice(n int) int { return 2 * n }\n",
	})
}

func TestCompletionEditsTheWholeWord(t *testing.T) {
	e := newModEditor(t)
	for _, c := range []struct{ file, text, want string }{
		{"cards.json", `[{"name": "🔥", "effect": "self.Get(Po‸wr)"}]`, `[{"name": "🔥", "effect": "self.Get(Power)"}]`},
		{"cards.json", "\ufeff" + `[{"name": "A", "effect": "you.Drw‸`, "\ufeff" + `[{"name": "A", "effect": "you.Draw`},
		{"cards.json", "[{\r\n\"name\": \"A\"\r\n\"efect‸\"\r\n}]", "[{\r\n\"name\": \"A\",\r\n\"effect\": \r\n}]"},
		{"cards.json", `[{"name": "A", "effect": ["", "g.Def(\"kiln im‸"]}]`, `[{"name": "A", "effect": ["", "g.Def(\"Kiln Imp\""]}]`},
		{"a.test.json", `[{"name": "a", "steps": [{"play": "Kiln Im‸`, `[{"name": "a", "steps": [{"play": "Kiln Imp"`},
		{"lib/extra.go", "func f(p Player) {\r\n\tp.Oppo‸", "func f(p Player) {\r\n\tp.Opponent"},
		{"pack.json", `{"format": 1, "name": "mod", "zones": {"pit": {"sight": "nob‸`, `{"format": 1, "name": "mod", "zones": {"pit": {"sight": "nobody"`},
	} {
		e.open(c.file)
		at := e.typeAt(c.file, c.text)
		result, err := e.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})
		e.must(err)
		list, _ := result.(*protocol.CompletionList)
		if list == nil || len(list.Items) == 0 || !list.IsIncomplete {
			t.Fatalf("%s has the completions %+v", c.text, result)
		}
		item := list.Items[0]
		edit := item.TextEdit.(*protocol.TextEdit)
		typed := e.within(c.file, protocol.Range{Start: edit.Range.Start, End: at.Position})
		if filter, _ := item.FilterText.Get(); !strings.HasPrefix(filter, typed) {
			t.Errorf("%s: an editor drops the item with the filter %q", c.text, filter)
		}
		e.apply(&protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{at.TextDocument.URI: append(item.AdditionalTextEdits, *edit)}})
		if got := e.text(c.file); got != c.want {
			t.Errorf("%s\n\tgives %s", c.text, got)
		}
	}
}

func TestSignatureHelpInAnUnclosedCall(t *testing.T) {
	e := newModEditor(t)
	help := func(code string) *protocol.SignatureHelp {
		at := e.typeAt("cards.json", `[{"name": "A", "effect": "`+code)
		help, err := e.SignatureHelp(t.Context(), &protocol.SignatureHelpParams{TextDocumentPositionParams: at})
		e.must(err)
		return help
	}
	boost := help("self.Boost(Power, twice(1), ‸")
	active, _ := boost.ActiveParameter.Get()
	if got := boost.Signatures[0].Parameters[active].Label; got != protocol.String("until Duration") {
		t.Errorf("the active parameter is %v", got)
	}
	if got := help("self.Boost(Power, twice(‸").Signatures[0]; got.Label != "twice(n int) int" || got.Documentation != protocol.String("twice doubles a number.") {
		t.Errorf("got %+v", got)
	}
	if got := help("twice(1)‸"); got != nil && len(got.Signatures) > 0 {
		t.Errorf("after a call, got %+v", got)
	}
}
