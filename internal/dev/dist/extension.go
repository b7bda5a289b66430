package main

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

const extensionFolder = "editors/vscode"

var extensionSources = []string{"package.json", "package-lock.json", "extension.cjs", "README.md", ".vscodeignore"}

// releaseNumber finds the part of a version that VS Code accepts.
var releaseNumber = regexp.MustCompile(`^v?(\d+\.\d+\.\d+)`)

// extension returns the VS Code extension as a .vsix. Each library in it has its licence beside it.
func extension(scratch, version string) ([]byte, error) {
	dir, number := filepath.Join(scratch, "vscode"), ""
	if m := releaseNumber.FindStringSubmatch(version); m != nil {
		number = m[1]
	}
	if err := copyExtension(dir); err != nil {
		return nil, err
	}
	for _, args := range [][]string{
		{"npm", "ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"},
		{"npm", "version", cmp.Or(number, "0.0.0"), "--allow-same-version", "--no-git-tag-version"},
		{"node", "node_modules/@vscode/vsce/vsce", "package", "--no-yarn", "--out", "../cantrip.vsix"},
	} {
		cmd := exec.Command(args[0], args[1:]...)
		// With a date, vsce sorts its files.
		cmd.Dir, cmd.Env = dir, append(os.Environ(), fmt.Sprint("SOURCE_DATE_EPOCH=", modified.Unix()))
		if output, err := cmd.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%s: %w\n%s", cmd, err, output)
		}
	}
	return rezipped(filepath.Join(scratch, "cantrip.vsix"))
}

func copyExtension(dir string) error {
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	paths := []string{"LICENSE"}
	for _, name := range extensionSources {
		paths = append(paths, filepath.Join(extensionFolder, name))
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, filepath.Base(path)), data, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// rezipped returns a zip without the traces of this machine's umask, time zone, locale and zlib.
func rezipped(path string) ([]byte, error) {
	z, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = z.Close() }()
	var files []file
	err = fs.WalkDir(z, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(z, name)
		files = append(files, file{name, 0o644, data})
		return err
	})
	if err != nil {
		return nil, err
	}
	return zipped("", files)
}
