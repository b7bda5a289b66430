package body

import (
	"strings"
	"testing"
)

const testLib = `import text "strings"

const (
	low = iota
	high
)

type bee struct{ n int }

func (b bee) sting() int { return b.n + Power }

func buzz() int { return bee{high}.sting() + len(text.ToUpper("a")) }

func idle() int { return 1 }
`

func testUnit() *Unit {
	base := &Scope{Name: "base", Files: []File{{Path: "lib/a.go", Text: testLib}}, Names: []Name{{Group: "Stats", Ident: "Power", Type: "Stat"}}}
	return &Unit{
		Text:      "g.Draw(buzz(), Life, Zones.Hand, Deck, Card{})",
		Signature: &Signature{Params: "g Game"},
		Label:     "Drone",
		Scope: &Scope{Name: "mod", Uses: []*Scope{base}, Names: []Name{
			{Group: "Stats", Ident: "Life", Type: "Stat", Value: 1},
			{Group: "Zones", Ident: "Hand", Type: "Zone"},
			{Group: "Zones", Ident: "Deck", Type: "Zone", Fallback: true},
		}},
	}
}

func TestKey(t *testing.T) {
	edit := func(old, new string) func(*Unit) {
		return func(u *Unit) { u.Scope.Uses[0].Files[0].Text = strings.Replace(testLib, old, new, 1) }
	}
	name := func(group, ident string) func(*Unit) {
		return func(u *Unit) { u.Scope.Names = append(u.Scope.Names, Name{Group: group, Ident: ident, Type: "Stat"}) }
	}
	own := func(text string) func(*Unit) {
		return func(u *Unit) { u.Scope.Files = []File{{Text: text}} }
	}
	same := map[string]func(*Unit){
		"label":                      func(u *Unit) { u.Label = "Queen" },
		"scope names":                func(u *Unit) { u.Scope.Name, u.Scope.Uses[0].Name = "x", "y" },
		"value":                      func(u *Unit) { u.Scope.Names[0].Value = 2 },
		"path":                       func(u *Unit) { u.Scope.Uses[0].Files[0].Path = "lib/b.go" },
		"position":                   edit("import", "\ufeff//go:build ignore\n\npackage lib\n\nimport"),
		"doc comment":                edit("func buzz", "// buzz buzzes.\nfunc buzz"),
		"unreached helper":           edit("return 1", "return 2"),
		"unrelated name":             name("Stats", "Armor"),
		"name like a method":         name("Stats", "Draw"),
		"rival of a qualified name":  name("Stats", "Hand"),
		"helper that only base uses": own("const high = 7"),
	}
	changed := map[string]func(*Unit){
		"text":               func(u *Unit) { u.Text += " " },
		"parameters":         func(u *Unit) { u.Signature.Params = "g Player" },
		"query":              func(u *Unit) { u.Signature.Query = true },
		"type of a name":     func(u *Unit) { u.Scope.Names[0].Type = "BoolStat" },
		"group of a name":    func(u *Unit) { u.Scope.Names[0].Group = "Counters" },
		"name in a helper":   func(u *Unit) { u.Scope.Uses[0].Names[0].Type = "BoolStat" },
		"reached helper":     edit(`"a"`, `"b"`),
		"method":             edit("b.n +", "b.n -"),
		"new method":         edit("func idle", "func (bee) String() string { return \"\" }\nfunc idle"),
		"earlier constant":   edit("low = iota", "low = iota + 1"),
		"import":             edit(`"strings"`, `"strconv"`),
		"shadowed builtin":   edit("func idle", "func len(string) int { return 0 }\nfunc idle"),
		"ambiguous name":     name("Types", "Life"),
		"hidden fallback":    name("Stats", "Deck"),
		"hidden API name":    name("Stats", "Card"),
		"hidden helper":      own("func buzz() int { return 0 }"),
		"helper over a name": own("const Life = 1"),
		"ambiguous helper": func(u *Unit) {
			u.Scope.Uses = append(u.Scope.Uses, &Scope{Files: []File{{Text: "func buzz() {}"}}})
		},
	}
	key := testUnit().Key()
	for want, changes := range map[bool]map[string]func(*Unit){true: same, false: changed} {
		for what, change := range changes {
			u := testUnit()
			change(u)
			if (u.Key() == key) != want {
				t.Errorf("%s: the key is the same: %v, want %v", what, !want, want)
			}
		}
	}
}

func TestACopyHasItsOwnKey(t *testing.T) {
	u := testUnit()
	key := u.Key()
	copied := *u
	copied.Text += " "
	if copied.Key() == key {
		t.Error("an edited copy kept the cached key")
	}
}

func TestBrokenFilesHaveKeys(t *testing.T) {
	for i := range len(testLib) {
		u := testUnit()
		u.Scope.Uses[0].Files[0].Text = testLib[:i]
		if reaches := i > strings.Index(testLib, "\n\nfunc idle")-1; (u.Key() == testUnit().Key()) != reaches {
			t.Errorf("cut at %d: the key is the same: %v", i, !reaches)
		}
	}
}

func BenchmarkKey(b *testing.B) {
	u := testUnit()
	for b.Loop() {
		(&Unit{Text: u.Text, Signature: u.Signature, Scope: u.Scope}).Key()
	}
}
