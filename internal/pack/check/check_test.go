package check_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// wanted matches a comment such as: // want `"powr"` did you mean "power"
// The diagnostic must begin at the text in back quotes, and hold the rest.
var wanted = regexp.MustCompile("// want `([^`]*)` (.*)")

// TestProblems checks the packs in each archive of testdata, the first as the
// game and the others as its mods. It wants just the problems that are noted on
// their lines.
func TestProblems(t *testing.T) {
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("no test data", err)
	}
	for _, path := range archives {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			problems := checkArchive(t, archive)
			for _, f := range archive.Files {
				for i, line := range strings.Split(string(f.Data), "\n") {
					if m := wanted.FindStringSubmatch(line); m != nil {
						problems = take(t, problems, f.Name, i+1, m[1], m[2])
					}
				}
			}
			for _, d := range problems {
				t.Errorf("not wanted: %v", d)
			}
		})
	}
}

func checkArchive(t *testing.T, archive *txtar.Archive) link.Diagnostics {
	fsys, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	var packs []*source.Pack
	for _, f := range archive.Files {
		if dir, ok := strings.CutSuffix(f.Name, "/pack.json"); ok && !strings.Contains(dir, "/") {
			sub, _ := fs.Sub(fsys, dir)
			p, err := source.Read(sub, dir)
			if err != nil {
				return err.(link.Diagnostics)
			}
			packs = append(packs, p)
		}
	}
	_, problems := check.Packs(packs[0], packs[1:]...)
	return problems
}

func take(t *testing.T, problems link.Diagnostics, file string, line int, at, text string) link.Diagnostics {
	i := slices.IndexFunc(problems, func(d link.Diagnostic) bool {
		got, _ := d.File.Position(d.Offset)
		return filepath.ToSlash(d.File.Path) == file && got == line && strings.HasPrefix(d.File.Text[d.Offset:], at) &&
			strings.Contains(fmt.Sprintf("%s: %s: %s; %s", d.Severity, d.Card, d.Message, d.Suggestion), text)
	})
	if i < 0 {
		t.Errorf("%s:%d: nothing at %s says %s", file, line, at, text)
		return problems
	}
	return slices.Delete(problems, i, i+1)
}

// FuzzPack feeds the whole front end any manifest, definitions and scenarios. It
// must never panic, and every problem must lie inside its file.
func FuzzPack(f *testing.F) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files[1:] {
			f.Add(archive.Files[0].Data, file.Data, file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, manifest, definitions, scenarios []byte) {
		p, err := source.Read(fstest.MapFS{
			"pack.json": {Data: manifest}, "cards.json": {Data: definitions}, "cards.test.json": {Data: scenarios},
		}, "fuzz")
		problems, _ := err.(link.Diagnostics)
		if err == nil {
			_, problems = check.Packs(p)
		}
		for _, d := range problems {
			if d.Offset < 0 || d.Offset > len(d.File.Text) || d.Message == "" || d.String() == "" {
				t.Errorf("a problem has no place or no message: %+v", d)
			}
		}
	})
}
