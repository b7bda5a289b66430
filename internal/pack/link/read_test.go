package link_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

type files map[string]string

const manifest = `{"format": 1, "name": "game", "version": "1.0.0", "stats": {"power": 0}}`

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (f files) read(t *testing.T) *source.Pack {
	t.Helper()
	p, err := source.Read(f.fs(), "")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// summary links packs and describes all that depends on their order.
func summary(t *testing.T, game *source.Pack, mods ...*source.Pack) string {
	t.Helper()
	linked, problems := link.Link(game, mods...)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	var b strings.Builder
	for _, d := range linked.Rules.Defs {
		fmt.Fprint(&b, d.Qualified())
		for _, p := range linked.Rules.Prints(d) {
			fmt.Fprintf(&b, " %s=%d", p.Stat.Qualified(), p.Value)
		}
		b.WriteString("; ")
	}
	for _, d := range linked.Rules.Decks {
		for _, card := range d.Cards {
			fmt.Fprint(&b, card.Qualified(), " ")
		}
	}
	for _, u := range linked.Units() {
		fmt.Fprint(&b, u.Label, u.Key())
	}
	return b.String()
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestHowAFileWasSavedMakesNoDifference(t *testing.T) {
	plain := files{
		"pack.json":  manifest,
		"cards.json": "[ // bees\n{\"name\": \"Drône\", \"power\": 2, \"effect\": \"draw(you)\"},\n] // the end",
		"lib/a.go":   "package lib\n\nfunc draw(p Player) {\n\tp.Draw(1)\n}\n",
	}
	want := summary(t, plain.read(t))
	for name, save := range map[string]func(string) string{
		"byte-order mark": func(s string) string { return "\ufeff" + s },
		"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"UTF-16":          func(s string) string { return inUTF16("\ufeff"+s, binary.LittleEndian) },
		"UTF-16 big":      func(s string) string { return inUTF16("\ufeff"+s, binary.BigEndian) },
		"UTF-16 unmarked": func(s string) string { return inUTF16(s, binary.LittleEndian) },
	} {
		saved := files{}
		for path, text := range plain {
			saved[path] = save(text)
		}
		if p := saved.read(t); summary(t, p) != want || p.Hash() != plain.read(t).Hash() {
			t.Errorf("%s: got %s, want %s, and the same hash", name, summary(t, p), want)
		}
	}
}

// Many tools write every whole number with a point.
func TestAWholeNumberMayHaveAPoint(t *testing.T) {
	pack := func(two string) *source.Pack {
		return files{
			"pack.json":  `{"format": 1, "name": "game", "stats": {"gold": 0}, "resources": {"G": "gold"}}`,
			"cards.json": strings.ReplaceAll(`[{"name": "Coin", "cost": N, "gold": N}, {"table": "loot", "entries": {"give": "Coin", "count": N}}]`, "N", two),
		}.read(t)
	}
	if got, want := summary(t, pack("2.0")), summary(t, pack("2")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFilesAndTheirOrderMakeNoDifference(t *testing.T) {
	definitions := []string{
		`{"name": "C", "extends": "B", "effect": "you.Create(\"A\", Field)"}`, `{"name": "B", "extends": "A"}`,
		`{"patch": "A", "power": 3}`, `{"name": "A", "power": 1, "effect": "you.Draw(1)"}`, `{"deck": "D", "cards": ["C"]}`,
		`{"patch": "D", "cards": {"add": ["B"]}}`, `{"patch": "D", "cards": {"add": ["A"]}}`,
	}
	want := summary(t, files{"pack.json": manifest, "all.json": "[" + strings.Join(definitions, ",") + "]"}.read(t))
	if !strings.HasPrefix(want, "game:A game:power=3; game:B game:power=3; game:C game:power=3; game:C game:A game:B ") {
		t.Errorf("patches apply before extends, but the link is %s", want)
	}
	for shift := range definitions {
		spread := files{"pack.json": manifest}
		for i, d := range definitions {
			spread[fmt.Sprintf("%d/x.json", (shift+len(definitions)-i)%len(definitions))] = d
		}
		if got := summary(t, spread.read(t)); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestTheOrderOfModsMakesNoDifference(t *testing.T) {
	game := files{"pack.json": manifest, "a.json": `[{"name": "A", "power": 1}, {"deck": "D", "cards": ["A"]}]`}.read(t)
	mod := func(name, requires string, power int) *source.Pack {
		patch := ""
		if power > 0 {
			patch = fmt.Sprintf(`{"patch": "game:A", "power": %d}`, power)
		}
		return files{
			"pack.json": fmt.Sprintf(`{"format": 1, "name": %q, "requires": {%q: "*"}, "stats": {"armor": 0}}`, name, requires),
			"a.json":    `[{"name": "New", "armor": 1}, {"patch": "game:D", "cards": {"add": ["New"]}},` + patch + `]`,
		}.read(t)
	}
	mods := []*source.Pack{mod("a", "z", 3), mod("m", "game", 0), mod("z", "game", 2)}
	const want = "game:A game:power=3; z:New z:armor=1; a:New a:armor=1; m:New m:armor=1; game:A z:New a:New m:New "
	for range 2 {
		for range mods {
			if got := summary(t, game, mods...); got != want {
				t.Errorf("got %s\nwant %s", got, want)
			}
			mods = append(mods[1:], mods[0])
		}
		slices.Reverse(mods)
	}
}

func TestLongChainOfPrototypes(t *testing.T) {
	var b strings.Builder
	const n = 20_000
	for i := range n {
		fmt.Fprintf(&b, `{"name": "C%d", "extends": "C%d"},`, i, i+1)
	}
	fmt.Fprintf(&b, `{"name": "C%d", "power": 7}`, n)
	if got := summary(t, files{"pack.json": manifest, "a.json": "[" + b.String() + "]"}.read(t)); strings.Count(got, "power=7") != n+1 {
		t.Errorf("%d cards inherit the power, want %d", strings.Count(got, "power=7"), n+1)
	}
}
