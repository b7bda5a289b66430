package lsp

import (
	"archive/zip"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"go.lsp.dev/protocol"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// orchard is a game with a mod, and another game with the same names. Its cards have CRLF and a BOM.
func orchard() map[string]string {
	return map[string]string{
		"orchard/pack.json": `{"format": 1, "name": "orchard",
 "stats": {"power": 0, "bulk": {"counts": {"power": 1}}, "seed": {"type": "card", "default": "Oak"}},
 "zones": {"heap": {"shared": true}}}`,
		"orchard/cards.json": "\ufeff" + strings.ReplaceAll(`[
{"name": "Acorn", "type": "Plant", "power": 1, "seed": "Oak", "text": "Acorn <b>grows</b>."},
{
  "name": "Oak",
  "extends": "Acorn",
  "bulk": "max(self.power, 2)",
  "modifiers": [{"stat": "power", "add": 2}, "BONUS:STAT|power|0"]
},
{"name": "Rain", "effect": [
  "g.Log(\"🌧 Oak\", \"Oak\"); n := grow(self) // \u00e9",
  "you.Create(\"orchard:Oak\", Heap).Add(Stats.P\u006fwer, n)",
  "{ Power := 3; g.Log(Power) }"]},
{"name": "Hail", "effect": "you.ChooseMode(\"Oak\", \"Elm\"); g.Log(g.Def(`+"`oak`"+`))"},
{"deck": "Trees", "cards": {"Oak": 2}},
{"phrase": "swell", "as": "line", "says": "swell <digits>", "gives": {"effect": "self.Add(Power, $digits+grow(self))", "with": "x"}}
]`, "\n", "\r\n"),
		"orchard/lib/grow.go": "package orchard\n\n// grow says how much a card grows.\nfunc grow(c Card) int { /* a\nb */ return c.Get(Power) + 1 }\n",
		"orchard/rain.test.json": `[
{"name": "rain", "given": {"p1": {"field": [{"card": "Oak", "power": 3}]}}, "steps": [{"run": "Rain"}], "expect": {"game": {"heap": ["Oak"]}}},
{"name": "hail", "steps": [{"run": "Hail", "choose": ["Oak"]}], "expect": {"log": ["Oak"]}}]`,
		"frost/pack.json":  `{"format": 1, "name": "frost", "requires": {"orchard": "*"}}`,
		"frost/cards.json": `[{"patch": "orchard:Acorn", "power": 5}, {"name": "Ice", "extends": "Oak", "effect": "self.Set(OrchardStats.Power, grow(self))"}]`,
		"other/pack.json":  `{"format": 1, "name": "other", "stats": {"power": 0}}`,
		"other/cards.json": `{"name": "Oak", "power": 1}`,
	}
}

const orchardCards = "orchard/cards.json"

func openOrchard(t *testing.T) *editor {
	e := newEditor(t, orchard())
	e.open(orchardCards)
	return e
}

// tokens returns each as type:text.
func (e *editor) tokens(name string, encoded *protocol.SemanticTokens) string {
	var list []string
	var at protocol.Position
	for t := range slices.Chunk(encoded.Data, 5) {
		if t[0] > 0 {
			at = protocol.Position{Line: at.Line + t[0]}
		}
		at.Character += t[1]
		if text := e.within(name, protocol.Range{Start: at, End: protocol.Position{Line: at.Line, Character: at.Character + t[2]}}); tokenTypes[t[3]] != "operator" {
			list = append(list, tokenTypes[t[3]]+":"+text)
		}
	}
	return strings.Join(list, " ")
}

func (e *editor) tokensOf(name string) string {
	got, err := e.SemanticTokensFull(e.t.Context(), &protocol.SemanticTokensParams{TextDocument: e.id(name)})
	e.must(err)
	return e.tokens(name, got)
}

func TestSemanticTokens(t *testing.T) {
	e := openOrchard(t)
	wantIn(t, e.tokensOf(orchardCards),
		"function:max parameter:self property:power number:2",
		`parameter:g method:Log string:\"🌧 Oak\" string:\"Oak\" variable:n function:grow parameter:self comment:// \u00e9 parameter:you`,
		`enumMember:Heap method:Add namespace:Stats property:P\u006fwer variable:n variable:Power number:3`,
		"method:Add property:Power parameter:$digits function:grow")
	wantIn(t, e.tokensOf("orchard/lib/grow.go"), "keyword:func function:grow parameter:c type:Card type:int comment:/* a comment:b */ keyword:return")

	line := e.at(orchardCards, "{ Power").Position.Line
	part, err := e.SemanticTokensRange(t.Context(), &protocol.SemanticTokensRangeParams{
		TextDocument: e.id(orchardCards), Range: protocol.Range{Start: protocol.Position{Line: line}, End: protocol.Position{Line: line + 1}},
	})
	e.must(err)
	if got := e.tokens(orchardCards, part); got != "variable:Power number:3 parameter:g method:Log variable:Power" {
		t.Errorf("the range has %s", got)
	}

	e.replace(orchardCards, "n := grow(self)", "if nope(Power, ")
	e.replace(orchardCards, `"Trees",`, `"Trees"`)
	wantIn(t, e.tokensOf(orchardCards), "keyword:if function:nope property:Power")
}

func wantIn(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("there is no %s in:\n%s", part, got)
		}
	}
}

func TestHover(t *testing.T) {
	e := openOrchard(t)
	for _, c := range [][]string{
		{orchardCards, "you.Cre‸ate", "func (Player) Create(", "a query may not"},
		{orchardCards, "self.A‸dd(Power, $", "func (Card) Add("},
		{orchardCards, ":= gr‸ow", "func grow(c Card) int", "grow says how much a card grows."},
		{orchardCards, "‸n := ", "var n int"},
		{orchardCards, "g.Log(‸Power", "var Power int"},
		{orchardCards, "self.pow‸er", `"power": 0`, "Type: int"},
		{orchardCards, "‸Heap", `"heap": {"shared": true}`, "one for all players"},
		{orchardCards, `"ext‸ends"`, "What it inherits from."},
		{orchardCards, `"‸effect"`, "what happens", "targets []Target"},
		{"orchard/pack.json", `"sha‸red"`, "There is one for all players."},
		{"orchard/rain.test.json", `"r‸un"`, "outside the rules"},
		{orchardCards, `{"O‸ak": 2}`, "card Oak", "type: Plant  (inherited from Acorn)", "from 1, +2 by Oak", `Acorn \<b>grows\</b>.`},
		{"frost/cards.json", `"I‸ce"`, "from 5", "(inherited from Acorn, patched by frost)"},
	} {
		h, err := e.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.at(c[0], c[1])})
		if err != nil || h == nil {
			t.Errorf("%s has no hover: %v", c[1], err)
			continue
		}
		wantIn(t, h.Contents.(*protocol.MarkupContent).Value, c[2:]...)
	}
	// A card shows its latest values, also with a body that is wrong, faults or never ends.
	for _, c := range [][3]string{
		{`"power": 1`, `"power": 7`, "power: 7\n"},
		{`"Plant"`, `"Bush"`, "type: Bush\n"},
		{`"power": 7`, `"power": "*", "star": "nope("`, "power: *\n"},
		{"nope(", "for {}", "power: *\n"},
		{"for {}", "2+2", "power: 4 in play, from *\n"},
		{`"seed": "Oak"`, `"seed": "Elm"`, "seed: Elm"},
	} {
		e.replace(orchardCards, c[0], c[1])
		h, err := e.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.at(orchardCards, `"Ac‸orn"`)})
		e.must(err)
		wantIn(t, h.Contents.(*protocol.MarkupContent).Value, c[2])
	}
	h, err := e.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.at(orchardCards, "seed")})
	e.must(err)
	wantIn(t, h.Contents.(*protocol.MarkupContent).Value, "Default: Oak.")
}

// places returns each as file:line:text.
func (e *editor) places(list []protocol.Location) string {
	var places []string
	for _, l := range list {
		places = append(places, fmt.Sprintf("%s:%d:%s", e.name(l.URI), l.Range.Start.Line+1, e.within(e.name(l.URI), l.Range)))
	}
	return strings.Join(places, " ")
}

func TestDefinitionAndReferences(t *testing.T) {
	e := openOrchard(t)
	// Such an edit moves the definitions without linking them again.
	e.tokensOf(orchardCards)
	e.replace(orchardCards, "[", "[ // trees")
	for _, c := range [][4]string{
		{"frost/cards.json", "gr‸ow", "orchard/lib/grow.go:4:grow", "orchard/cards.json:10:grow orchard/cards.json:15:grow frost/cards.json:1:grow"},
		{orchardCards, "g.Log(‸Power", "orchard/cards.json:12:Power", "orchard/cards.json:12:Power"},
		{orchardCards, "‸Heap", "orchard/pack.json:3:heap", "orchard/cards.json:11:Heap orchard/rain.test.json:2:heap"},
		{orchardCards, `"extends": "‸Acorn`, "orchard/cards.json:2:Acorn", "orchard/cards.json:5:Acorn frost/cards.json:1:Acorn"},
	} {
		at := e.at(c[0], c[1])
		declared, err := e.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})
		e.must(err)
		uses, err := e.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: at})
		e.must(err)
		if got := [4]string{c[0], c[1], e.places(declared.(protocol.LocationSlice)), e.places(uses)}; got != c {
			t.Errorf("got  %q\nwant %q", got, c)
		}
	}
}

func TestDefinitionInAShippedPackOpensACopy(t *testing.T) {
	t.Setenv("CANTRIP_CACHE", t.TempDir())
	e := newEditor(t, map[string]string{
		"pack.json":  `{"format": 1, "name": "mod", "requires": {"duel": "*"}}`,
		"cards.json": `{"name": "Imp", "toughness": 1}`,
	})
	at := e.at("cards.json", "toughness")
	declared, err := e.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})
	e.must(err)
	l := declared.(protocol.LocationSlice)[0]
	data, err := os.ReadFile(pathOf(l.URI))
	e.must(err)
	if got := string(data[offsetIn(string(data), l.Range.Start):offsetIn(string(data), l.Range.End)]); got != "toughness" {
		t.Errorf("the definition is %q", got)
	}
	_, err = e.PrepareRename(t.Context(), &protocol.PrepareRenameParams{TextDocumentPositionParams: at})
	wantIn(t, fmt.Sprint(err), "read-only")
}

func TestDocumentAndWorkspaceSymbols(t *testing.T) {
	e := openOrchard(t)
	names := func(list protocol.SymbolInformationSlice) (all string) {
		for _, s := range list {
			all += *s.ContainerName + ":" + s.Name + " "
		}
		return strings.ReplaceAll(all, "orchard:", "")
	}
	for name, want := range map[string]string{
		orchardCards: "Acorn Oak Rain Hail Trees swell ", "orchard/pack.json": "power bulk seed heap ",
		"orchard/lib/grow.go": "grow ", "orchard/rain.test.json": "rain hail ",
	} {
		got, err := e.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: e.id(name)})
		e.must(err)
		if names(got.(protocol.SymbolInformationSlice)) != want {
			t.Errorf("%s has %s", name, names(got.(protocol.SymbolInformationSlice)))
		}
	}
	var found protocol.SymbolInformationSlice
	_, err := e.conn.Call(t.Context(), protocol.MethodWorkspaceSymbol, &protocol.WorkspaceSymbolParams{Query: "OA"}, &found)
	e.must(err)
	if names(found) != "Oak other:Oak " {
		t.Errorf("found %s", names(found))
	}
}

func (e *editor) rename(name, at, to string) error {
	edit, err := e.Rename(e.t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.at(name, at), NewName: to})
	if err == nil {
		e.apply(edit)
	}
	return err
}

func TestRename(t *testing.T) {
	e := openOrchard(t)
	e.must(e.rename(orchardCards, "power", "hit-points"))
	e.must(e.rename("frost/cards.json", "Oak", `Old "Öak"`))
	e.must(e.rename("orchard/lib/grow.go", "func ‸grow", "growth"))
	e.must(e.rename(orchardCards, "Heap", "pit"))
	e.must(e.rename("orchard/rain.test.json", "field", "board"))
	e.must(e.rename(orchardCards, "‸n := ", "amount"))
	wantIn(t, e.text("orchard/pack.json"),
		`"hit-points": {"default": 0, "was": "power"}, "bulk": {"counts": {"hit-points": 1}}`,
		`"pit": {"shared": true, "was": "heap"}, "board": {"was": "field"}`)
	wantIn(t, e.text(orchardCards),
		`"name": "Old \"Öak\"",`+"\r\n"+`  "was": "Oak",`+"\r\n", `max(self.HitPoints, 2)`, `"stat": "hit-points"`, `|HitPoints|`,
		`g.Log(\"🌧 Oak\", \"Oak\"); amount := growth(self)`, `you.Create(\"orchard:Old \\\"Öak\\\"\", Pit).Add(Stats.HitPoints, amount)`,
		`{ Power := 3; g.Log(Power) }`, `ChooseMode(\"Oak\"`, "`Old \\\"Öak\\\"`", `self.Add(HitPoints, $digits+growth(self))`)
	// The answer is a mode, and the log has the card's name.
	wantIn(t, e.text("orchard/rain.test.json"), `"board": [{"card": "Old \"Öak\"", "hit-points": 3}]`, `"choose": ["Oak"]}], "expect": {"log": ["Old \"Öak\""]}`)
	wantIn(t, e.text("frost/cards.json"), `"hit-points": 5`, "OrchardStats.HitPoints, growth(self)")
	if got := e.text("other/cards.json"); got != orchard()["other/cards.json"] {
		t.Errorf("another game's file is now %s", got)
	}

	e.must(e.rename("orchard/pack.json", "pit", "heap"))
	e.must(e.rename("orchard/pack.json", "board", "table"))
	wantIn(t, e.text("orchard/pack.json"), `"heap": {"shared": true, "was": "pit"}, "table": {"was": ["field", "board"]}`)
}

func TestRenameIsRefusedWithTheReason(t *testing.T) {
	e := openOrchard(t)
	refused := func(name, at, to, reason string) {
		t.Helper()
		wantIn(t, fmt.Sprint(e.rename(name, at, to)), reason)
	}
	refused(orchardCards, "Acorn", "OAK", `taken by the card "Oak" of orchard`)
	refused(orchardCards, "Acorn", "Ice", `taken by the card "Ice" of frost`)
	refused(orchardCards, "Acorn", "a:b", "cannot be a name")
	refused(orchardCards, "power", "heap", `taken by the zone "heap"`)
	refused(orchardCards, "power", "plant", `taken by the type "Plant"`)
	refused(orchardCards, "power", "card", "error at")
	refused(orchardCards, "bulk", "effect", "error at")
	refused(orchardCards, "grow(self)", "func", "not a Go identifier")
	refused(orchardCards, "grow(self)", "self", "with the name")
	refused(orchardCards, "‸n := ", "you", "already used")
	refused(orchardCards, "Create", "Make", "part of Cantrip")
	refused(orchardCards, "grows<", "x", "no card")

	// This one would compile.
	e.replace(orchardCards, "n := grow(self)", "more := func(Card) int { return 0 }; n := grow(self) + more(self)")
	refused(orchardCards, "grow(self)", "more", "would mean something else")

	e.setText("frost/cards.json", `[{"name": "Ice", "extends": "Oak" "power": 1}]`)
	refused(orchardCards, "Oak", "Elder", "first mend")
	e.must(e.rename(orchardCards, "Heap", "pit"))
	e.setText("orchard/lib/more.go", "func more( { grow")
	refused(orchardCards, "grow(self)", "swell", "first mend")
}

// Each place of each file is asked about, whole and cut off there.
func TestNoPlaceFails(t *testing.T) {
	short.Skip(t)
	e := openOrchard(t)
	for name, text := range orchard() {
		if !strings.HasPrefix(name, "orchard/") {
			continue
		}
		for offset := range text {
			if offset%7 != 0 {
				continue
			}
			for _, version := range []string{text, text[:offset], text[:offset] + text[min(strings.IndexAny(text[offset:]+" ", " ,(")+offset+1, len(text)):]} {
				e.setText(name, version)
				lines := strings.Split(text[:offset], "\n")
				at := protocol.TextDocumentPositionParams{TextDocument: e.id(name), Position: protocol.Position{Line: uint32(len(lines) - 1), Character: width(lines[len(lines)-1])}}
				_, hoverErr := e.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})
				_, definitionErr := e.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})
				_, referencesErr := e.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: at})
				_, tokensErr := e.SemanticTokensFull(t.Context(), &protocol.SemanticTokensParams{TextDocument: at.TextDocument})
				_, outlineErr := e.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: at.TextDocument})
				if err := errors.Join(hoverErr, definitionErr, referencesErr, tokensErr, outlineErr); err != nil {
					t.Fatalf("at %d of %s: %v", offset, version, err)
				}
			}
			for len(e.published) > 0 {
				<-e.published
			}
		}
		e.setText(name, text)
	}
}

func TestRenameOfMembersLocalsAndRulesText(t *testing.T) {
	const lib = "lib/pair.go"
	e := newEditor(t, map[string]string{
		"pack.json": `{"format": 1, "name": "p", "stats": {"red": 0}}`,
		lib: `type pair struct{ a, b int }
type named struct{ pair }
type tally struct{ sum int }
type sizer interface{ size() int }
func (p pair) sum() int { return p.a + p.b }
func (p pair) size() int { return 2 }
func pick(x any, unused int) int { switch v := x.(type) { case int: return v; case named: return v.pair.sum() }; return 0 }`,
		"cards.json": `[{"name": "Imp, the Small", "text": "Imp waves red."}, {"name": "Pair", "effect": "g.Log(pair{1, 2}.sum(), pair{a: 1})"},
{"phrase": "hue", "as": "hue", "words": {"red": "red"}},
{"phrase": "wave", "as": "line", "says": "~ waves <hue>", "gives": {"$hue": 1, "effect": "g.Log(pair{}.sum())"}}]`,
	})
	e.must(e.rename(lib, "{ ‸a,", "left"))
	e.must(e.rename(lib, "sum()", "total"))
	e.must(e.rename("pack.json", "red", "crimson"))
	e.must(e.rename(lib, "pair", "couple"))
	e.must(e.rename(lib, "‸v :=", "value"))
	e.must(e.rename("cards.json", "Imp", "Ogre"))
	wantIn(t, e.text(lib), "struct{ couple }", "p.left + p.b", "value := x.(type) { case int: return value; case named: return value.couple.total()")
	wantIn(t, e.text("cards.json"), `"Ogre waves red."`, `{"red": "crimson"}`, "g.Log(couple{1, 2}.total(), couple{left: 1})", "couple{}.total()")
	wantIn(t, fmt.Sprint(e.rename(lib, ") ‸size", "length")), "through an interface")
	wantIn(t, fmt.Sprint(e.rename(lib, "‸x any", "unused")), "already used")
	wantIn(t, fmt.Sprint(e.rename(lib, "left", "b")), "error at")
}

func TestRenameIsRefusedForAZippedModsGo(t *testing.T) {
	files := orchard()
	mod := fstest.MapFS{"pack.json": {Data: []byte(files["frost/pack.json"])}, "cards.json": {Data: []byte(files["frost/cards.json"])}}
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, "frost/") })
	var zipped strings.Builder
	w := zip.NewWriter(&zipped)
	if err := errors.Join(w.AddFS(mod), w.Close()); err != nil {
		t.Fatal(err)
	}
	files["frost.zip"] = zipped.String()
	e := newEditor(t, files)
	e.open(orchardCards)
	wantIn(t, fmt.Sprint(e.rename(orchardCards, "power", "might")), "read-only")
	e.must(e.rename(orchardCards, "Acorn", "Nut"))
}

func TestWhatIsBrokenKeepsItsColoursAndNames(t *testing.T) {
	e := openOrchard(t)
	want := e.tokensOf(orchardCards)
	e.replace(orchardCards, `"Rain",`, `"Rain", "te`)
	if got := e.tokensOf(orchardCards); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	e.open("orchard/pack.json")
	e.replace("orchard/pack.json", `"orchard",`, `"orchard", {{`)
	for _, c := range [][3]string{
		{orchardCards, "wer, ‸n)", "orchard/cards.json:10:n"},
		{orchardCards, ":= ‸grow", "orchard/lib/grow.go:4:grow"},
		{"orchard/pack.json", "Oak", "orchard/cards.json:4:Oak"},
	} {
		at := e.at(c[0], c[1])
		declared, err := e.Definition(t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})
		e.must(err)
		if list, _ := declared.(protocol.LocationSlice); e.places(list) != c[2] {
			t.Errorf("%s is declared at %q, want %q", c[1], e.places(list), c[2])
		}
	}
}

func TestRenameGoesOnBesideBrokenFilesThatLackTheName(t *testing.T) {
	e := openOrchard(t)
	e.setText("orchard/empty.json", "")
	e.setText("orchard/more.json", `[{"name": "Caf\u00e9 \ud83c\udf27" "power": 1}]`)
	e.must(e.rename(orchardCards, "Heap", "pit"))
	for _, hidden := range []string{`P\u0069t`, `P\\u0069t`, `P\u005cu0069t`} {
		e.setText("orchard/more.json", `[{"name": "X" "effect": "`+hidden+`"}]`)
		wantIn(t, fmt.Sprint(e.rename(orchardCards, "Pit", "hole")), "first mend")
	}
}

func TestRenameReadsWhatHasJustBeenSaved(t *testing.T) {
	e := openOrchard(t)
	e.must(e.rename(orchardCards, "Heap", "pit"))
	e.write("orchard/lib/grow.go", "package orchard\nfunc grow(Card) int { return 1 }\n")
	e.must(e.rename(orchardCards, "grow(self)", "swell"))
	wantIn(t, e.text("orchard/lib/grow.go"), "\nfunc swell(Card)")
}

func TestALinkedPackCountsOnce(t *testing.T) {
	e := newEditor(t, orchard())
	e.write("orchard/mods/.keep", "")
	if err := os.Symlink(e.path("frost"), e.path("orchard/mods/frost")); err != nil {
		t.Skip(err)
	}
	e.open(orchardCards)
	e.awaitLastEdit()
	wantIn(t, strings.Join(e.messages(), "\n"), "orchard/pack.json: mods/frost: a link to a folder")

	e.setText("orchard/mods/frost/cards.json", "// unsaved\n"+e.text("frost/cards.json"))
	e.must(e.rename(orchardCards, "grow(self)", "swell"))
	wantIn(t, e.text("orchard/mods/frost/cards.json"), "// unsaved", "swell(self)")
	if got := e.text("frost/cards.json"); got != orchard()["frost/cards.json"] {
		t.Errorf("the file was edited under its other path too: %s", got)
	}
}

func TestAModSeesTheUnsavedTextOfALinkedGame(t *testing.T) {
	e := newEditor(t, orchard())
	e.write("far/away/.keep", "")
	if err := os.Symlink(e.path("orchard"), e.path("far/away/game")); err != nil {
		t.Skip(err)
	}
	e.setText("far/away/game/lib/grow.go", "\n\n"+e.text("orchard/lib/grow.go"))
	e.open("frost/cards.json")
	e.must(e.rename("frost/cards.json", "grow(self)", "swell"))
	wantIn(t, e.text("far/away/game/lib/grow.go"), "func swell(")
}
