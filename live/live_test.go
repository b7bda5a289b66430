package live

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/engine/view"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
)

const rules = `[
	{"rules": "Test", "phases": ["main"], "setup": "for range 3 { g.Players()[0].Create(\"Spark\", Hand) }"},
	{"phase": "main", "main": true, "actions": ["play"]},
	{"action": "play", "zone": "hand", "plays": true, "effect": "self.Run()"}
]`

// A folder is a pack in which the first player plays Spark again and again.
type folder struct {
	t   *testing.T
	dir string
}

func open(t *testing.T, effect string) (*Packs, folder) {
	f := folder{t, t.TempDir()}
	f.write("pack.json", `{"format": 1, "name": "test", "version": "1.0.0"}`)
	f.write("rules.json", rules)
	f.spark(effect)
	p, err := Open(f.dir)
	f.check(err)
	return p, f
}

func (f folder) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) write(name, text string) {
	path := filepath.Join(f.dir, name)
	f.check(os.MkdirAll(filepath.Dir(path), 0o777))
	f.check(os.WriteFile(path, []byte(text), 0o666))
}

func (f folder) spark(effect string) {
	f.write("cards.json", fmt.Sprintf(`{"name": "Spark", "effect": %q}`, effect))
}

func (f folder) reload(p *Packs, want bool) {
	f.t.Helper()
	if got, err := p.Reload(); got != want || err != nil {
		f.t.Fatalf("Reload gives %v, %v; want %v", got, err, want)
	}
}

func (f folder) start(p *Packs) *engine.Match {
	f.t.Helper()
	m, err := p.Game().NewMatch(engine.Setup{})
	f.check(err)
	return m
}

// play takes the first option, and fails unless the last logged line is want.
func (f folder) play(m *engine.Match, want string) {
	f.t.Helper()
	f.check(m.Answer(0, 0))
	got := ""
	for _, line := range m.Log(0) {
		if line.Logged {
			got = line.Text
		}
	}
	if got != want {
		f.t.Fatalf("the last line is %q, want %q", got, want)
	}
}

func TestOpenRefuses(t *testing.T) {
	_, f := open(t, "g.Log(1)")
	if _, err := Open(filepath.Join(f.dir, "absent")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing pack gives %v", err)
	}
	f.spark("g.Lgo(1)")
	_, err := Open(f.dir)
	if _, ok := errors.AsType[cards.Diagnostics](err); !ok || !strings.Contains(err.Error(), "cards.json:1:32: Spark: ") {
		t.Errorf("a broken body gives %v", err)
	}
}

func TestReload(t *testing.T) {
	p, f := open(t, "g.Log(1)")
	old := f.start(p)
	f.reload(p, false)
	for _, name := range []string{"notes.txt", ".cards.json", "_drafts/cards.json"} {
		f.write(name, "{")
	}
	f.reload(p, false)

	f.spark("g.Log(two())")
	f.write("lib/two.go", "func two() int { return 2 }")
	f.reload(p, true)
	f.reload(p, false)
	f.play(f.start(p), "2")
	f.play(old, "1")

	f.write("lib/two.go", "func two() int { return 22 }")
	f.reload(p, true)
	f.play(f.start(p), "22")
}

// A number's edit keeps the loaded bodies, which must all read the new one.
func TestReloadNumber(t *testing.T) {
	const effect = `g.Log(self.Get(Power), g.Def("Spark").Get(Power), g.Def(self.Name()).Get(Power), g.Def("Spark") == self.Def(), ` +
		`len(g.Members("Spark")), len(you.Find(Hand, Power.Is(2))), len(you.Find(Hand, Power.Is(9))))`
	_, f := open(t, "g.Log(1)")
	spark := func(power int) {
		f.write("cards.json", fmt.Sprintf(`{"name": "Spark", "power": %d, "effect": %q}`, power, effect))
	}
	f.write("pack.json", `{"format": 1, "name": "test", "version": "1.0.0", "stats": {"power": 0}}`)
	spark(2)
	p, err := Open(f.dir)
	f.check(err)
	old, stats := f.start(p), p.inner().Game().Linked().Symbols.Stats
	f.play(old, "2 2 2 true 0 3 0")
	spark(9)
	f.reload(p, true)
	if p.inner().Game().Linked().Symbols.Stats != stats {
		t.Error("the pack was linked in full")
	}
	f.play(f.start(p), "9 9 9 true 0 0 3")
	f.play(old, "2 2 2 true 0 3 0")
}

func TestReloadMod(t *testing.T) {
	_, f := open(t, "g.Log(1)")
	mod := folder{t, t.TempDir()}
	mod.write("pack.json", `{"format": 1, "name": "mod", "version": "1.0.0", "requires": {"test": ">=1.0.0"}}`)
	p, err := Open(f.dir, mod.dir)
	f.check(err)
	mod.write("patch.json", `{"patch": "test:Spark", "effect": "g.Log(2)"}`)
	f.reload(p, true)
	f.play(f.start(p), "2")
	f.check(os.Remove(filepath.Join(mod.dir, "patch.json")))
	f.reload(p, true)
	f.play(f.start(p), "1")
}

func TestBrokenEditKeepsTheLastGoodVersion(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(folder)
		want string
	}{
		"body":    {func(f folder) { f.spark("g.Lgo(2)") }, "cards.json:1:32: Spark: "},
		"JSON":    {func(f folder) { f.write("cards.json", `{"name": "Spark",`) }, "cards.json:1:18: broken JSON"},
		"no pack": {func(f folder) { f.check(os.RemoveAll(f.dir)) }, "is no folder"},
	} {
		t.Run(name, func(t *testing.T) {
			p, f := open(t, "g.Log(1)")
			c.edit(f)
			if changed, err := p.Reload(); changed || err == nil || !strings.Contains(err.Error(), c.want) {
				t.Fatalf("Reload gives %v, %v; want %q", changed, err, c.want)
			}
			f.reload(p, false)
			f.play(f.start(p), "1")

			f.write("pack.json", `{"format": 1, "name": "test", "version": "1.0.0"}`)
			f.write("rules.json", rules)
			f.spark("g.Log(3)")
			f.reload(p, true)
			f.play(f.start(p), "3")
		})
	}
}

func TestEditThatKeepsSizeAndTime(t *testing.T) {
	p, f := open(t, "g.Log(1)")
	// A time to come stays young however slowly the test runs.
	when := time.Now().Add(time.Hour)
	for _, n := range []string{"2", "3"} {
		f.spark("g.Log(" + n + ")")
		f.check(os.Chtimes(filepath.Join(f.dir, "cards.json"), when, when))
		f.reload(p, true)
		f.play(f.start(p), n)
	}
}

func TestEditedBodiesAreDropped(t *testing.T) {
	p, f := open(t, "g.Log(0)")
	f.play(f.start(p), "0")
	interpreter := p.inner().Interpreter()
	want := interpreter.Len()
	for i := 1; i < 10; i++ {
		f.spark(fmt.Sprintf("g.Log(%d)", i))
		f.reload(p, true)
		if kept := interpreter.Len(); kept != want-1 {
			t.Fatalf("%d bodies are kept, want the %d unchanged ones", kept, want-1)
		}
		f.play(f.start(p), fmt.Sprint(i))
	}
}

func TestOnlyEditedBodiesAreInterpreted(t *testing.T) {
	_, f := open(t, "g.Log(0)")
	f.check(os.Remove(filepath.Join(f.dir, "rules.json")))
	f.check(os.Remove(filepath.Join(f.dir, "cards.json")))
	f.write("pack.json", `{"format": 1, "name": "test", "requires": {"eights": ">=0.0.0"}}`)
	p, err := OpenWith(shipped.Registry(), "eights", f.dir)
	f.check(err)
	interpreter := p.inner().Interpreter()
	f.start(p)
	if got := interpreter.Len(); got != 0 {
		t.Errorf("%d bodies were interpreted before the edit", got)
	}
	f.write("rules.json", `{"patch": {"rules": "Crazy Eights"}, "setup": "g.Players()[0].Draw(3); g.Log(1)"}`)
	f.reload(p, true)
	f.start(p)
	if got := interpreter.Len(); got != 1 {
		t.Errorf("%d bodies were interpreted, want the edited one", got)
	}
}

func TestCarryWaitsForASettledState(t *testing.T) {
	const effect = "you.Choose(you.Cards(Hand)); g.Log(%d)"
	p, f := open(t, fmt.Sprintf(effect, 1))
	m := f.start(p)
	carry := func(wantNew bool) {
		t.Helper()
		next, err := p.Carry(m)
		if err != nil || (next != m) != wantNew {
			t.Fatalf("Carry gives a new match: %v, with the error %v", next != m, err)
		}
		m = next
	}
	carry(false)
	f.play(m, "")
	f.spark(fmt.Sprintf(effect, 2))
	f.reload(p, true)
	carry(false)
	f.play(m, "1")
	carry(true)
	carry(false)
	f.play(m, "")
	f.play(m, "2")

	table, err := p.Game().PlayReplay(m.Replay(), 0, nil)
	f.check(err)
	if table.Digest() != m.Digest() {
		t.Error("the carried match's replay gives another game")
	}
}

func TestCarryRefusesWhatDoesNotFit(t *testing.T) {
	p, f := open(t, "g.Log(1)")
	m := f.start(p)
	f.play(m, "1")
	f.write("cards.json", `{"name": "Flash"}`)
	f.write("rules.json", strings.ReplaceAll(rules, "Spark", "Flash"))
	f.reload(p, true)
	next, err := p.Carry(m)
	if _, ok := errors.AsType[*engine.Mismatch](err); !ok || next != m || !strings.Contains(err.Error(), "Spark") {
		t.Fatalf("Carry gives %v", err)
	}
	f.play(m, "1")
}

func TestReloadWhileGamesRun(t *testing.T) {
	p, f := open(t, "g.Log(0)")
	var players sync.WaitGroup
	for range 3 {
		players.Go(func() {
			m, err := p.Game().NewMatch(engine.Setup{})
			for i := 0; i < 30 && err == nil; i++ {
				m, err = p.Carry(m)
				if err == nil {
					err = m.Answer(0, 0)
				}
			}
			if err != nil || !slices.ContainsFunc(m.Log(0), func(l view.Line) bool { return l.Logged }) {
				t.Errorf("Spark was not played: %v", err)
			}
		})
	}
	for i := 1; i < 5; i++ {
		f.spark(fmt.Sprintf("g.Log(%d)", i))
		f.reload(p, true)
	}
	players.Wait()
}
