package source

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// Format is the newest version of the pack format, which is read along with all
// earlier ones.
const Format = 1

// manifest is what pack.json says about the pack itself. What it declares for
// the game is read at link time.
type manifest struct {
	node         *jsontree.Node
	name         string
	version      *semver.Version
	ignore       []string
	dependencies []Dependency
}

// A Dependency is what a manifest says of another pack.
type Dependency struct {
	Kind DependencyKind
	Name *jsontree.Node
	// Versions is nil if the range is missing or wrong, which has been reported.
	Versions *semver.Constraints
}

// Allows reports whether a pack's version lies in the range.
func (d Dependency) Allows(p *Pack) bool { return d.Versions == nil || d.Versions.Check(p.version) }

// A DependencyKind is the key of the manifest under which a pack is named.
type DependencyKind string

// The kinds of dependency.
const (
	Required     DependencyKind = "requires"
	Optional     DependencyKind = "optional"
	Incompatible DependencyKind = "incompatible"
)

var (
	// BaseKeys are for the base game alone.
	BaseKeys = []string{"players", "teams", "stack", "draw", "limits"}
	// ManifestKeys are all that a manifest may have.
	ManifestKeys = append([]string{
		"format", "name", "version", "title", "description", "authors", "license", "requires", "optional", "incompatible",
		"ignore", "stats", "zones", "types", "resources", "dice", "stacking",
	}, BaseKeys...)
	packName = regexp.MustCompile(`^[\pL\pN_](?:[^:/\\\pC]*[^:/\\\pC\pZ])?$`)
)

// readManifest reports whether the pack has a format and a name to go on with.
func (p *Pack) readManifest() bool {
	r, n := decode.Reader{Problems: &p.problems}, p.node
	if !r.Is(n, jsontree.Object) {
		return false
	}
	format := n.Get("format")
	if format == nil {
		r.Errorf(n, `the manifest has no "format"`).Suggestion = `add "format": 1`
	} else if v, ok := format.Int(); ok && v > Format {
		r.Errorf(format, "this pack has format %d, but this version of Cantrip reads format %d at most", v, Format).
			Suggestion = "use a newer Cantrip"
		return false
	} else if !ok || v < 1 {
		r.Errorf(format, "the format must be the number 1")
	}
	r.Only(n, ManifestKeys...)
	for _, key := range []string{"title", "description", "authors", "license"} {
		r.Lines(n.Get(key))
	}

	p.version = semver.New(0, 0, 0, "", "")
	if v := n.Get("version"); r.Is(v, jsontree.String) {
		if version, err := semver.NewVersion(v.Text); err == nil {
			p.version = version
		} else {
			r.Errorf(v, "%q is no version", v.Text).Suggestion = `write one like "0.1.0"`
		}
	}
	for _, glob := range decode.OneOrMany(n.Get("ignore")) {
		if _, err := path.Match(r.Text(glob), ""); err != nil {
			r.Errorf(glob, "%q is no glob: %v", glob.Text, err)
		} else if glob.Kind == jsontree.String {
			p.ignore = append(p.ignore, glob.Text)
		}
	}
	p.readDependencies(r)

	switch name := n.Get("name"); {
	case name == nil:
		r.Errorf(n, `the manifest has no "name"`).Suggestion = `add one like "name": "hive"`
	case !r.Is(name, jsontree.String):
	case !packName.MatchString(name.Text) || !unicode15.AllAssigned(name.Text):
		r.Errorf(name, "%q cannot be a pack's name", name.Text).Suggestion = "begin with a letter or digit, and use no colon or slash"
	default:
		p.name = name.Text
	}
	return p.name != ""
}

func (p *Pack) readDependencies(r decode.Reader) {
	for _, kind := range []DependencyKind{Required, Optional, Incompatible} {
		n := p.node.Get(string(kind))
		if n != nil && n.Kind != jsontree.Object {
			p.readUnversioned(r, kind, n)
			continue
		}
		for _, m := range r.Members(n) {
			versions, err := semver.NewConstraint(r.Text(m.Value))
			if err != nil && m.Value.Kind == jsontree.String {
				r.Errorf(m.Value, "%q is no range of versions", m.Value.Text).Suggestion = `write one like ">=0.1.0", "^1.2" or "*"`
			}
			if err == nil {
				versions.IncludePrerelease = true
			}
			p.dependencies = append(p.dependencies, Dependency{kind, m.Key, versions})
		}
	}
}

// readUnversioned reports names that come without versions. It takes them all the same, so
// that what those packs declare is not reported as missing.
func (p *Pack) readUnversioned(r decode.Reader, kind DependencyKind, n *jsontree.Node) {
	var example []string
	for _, name := range decode.OneOrMany(n) {
		if decode.IsString(name) {
			p.dependencies, example = append(p.dependencies, Dependency{Kind: kind, Name: name}), append(example, fmt.Sprintf(`%q: "*"`, name.Text))
		}
	}
	r.Errorf(n, "expected an object of packs and their versions, found %s", n.Kind).
		Suggestion = fmt.Sprintf("write %q: {%s}", kind, cmp.Or(strings.Join(example, ", "), `"hive": "*"`))
}
