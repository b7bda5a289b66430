package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const tool = "./cmd/cantrip"

// A file is one of an archive's.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// goCommand runs the go command with no setting of this machine's that could get into a program.
func goCommand(env []string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Env = slices.Concat(os.Environ(), []string{"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-trimpath", "GOAMD64=v1", "GOARM64=v8.0"}, env)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return output, nil
}

// sharedFiles returns the manual, the licence and the shells' completions.
func sharedFiles() (files []file, err error) {
	names := []string{"README.md", "CHANGELOG.md", "LICENSE"}
	for _, pattern := range []string{"docs/*.md", "docs/*/*", "cards/packs/*.md"} {
		pages, err := fs.Glob(os.DirFS("."), pattern)
		if err != nil {
			return nil, err
		}
		names = append(names, pages...)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, 0o644, data})
	}
	for _, shell := range [][2]string{{"bash", "cantrip.bash"}, {"fish", "cantrip.fish"}, {"powershell", "cantrip.ps1"}, {"zsh", "_cantrip"}} {
		script, err := goCommand(nil, "run", tool, "completion", shell[0])
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + shell[1], 0o644, script})
	}
	return files, nil
}

// toolFiles returns the program for a platform, and the licences of what it links.
func toolFiles(scratch, version, system, processor string) ([]file, error) {
	name, env := "cantrip", []string{"GOOS=" + system, "GOARCH=" + processor}
	if system == "windows" {
		name += ".exe"
	}
	built := filepath.Join(scratch, name)
	if _, err := goCommand(env, "build", "-buildvcs=false", "-ldflags=-s -w -X main.version="+version, "-o", built, tool); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(built)
	if err != nil {
		return nil, err
	}
	notices, err := licences(env)
	return append([]file{{name, 0o755, program}}, notices...), err
}

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

func licences(env []string) (files []file, err error) {
	const each = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{else}}go {{.Root}}{{end}}`
	list, err := goCommand(env, "list", "-deps", "-f", each, tool)
	if err != nil {
		return nil, err
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(list)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || !licenceFile.MatchString(e.Name()) })
		// Debian keeps Go's own licence elsewhere.
		if len(entries) == 0 && module != "go" {
			return nil, fmt.Errorf("%s has no licence to pass on", module)
		}
		for _, e := range entries {
			data, err := os.ReadFile(filepath.Join(dir, e.Name()))
			if err != nil {
				return nil, err
			}
			files = append(files, file{path.Join("licences", module, e.Name()), 0o644, data})
		}
	}
	return files, nil
}
