package cantrip_test

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// folders lists all of internal/, and what the packages of each folder may import from the
// other folders: a whole one, or just one package of it. Tests may import anything.
var folders = map[string]string{
	"diag":     "base",
	"base":     "diag",
	"compiler": "base diag",
	"kernel":   "base/unicode15",
	"pack":     "base diag compiler kernel playtest/scenario",
	"playtest": "base diag compiler kernel pack",
	"query":    "base diag compiler kernel pack playtest",
	"convert":  "base diag kernel pack query",
	"web":      "base diag kernel pack playtest query release/build",
	"cli":      "base diag kernel pack playtest query web/server",
	"release":  "base diag kernel pack cli",
	"dev":      "base diag compiler kernel pack playtest query",
}

func TestEveryInternalFolderHasItsLayer(t *testing.T) {
	entries, err := os.ReadDir("internal")
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		if e.IsDir() && folders[e.Name()] == "" {
			t.Errorf("internal/%s is not one of the folders: put it into the one that it serves", e.Name())
		}
	}
}

func TestFoldersImportOnlyWhatTheyMay(t *testing.T) {
	const internal = module + "/internal/"
	for _, pkg := range allPackages(t) {
		within, isInternal := strings.CutPrefix(pkg.PkgPath, internal)
		folder, _, _ := strings.Cut(within, "/")
		allowed := append(strings.Fields(folders[folder]), folder)
		for path := range pkg.Imports {
			imported, ok := strings.CutPrefix(path, internal)
			if !ok {
				continue
			}
			isUnder := func(prefix string) bool { return strings.HasPrefix(imported+"/", prefix+"/") }
			if isInternal && !slices.ContainsFunc(allowed, isUnder) || !isInternal && isUnder("dev") {
				t.Errorf("%s imports %s", pkg.PkgPath, path)
			}
		}
	}
}
