package paritytest

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// TestLanguage compares bodies that use helpers, methods, interfaces and
// generics with the same source under Go.
func TestLanguage(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	for _, name := range []string{"language", "everyday"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			compareWithGo(t, "testdata/"+name+".txtar")
		})
	}
}

// compareWithGo runs an archive whose first file holds the helpers.
func compareWithGo(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var cases []Case
	for _, f := range archive.Files[1:] {
		cases = append(cases, Case{Name: f.Name, Text: string(f.Data), Lib: string(archive.Files[0].Data)})
	}
	want := underGo(t, cases)
	reports := Run(t, cases)
	checkProbesChangeNothing(t, cases, reports)
	checkStillFits(t, strings.TrimSuffix(filepath.Base(path), ".txtar"), cases, reports)
	for i, r := range reports {
		if ran(t, cases[i], r) && (r.Compiled.Result != want[i] || r.Compiled.Fault != "") {
			t.Errorf("%s:\n got %+v\nwant %s", cases[i].Name, r.Compiled, want[i])
		}
	}
}

// ran fails the test unless the case was accepted and both back ends agree.
func ran(t *testing.T, c Case, r Report) bool {
	t.Helper()
	for _, p := range r.Problems {
		t.Errorf("%s is refused: %v", c.Name, p)
	}
	if d := r.Difference(); d != "" {
		t.Errorf("%s:\n%s", c.Name, d)
	}
	return len(r.Problems) == 0 && r.Difference() == ""
}

// underGo returns the results of cases with one lib, as plain Go.
func underGo(t *testing.T, cases []Case) []string {
	t.Helper()
	var source strings.Builder
	source.WriteString(`package main
import ("cmp"; "encoding/json"; "errors"; "fmt"; "iter"; "maps"; "math"; "os"; "slices"; "sort"; "strconv"; "strings")
` + cases[0].Lib + "\nfunc main() { json.NewEncoder(os.Stdout).Encode([]string{\n")
	for _, c := range cases {
		fmt.Fprintf(&source, "func() string {\n%s\n}(),\n", c.Text)
	}
	source.WriteString("}) }\n")
	file := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(source.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := output(exec.Command("go", "run", file))
	if err != nil {
		t.Fatal(err)
	}
	var results []string
	if err := json.Unmarshal(out, &results); err != nil {
		t.Fatal(err)
	}
	return results
}
