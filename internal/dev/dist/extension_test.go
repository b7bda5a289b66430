package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestLockFilesNameNoRegistry(t *testing.T) {
	for _, dir := range []string{extensionFolder, ".ci/js"} {
		lock, err := os.ReadFile(filepath.Join("../../..", dir, "package-lock.json"))
		check(t, err)
		if bytes.Contains(lock, []byte(`"resolved"`)) {
			t.Errorf("write the lock file in %s again, with npm's --omit-lockfile-registry-resolved", dir)
		}
	}
}

func TestInstallExtension(t *testing.T) {
	slow(t)
	data, err := extension(t.TempDir(), "v1.2.3-4-gabc")
	check(t, err)
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	check(t, err)
	if manifest, err := fs.ReadFile(z, "extension.vsixmanifest"); !bytes.Contains(manifest, []byte(`Id="cantrip" Version="1.2.3"`)) {
		t.Errorf("the manifest is %s: %v", manifest, err)
	}
	libraries := 0
	for _, f := range z.File {
		dir := path.Dir(f.Name)
		parent := path.Base(path.Dir(dir))
		if path.Base(f.Name) != "package.json" || dir != "extension" && parent != "node_modules" && !strings.HasPrefix(parent, "@") {
			continue
		}
		libraries++
		entries, err := fs.ReadDir(z, dir)
		check(t, err)
		if strings.Contains(dir, "vsce") || !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return licenceFile.MatchString(e.Name()) }) {
			t.Errorf("%s has no licence, or is a tool of the build", dir)
		}
	}
	if libraries < 2 {
		t.Error("the package has no libraries")
	}

	dir := t.TempDir()
	check(t, os.CopyFS(dir, z))
	_, err = goCommand(nil, "build", "-o", filepath.Join(dir, "my tools", "cantrip"), tool)
	check(t, err)
	call(t, dir, nil, "./my tools/cantrip", "init", "game")
	call(t, ".", nil, "node", "internal/dev/dist/testdata/activate.cjs", dir)
}
