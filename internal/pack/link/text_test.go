package link_test

import (
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

func readPack(tb testing.TB, name, manifest, definitions string) *source.Pack {
	tb.Helper()
	p, err := source.Read(fstest.MapFS{
		"pack.json": {Data: []byte(`{"format": 1, "name": "` + name + `"` + manifest + `}`)},
		"all.json":  {Data: []byte(definitions)},
	}, name)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// spells returns a game with the phrases that the manual shows.
func spells(tb testing.TB) *source.Pack {
	tb.Helper()
	page, err := os.ReadFile("../../../docs/reference/phrases.md")
	if err != nil {
		tb.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "// spells/phrases.json")
	phrases, _, _ := strings.Cut(rest, "```")
	return readPack(tb, "spells", `, "stats": {"power": 0}, "types": ["Bee", "Elf"]`, phrases)
}

func linkMod(tb testing.TB, game *source.Pack, manifest, definitions string) *link.Linked {
	tb.Helper()
	linked, problems := link.Link(game, readPack(tb, "mod", `, "requires": {"`+game.Name()+`": "*"}`+manifest, definitions))
	if err := problems.Err(); err != nil {
		tb.Fatal(err)
	}
	return linked
}

func cardOf(tb testing.TB, l *link.Linked, id string) *kernel.Def {
	tb.Helper()
	d, err := l.Card(id)
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

func bodiesOf(l *link.Linked) (texts []string) {
	for _, u := range l.UnitsOf(l.Packs[1]) {
		texts = append(texts, u.Text)
	}
	return texts
}

func TestTextBecomesGo(t *testing.T) {
	game := spells(t)
	for _, c := range []struct {
		text           string
		bodies, unread []string
	}{
		{text: "When Imp arrives, target Bee grows by 1. It grows by two, then draw a card.",
			bodies: []string{"targets[0].Add(Power, 1)\ntargets[0].Add(Power, 2)\nyou.Draw(1)"}},
		{text: "Target Bee grows by 1.\r\n\r\nTarget Elves grows by 3", bodies: []string{"targets[0].Add(Power, 1)\ntargets[1].Add(Power, 3)"}},
		{text: "Draw a card.\nDraw a card.", bodies: []string{"you.Draw(1)\nyou.Draw(1)"}},
		{text: "(All (of this) is a reminder.)\n  DRAW\u00a0 two (not 3) Cards . ", bodies: []string{"you.Draw(2)"}},
		{text: "When Imp, the Small arrives, draw 1 card.\nWhen ~ arrives, draw 2 cards.\nWhen CARDNAME arrives, draw 3 cards.",
			bodies: []string{"you.Draw(1)", "you.Draw(2)", "you.Draw(3)"}},
		{text: "When Imp, the Small arrives, target Small grows by 1.", bodies: []string{"targets[0].Add(Power, 1)"}},
		{text: "Target Imp grows by 1.", unread: []string{"Target ~ grows by 1."}},
		{text: "Target Yeti grows by 1.", bodies: []string{"targets[0].Add(Power, 1)"}},

		{text: "Target yeti grows by 1.", unread: []string{"Target yeti grows by 1."}},
		{text: "Draw a card. Imp’s song (la la) ends. Draw two cards.\nSing \"Hi. Ho.\" Hum.", unread: []string{"~’s song ends.", `Sing "Hi. Ho."`, "Hum."}},
		{text: "Draw a card. It grows by 1.", unread: []string{"It grows by 1."}},
		{text: "Target Bee grows by 1.\nIt grows by 1.", unread: []string{"It grows by 1."}},
		{text: "Draw 99999999999999999999 cards.", unread: []string{"Draw 99999999999999999999 cards."}},
		{text: strings.Repeat("Target Bee grows by 1.\n", 9), unread: []string{"Target Bee grows by 1."}},
		{text: strings.Repeat("Draw a card. ", 80), unread: []string{strings.TrimSpace(strings.Repeat("Draw a card. ", 80))}},
	} {
		t.Run(c.text[:min(len(c.text), 40)], func(t *testing.T) {
			l := linkMod(t, game, "", `{"name": "Imp, the Small", "text": `+strconv.Quote(c.text)+`}`)
			if diff := cmp.Diff(c.bodies, bodiesOf(l)); diff != "" {
				t.Errorf("bodies (-want +got):\n%s", diff)
			}
			if diff := cmp.Diff(c.unread, l.Unread(cardOf(t, l, "Imp, the Small"))); diff != "" {
				t.Errorf("unread (-want +got):\n%s", diff)
			}
		})
	}
}

func TestANameIsNoType(t *testing.T) {
	l := linkMod(t, spells(t), "", `[
		{"name": "Zorb the Bold", "text": "When Zorb arrives, draw 1 card."},
		{"name": "Bee Queen", "text": "When Bee arrives, draw 2 cards."},
		{"name": "Bee", "text": "When Bee arrives, target Bee grows by 3."},
		{"name": "Elf Bee", "text": "Target Elf Bee grows by 4."},
		{"phrase": "two types", "as": "card", "says": "target <a:type> <b:type>", "go": "self"}]`)
	if diff := cmp.Diff([]string{"targets[0].Add(Power, 3)", "you.Draw(1)"}, bodiesOf(l)); diff != "" {
		t.Error(diff)
	}
}

func TestWhoseTextIsRead(t *testing.T) {
	l := linkMod(t, spells(t), "", `[
		{"group": "Sage", "text": "When ~ arrives, draw 1 card."}, {"name": "Owl", "groups": "Sage"},
		{"name": "Coded", "text": "Draw 2 cards.", "effect": "you.Draw(3)"},
		{"name": "Added", "text": "When Added arrives, draw 4 cards.", "abilities": {"add": [{"effect": "you.Draw(5)"}]}},
		{"name": "Patched", "text": "Sing."}, {"patch": "Patched", "text": "Draw 6 cards."}]`)
	want := []string{"you.Draw(1)", "you.Draw(3)", "you.Draw(4)", "you.Draw(5)", "you.Draw(6)"}
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(bodiesOf(l)))); diff != "" {
		t.Error(diff)
	}
}

func TestUnplayableCardsAreListedAndLeftOut(t *testing.T) {
	l := linkMod(t, spells(t), "", `[
		{"name": "A", "text": "Sing. A hums."}, {"name": "B", "text": ["B hums.", "B hums."]}, {"name": "C", "text": "Draw one card."},
		{"deck": "All", "cards": {"A": 2, "B": 1, "C": 3}}]`)
	want := []link.Sentence{{Text: "~ hums.", Stop: "~ hums.", Cards: []string{"A", "B"}}, {Text: "Sing.", Stop: "Sing.", Cards: []string{"A"}}}
	if diff := cmp.Diff(want, l.UnreadSentences()); diff != "" {
		t.Error(diff)
	}
	if deck := l.Rules.Decks[0].Cards; !slices.Equal(deck, slices.Repeat([]*kernel.Def{cardOf(t, l, "C")}, 3)) {
		t.Errorf("the deck has %d cards, want three of C", len(deck))
	}
}

func TestModsChangePhrases(t *testing.T) {
	for _, c := range []struct{ phrases, want, scope string }{
		{`{"phrase": "lots", "as": "number", "says": "two", "go": "Lots"}`, "you.Draw(Lots)", "mod"},
		{`{"patch": {"phrase": "draw"}, "go": "you.Draw($n + 1)"}`, "you.Draw(2 + 1)", "mod"},
		// The mod's stat would make Power ambiguous, or another stat, in its own scope.
		{`{"name": "Other", "type": "Power"}`, "you.Draw(2)", "spells"},
	} {
		l := linkMod(t, spells(t), "", `[{"name": "Study", "text": "Draw two card."}, `+c.phrases+`]`)
		if u := l.Units()[0]; u.Text != c.want || u.Scope.Name != c.scope {
			t.Errorf("with %s: got %s in the scope %s, want %s in %s", c.phrases, u.Text, u.Scope.Name, c.want, c.scope)
		}
	}
	l := linkMod(t, spells(t), "", `[{"name": "Study", "text": "Draw two card."}, {"remove": {"phrase": "draw"}}]`)
	if l.Unread(cardOf(t, l, "Study")) == nil {
		t.Error("a removed phrase still reads")
	}
}

func TestAFaultPointsAtTheTextAndThePhrase(t *testing.T) {
	l := linkMod(t, spells(t), "", "{\"name\": \"Study\", \"text\": [\n\"Target Bee grows by 1.\",\n\"Draw a card.\"]}")
	var f kernel.Fault
	l.Blame(&f, 1, body.Place{Offset: strings.Index(l.Units()[0].Text, "you.Draw")})
	if f.Card != "Study" || f.Pack != "mod" || !strings.HasPrefix(f.File, "mod") || f.Line != 3 || !strings.Contains(f.Message, "all.json:7") {
		t.Errorf("got %+v, want Study at line 3 of the mod, and the phrase at line 7", f)
	}
}

// FuzzText wants no text to make duel's phrases give something that does not link.
func FuzzText(f *testing.F) {
	duel, err := source.Open("duel")
	if err != nil {
		f.Fatal(err)
	}
	for _, text := range []string{
		"{2}, {T}, Sacrifice an Ox: Up to two target Elves get +1/-1 until end of turn.", "Flying; ({", `Oxen have "{T}: Add {G} or {U}."`,
		"When ~ dies, create two 1/1 red Imp creature tokens with haste.", "{0}{2/W}, Pay 0 life: Draw a card.", "{1}, {1000}: Tap ~.",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		quoted, err := json.Marshal(text)
		if err != nil {
			t.Fatal(err)
		}
		linkMod(t, duel, "", `{"name": "Imp", "type": "Creature", "text": `+string(quoted)+`}`)
	})
}

// BenchmarkLinkText links duel with the cards that use all of its phrases, and alone.
func BenchmarkLinkText(b *testing.B) {
	for name, path := range map[string]string{"duel": "duel", "with text": "../../dev/testpacks/packs/duel-phrases"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				p, err := source.Open(path)
				if err != nil {
					b.Fatal(err)
				}
				if _, problems := link.Link(p); problems.Err() != nil {
					b.Fatal(problems)
				}
			}
		})
	}
}

func TestAGeneratedCardInheritsWhatItsPrototypesTextGave(t *testing.T) {
	game := spells(t)
	var relinker link.Relinker
	for _, maker := range []string{"Maker", "Mother"} {
		mod := readPack(t, "mod", `, "requires": {"spells": "*"}`, `[
			{"phrase": "hatch", "as": "line", "says": "hatch", "gives": {"name": "Hatchling", "extends": "Egg"}, "into": "definitions"},
			{"name": "Egg", "text": "Draw a card."},
			{"name": "`+maker+`", "text": "Hatch."}
		]`)
		linked, problems := relinker.Link(game, mod)
		if err := problems.Err(); err != nil {
			t.Fatal(err)
		}
		if spell := cardOf(t, linked, "Hatchling").Spell; spell == nil || linked.Units()[spell.Effect-1].Text != "you.Draw(1)" {
			t.Errorf("the card that %s's text defines lacks its prototype's effect", maker)
		}
	}
}
