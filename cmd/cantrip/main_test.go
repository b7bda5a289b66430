package main

import (
	"bytes"
	"debug/buildinfo"
	"debug/elf"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"cantrip": main}) }

// TestScripts runs the command-line stories in testdata, each in a folder
// outside the checkout.
func TestScripts(t *testing.T) {
	short.Skip(t)
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GONOSUMDB", "GOFLAGS", "GOTOOLCHAIN"}
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			for i, value := range strings.Split(string(values), "\n")[:len(names)] {
				env.Setenv(names[i], value)
			}
			env.Setenv("CANTRIP_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("MODULE", root)
			env.Setenv("PACKS", filepath.Join(root, "internal", "dev", "testpacks", "packs"))
			files := httptest.NewServer(http.FileServer(http.Dir(env.WorkDir)))
			env.Defer(files.Close)
			env.Setenv("URL", files.URL)
			tool, err := exec.LookPath("cantrip")
			env.Setenv("PATH_WITHOUT_GO", filepath.Dir(tool))
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "lean": lean, "replace": replace, "capture": capture, "appears": appears,
		},
		Condition: func(name string) (bool, error) {
			if name != "platforms" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return os.Getenv("CANTRIP_PLATFORMS") != "", nil
		},
	})
}

// status N PROGRAM ARGS... runs a program, which must exit with N and no stack trace.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit := (*exec.ExitError)(nil); errors.As(ts.Exec(args[1], args[2:]...), &exit) {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("the exit status is %d, want %s and no stack trace", got, args[0])
	}
}

// capture NAME PATTERN sets a variable to the pattern's group in the last output.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	m := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if m == nil {
		ts.Fatalf("the output has no %s", args[1])
	}
	ts.Setenv(args[0], m[1])
}

// appears FILE waits for a program in the background to write a file.
func appears(ts *testscript.TestScript, _ bool, args []string) {
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
		if info, err := os.Stat(ts.MkAbs(args[0])); err == nil && info.Size() > 0 {
			return
		}
	}
	ts.Fatalf("%s was never written", args[0])
}

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o666))
}

// lean PROGRAM checks that a program is static and links none of the tools.
func lean(ts *testscript.TestScript, negated bool, args []string) {
	path := ts.MkAbs(args[0])
	if !strings.Contains(args[0], "/") {
		path, _ = exec.LookPath(args[0])
	}
	if err := checkLean(path); (err != nil) != negated {
		ts.Fatalf("lean %s: %v", args[0], err)
	}
}

func checkLean(path string) error {
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// The names of a package's functions are in every program that links it.
	for _, tool := range []string{"traefik/yaegi", "dave/jennifer", "go/types.", "golang.org/x/tools", "nats-io"} {
		if bytes.Contains(program, []byte(tool)) {
			return fmt.Errorf("it holds %q", tool)
		}
	}
	if _, err := buildinfo.Read(bytes.NewReader(program)); err != nil || runtime.GOOS != "linux" {
		return err
	}
	f, err := elf.NewFile(bytes.NewReader(program))
	if err != nil {
		return err
	}
	for _, p := range f.Progs {
		if p.Type == elf.PT_INTERP || p.Type == elf.PT_DYNAMIC {
			return errors.New("it is linked dynamically")
		}
	}
	return nil
}
