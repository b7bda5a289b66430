package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// TestManual takes the code blocks of each page in turn, in an empty folder:
//
//   - A block of sh is run, line by line, with few games. A line that ends in "# fails" must
//     exit with 1. Of one that would wait or needs the network, only the flags are checked.
//   - A block of text after it must be among what that printed.
//   - A block of JSON or Go is written to the file that its first line or its fence names. If
//     that file holds EXAMPLE, the block takes its place. All such packs must pass in the end.
//   - A block whose fence names a file of the repository is an excerpt of that.
//   - A block whose fence says "abridged" or "diagram" is left alone, as is a transcript.
//   - A block of Lua is for TestNeovim.
//
// testdata/manual/PAGE.txtar has the files and the commands that a page takes for granted, or
// says "read" and the page that it goes on from.
func TestManual(t *testing.T) {
	short.Skip(t)
	cache := t.TempDir()
	for _, path := range manualPages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			r := &pageTest{t: t, dir: t.TempDir(), cache: cache}
			r.page(path)
			for _, pack := range r.packs {
				r.checkPack(pack)
			}
		})
	}
}

// manualPages returns the paths of all pages whose code blocks are tested.
func manualPages(t *testing.T) (paths []string) {
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md", "cards/packs/*.md"} {
		matches, err := filepath.Glob("../../" + pattern)
		if err != nil || len(matches) == 0 {
			t.Fatalf("there is no %s (%v)", pattern, err)
		}
		paths = append(paths, matches...)
	}
	return paths
}

// TestManualLinks follows every relative link to its file, and to its heading if it names one.
func TestManualLinks(t *testing.T) {
	for _, path := range append(manualPages(t), "../../CHANGELOG.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			r := &pageTest{t: t}
			r.checkLinks(filepath.Dir(path), r.read(path))
		})
	}
}

var (
	fenced   = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```$")
	indented = regexp.MustCompile(`(?m)^    (cantrip|\./)`)
	fileLine = regexp.MustCompile(`\A// (\S+/\S+\.(?:json|go))\n`)
	ours     = regexp.MustCompile(`^(cantrip|\./\w+) `)
	waits    = regexp.MustCompile(`^\S+ (dev|serve|worker) | --(watch|nats|update|resume|plugin|plugin-host)\b| build .*--target\b|https?://`)
	plays    = regexp.MustCompile(`^\S+ (sim|verify)\b`)
	pageLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	unlinked = regexp.MustCompile(`[^\w -]`)
)

// A pageTest runs the code blocks of one page.
type pageTest struct {
	t          *testing.T
	dir, cache string
	// printed is the output of the last block of commands.
	printed string
	packs   []string
}

func (r *pageTest) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *pageTest) read(path string) string {
	data, err := os.ReadFile(path)
	r.check(err)
	return string(data)
}

func (r *pageTest) write(name, text string) {
	path := filepath.Join(r.dir, name)
	if frame, _ := os.ReadFile(path); strings.Contains(string(frame), "EXAMPLE") {
		text = strings.Replace(string(frame), "EXAMPLE", text, 1)
	}
	r.check(errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)))
}

func (r *pageTest) page(path string) {
	text := r.read(path)
	r.prepare("testdata/manual/" + strings.TrimSuffix(filepath.Base(path), ".md") + ".txtar")
	if indented.MatchString(fenced.ReplaceAllString(text, "")) {
		r.t.Error("a command stands in an indented block, where it is not run")
	}
	for _, m := range fenced.FindAllStringSubmatch(text, -1) {
		r.block(m[1], m[2], m[3])
	}
}

var requiresBeside = regexp.MustCompile(`"requires": \{"(\w+)"`)

// checkPack loads a mod with the game that it requires.
func (r *pageTest) checkPack(pack string) {
	packs := pack
	if m := requiresBeside.FindStringSubmatch(r.read(filepath.Join(r.dir, pack, "pack.json"))); m != nil && slices.Contains(r.packs, m[1]) {
		packs = m[1] + " --mod " + pack
	}
	r.printed = ""
	r.run("cantrip check " + packs)
	if strings.Contains(r.printed, "warning") {
		r.t.Error(r.printed)
	}
	if tests, _ := filepath.Glob(filepath.Join(r.dir, pack, "*.test.json")); tests != nil {
		r.run("cantrip test --backend interp " + packs)
	}
}

func (r *pageTest) prepare(path string) {
	archive, err := txtar.ParseFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	r.check(err)
	for _, f := range archive.Files {
		r.write(f.Name, string(f.Data))
	}
	if page, ok := strings.CutPrefix(strings.TrimSpace(string(archive.Comment)), "read "); ok {
		r.page("../../docs/" + page + ".md")
	} else {
		r.block("sh", "", string(archive.Comment))
	}
}

func (r *pageTest) block(language, about, text string) {
	if m := fileLine.FindStringSubmatch(text); m != nil {
		about = m[1]
	}
	original, err := os.ReadFile(filepath.Join("../..", about))
	switch {
	case about == "abridged", about == "diagram", language == "lua", strings.HasPrefix(text, "> "):
	case language == "sh":
		r.printed = ""
		for line := range strings.Lines(text) {
			r.run(strings.TrimSpace(line))
		}
	case language == "text":
		r.excerpt(text, r.printed, "the output")
	case err == nil:
		r.excerpt(text, string(original), about)
	case about == "":
		r.t.Errorf("nothing tests this block:\n%s", text)
	default:
		r.write(about, text)
		if pack, _, _ := strings.Cut(about, "/"); !slices.Contains(r.packs, pack) {
			r.packs = append(r.packs, pack)
		}
	}
}

// excerpt goes by the lines, whatever their spacing and comments.
func (r *pageTest) excerpt(text, whole, what string) {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "// ")
		if !strings.Contains(squeeze(whole), squeeze(line)) {
			r.t.Errorf("%s has no %q:\n%.1500s", what, squeeze(line), whole)
		}
	}
}

func (r *pageTest) run(line string) {
	line, comment, _ := strings.Cut(line, " # ")
	switch {
	case !ours.MatchString(line):
		return
	case waits.MatchString(line):
		line += " --help"
	case plays.MatchString(line):
		line += " --games 4"
	}
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "CANTRIP_CACHE="+r.cache)
	output, _ := cmd.CombinedOutput()
	r.printed += string(output)
	want := 0
	if strings.HasSuffix(comment, "fails") {
		want = 1
	}
	if cmd.ProcessState.ExitCode() != want {
		r.t.Errorf("%s: %v\n%.2000s", line, cmd.ProcessState, output)
	}
}

func (r *pageTest) checkLinks(dir, text string) {
	for _, m := range pageLink.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
		target := text
		if m[1] != "" {
			_, err := os.Stat(filepath.Join(dir, m[1]))
			r.check(err)
			if m[2] != "" {
				target = r.read(filepath.Join(dir, m[1]))
			}
		}
		if m[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(target, -1), func(h []string) bool {
			return strings.ReplaceAll(unlinked.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == m[2]
		}) {
			r.t.Errorf("the link %s leads to no heading", m[0])
		}
	}
}
