package lsp

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

const hiveManifest = `{
  "format": 1,
  "name": "hive",
  "stats": {
    "honey": {"of": "player"}, // to win with
    "sting": 0
  }
}`

const hiveCards = `[
  {"name": "Bee", "sting": 1, "effect": "you.Add(Honey, 1)"},
  {
    "name": "Wasp",
    "effect": ["g.Log(\"🐝 é\"); you.Draw(1)", "feed(you)"]
  },
  {"name": "Ant", "effect": "you.Draw(2)"}
]`

func hive() map[string]string {
	return map[string]string{
		"hive/pack.json":       hiveManifest,
		"hive/cards.json":      hiveCards,
		"hive/rules.json":      `[{"name": "Nest", "effect": "g.Log(g.Def(\"Wasp\"))"}, {"deck": "d", "cards": {"Bee": 1, "Wasp": 1, "Ant": 1}}]`,
		"hive/lib/helpers.go":  "package lib\n\nfunc feed(p Player) { p.Add(Honey, 2) }\n",
		"hive/cards.test.json": `[{"name": "s", "given": {"p1": {"honey": 1, "hand": ["Wasp"]}}, "expect": {"game": {"turn": 1}}}]`,
	}
}

// underlined lists what is shown, as "file: text".
func (e *editor) underlined() (list []string) {
	for _, name := range slices.Sorted(maps.Keys(e.shown)) {
		for _, d := range e.shown[name] {
			list = append(list, name+": "+e.within(name, d.Range))
		}
	}
	return list
}

func (e *editor) messages() (list []string) {
	for name, diagnostics := range e.shown {
		for _, d := range diagnostics {
			list = append(list, fmt.Sprint(name, ": ", d.Message))
		}
	}
	return list
}

// await takes what is published until done, and returns the files that it was for.
func (e *editor) await(done func(*protocol.PublishDiagnosticsParams) bool) (names []string) {
	e.t.Helper()
	for timeout := time.After(15 * time.Second); ; {
		select {
		case p := <-e.published:
			e.shown[e.name(p.URI)], names = p.Diagnostics, append(names, e.name(p.URI))
			if done(p) {
				return names
			}
		case <-timeout:
			e.t.Fatalf("waited in vain, with %q", e.messages())
		}
	}
}

func (e *editor) awaitLastEdit() []string {
	e.t.Helper()
	return e.await(func(p *protocol.PublishDiagnosticsParams) bool { return p.Version == protocol.NewOptional(e.version) })
}

// settle waits for the diagnostics of the last edit, and compares all that is then underlined.
func (e *editor) settle(want ...string) []string {
	e.t.Helper()
	names := e.awaitLastEdit()
	if got := e.underlined(); !slices.Equal(got, want) {
		e.t.Fatalf("underlined %q, want %q\n%q", got, want, e.messages())
	}
	return names
}

// eventually is settle for what does not come with the last edit.
func (e *editor) eventually(want ...string) {
	e.t.Helper()
	e.await(func(*protocol.PublishDiagnosticsParams) bool { return slices.Equal(e.underlined(), want) })
}

func TestErrorsComeAndGoAsYouType(t *testing.T) {
	for name, saved := range map[string]string{
		"plain": hiveCards, "CRLF": strings.ReplaceAll(hiveCards, "\n", "\r\n"),
		"one line with a mark": "\ufeff" + strings.ReplaceAll(hiveCards, "\n", ""),
	} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t, hive())
			e.write("hive/cards.json", saved)
			e.open("hive/cards.json")
			e.settle()
			e.replace("hive/cards.json", "Draw(1)", "Drw(1)")
			e.replace("hive/cards.json", "feed", "fead")
			e.settle("hive/cards.json: Drw", "hive/cards.json: fead")
			if got := fmt.Sprint(e.shown["hive/cards.json"][1].Message); got != "undefined: fead; did you mean feed?" {
				t.Errorf("the message is %q", got)
			}
			e.setText("hive/cards.json", saved)
			e.settle()
		})
	}
}

func TestAnEditReachesOtherFilesAndSendsNothingTwice(t *testing.T) {
	e := newEditor(t, hive())
	e.open("hive/pack.json")
	e.replace("hive/pack.json", "honey", "nectar")
	broken := []string{"hive/cards.json: Honey", `hive/cards.test.json: "honey"`, "hive/lib/helpers.go: Honey"}
	e.settle(broken...)
	e.replace("hive/pack.json", "to win", "to lose")
	if sent := e.settle(broken...); len(sent) != 1 {
		t.Errorf("diagnostics were sent for %q", sent)
	}
	e.must(e.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.id("hive/pack.json")}))
	e.eventually()
}

func TestUnsavedHelpersAndNewFiles(t *testing.T) {
	e := newEditor(t, hive())
	e.setText("hive/more/new.json", `{"name": "Moth", "effect": "flutter()"}`)
	e.settle("hive/more/new.json: flutter")
	e.setText("hive/lib/new.go", "package lib\nfunc flutter() { _ = Hony }")
	e.settle("hive/lib/new.go: Hony")
	e.setText("fresh/pack.json", `{"format": 1, "name": "fresh", "requires": {"eights": "*"}, "titel": ""}`)
	e.write("fresh/README", "")
	e.replace("fresh/pack.json", "fresh", "new")
	e.eventually(`fresh/pack.json: "titel"`, "hive/lib/new.go: Hony")
}

func TestOtherFilesAreLeftInPeace(t *testing.T) {
	e := newEditor(t, hive())
	for _, name := range []string{"loose.json", "hive/.vscode/settings.json", "hive/main.go", "hive/README.md", "hive/assets/a.json"} {
		e.setText(name, "{{")
		actions, err := e.CodeAction(t.Context(), &protocol.CodeActionParams{TextDocument: e.id(name)})
		if err != nil || len(actions) > 0 {
			t.Errorf("%s: got %v, %v", name, actions, err)
		}
	}
	e.must(e.DidOpen(t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: "untitled:1", Text: "{"}}))
	e.open("hive/cards.json")
	if sent := e.settle(); len(sent) != 1 {
		t.Errorf("diagnostics were sent for %q", sent)
	}
}

func TestChangesOnDiskAreNoticed(t *testing.T) {
	e := newEditor(t, hive())
	e.open("hive/cards.json")
	e.settle()
	e.write("hive/lib/helpers.go", "package lib\n")
	e.eventually("hive/cards.json: feed")
	e.must(os.Remove(e.path("hive/pack.json")))
	e.eventually()
}

func TestTheEditorsSpellingOfAURIIsKept(t *testing.T) {
	e := newEditor(t, hive())
	spelt := uri.URI(strings.Replace(string(e.id("hive/cards.json").URI), "%C3%A9", "%c3%a9", 1))
	params := map[string]any{"textDocument": map[string]any{"uri": string(spelt), "version": 1, "text": hiveCards}}
	e.must(e.conn.Notify(t.Context(), protocol.MethodTextDocumentDidOpen, params))
	e.await(func(p *protocol.PublishDiagnosticsParams) bool { return p.URI == spelt })
}

const modCards = `[{"name": "Drone", "effect": "feed(you); you.Add(Honey, 1)"}]`

func TestAModIsCheckedWithItsGame(t *testing.T) {
	for _, mod := range []string{"mod", "hive/mods/mod", "far/away/mod"} {
		t.Run(mod, func(t *testing.T) {
			e := newEditor(t, hive())
			e.write("a backup/pack.json", `{"format": 1, "name": "hive"}`)
			e.write(mod+"/pack.json", `{"format": 1, "name": "mod", "requires": {"hive": "*"}}`)
			e.setText(mod+"/cards.json", modCards)
			e.settle()
			e.setText("hive/lib/helpers.go", "package lib\nfunc feed2(p Player) {}")
			e.eventually(slices.Sorted(slices.Values([]string{"hive/cards.json: feed", mod + "/cards.json: feed"}))...)
		})
	}
}

func TestAModOfAZipOrAShippedGame(t *testing.T) {
	e := newEditor(t, hive())
	e.write("mod/pack.json", `{"format": 1, "name": "mod", "requires": {"duel": "*"}}`)
	e.setText("mod/cards.json", modCards)
	e.settle("mod/cards.json: feed", "mod/cards.json: Honey")

	game, err := source.Open(e.path("hive"))
	e.must(err)
	var zipped bytes.Buffer
	e.must(game.WriteZip(&zipped))
	e.must(os.RemoveAll(e.path("hive")))
	e.open("mod/pack.json")
	e.replace("mod/pack.json", "duel", "hive")
	e.settle(`mod/pack.json: "hive"`)
	e.write("any name.zip", zipped.String())
	e.must(e.DidChangeWatchedFiles(t.Context(), &protocol.DidChangeWatchedFilesParams{}))
	e.eventually()

	// The error lies in the zip, where the editor cannot show it.
	e.setText("mod/cards.json", `[{"remove": "Wasp"}]`)
	e.awaitLastEdit()
	if !slices.Contains(e.underlined(), `mod/pack.json: "hive"`) {
		t.Errorf("got %q", e.messages())
	}
}

func TestBrokenJSONHidesNoOtherErrorAndCausesNone(t *testing.T) {
	typos := strings.NewReplacer("Honey", "Hony", "Draw(2)", "Drw(2)").Replace(hiveCards)
	for _, c := range []struct{ name, old, broken string }{
		{"comma", `"Wasp",`, `"Wasp"`},
		{"quote", `"feed(you)"`, `"feed(you)`},
		{"brace", "]\n  },", "]\n  ,"},
		{"half a key", `"name": "Wasp",`, `"name": "Wasp", "st`},
	} {
		for _, wasSound := range []bool{true, false} {
			t.Run(fmt.Sprint(c.name, wasSound), func(t *testing.T) {
				e, text := newEditor(t, hive()), strings.Replace(typos, c.old, c.broken, 1)
				if !wasSound {
					e.write("hive/cards.json", text)
				}
				e.setText("hive/lib/helpers.go", "package lib\nfunc feed(p Player) { p.Drow(1) }")
				e.setText("hive/cards.json", text)
				e.awaitLastEdit()
				got := e.underlined()
				if len(got) != 4 || got[0] != "hive/cards.json: Hony" || got[2] != "hive/cards.json: Drw" || got[3] != "hive/lib/helpers.go: Drow" ||
					!strings.HasPrefix(fmt.Sprint(e.shown["hive/cards.json"][1].Message), "broken JSON") {
					t.Errorf("underlined %q\n%q", got, e.messages())
				}
			})
		}
	}
}

func TestABrokenManifest(t *testing.T) {
	files := hive()
	files["hive/cards.json"] = strings.Replace(hiveCards, "Honey", "Hony", 1)
	e := newEditor(t, files)
	e.setText("hive/pack.json", hiveManifest[:40]+"?")
	e.awaitLastEdit()
	if got := e.underlined(); len(got) != 2 || got[0] != "hive/cards.json: Hony" {
		t.Errorf("with the saved manifest standing in, underlined %q", got)
	}

	files["hive/pack.json"] = strings.Replace(hiveManifest, `"hive",`, `"hive"`, 1)
	e = newEditor(t, files)
	e.open("hive/cards.json")
	e.settle("hive/cards.json: Hony", `hive/pack.json: "`)

	files["hive/pack.json"] = hiveManifest + "{{{"
	e = newEditor(t, files)
	e.open("hive/cards.json")
	e.settle("hive/cards.json: Hony", `hive/pack.json: {`)

	files["hive/pack.json"] = "{{{"
	e = newEditor(t, files)
	e.open("hive/cards.json")
	e.awaitLastEdit()
	if got := e.underlined(); len(got) != 1 || !strings.HasPrefix(got[0], "hive/pack.json") {
		t.Errorf("with nothing to stand in, underlined %q", got)
	}
}

func TestABrokenHelperHidesNoOtherError(t *testing.T) {
	e := newEditor(t, hive())
	e.setText("hive/cards.json", strings.Replace(hiveCards, "Honey", "Hony", 1))
	e.setText("hive/lib/helpers.go", "package lib\n\nfunc feed(p Player) { p.Add(Honey, ]) }\n")
	e.settle("hive/cards.json: Hony", "hive/lib/helpers.go: ]")
	e.setText("hive/lib/helpers.go", "package lib\n\nfunc unclosed() {\n\nfunc feed(p Player) {}\n")
	e.awaitLastEdit()
	if got := e.underlined(); len(e.shown["hive/cards.json"]) != 1 || len(got) < 2 {
		t.Errorf("underlined %q", got)
	}
}

func TestARequestSeesTheChangesBeforeIt(t *testing.T) {
	e := newEditor(t, hive())
	e.open("hive/cards.json")
	for range 20 {
		e.replace("hive/cards.json", "Honey", "Hony")
		if got := e.quickFixes("hive/cards.json", "Hony"); len(got) == 0 {
			t.Fatal("the request did not see the change")
		}
		e.replace("hive/cards.json", "Hony", "Honey")
	}
	e.settle()
}
