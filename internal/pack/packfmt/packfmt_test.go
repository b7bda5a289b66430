package packfmt_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/internal/base/gotext"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/textfile"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/packfmt"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

const manifest = `{"format": 1, "name": "hive", "stats": {"power": 0, "score": 0, "larva": {"type": "card"}}}`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func packOf(manifest, name, text string) *source.Pack {
	return must(source.Read(fstest.MapFS{"pack.json": {Data: []byte(manifest)}, name: {Data: []byte(text)}}, ""))
}

// format returns a pack's one file as formatted, having checked that this is final.
func format(t *testing.T, manifest, name, text string, others ...*source.Pack) (string, diag.List) {
	t.Helper()
	f := packfmt.New(packOf(manifest, name, text), others...)
	for _, c := range f.Changes() {
		text = jsonedit.Apply(text, c.Edits)
	}
	again := packfmt.New(packOf(manifest, name, text), others...)
	if changes := again.Changes(); len(changes) > 0 || len(again.Problems) != len(f.Problems) {
		t.Errorf("a second run gives %+v and %v for\n%s", changes, again.Problems, text)
	}
	return text, f.Problems
}

var bodies = map[string]struct{ body, want string }{
	"spacing":            {`"you.Draw( 1+1 );"`, `"you.Draw(1 + 1)"`},
	"statements":         {`"a();if (b) {c()}"`, "[\n    \"a()\",\n    \"if b {\",\n    \"  c()\",\n    \"}\"\n  ]"},
	"line ends":          {`"\n\ta()\r\n\n\n\tb()\n"`, "[\n    \"a()\",\n    \"\",\n    \"b()\"\n  ]"},
	"a label":            {`["x:","for {","break x","}"]`, `["x:","for {","  break x","}"]`},
	"a short list":       {`[ "a( )" , "b()", ]`, `[ "a()" , "b()", ]`},
	"a list that grows":  {`["a();b()", /* c */ "c()",]`, "[\n    \"a()\",\n    \"b()\", /* c */\n    \"c()\",\n  ]"},
	"a list of one":      {`["a( )"]`, `["a()"]`},
	"escapes":            {`["x := 1 \u003c 2", "y:=\"<é\\n\""]`, `["x := 1 \u003c 2", "y := \"<é\\n\""]`},
	"nothing":            {`"  "`, `""`},
	"Go's comments":      {`["//first", "a()//next", "/* b", "\t\tc */"]`, `["//first", "a() //next", "/* b", "\t\tc */"]`},
	"a raw string":       {"[\"if a {\", \"b(`x\", \"\\ty  \", \"\", \"\", \"z`)\", \"}\"]", "[\"if a {\", \"  b(`x\", \"\\ty  \", \"\", \"\", \"z`)\", \"}\"]"},
	"alignment":          {`["x := T{", "A: 1,", "Bcd: 0XFF,", "}"]`, `["x := T{", "  A:   1,", "  Bcd: 0xFF,", "}"]`},
	"JSON's comments":    {"[ // 0\n\t\"a();b()\", // 1\n\t// 2\n\t\"if c {d()}\" // 3\n]", "[ // 0\n\t\"a()\",\n\t\"b()\", // 1\n\t// 2\n\t\"if c {\",\n\t\"  d()\",\n\t\"}\" // 3\n]"},
	"lines that go":      {"[\n \"a()\", // 1\n \"\", // 2\n \"\", // 3, 4\n \"b()\", // 5\n \"\" // 6\n]", "[\n \"a()\", // 1\n \"\", // 2\n // 3, 4\n \"b()\" // 5\n // 6\n]"},
	"a closer alone":     {"[\n \"a(\", // 1\n \"b,\", // 2\n \")\", // 3\n \"c();d()\"\n]", "[\n \"a(\", // 1\n \"  b,\", // 2\n \")\", // 3\n \"c()\",\n \"d()\"\n]"},
	"blank lines in Go":  {"[\n \"a()\",\n \"\",\n \"\",\n \"b()\",\n \"\"\n]", "[\n \"a()\",\n \"\",\n \"b()\"\n]"},
	"blank line in JSON": {"[\n \"a( )\",\n\n \"b();c()\"\n]", "[\n \"a()\",\n\n \"b()\",\n \"c()\"\n]"},
}

func cardWith(body string) string { return "{\n  \"name\": \"Bee\", \"effect\": " + body + "\n}" }

func TestBodies(t *testing.T) {
	for name, c := range bodies {
		t.Run(name, func(t *testing.T) {
			got, problems := format(t, manifest, "a.json", cardWith(c.body))
			if diff := cmp.Diff(cardWith(c.want), got); diff != "" || problems != nil {
				t.Error(diff, problems)
			}
		})
	}
}

// FuzzBodies checks that formatting is final, and keeps the code and every comment of the JSON.
func FuzzBodies(f *testing.F) {
	for _, c := range bodies {
		text, _ := jsonedit.Lines(must(jsonedit.Parse(c.body)))
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := jsonedit.QuoteAll(strings.Split(text, "\n"))
		card := cardWith("[\n" + strings.Join(lines, ", // \x01\n") + " // \x01\n]")
		got, _ := format(t, manifest, "a.json", card)
		before, _ := jsonedit.Lines(must(jsonedit.Parse(card)).Get("effect"))
		after, _ := jsonedit.Lines(must(jsonedit.Parse(got)).Get("effect"))
		if gotext.Fingerprint(before) != gotext.Fingerprint(after) || strings.Count(got, "// \x01\n") != len(lines) {
			t.Errorf("%s\nbecame\n%s", card, got)
		}
	})
}

func TestOnlyBodiesAreFormatted(t *testing.T) {
	// BODY must be formatted and TEXT must not, though both are the same string.
	for name, c := range map[string]struct{ manifest, definitions string }{
		"a card": {manifest, `{"name": "A", "text": TEXT, "power": TEXT, "score": TEXT, "cost": TEXT, "x-effect": TEXT, "x-old": {"name": "B", "effect": TEXT},
			"stats": {"name": TEXT, "effect": TEXT, "larva": {"name": "C", "effect": BODY}}, "larva": {"name": "D", "if": BODY},
			"star": {"power": BODY}, "targets": {"filter": BODY, "text": TEXT}, "extends": [{"name": "E", "star": BODY}],
			"modifiers": [TEXT, {"add": TEXT, "if": BODY}, {"stat": "power", "mul": {"go": BODY}, "filter": BODY}],
			"abilities": {"add": [TEXT, {"id": "a", "countered": BODY, "targets": [{"player_filter": BODY}]}], "remove": {"effect": BODY}}}`},
		"stats with the names of keys": {`{"format": 1, "name": "hive", "stats": {"if": "", "stars": {"was": "star"}, "effect": ""}}`,
			`[{"name": "A", "if": TEXT, "star": TEXT, "effect": BODY}, {"action": "a", "if": BODY}]`},
		"other kinds": {manifest, `[{"rules": "R", "score": BODY, "phases": [{"phase": "p", "end": BODY, "actions": [{"action": "a", "cards": BODY}]}]},
			{"deck": "D", "cards": [TEXT, {"card": {"name": "A", "effect": BODY}, "count": 2}]}, {"table": "T", "entries": [{"give": {"name": "B", "if": BODY}}]},
			{"phrase": "P", "go": TEXT, "gives": {"effect": TEXT, "abilities": [{"effect": TEXT}]}}]`},
		"patches": {`{"format": 1, "name": "mod", "requires": {"eights": "*"}, "stats": {"score": 0}}`,
			`[{"patch": "eights:Crazy Eights", "score": BODY}, {"patch": "2 of clubs", "score": TEXT, "if": BODY}, {"patch": "Standard", "cards": TEXT},
			{"patch": "play", "cards": BODY}, {"patch": {"phrase": "P"}, "go": TEXT}, {"patch": {"stat": "score"}, "default": TEXT}]`},
		"a mod without its game": {`{"format": 1, "name": "mod", "requires": {"absent": "*"}}`,
			`[{"name": "A", "star": TEXT, "if": [BODY], "effect": BODY}, {"patch": "B", "score": TEXT, "check": [BODY], "cards": [TEXT], "abilities": {"if": BODY}}]`},
	} {
		t.Run(name, func(t *testing.T) {
			got, problems := format(t, c.manifest, "a.json", strings.NewReplacer("BODY", `"a+b"`, "TEXT", `"a+b"`).Replace(c.definitions))
			want := strings.NewReplacer("BODY", `"a + b"`, "TEXT", `"a+b"`).Replace(c.definitions)
			if diff := cmp.Diff(want, got); diff != "" || problems != nil {
				t.Error(diff, problems)
			}
		})
	}
}

func TestHelpers(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a whole file":         {"//go:build ignore\npackage x\nfunc a()string{\nreturn `\n  b`}", "//go:build ignore\n\npackage x\n\nfunc a() string {\n\treturn `\n  b`\n}\n"},
		"no package clause":    {"\n  // A is one.\n  const A=1", "// A is one.\nconst A = 1\n"},
		"a constraint alone":   {"//go:build ignore\n\nconst A=1\n", "//go:build ignore\n\nconst A = 1\n"},
		"nothing but comments": {"//go:build ignore\n", "//go:build ignore\n"},
		"nothing":              {"", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got, problems := format(t, manifest, "lib/a.go", c.text); got != c.want || problems != nil {
				t.Errorf("got %q, want %q: %v", got, c.want, problems)
			}
		})
	}
}

func TestWhatCannotBeFormattedIsLeftAlone(t *testing.T) {
	const patch = `{"patch": "A", "abilities": {"add": {"effect": "`
	for name, c := range map[string]struct{ file, text, want string }{
		"a syntax error":   {"a.json", cardWith("[\"a( )\",\n\"b(\\\"é\\\" 1)\"]"), "a.json:3:10: syntax error: missing ','"},
		"a stray brace":    {"a.json", cardWith(`"a( )}; func _() {"`), "a.json:2:33: syntax error: this } closes nothing"},
		"deep nesting":     {"a.json", cardWith(`"` + strings.Repeat("{ ", 300) + strings.Repeat("}", 300) + `"`), "nested too deeply"},
		"growing too long": {"a.json", cardWith(`"` + strings.Repeat("a=b;", 60_000) + `"`), "the limit is 256 KiB"},
		"a helper":         {"lib/a.go", "const A=1\nfunc b( {}", "a.go:2:7: syntax error"},
		"broken JSON":      {"a.json", `{"name": "A", "effect": "a( )"`, "a.json:1:31: broken JSON"},
		"patches in order": {"a.json", "[" + patch + `g.Log( 2)"}}}, ` + patch + `g.Log(1)"}}}]`, "warning: this body is left as it is"},
	} {
		t.Run(name, func(t *testing.T) {
			if got, problems := format(t, manifest, c.file, c.text); got != c.text || !strings.Contains(problems.Error(), c.want) {
				t.Errorf("got %.200s\nwith %v\nwant %s", got, problems, c.want)
			}
		})
	}
}

func TestFilesKeepTheirEncodingAndLineEnds(t *testing.T) {
	const text = "[\r\n{\"name\": \"🐝\", \"if\": \"1<2\"},\n{\"name\": \"é\", \"effect\": \"a();b()\"}\r\n]"
	const want = "[\r\n{\"name\": \"🐝\", \"if\": \"1 < 2\"},\n{\"name\": \"é\", \"effect\": [\r\n  \"a()\",\r\n  \"b()\"\r\n]}\r\n]"
	for name, encode := range map[string]func(string) string{
		"UTF-8":              func(s string) string { return s },
		"UTF-8 with a mark":  func(s string) string { return "\ufeff" + s },
		"UTF-16 with a mark": func(s string) string { return must(textfile.UTF16LE.NewEncoder().String("\ufeff" + s)) },
		"UTF-16":             func(s string) string { return must(textfile.UTF16BE.NewEncoder().String(s)) },
	} {
		t.Run(name, func(t *testing.T) {
			dir := folderOf(t, fstest.MapFS{"a.json": {Data: []byte(encode(text))}})
			if err := packfmt.New(must(source.Open(dir))).Changes()[0].Write(); err != nil {
				t.Fatal(err)
			}
			if got := string(must(os.ReadFile(filepath.Join(dir, "a.json")))); got != encode(want) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestAnEditMadeMeanwhileIsKept(t *testing.T) {
	dir := folderOf(t, fstest.MapFS{"a.json": {Data: []byte(cardWith(`"a( )"`))}})
	change := packfmt.New(must(source.Open(dir))).Changes()[0]
	if err := os.WriteFile(change.File.Path, []byte("[]"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := change.Write(); err == nil || string(must(os.ReadFile(change.File.Path))) != "[]" {
		t.Errorf("the edit was overwritten, or no error told of it: %v", err)
	}
}

func folderOf(t *testing.T, files fstest.MapFS) string {
	dir := t.TempDir()
	files["pack.json"] = &fstest.MapFile{Data: []byte(manifest)}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}
