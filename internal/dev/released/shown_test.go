package released

import (
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// goDocs are the pages that speak of the public Go packages.
type goDocs struct {
	all Pages
	// about has the pages that name each package.
	about map[*types.Package]Pages
}

var generated = regexp.MustCompile(`(?m)^// Code generated .* DO NOT EDIT\.$`)

// examples returns the files that a user would write, in the modules that the manual points to.
func examples(t *testing.T) (pages Pages) {
	for _, text := range readAll(t, "examples/*/*.go", "examples/*/*/*.go") {
		if !generated.MatchString(text) {
			pages = append(pages, Page{blocks: []string{text}})
		}
	}
	return pages
}

func newGoDocs(pages Pages, packages ...*types.Package) goDocs {
	docs := goDocs{about: map[*types.Package]Pages{}}
	for _, page := range pages {
		for _, pkg := range packages {
			if page.namesPackage(pkg) {
				docs.all, docs.about[pkg] = append(docs.all, page), append(docs.about[pkg], page)
			}
		}
	}
	return docs
}

func (p Page) namesPackage(pkg *types.Package) bool {
	imported := p.shows(`"` + pkg.Path() + `"`)
	// With no import to say otherwise, these names mean Go's own packages, or those of a body.
	if imported || strings.Contains(pkg.Path(), "/std/") {
		return imported
	}
	return slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool { return p.shows(pkg.Name() + "." + name) })
}

// mentions reports whether a span begins with a name, as in "call `Reload` from a ticker".
func (p Page) mentions(name string) bool {
	return slices.ContainsFunc(p.spans, func(span string) bool {
		rest, ok := strings.CutPrefix(strings.TrimPrefix(span, "*"), name)
		return ok && (rest == "" || rest[0] == '(')
	})
}

// show reports whether the docs have an export, which is a "Name" or a "Type.Member". Text
// does not tell whose member it has, so that counts for each type that is shown. An error
// is shown by being returned, and stays one.
func (d goDocs) show(pkg *types.Package, name string) bool {
	if _, member, ok := strings.Cut(name, "."); ok {
		return member == "Error" || slices.ContainsFunc(d.all, func(p Page) bool { return p.shows("."+member) || p.shows(member+":") || p.mentions(member) })
	}
	return slices.ContainsFunc(d.about[pkg], func(p Page) bool { return p.shows(pkg.Name()+"."+name) || p.mentions(name) })
}

func TestOnlyCodeShowsAName(t *testing.T) {
	pages := Pages{parsePage("Use prose, `--plugin-host` and `games.count`.\n\n```sh\nbuild -o x\n```\n\n    indented\n")}
	for name, want := range map[string]bool{
		"--plugin-host": true, "games": true, "count": true, "-o": true, "indented": true,
		"prose": false, "--plugin": false, "-host": false, "game": false, "sh": false,
	} {
		if pages.Show(name) != want {
			t.Errorf("%s is shown: %v", name, !want)
		}
	}
}

func TestOnlyShownExportsAreRecorded(t *testing.T) {
	docs := parsePage("Call `live.Open`, and then `Reload`. Warnings and `cards.Shipped` are another matter.")
	facts := strings.Join(goAPI(t, Pages{docs}), "\n") + "\n"
	for fact, want := range map[string]bool{
		"live: Open func": true, "live: type Packs ": true, "live: (*Packs) Reload ": true, "cards: Shipped ": true,
		"Warnings": false, "NewInterpreter": false, "cantrip: ": false, "effects": false,
	} {
		if strings.Contains(facts, fact) != want {
			t.Errorf("%q is recorded: %v, among\n%s", fact, !want, facts)
		}
	}
}

// The server's own test records every route, so this one has the manual show them all.
func TestTheManualShowsEveryRecordedRoute(t *testing.T) {
	manual := Manual(t)
	for route := range strings.Lines(string(must(os.ReadFile(Path(t, "routes.txt"))))) {
		path, _, _ := strings.Cut(strings.Fields(route)[1], "{")
		if !manual.Show(path) {
			t.Errorf("the manual does not show %s", route)
		}
	}
}
