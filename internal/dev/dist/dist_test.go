package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// slow has a test run in the module's root, and only under make platforms.
func slow(t *testing.T) {
	if os.Getenv("CANTRIP_PLATFORMS") != "1" {
		t.Skip("skipped: set CANTRIP_PLATFORMS=1 to build and install the tool, which is slow and needs Linux, git and npm")
	}
	t.Chdir("../../..")
}

func call(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, output)
	}
	return string(output)
}

// use makes a game in an empty folder.
func use(t *testing.T, tool, version string) {
	dir, env := t.TempDir(), []string{"CANTRIP_CACHE=" + t.TempDir()}
	for _, step := range []struct{ call, want string }{
		{"cantrip version --json", `"version":"` + version},
		{"cantrip init mygame", "mygame"},
		{"cantrip test mygame --json", `"backend":"compiled","status":"pass"`},
		{"cantrip sim mygame --games 100 --json", `"backend":"compiled"`},
		{"cantrip build mygame -o game", "game"},
		{"./game sim --games 100 --json", `"faults":0`},
	} {
		words := strings.Fields(step.call)
		if words[0] == "cantrip" {
			words[0] = tool
		}
		if output := call(t, dir, env, words[0], words[1:]...); !strings.Contains(output, step.want) {
			t.Errorf("%s printed no %s:\n%s", step.call, step.want, output)
		}
	}
}

func TestInstallFromArchive(t *testing.T) {
	slow(t)
	dir, again, top := t.TempDir(), t.TempDir(), "cantrip-v1.2.3-linux-"+runtime.GOARCH
	check(t, run(dir, "v1.2.3", []string{"linux/" + runtime.GOARCH}))
	check(t, run(again, "v1.2.3", []string{"linux/" + runtime.GOARCH}))
	if checked := call(t, dir, nil, "sha256sum", "--check", filepath.Join(again, "SHA256SUMS")); !strings.Contains(checked, "cantrip-v1.2.3.vsix") {
		t.Errorf("the extension has no checksum:\n%s", checked)
	}
	call(t, dir, nil, "tar", "-xzf", top+".tar.gz")
	for _, name := range []string{"LICENSE", "docs/reference/packs.md", "cards/packs/duel.md", "completions/_cantrip", "licences/github.com/traefik/yaegi/LICENSE"} {
		_, err := os.Stat(filepath.Join(dir, top, name))
		check(t, err)
	}
	use(t, filepath.Join(dir, top, "cantrip"), `v1.2.3"`)
}

func TestInstallFromGit(t *testing.T) {
	slow(t)
	// The repository has the files as they are now, committed or not.
	repository, home := t.TempDir(), t.TempDir()
	git := func(args ...string) {
		call(t, ".", nil, "git", append([]string{
			"--git-dir", filepath.Join(repository, ".git"), "--work-tree", ".", "-c", "user.name=test", "-c", "user.email=test@example.com",
		}, args...)...)
	}
	call(t, repository, nil, "git", "init")
	git("add", "--all")
	git("commit", "--message", "Test", "--no-gpg-sign")
	git("tag", "v0.0.1")

	// A module cache of its own keeps that version out of the user's, which serves the rest.
	call(t, ".", nil, "go", "mod", "download")
	settings := strings.Fields(call(t, ".", nil, "go", "env", "GOMODCACHE", "GOPROXY"))
	const module = "github.com/cantrip-cards/cantrip"
	call(t, home, []string{
		"GOBIN=" + home, "GOMODCACHE=" + filepath.Join(home, "modules"), "GOFLAGS=-modcacherw -trimpath", "CGO_ENABLED=0",
		"GOPROXY=file://" + settings[0] + "/cache/download," + settings[1], "GOPRIVATE=github.com/cantrip-cards",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		"GIT_ALLOW_PROTOCOL=file",
	}, "go", "install", module+"/cmd/cantrip@v0.0.1")
	use(t, filepath.Join(home, "cantrip"), `v0.0.1"`)
}

func TestZipKeepsFilesAndModes(t *testing.T) {
	data, err := zipped("top", []file{{"cantrip.exe", 0o755, []byte("program")}})
	check(t, err)
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	check(t, err)
	if got, err := fs.ReadFile(z, "top/cantrip.exe"); string(got) != "program" || z.File[0].Mode() != 0o755 {
		t.Errorf("got %q with the mode %v, %v", got, z.File[0].Mode(), err)
	}
}
