package front

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
)

var (
	effect = &body.Signature{Params: "table Table"}
	query  = &body.Signature{Params: "table Table", Result: "int", Query: true}
)

type noPiece string

func (e noPiece) Error() string    { return fmt.Sprintf("no piece is called %q", string(e)) }
func (noPiece) Hint() suggest.Hint { return suggest.Hint{Text: "try a cat"} }

func newScope(name string) *body.Scope {
	return &body.Scope{
		Name: name,
		Names: []body.Name{
			{Group: "Counters", Ident: "Power", Type: "Counter"},
			{Group: "Counters", Ident: "Armor", Type: "Counter"},
			{Group: "Counters", Ident: "Options", Type: "Counter"},
			{Group: "Counters", Ident: "Speed", Type: "Counter"},
			{Group: "Stats", Ident: "Speed", Type: "Mood"},
			{Group: "Counters", Ident: "Level", Type: "Counter"},
			{Group: "Stats", Ident: "Level", Type: "Mood", Fallback: true},
		},
		Literal: func(_ body.LiteralKind, text string) (body.Value, error) {
			if text != "ant" {
				return nil, fmt.Errorf("%w", noPiece(text))
			}
			return nil, nil
		},
	}
}

var expectation = regexp.MustCompile("`([^`]*)` `([^`]*)`")

func TestErrors(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/errors.txtar")
	if err != nil {
		t.Fatal(err)
	}
	scopes := map[string]*body.Scope{"base": newScope("base"), "other": newScope("other"), "mod": newScope("mod")}
	scopes["mod"].Uses = []*body.Scope{scopes["other"], scopes["base"]}
	var units []*body.Unit
	wants := map[string][][]string{} // by name:line
	for _, f := range archive.Files {
		if scope, _, isFile := strings.Cut(f.Name, "/"); isFile {
			scopes[scope].Files = append(scopes[scope].Files, body.File{Path: f.Name, Text: string(f.Data)})
		} else {
			words := strings.Fields(f.Name)
			signature := map[string]*body.Signature{"body:": effect, "query:": query}[words[1]]
			units = append(units, &body.Unit{Text: string(f.Data), Signature: signature, Scope: scopes[words[0]], Label: f.Name})
		}
		for i, line := range strings.Split(string(f.Data), "\n") {
			if _, want, ok := strings.Cut(line, "// want "); ok {
				wants[fmt.Sprintf("%s:%d", f.Name, i+1)] = expectation.FindAllStringSubmatch(want, -1)
			}
		}
	}
	problems := Check(toyapi.API(), nil, units)
	for _, p := range problems {
		var name, text string
		if p.Unit != nil {
			name, text = p.Unit.Label, p.Unit.Text
		} else {
			name, text = p.Place.File.Path, p.Place.File.Text
		}
		line := fmt.Sprintf("%s:%d", name, 1+strings.Count(text[:p.Place.Offset], "\n"))
		marked, said := text[p.Place.Offset:][:p.Length], strings.TrimSuffix(p.Message+"; "+p.Suggestion, "; ")
		i := slices.IndexFunc(wants[line], func(want []string) bool {
			rest, ok := strings.CutPrefix(marked, want[1])
			return ok && (rest == "" || strings.Contains(rest, "// want")) && regexp.MustCompile(want[2]).MatchString(said)
		})
		if i < 0 {
			t.Errorf("%s: unexpected at `%s`: %s", line, marked, said)
			continue
		}
		wants[line] = slices.Delete(wants[line], i, i+1)
	}
	for line, missing := range wants {
		for _, want := range missing {
			t.Errorf("%s: missing %s", line, want[0])
		}
	}
	if again := Check(toyapi.API(), nil, units); !reflect.DeepEqual(problems, again) {
		t.Error("a second check gives other problems, or another order")
	}
}

func TestLimits(t *testing.T) {
	nest := func(open, middle, close string, n int) string {
		return strings.Repeat(open, n) + middle + strings.Repeat(close, n)
	}
	doubling, aliases := `const c0 = "xx"`, "type t0 = int"
	for i := range 60 {
		doubling += fmt.Sprintf("\nconst c%d = c%d + c%[2]d", i+1, i)
	}
	for i := range 14 {
		aliases += fmt.Sprintf("\ntype t%d = struct{ a, b *t%d }", i+1, i)
	}
	for _, test := range []struct{ name, text, want string }{
		{"200 brackets", "_ = " + nest("(", "1", ")", 200), ""},
		{"201 brackets", "_ = " + nest("(", "1", ")", 201), "limit is 200"},
		{"201 blocks", nest("{", "", "}", 201), "limit is 200"},
		{"many operators", "_ = " + nest("!", "true", "", 5000), "limit is 200"},
		{"many stars", "var _ " + nest("*", "int", "", 5000), "limit is 200"},
		{"a long sum", "n := 1; _ = n" + strings.Repeat("+n", 20000), ""},
		{"256 KiB", strings.Repeat(" ", 256<<10), ""},
		{"over 256 KiB", strings.Repeat(" ", 256<<10+1), "limit is 256 KiB"},
		{"a doubling constant", doubling + "\n_ = len(c60)", "limit is 1 MiB"},
		{"a doubling type", aliases + "\nvar v t14; _ = v", "too complex"},
		{"a NUL", "_ = 1\x00", "NUL"},
		{"bad UTF-8", "_ = \"\xff\"", "UTF-8"},
	} {
		problems := Check(toyapi.API(), nil, []*body.Unit{{Text: test.text, Signature: effect}})
		if test.want == "" && len(problems) > 0 || test.want != "" && (len(problems) == 0 || !strings.Contains(problems[0].Message, test.want)) {
			t.Errorf("%s: got %.200v, want %q", test.name, problems, test.want)
		}
	}
}

func TestBadHosts(t *testing.T) {
	a, b := &body.Scope{Name: "a"}, &body.Scope{Name: "b"}
	a.Uses, a.Files = []*body.Scope{b}, []body.File{{Text: "func f() { g() }"}}
	b.Uses, b.Files = []*body.Scope{a}, []body.File{{Text: "func g() { f() }"}}
	for _, test := range []struct {
		api  *body.API
		unit *body.Unit
		want string
	}{
		{&body.API{Path: "x", Name: "x", Declarations: "package x; func F(Missing)"}, &body.Unit{Signature: effect}, "bindings of x"},
		{nil, &body.Unit{Signature: effect}, "signature"},
		{nil, &body.Unit{Signature: &body.Signature{}, Text: "_ = Power", Scope: newScope("s")}, "no type Counter"},
		{toyapi.API(), &body.Unit{Signature: effect, Text: `table.Find("ant")`}, "no piece is known"},
		{nil, &body.Unit{Signature: &body.Signature{}, Text: "f()", Scope: a}, "in turn"},
	} {
		if problems := Check(test.api, nil, []*body.Unit{test.unit}); len(problems) != 1 || !strings.Contains(problems[0].Error(), test.want) {
			t.Errorf("got %v, want one problem with %q", problems, test.want)
		}
	}
}

func manyUnits(n int) []*body.Unit {
	scope := newScope("many")
	scope.Files = []body.File{{Path: "lib.go", Text: "func twice(p Piece) int { return 2 * p.Get(Power) }"}}
	units := make([]*body.Unit, n)
	for i := range units {
		text := fmt.Sprintf("for _, p := range table.Pieces() { p.Set(Armor, twice(p)+%d) }\ntable.Log(table.Find(\"ant\"), %[1]d)", i)
		units[i] = &body.Unit{Text: text, Signature: effect, Scope: scope, Label: fmt.Sprint("unit ", i)}
	}
	return units
}

func TestProblemsKeepTheOrderOfUnits(t *testing.T) {
	units := manyUnits(4 * unitsPerSession)
	var want []*body.Unit
	for i := 7; i < len(units); i += 97 {
		units[i].Text += "\nmissing()"
		want = append(want, units[i])
	}
	var got []*body.Unit
	for _, p := range Check(toyapi.API(), nil, units) {
		got = append(got, p.Unit)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got problems in %d units, want %d in order", len(got), len(want))
	}
}

func BenchmarkCheck30000(b *testing.B) {
	for b.Loop() {
		if problems := Check(toyapi.API(), nil, manyUnits(30000)); len(problems) > 0 {
			b.Fatal(problems[0])
		}
	}
}

type doubtful []string

func (d doubtful) Warnings() []string { return d }

func TestLiteralsMayWarn(t *testing.T) {
	scope := newScope("s")
	scope.Literal = func(_ body.LiteralKind, text string) (body.Value, error) { return doubtful(strings.Fields(text)), nil }
	u := &body.Unit{Signature: effect, Scope: scope, Text: `table.Find(""); table.Find("odd rare")`}
	want := Problem{Unit: u, Scope: scope, Place: body.Place{Offset: strings.Index(u.Text, `"odd`)}, Length: 10, Message: "odd", Warning: true}
	second := want
	second.Message = "rare"
	if got := Check(toyapi.API(), nil, []*body.Unit{u}); !slices.Equal(got, []Problem{want, second}) {
		t.Errorf("got %v, want two warnings at the second literal", got)
	}
}
