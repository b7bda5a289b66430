package released

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Pages are user docs. Only their code shows a name, as prose has any word by chance.
type Pages []Page

// A Page is the code of one page: its blocks, and the spans between backquotes.
type Page struct{ blocks, spans []string }

// userPages leaves out docs/developing, which speaks of what is not promised.
var userPages = []string{"README.md", "docs/guide/*.md", "docs/reference/*.md", "docs/deploying/*.md", "cards/packs/*.md"}

var (
	codeBlock = regexp.MustCompile("(?ms)^```[^\n]*\n(.*?)^```$|^    ([^\n]+)$")
	codeSpan  = regexp.MustCompile("`([^`]+)`")
)

// Manual returns the pages that are written for users.
func Manual(t testing.TB) (pages Pages) {
	t.Helper()
	for _, text := range readAll(t, userPages...) {
		pages = append(pages, parsePage(text))
	}
	return pages
}

// readAll returns the files that match some patterns, from the module's root.
func readAll(t testing.TB, patterns ...string) (texts []string) {
	t.Helper()
	for _, pattern := range patterns {
		paths, err := filepath.Glob(Path(t, "../"+pattern))
		if paths == nil {
			t.Fatalf("there is no %s (%v)", pattern, err)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts = append(texts, strings.ReplaceAll(string(data), "\r\n", "\n"))
		}
	}
	return texts
}

func parsePage(markdown string) (p Page) {
	for _, m := range codeBlock.FindAllStringSubmatch(markdown, -1) {
		p.blocks = append(p.blocks, m[1]+m[2])
	}
	for _, m := range codeSpan.FindAllStringSubmatch(codeBlock.ReplaceAllString(markdown, ""), -1) {
		p.spans = append(p.spans, m[1])
	}
	return p
}

// Show reports whether the code of some page has a name, other than as a part of a longer one.
func (pages Pages) Show(name string) bool {
	return slices.ContainsFunc(pages, func(p Page) bool { return p.shows(name) })
}

func (p Page) shows(name string) bool {
	has := func(code string) bool { return hasName(code, name) }
	return slices.ContainsFunc(p.spans, has) || slices.ContainsFunc(p.blocks, has)
}

// hasName counts hyphens as a part of a flag's name, and of no other.
func hasName(code, name string) bool {
	joins := func(c byte) bool { return isWordByte(c) || c == '-' && name[0] == '-' }
	for from := 0; ; {
		i := strings.Index(code[from:], name)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(name)
		joinedBefore := start > 0 && joins(name[0]) && joins(code[start-1])
		joinedAfter := end < len(code) && joins(name[len(name)-1]) && joins(code[end])
		if !joinedBefore && !joinedAfter {
			return true
		}
		from = start + 1
	}
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
