package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// repeated repeats an item n times, with # for its number.
func repeated(item string, n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(item, "#", fmt.Sprint(i)))
	}
	return b.String()
}

func problemsOf(t *testing.T, files map[string]string) link.Diagnostics {
	t.Helper()
	fsys := fstest.MapFS{"pack.json": {Data: []byte(`{"format": 1, "name": "many"}`)}}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	pack, err := source.Read(fsys, "many")
	if err != nil {
		t.Fatal(err)
	}
	_, problems := check.Packs(pack)
	return problems
}

func TestManyErrorsGetAShortAnswer(t *testing.T) {
	short.Skip(t)
	const n = 45_000
	for name, c := range map[string]struct{ file, text, first string }{
		"values":         {"a.json", "[" + repeated("#,", n) + "]", "a.json:1:2: expected a definition"},
		"keys":           {"a.json", `{"name": "A", ` + repeated(`"k#": 1,`, n) + "}", `unknown key "k0"`},
		"duplicate keys": {"a.json", `{"name": "A", ` + repeated(`"name": 1,`, n) + "}", "duplicate key"},
		"references":     {"a.json", `{"name": "A", "effect": "x", "keywords": [` + repeated(`"k#",`, n) + "]}", `unknown keyword "k0"`},
		"stats":          {"pack.json", `{"format": 1, "name": "many", "stats": {` + repeated(`"k#": null,`, n) + "}}", "a stat's default"},
		"steps":          {"a.test.json", `{"name": "s", "steps": [` + repeated(`{"rnu": #},`, n) + "]}", `unknown key "rnu"`},
		"bodies":         {"a.json", "[" + repeated(`{"name": "C#", "effect": "if #"},`, 6000) + "]", "C0: syntax error"},
		"like bodies":    {"a.json", "[" + repeated(`{"name": "C#", "effect": "if"},`, 6000) + "]", "C0: syntax error"},
		"helpers":        {"lib/a.go", repeated("func f#() { missing() }\n", 1000), "a.go:1:13: undefined: missing"},
	} {
		t.Run(name, func(t *testing.T) {
			problems := problemsOf(t, map[string]string{c.file: c.text})
			if len(problems) > diag.MaxKept+1 || problems.Err() == nil {
				t.Fatalf("got %d problems", len(problems))
			}
			text := problems.Error()
			first, _, _ := strings.Cut(text, "\n")
			if !strings.Contains(first, c.first) || strings.Count(text, "there are more errors") != 1 || strings.Count(text, "\n") > 3*(diag.MaxShown+1) {
				t.Errorf("got %d bytes: %s ... %s", len(text), first, text[max(len(text)-400, 0):])
			}
		})
	}
}

func TestFollowOnErrorsDoNotCrowdOutTheirCause(t *testing.T) {
	problems := problemsOf(t, map[string]string{
		"a.json": "[" + repeated(`{"name": "C#", "keywords": "swift"},`, 2*diag.MaxKept) + "]",
		"z.json": `{"keyword": "swift"`,
	})
	if !problems[0].Unreadable || slices.ContainsFunc(problems[1:], func(d link.Diagnostic) bool { return !d.More }) {
		t.Errorf("got %.400s", problems)
	}
}

func TestAHugeValueIsNotQuotedWhole(t *testing.T) {
	huge := strings.Repeat("x", 1<<20)
	text := problemsOf(t, map[string]string{"a.json": `{"name": "` + huge + `", "keywords": "` + huge + `"}`}).Error()
	if len(text) > 4000 || !strings.Contains(text, "unknown keyword") {
		t.Errorf("got %d bytes", len(text))
	}
}
