package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

func TestKernelExample(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	e := copyExample(t, "kernel", "registry")
	output := e.sameOnBoth()
	e.expect(output, `(?s)^  0: play Spark\n.*p2 loses 2 life and has 8\n.*Winners: \[p1\]`)
	e.lean()
	e.expect(e.run("go", "test", "-v"), `PASS: TestPack/Spark.*/compiled`)

	// Spark is the first option until the player has answered twice.
	const spark = `hurt(g, you.Opponent(), 2)`
	say := e.converse("dev")
	e.edit("pack/cards.json", spark, `hurt(g, you.Opponnt(), 2)`)
	e.expect(say("0"), `(?s)^pack.cards.json:2:44: Spark: .*Opponnt.*did you mean Opponent\?\np2 loses 2 life and has 8\n`)
	e.edit("pack/cards.json", `you.Opponnt(), 2`, `you.Opponent(), 5`)
	e.expect(say("1"), `^The cards have changed\.\n`)
	e.expect(say("1"), `^p2 loses 5 life and has 3\n`)

	if got := e.run("release"); got != output {
		t.Errorf("the release followed the folder, and not its own copy:\n%s", got)
	}
	e.edit("pack/cards.json", `you.Opponent(), 5`, `you.Opponnt(), 2`)
	e.expect(e.fail("dev"), `^pack.cards.json:2:44: Spark: `)
	e.expect(e.fail("go", "generate"), `(?m)^pack.cards.json:2:44: Spark: `)

	e.edit("pack/cards.json", `hurt(g, you.Opponnt(), 2)`, `for {}`)
	e.expect(e.fail("go", "run", "."), `^pack.cards.json:2:32: Spark: this body is new or changed`)
	e.run("go", "generate")
	e.expect(e.sameOnBoth(), `cards.json:2\b.*Spark.*out of steps`)
}

func TestPipelineExample(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	e := copyExample(t, "pipeline", "registry", "arenaapi")
	e.expect(e.sameOnBoth(), `(?s)^Troll strikes for 3: Hydra has 9\n.*Troll wins`)
	e.lean()
	for _, tags := range []string{"", "dev"} {
		linked := strings.Fields(e.run("go", "list", "-deps", "-tags="+tags))
		for _, ours := range []string{"", "/engine", "/effects", "/cards", "/internal/kernel", "/internal/pack/link"} {
			if slices.Contains(linked, "github.com/cantrip-cards/cantrip"+ours) {
				t.Errorf("with the tags %q it links cantrip%s", tags, ours)
			}
		}
	}

	e.edit("data/monsters.json", `foe, 3)`, `foe, 12)`)
	e.expect(e.run("dev"), `^Troll strikes for 12: Hydra has 0\nTroll wins`)

	e.edit("data/monsters.json", `self.Health() < 5`, `self.Helth() < 5`)
	const located = `(?s)data.monsters.json:6:22: Troll: .*did you mean Health\?`
	e.expect(e.fail("dev"), located)
	e.expect(e.fail("go", "generate"), located)

	e.edit("data/monsters.json", `self.Helth() < 5`, `self.Health() < 5`)
	e.edit("data/monsters.json", `foe, 12)`, `foe, 3)`)
	e.edit("data/monsters.json", `"  strike(self, foe, 2)"`, `"  for {}"`)
	e.expect(e.fail("go", "run", "."), `^data.monsters.json:17:12: Hydra: this body is new or changed`)
	e.run("go", "generate")
	e.build()
	compiled, interpreted := e.fail("release"), e.fail("dev")
	if compiled != interpreted {
		t.Errorf("compiled:\n%s\ninterpreted:\n%s", compiled, interpreted)
	}
	e.expect(compiled, `\ndata.monsters.json:18:14: Hydra: steps fault: out of steps`)
}

// An example is a copy of one, outside the checkout.
type example struct {
	t        *testing.T
	dir, bin string
}

// copyExample copies an example without its generated folders, and fails unless
// go generate brings them back as they are checked in.
func copyExample(t *testing.T, name string, generated ...string) *example {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	original := filepath.Join(root, "examples", name)
	e := &example{t, t.TempDir(), t.TempDir()}
	e.check(os.CopyFS(e.dir, os.DirFS(original)))
	for _, folder := range generated {
		e.check(os.RemoveAll(filepath.Join(e.dir, folder)))
	}
	e.run("go", "mod", "edit", "-replace", "github.com/cantrip-cards/cantrip="+root)
	e.run("go", "generate")
	for _, folder := range generated {
		want, got := e.contents(filepath.Join(original, folder)), e.contents(filepath.Join(e.dir, folder))
		if got != want {
			t.Errorf("examples/%s/%s is stale: run examples/generate.sh", name, folder)
		}
	}
	return e
}

func (e *example) contents(dir string) string {
	entries, err := os.ReadDir(dir)
	e.check(err)
	var all strings.Builder
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		e.check(err)
		all.WriteString(entry.Name() + "\n" + string(data))
	}
	return all.String()
}

func (e *example) check(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *example) expect(output, pattern string) {
	e.t.Helper()
	if !regexp.MustCompile(pattern).MatchString(output) {
		e.t.Fatalf("the output does not match %s:\n%s", pattern, output)
	}
}

func (e *example) edit(name, old, with string) {
	e.t.Helper()
	path := filepath.Join(e.dir, name)
	data, err := os.ReadFile(path)
	e.check(err)
	if !bytes.Contains(data, []byte(old)) {
		e.t.Fatalf("%s does not hold %q", name, old)
	}
	e.check(os.WriteFile(path, bytes.Replace(data, []byte(old), []byte(with), 1), 0o666))
}

// program returns the path of the dev or the release build.
func (e *example) program(build string) string { return filepath.Join(e.bin, build+".exe") }

func (e *example) command(name string, args ...string) *exec.Cmd {
	if name != "go" {
		name = e.program(name)
	}
	cmd := exec.CommandContext(e.t.Context(), name, args...)
	cmd.Dir = e.dir
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS=-buildvcs=false -mod=readonly")
	return cmd
}

func (e *example) run(name string, args ...string) string {
	e.t.Helper()
	output, err := e.command(name, args...).CombinedOutput()
	if err != nil {
		e.t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
	return string(output)
}

func (e *example) fail(name string, args ...string) string {
	e.t.Helper()
	output, err := e.command(name, args...).CombinedOutput()
	if err == nil || bytes.Contains(output, []byte("goroutine ")) {
		e.t.Fatalf("%s %q should fail with no stack trace:\n%s", name, args, output)
	}
	return string(output)
}

// build builds the release, and the first time the dev build, which has to
// follow every edit by itself.
func (e *example) build() {
	e.t.Helper()
	e.run("go", "build", "-ldflags=-w", "-o", e.program("release"))
	if _, err := os.Stat(e.program("dev")); err != nil {
		e.run("go", "build", "-ldflags=-w", "-tags=dev", "-o", e.program("dev"))
	}
}

// sameOnBoth builds and runs both programs, and returns their one output.
func (e *example) sameOnBoth() string {
	e.t.Helper()
	e.build()
	compiled, interpreted := e.run("release"), e.run("dev")
	if compiled != interpreted {
		e.t.Fatalf("compiled:\n%s\ninterpreted:\n%s", compiled, interpreted)
	}
	return compiled
}

func (e *example) lean() {
	e.t.Helper()
	if err := checkLean(e.program("release")); err != nil {
		e.t.Errorf("the release is not lean: %v", err)
	}
	if checkLean(e.program("dev")) == nil {
		e.t.Error("the dev build passes for lean too")
	}
}

// converse starts a program and waits for its first prompt. The function that it
// returns answers one, and gives all that is printed up to the next.
func (e *example) converse(name string) (say func(answer string) string) {
	cmd := e.command(name)
	in, err := cmd.StdinPipe()
	e.check(err)
	out, err := cmd.StdoutPipe()
	e.check(err)
	e.check(cmd.Start())
	e.t.Cleanup(func() { _ = cmd.Wait() }) // The end of the test has killed it.
	lines := bufio.NewScanner(out)
	listen := func() (text string) {
		for lines.Scan() && lines.Text() != "Your choice?" {
			text += lines.Text() + "\n"
		}
		return text
	}
	listen()
	return func(answer string) string {
		_, err := io.WriteString(in, answer+"\n")
		e.check(err)
		return listen()
	}
}
