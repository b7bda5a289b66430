package jsonedit

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

func TestSetAndRemove(t *testing.T) {
	for _, c := range []struct{ text, path, value, want string }{
		{`{"a": 1 /* one */, "b": 2}`, "a", "7", `{"a": 7 /* one */, "b": 2}`},
		{`{"a": 1}`, "b", "2", `{"a": 1, "b": 2}`},
		{`{}`, "<b>", "2", `{"<b>": 2}`},
		{"{\n\t\"a\": 1 // one\n}", "b", "2", "{\n\t\"a\": 1, // one\n\t\"b\": 2\n}"},
		{"[\n  1, // one\n]", "1", "{\n  \"a\": 2\n}", "[\n  1, // one\n  {\n    \"a\": 2\n  },\n]"},
		{"[]\n", "0", "{\n  \"a\": 2\n}", "[\n  {\n    \"a\": 2\n  }\n]\n"},
		{`{"a": [{"b": 1}]}`, "a 0 b", "2", `{"a": [{"b": 2}]}`},
		{`{"a": 1, "b": 2}`, "a", "", `{"b": 2}`},
		{`{"a": 1, "b": 2}`, "b", "", `{"a": 1}`},
		{`{"a": 1}`, "a", "", `{}`},
		{`[1, 2,]`, "1", "", `[1,]`},
		{"[1 // one\n, 2]", "1", "", "[1 // one\n]"},
		{"[1 /* one */, 2]", "0", "", "[/* one */ 2]"},
		{"[1, // one\n 2]", "1", "", "[1 // one\n]"},
		{"{\n}", "a", "1", "{\n  \"a\": 1\n}"},
		{"[ // none\n]", "0", "1", "[ // none\n  1\n]"},
		{"{\n  \"a\": 1, // one\n  \"b\": 2\n}", "b", "", "{\n  \"a\": 1 // one\n}"},
		{"{\n  \"a\": 1, // one\n  \"b\": 2\n}", "a", "", "{\n  // one\n  \"b\": 2\n}"},
		{"{\n  \"a\": 1, \"b\": 2,\n  \"c\": 3\n}", "b", "", "{\n  \"a\": 1,\n  \"c\": 3\n}"},
	} {
		got, err := Remove(c.text, strings.Fields(c.path))
		if c.value != "" {
			got, err = Set(c.text, strings.Fields(c.path), c.value)
		}
		if err != nil || got != c.want {
			t.Errorf("%s of %s: got %s (%v), want %s", c.path, c.text, got, err, c.want)
		}
	}
	if _, err := Set(`{"a": 1}`, Path{"a", "b"}, "2"); err == nil {
		t.Error("a key was added to a number")
	}
}

func setEffect(t *testing.T, text, value string) string {
	t.Helper()
	root, err := Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return SetLines(root.Get("effect"), value)
}

func TestSetLines(t *testing.T) {
	for _, c := range []struct{ text, value, want string }{
		{`{"effect": "\u0061()"}`, "a()", `{"effect": "\u0061()"}`},
		{`{"effect": "a()"}`, `b("<", 1 & 2)`, `{"effect": "b(\"<\", 1 & 2)"}`},
		{`{"effect": "a\nb"}`, "a\nc", `{"effect": "a\nc"}`},
		{"{\n  \"effect\": \"a\"\n}", "a\nb", "{\n  \"effect\": [\n    \"a\",\n    \"b\"\n  ]\n}"},
		{`{"effect": ["a", "c"]}`, "a\nb\nc", `{"effect": ["a", "b", "c"]}`},
		{"{\"effect\": [\n \"a\", // first\n \"c\" // last\n]}", "a\nb\nc", "{\"effect\": [\n \"a\", // first\n \"b\",\n \"c\" // last\n]}"},
	} {
		if got := setEffect(t, c.text, c.value); got != c.want {
			t.Errorf("%q in %s: got %s, want %s", c.value, c.text, got, c.want)
		}
	}
}

func TestAnyEditsKeepEveryComment(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, start := range []string{
		"{\"effect\": [ // #\n  \"a\", // #\n  /* # */ \"b\" /* #, */ ,\n  // #\n  \"c\" // #\n]}",
		"{\"effect\": [\"a\" /* # */, \"b\", // #\n \"c\",]}",
		"{\"effect\": [\n  \"a\"\n  , \"b\" // #\n  , \"c\"\n]}",
	} {
		for range 200 {
			text := start
			for range 5 {
				lines := make([]string, 1+random.IntN(5))
				for i := range lines {
					lines[i] = []string{"a", "b", "c", "", `"//"`}[random.IntN(5)]
				}
				want, before := strings.Join(lines, "\n"), text
				text = setEffect(t, text, want)
				root, err := Parse(text)
				if err != nil {
					t.Fatalf("%q in\n%s\ngave\n%s\n%v", want, before, text, err)
				}
				if got, _ := Lines(root.Get("effect")); got != want || strings.Count(text, "#") != strings.Count(start, "#") {
					t.Fatalf("%q in\n%s\ngave\n%s", want, before, text)
				}
			}
		}
	}
}

func TestEncodeKeepsTheEncoding(t *testing.T) {
	wide := func(order binary.ByteOrder) func(string) []byte {
		return func(s string) []byte {
			data, _ := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+s)))
			return data
		}
	}
	const old, now = "[\n\"é😀\",\n\"z\"\n]\n", "[\n\"è😀\",\n\"y\",\n\"z\"\n]\n"
	for name, save := range map[string]func(string) []byte{
		"UTF-8":           func(s string) []byte { return []byte(s) },
		"BOM, CRLF":       func(s string) []byte { return []byte("\ufeff" + strings.ReplaceAll(s, "\n", "\r\n")) },
		"CR":              func(s string) []byte { return []byte(strings.ReplaceAll(s, "\n", "\r")) },
		"mixed":           func(s string) []byte { return []byte(strings.ReplaceAll(s, "]\n", "]\r\n")) },
		"two BOMs":        func(s string) []byte { return []byte("\ufeff\ufeff" + s) },
		"UTF-16 unmarked": func(s string) []byte { return wide(binary.BigEndian)(s)[2:] },
		"UTF-16LE":        wide(binary.LittleEndian), "UTF-16BE": wide(binary.BigEndian),
	} {
		f, _ := jsontree.Decode("", save(old), new(diag.List))
		if got := Encode(save(old), f.Text, now); !bytes.Equal(got, save(now)) {
			t.Errorf("%s: got %q, want %q", name, got, save(now))
		}
	}
}
