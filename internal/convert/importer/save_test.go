package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func optionsFor(dir string) Options {
	return Options{Source: filepath.Join(dir, "..", "cards.csv"), Dir: dir}
}

func listOfSheet(sheet string) *cardfile.List {
	return must(cardfile.Read("cards.csv", []byte(sheet), cardfile.Options{}))
}

// importAll returns a pack that sheets were imported into.
func importAll(t *testing.T, sheets ...string) string {
	dir := filepath.Join(t.TempDir(), "wood")
	for _, sheet := range sheets {
		must(Import(listOfSheet(sheet), optionsFor(dir)))
	}
	return dir
}

// stopAfter does the first n writes of an import, and reports whether there are that many.
func stopAfter(t *testing.T, n int, dir, sheet string) bool {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	steps := saveSteps(dir, must(newImporter(listOfSheet(sheet), optionsFor(dir)).run()))
	lock := func() error { return os.WriteFile(filepath.Join(dir, lockName), nil, 0o666) }
	for _, step := range append(steps[:min(n, len(steps))], lock) {
		if err := step(); err != nil {
			t.Fatal(err)
		}
	}
	return n <= len(steps)
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	for _, entry := range must(os.ReadDir(dir)) {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = string(data)
	}
	return files
}

var versions = []string{
	"name,size,keywords,count\nElk,1,shy,1\nElk,2,,2\nFox,3,,1\nBat,4,,1\n",
	"name,size,speed,keywords,count\nElk,1,1,shy,3\nElk,2,2,sly,2\nFox,5,3,,1\nOwl,6,4,,1\n",
	"name,size,speed,keywords,count\nElk,1,1,shy,4\nElk,2,2,sly,2\nFox,7,3,,1\nYak,8,5,,1\n",
}

func TestAnImportMayStopBetweenAnyTwoWrites(t *testing.T) {
	short.Skip(t)
	for stopped := range 2 {
		for _, next := range versions[stopped : stopped+2] {
			// The stopped import has either happened whole, or not at all.
			without := contents(importAll(t, append(versions[:stopped:stopped], next)...))
			with := contents(importAll(t, append(versions[:stopped+1:stopped+1], next)...))
			for n := 0; ; n++ {
				dir := importAll(t, versions[:stopped]...)
				if !stopAfter(t, n, dir, versions[stopped]) {
					break
				}
				must(Import(listOfSheet(next), optionsFor(dir)))
				if got := contents(dir); !cmp.Equal(got, without) && !cmp.Equal(got, with) {
					t.Errorf("import %d, stopped after %d writes:\n%s", stopped, n, cmp.Diff(with, got))
				}
			}
		}
	}
}

func TestAnEditAfterAStoppedImportStays(t *testing.T) {
	want := strings.Replace(contents(importAll(t, versions[:2]...))["cards.json"], `"size": 1`, `"size": 99`, 1)
	for n := 0; ; n++ {
		dir := importAll(t, versions[0])
		if !stopAfter(t, n, dir, versions[1]) {
			break
		}
		edited := strings.Replace(contents(dir)["cards.json"], `"size": 1`, `"size": 99`, 1)
		if err := os.WriteFile(filepath.Join(dir, "cards.json"), []byte(edited), 0o666); err != nil {
			t.Fatal(err)
		}
		r := must(Import(listOfSheet(versions[1]), optionsFor(dir)))
		if diff := cmp.Diff(want, contents(dir)["cards.json"]); diff != "" || r.Problems.Err() != nil {
			t.Errorf("stopped after %d writes: %v\n%s", n, r.Problems, diff)
		}
	}
}

func TestImportsAtOnceAllArrive(t *testing.T) {
	const imports = 8
	dir := importAll(t)
	var group sync.WaitGroup
	for i := range imports {
		group.Go(func() {
			if _, err := Import(listOfSheet(fmt.Sprintf("name,size\nElk %d,1\n", i)), optionsFor(dir)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if files := contents(dir); strings.Count(files["cards.json"], "Elk") != imports || len(files) != 3 {
		t.Errorf("want %d cards, a manifest and a record, got %q", imports, files)
	}
}
