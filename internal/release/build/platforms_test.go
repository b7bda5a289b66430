package build

import (
	"bytes"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// A fixture has the tool, and the releases that it has built so far.
type fixture struct {
	dir, tool, root string
}

// TestPlatforms builds one release at a time, since each target compiles the
// standard library anew.
func TestPlatforms(t *testing.T) {
	if os.Getenv("CANTRIP_PLATFORMS") != "1" {
		t.Skip("skipped: set CANTRIP_PLATFORMS=1 to build for every target, which is slow and needs Linux, node and qemu-aarch64")
	}
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	w := fixture{dir: t.TempDir(), root: root}
	w.tool = filepath.Join(w.dir, "cantrip")
	run(t, exec.Command("go", "build", "-o", w.tool, module+"/cmd/cantrip"))
	t.Run("digest", w.digest)
	t.Run("module", w.module)
	t.Run("formats", w.formats)
	t.Run("ios", w.ios)
	t.Run("reproducible", w.reproducible)
}

func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%.2000s", cmd, err, &stderr, output)
	}
	return string(output)
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// release returns the path of a pack's release, which it builds only once.
func (w fixture) release(t *testing.T, pack string, target Target, flags ...string) string {
	t.Helper()
	path := filepath.Join(w.dir, target.OS, target.Arch, filepath.Base(pack)+strings.Join(flags, ""))
	if target.Arch == "wasm" {
		path += ".wasm"
	}
	if _, err := os.Stat(path); err != nil {
		run(t, exec.Command(w.tool, append([]string{"build", pack, "-o", path, "--target", target.String()}, flags...)...))
	}
	return path
}

func (w fixture) digest(t *testing.T) {
	goRoot := strings.TrimSpace(run(t, exec.Command("go", "env", "GOROOT")))
	for _, pack := range []string{"duel", "delve"} {
		t.Run(pack, func(t *testing.T) {
			wasm := w.release(t, pack, browser)
			ways := []struct {
				name    string
				command []string
			}{
				{"the tool", []string{w.tool, "sim", pack}},
				{"native", []string{w.release(t, pack, Target{}.resolved()), "sim"}},
				{"arm64", []string{"qemu-aarch64", w.release(t, pack, Target{"linux", "arm64"}), "sim"}},
				{"the module", []string{"node", modulePath(wasm), "sim"}},
				{"Go's own runner", []string{"node", filepath.Join(goRoot, "lib", "wasm", "wasm_exec_node.js"), wasm, "sim"}},
				{"wasip1", []string{"node", "testdata/wasi.mjs", w.release(t, pack, Target{"wasip1", "wasm"}), "sim"}},
			}
			var want string
			for _, way := range ways {
				cmd := exec.Command(way.command[0], append(way.command[1:], "--games", "200", "--seed", "5", "--json")...)
				cmd.Env = []string{} // Go's runner has room for only 8 KiB of it.
				var report struct {
					Games, Decisions int
					Digest           string
				}
				if err := json.Unmarshal([]byte(run(t, cmd)), &report); err != nil || report.Games != 200 || report.Digest == "" {
					t.Fatalf("%s: %v, in %+v", way.name, err, report)
				}
				got := fmt.Sprintf("%+v", report)
				t.Log(way.name, got)
				if want == "" {
					want = got
				} else if got != want {
					t.Errorf("%s gives %s, want %s", way.name, got, want)
				}
			}
		})
	}
}

func (w fixture) module(t *testing.T) {
	mjs := modulePath(w.release(t, "duel", browser))
	t.Run("a whole game is the same as natively", func(t *testing.T) {
		var sides [2]strings.Builder
		lines := slices.Collect(strings.Lines(run(t, exec.Command("node", "testdata/play.mjs", mjs))))
		for i, line := range lines {
			sides[i%2].WriteString(line)
		}
		if len(lines) < 20 || !strings.Contains(lines[len(lines)-1], `"result"`) {
			t.Fatalf("the game has %d lines, or no result", len(lines))
		}
		for _, cmd := range []*exec.Cmd{exec.Command(w.release(t, "duel", Target{}.resolved()), "client"), exec.Command("node", mjs, "client")} {
			cmd.Stdin = strings.NewReader(sides[0].String())
			if run(t, cmd) != sides[1].String() {
				t.Errorf("%v gives other replies", cmd)
			}
		}
	})
	t.Run("a fault leaves the session alive", func(t *testing.T) {
		run(t, exec.Command("node", "testdata/fault.mjs", modulePath(w.release(t, "testdata/abyss", browser))))
	})
	t.Run("the exit status comes through", func(t *testing.T) {
		cmd := exec.Command("node", mjs, "sim", "--games", "0")
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !bytes.Contains(output, []byte("at least 1")) {
			t.Errorf("%v: %s", cmd.ProcessState, output)
		}
	})
	t.Run("an update is downloaded", func(t *testing.T) {
		dir := t.TempDir()
		var packed struct{ SHA256 string }
		if err := json.Unmarshal([]byte(run(t, exec.Command(w.tool, "pack", "duel", "-o", filepath.Join(dir, "new.zip"), "--json"))), &packed); err != nil {
			t.Fatal(err)
		}
		server := httptest.NewServer(http.FileServer(http.Dir(dir)))
		defer server.Close()
		run(t, exec.Command("node", mjs, "sim", "--games", "1", "--update", server.URL+"/new.zip", "--sha256", packed.SHA256))
	})
	t.Run("a moddable release interprets a mod", func(t *testing.T) {
		packs := filepath.Join(w.root, "internal", "dev", "testpacks", "packs")
		mod := filepath.Join(packs, "hive-mod")
		moddable := modulePath(w.release(t, filepath.Join(packs, "hive"), browser, "--moddable"))
		if output := run(t, exec.Command("node", moddable, "test", mod, "--mod", mod)); !strings.Contains(output, " 0 failed") {
			t.Error(output)
		}
	})
}

func (w fixture) formats(t *testing.T) {
	for _, target := range targets {
		t.Run(target.String(), func(t *testing.T) {
			data := read(t, w.release(t, "duel", target))
			if got := formatOf(data); got != target {
				t.Errorf("the file is for %v", got)
			}
			if !isRelease(data) {
				t.Error("the next build would refuse to replace it")
			}
		})
	}
}

// formatOf tells a program's target from its file format alone.
func formatOf(data []byte) Target {
	if f, err := elf.NewFile(bytes.NewReader(data)); err == nil {
		arch := map[elf.Machine]string{elf.EM_X86_64: "amd64", elf.EM_AARCH64: "arm64"}[f.Machine]
		switch interpreter := f.Section(".interp"); {
		case interpreter == nil:
			return Target{"linux", arch}
		case f.Type == elf.ET_DYN && bytes.HasPrefix(data[interpreter.Offset:], []byte("/system/bin/linker64")):
			return Target{"android", arch}
		}
	}
	if f, err := macho.NewFile(bytes.NewReader(data)); err == nil {
		return Target{"darwin", map[macho.Cpu]string{macho.CpuAmd64: "amd64", macho.CpuArm64: "arm64"}[f.Cpu]}
	}
	if f, err := pe.NewFile(bytes.NewReader(data)); err == nil {
		return Target{"windows", map[uint16]string{pe.IMAGE_FILE_MACHINE_AMD64: "amd64", pe.IMAGE_FILE_MACHINE_ARM64: "arm64"}[f.Machine]}
	}
	if bytes.HasPrefix(data, []byte("\x00asm")) {
		switch imports := data[:4096]; {
		case bytes.Contains(imports, []byte("gojs")):
			return browser
		case bytes.Contains(imports, []byte("wasi_snapshot_preview1")):
			return Target{"wasip1", "wasm"}
		}
	}
	return Target{}
}

// ios only compiles, since linking takes Apple's tools.
func (w fixture) ios(t *testing.T) {
	cmd := exec.Command("go", "build", "-trimpath", ".", "./engine/...", "./cards/client", "./internal/pack/shipped")
	cmd.Dir, cmd.Env = w.root, append(os.Environ(), "GOOS=ios", "GOARCH=arm64", "CGO_ENABLED=0")
	run(t, cmd)
}

// reproducible builds a pack twice, the second time from a copy elsewhere, with
// an empty cache and every setting that could get into the program.
func (w fixture) reproducible(t *testing.T) {
	eights := os.DirFS(filepath.Join(w.root, "cards", "packs", "eights"))
	here, there := t.TempDir(), t.TempDir()
	if os.CopyFS(filepath.Join(here, "a"), eights) != nil || os.CopyFS(filepath.Join(there, "deep", "b"), eights) != nil {
		t.Fatal("the pack cannot be copied")
	}
	// What the user's file says of where modules come from has to stay.
	settings, _ := os.ReadFile(strings.TrimSpace(run(t, exec.Command("go", "env", "GOENV"))))
	if err := write(filepath.Join(there, "env"), append(settings, "\nGOEXPERIMENT=jsonv2\nGOWASM=satconv\nGOFIPS140=latest\n"...)); err != nil {
		t.Fatal(err)
	}
	env := append(os.Environ(), "GOENV="+filepath.Join(there, "env"), "TMPDIR="+there, "TZ=Asia/Tokyo", "CGO_ENABLED=1",
		"GOAMD64=v3", "GOARM64=v8.2", "GOFLAGS=-tags=netgo", "GOOS=plan9")
	for _, target := range []Target{{"linux", "amd64"}, {"linux", "arm64"}, browser} {
		t.Run(target.String(), func(t *testing.T) {
			first := exec.Command(w.tool, "build", "a", "-o", "game.wasm", "--target", target.String())
			second := exec.Command(w.tool, "build", filepath.Join(there, "deep", "b"), "-o", "out/game.wasm", "--target", target.String())
			// One empty cache makes the point, and each costs a whole compilation.
			first.Dir, second.Dir, second.Env = here, there, env
			if target.Arch == runtime.GOARCH {
				second.Env = append(slices.Clip(env), "GOCACHE="+t.TempDir())
			}
			run(t, second)
			run(t, first)
			for _, name := range []string{"game.wasm", "game.mjs"} {
				if name == "game.mjs" && target != browser {
					continue
				}
				if !bytes.Equal(read(t, filepath.Join(here, name)), read(t, filepath.Join(there, "out", name))) {
					t.Errorf("%s differs", name)
				}
			}
		})
	}
}
