package compile_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/toy/toyapi"
	"github.com/cantrip-cards/cantrip/jsonbody"
	"github.com/cantrip-cards/cantrip/jsonbody/compile"
)

func read(t *testing.T, text, lib string) *jsonbody.Set {
	t.Helper()
	files := fstest.MapFS{"a.json": {Data: []byte(text)}, "lib/b.go": {Data: []byte(lib)}}
	set, err := jsonbody.Read(files, "", jsonbody.Format{Label: "name", Bodies: map[string]*body.Signature{
		"do":    {Params: "table Table"},
		"score": {Params: "table Table", Result: "int", Query: true},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestCheckFindsEveryProblem(t *testing.T) {
	set := read(t, `[
{"name": "Typo", "do": "table.Log(\"é\", tabel)"},
{"name": "Query", "score": ["table.Bump(1)", "return 1"]},
{"name": "Literal", "do": "table.Find(\"dog\")"},
{"name": "Thread", "do": "go table.Score()"},
{"name": "Fine", "score": "table.Score()"}]`, "var unreached int")
	set.Scope.Literal = func(_ body.LiteralKind, text string) (body.Value, error) {
		return nil, fmt.Errorf("no piece is called %s", text)
	}
	var got []string
	for _, d := range compile.Check(toyapi.API(), set) {
		line, col := d.File.Position(d.Offset)
		got = append(got, fmt.Sprintf("%s:%d:%d %s", filepath.ToSlash(d.File.Path), line, col, d.Card))
	}
	want := []string{"a.json:2:42 Typo", "a.json:3:36 Query", "a.json:4:39 Literal", "a.json:5:27 Thread", "lib/b.go:1:1 "}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestGenerate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	err := compile.Generate(toyapi.API(), read(t, `{"do": "tabel"}`, ""), dir, "code")
	if _, ok := errors.AsType[jsonbody.Diagnostics](err); !ok {
		t.Errorf("a broken body gives %v", err)
	}
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a broken body was written: %v", err)
	}

	set := read(t, `{"do": "table.Bump(1)"}`, "")
	if err := compile.Generate(toyapi.API(), set, dir, "code"); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "registry.go")
	text, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(text), "\npackage code\n") || !strings.Contains(string(text), set.Units()[0].Key().String()) {
		t.Errorf("the registry is %s, %v", text, err)
	}

	if err := os.WriteFile(file, []byte("package code"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := compile.Generate(toyapi.API(), set, dir, "code"); err == nil || !strings.Contains(err.Error(), "in the way") {
		t.Errorf("somebody's own file gives %v", err)
	}
}
