package studio

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/schema"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

func (f *fixture) draftOf(id string, edits ...edit) draft {
	f.t.Helper()
	doc := ask[document](f, "open", reference{id, "card"})
	return draft{doc, doc.Original, edits}
}

func effect(text string) edit { return edit{[]string{"effect"}, goForm, text} }

func TestSavingChangesOnlyWhatWasEdited(t *testing.T) {
	windows := func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") }
	before := string(must(os.ReadFile("testdata/orchard/cards.json")))
	f := start(t, map[string]string{"cards.json": windows(before)})
	d := f.draftOf("orchard:Wasp", effect("you.Opponent().Add(Life, -1)\ng.Log(\"<ouch>\")"), edit{[]string{"power"}, valueForm, "2"})
	f.change("cards.json", `"power": 1}`, `"power": 7}`)
	ask[document](f, "save", d)
	want := strings.NewReplacer(`"power": 1}`, `"power": 7}`, `"you.Opponent().Add(Life, -1)"`, `[
      "you.Opponent().Add(Life, -1)",
      "g.Log(\"<ouch>\")"
    ],
    "power": 2`).Replace(before)
	if got := f.read("cards.json"); got != windows(want) {
		t.Errorf("the file is\n%s", got)
	}
	if entries := must(os.ReadDir(f.dir)); len(entries) != 4 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestSavingNeverOverwritesAnotherEditorsChange(t *testing.T) {
	f := start(t, nil)
	d := f.draftOf("orchard:Wasp", effect("you.Draw(1)"))
	for _, change := range [][2]string{{"It stings.", "It stings a lot."}, {`"Wasp"`, `"Hornet"`}, {"[\n", "[[\n"}} {
		f.change("cards.json", change[0], change[1])
		theirs := f.read("cards.json")
		f.refuses("save", d, "409")
		if f.read("cards.json") != theirs {
			t.Fatalf("after %q the file was written", change)
		}
		if change[0] == "It stings." && !strings.Contains(ask[draftReport](f, "draft", d).Theirs.Original, "a lot") {
			t.Error("the editor is not shown their version")
		}
	}
	// The last look, just before the rename.
	cardsFile := must(f.current().fileAt(d.File))
	if err := cardsFile.replace([]byte("what was read"), nil); err == nil || f.read("cards.json") == "" {
		t.Error("a file that changed while the new one was staged was replaced")
	}
}

func TestOnlyAFoldersDefinitionsAreWritten(t *testing.T) {
	f := start(t, nil)
	for _, file := range []string{"../other.json", "pack.json", ".git/config.json", "lib/a.go"} {
		f.refuses("save", draft{document{location{filepath.Join(f.dir, file), 1}, "{}"}, "{}", nil}, "holds no definitions")
	}
	d := f.draftOf("orchard:Wasp")
	for _, base := range []string{"{", "[]", "{} // gone"} {
		d.Base = base
		f.refuses("save", d, "400")
	}

	var zipped bytes.Buffer
	zip := filepath.Join(t.TempDir(), "orchard.zip")
	if must(source.Open(f.dir)).WriteZip(&zipped) != nil || os.WriteFile(zip, zipped.Bytes(), 0o666) != nil {
		t.Fatal("no zip")
	}
	for _, c := range [][3]string{{zip, "orchard:Wasp", "since it is a zip"}, {"eights", "eights:Ace of clubs", "since it ships"}} {
		f := startOn(t, c[0])
		d := f.draftOf(c[1], effect("you.Draw(1)"))
		if st, _ := f.feed.latest(); !strings.Contains(st.ReadOnly, c[2]) || !strings.Contains(ask[draftReport](f, "draft", d).ReadOnly, c[2]) {
			t.Errorf("%s does not say that it is read-only", c[0])
		}
		f.refuses("save", d, c[2])
		f.refuses("new-card", newCardRequest{"Plum"}, c[2])
	}
}

func TestADraftsProblemsPointIntoItsFields(t *testing.T) {
	f := start(t, nil)
	before := f.read("cards.json")
	v := ask[draftReport](f, "draft", f.draftOf("orchard:Wasp", effect("you.Draw(1)\ng.Log(\"😀\\t\", self.Get(Powr))"), edit{[]string{"powr"}, valueForm, "1"}))
	if len(v.Problems) != 2 {
		t.Fatalf("the problems are %+v", v.Problems)
	}
	// JavaScript counts the emoji twice.
	if p := v.Problems[0]; !slices.Equal(p.Path, []string{"effect"}) || p.From != 35 || p.To != 39 || !strings.Contains(p.Message, "did you mean Power") {
		t.Errorf("in the body: %+v", p)
	}
	if p := v.Problems[1]; !slices.Equal(p.Path, []string{"powr"}) {
		t.Errorf("in a key: %+v", p)
	}
	v = ask[draftReport](f, "draft", f.draftOf("orchard:Pip", edit{[]string{"name"}, stringForm, "Stone"}))
	if len(v.Problems) == 0 || v.Problems[0].Elsewhere == nil || filepath.Base(v.Problems[0].Elsewhere.File) != "rules.json" {
		t.Errorf("a new name breaks %+v", v.Problems)
	}
	v = ask[draftReport](f, "draft", f.draftOf("orchard:Wasp", effect("you.Draw(41)")))
	if len(v.Problems) > 0 || v.Tile.Name != "Wasp" || !strings.Contains(v.Generated, "Draw(41)") || f.read("cards.json") != before {
		t.Errorf("a sound draft gives %+v", v)
	}
}

func TestCompletionsTakeInTheWholeWord(t *testing.T) {
	got := ask[completions](start(t, nil), "complete", completeRequest{Pack: "orchard", Params: "self Card", Before: "_ = \"🔥\"\nself.Get(Powe", After: "r)"})
	if got.Prefix != "Powe" || got.Suffix != "r" || got.Items[0].Text != "Power" {
		t.Errorf("got %+v", got)
	}
}

func TestFieldsOfferTheFormatsKeysAndWords(t *testing.T) {
	f := start(t, nil)
	ability := edit{[]string{"abilities"}, jsonForm, `[{"on": "enter", "of": "self", "effect": ""}]`}
	fields := ask[draftReport](f, "draft", f.draftOf("orchard:Wasp", ability)).Root.Fields
	got := fields[len(fields)-1].Fields[0]
	has := func(key, value string) bool {
		return slices.ContainsFunc(got.NewKeys, func(k newKey) bool { return k.Name == key && k.Value == value })
	}
	if !has("if", `"true"`) || !has("at_once", "true") || has("effect", `""`) {
		t.Errorf("the new keys are %v", got.NewKeys)
	}
	if !slices.Contains(got.Fields[0].Choices, "leave") || !slices.Contains(got.Fields[1].Choices, "your other") {
		t.Errorf("the choices are %v and %v", got.Fields[0].Choices, got.Fields[1].Choices)
	}
}

// Typing into a field what it shows already must change nothing.
func TestEveryShippedDefinitionSurvivesItsFields(t *testing.T) {
	for _, name := range []string{"eights", "duel", "delve"} {
		linked, _ := link.Link(must(source.Open(name)))
		shape := schema.NewOutline(linked.Symbols, linked.Symbols.Packs[0]).File("cards.json")
		for _, d := range linked.Definitions() {
			c, source := &checkedDraft{linked: linked}, d.Source().Source()
			var retype func(*field)
			retype = func(f *field) {
				if f.Form == objectForm || f.Form == arrayForm {
					for _, inner := range f.Fields {
						retype(inner)
					}
				} else if got, err := (edit{f.Path, f.Form, f.Text}).apply(source); got != source {
					t.Errorf("%v of %s gives %s (%v)", f.Path, source, got, err)
				}
			}
			retype(c.fieldOf(d.Source(), nil, shape))
		}
	}
}
