package cantrip_test

import (
	"regexp"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/cantrip-cards/cantrip"

// tools matches all that checks, interprets or generates Go.
const tools = `go/types|github\.com/traefik/yaegi.*|github\.com/dave/jennifer.*|golang\.org/x/tools.*|~/(interp|gen|cmd/.*)`

// toolOnly matches the libraries that only import, export, clusters and file events need.
const toolOnly = `(github\.com/(xuri|tidwall|nats-io|fsnotify)|modernc\.org)/.*`

// rules matches all that knows of card games.
const rules = `~/(engine|cards|effects|internal/(kernel(/.*)?|pack/.*))`

// unicodeTables stands in for a part of the standard library, so any package may use it.
const unicodeTables = module + "/internal/base/unicode15"

// layers says what each package may never depend on, directly or not, beyond what
// folders_test.go says of direct imports. In the patterns, ~ is the module, and "outside"
// any other module.
var layers = []struct{ packages, never string }{
	{`~/internal/base/unicode15`, `outside|~(/.*)?`},
	{`~/engine(/.*)?|~/internal/kernel(/.*)?`, `outside|~|~/(cards|effects)(/.*)?|~/internal/pack/(source|merge|link|loaded)|` + tools},
	{`~/effects(/.*)?`, `outside|~|~/cards(/.*)?|~/internal/pack/(source|merge|link|loaded)|` + tools},
	{`~/effects/body(/.*)?`, `~/internal/.*|~/engine(/.*)?|~/effects`},
	{`~/internal/pack/source`, `~/internal/(kernel(/.*)?|pack/(merge|link))`},
	{`~/internal/pack/merge`, `~/effects|~/internal/pack/link`},
	{`~/internal/pack/link`, `~/internal/(kernel/bot|pack/(lint|schema|loaded|check)|playtest/.*)`},
	{`~/cards(/cardtest|/client)?|~|~/jsonbody|~/internal/(pack/(source|merge|link|loaded)|release|playtest/runner)`, tools},
	{`~/jsonbody(/compile)?`, `~|` + rules},
	{`~/interp`, `~/gen|` + rules},
	{`~/gen`, `~/interp|` + rules},
	{`~/internal/compiler/.*`, rules},
	{`~/internal/(cli/command|release|playtest/runner)`, `~/internal/(cli/author|pack/starter|query/.*)`},
	{`~/internal/playtest/runner`, `net/http|~/internal/web(/.*)?`},
	{`~/(cmd/.*|internal/release(/.*)?)`, `github\.com/chromedp/.*`},
	{`~/internal/dev/regen`, `~/internal/(pack/shipped|dev/testpacks)`},
	{`~(/(cards|effects|engine|gen|interp|jsonbody|live)(/.*)?|/internal/(cli/command|release|playtest/runner|pack/check)(/.*)?)?`, toolOnly},
	{`~(/(cards|effects|engine|gen|interp)(/.*)?|/internal/(cli/command|release|pack/check|release/build))?`, `~/internal/(pack/shipped|dev/testpacks)`},
}

var loadPackages = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps}, "./...")
})

func allPackages(t *testing.T) []*packages.Package {
	t.Helper()
	all, err := loadPackages()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestLayers(t *testing.T) {
	all := allPackages(t)
	pattern := func(text string) *regexp.Regexp {
		return regexp.MustCompile("^(" + strings.ReplaceAll(text, "~", regexp.QuoteMeta(module)) + ")$")
	}
	for _, layer := range layers {
		among, never, matched := pattern(layer.packages), pattern(layer.never), false
		for _, pkg := range all {
			if !among.MatchString(pkg.PkgPath) {
				continue
			}
			matched = true
			packages.Visit([]*packages.Package{pkg}, nil, func(dep *packages.Package) {
				host, _, _ := strings.Cut(dep.PkgPath, "/")
				outside := strings.Contains(host, ".") && !strings.HasPrefix(dep.PkgPath, module)
				if dep != pkg && dep.PkgPath != unicodeTables && (never.MatchString(dep.PkgPath) || outside && never.MatchString("outside")) {
					t.Errorf("%s depends on %s", pkg.PkgPath, dep.PkgPath)
				}
			})
		}
		if !matched {
			t.Errorf("no package matches %s", layer.packages)
		}
	}
}
