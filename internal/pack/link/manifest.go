package link

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
)

// manifest is what pack.json says about the pack itself. What it declares for
// the game is read at link time.
type manifest struct {
	node    *node
	name    string
	version *semver.Version
	ignore  []string
	needs   []need
}

// A need is what a pack says of another.
type need struct {
	kind     needKind
	name     *node
	versions *semver.Constraints
}

type needKind string

const (
	required     needKind = "requires"
	optional     needKind = "optional"
	incompatible needKind = "incompatible"
)

var (
	// baseKeys are for the base game alone.
	baseKeys     = []string{"players", "teams", "stack", "draw", "limits"}
	manifestKeys = append([]string{
		"format", "name", "version", "title", "description", "authors", "license", "requires", "optional", "incompatible",
		"ignore", "stats", "zones", "types", "resources", "dice", "stacking",
	}, baseKeys...)
	packName = regexp.MustCompile(`^[\pL\pN_](?:[^:/\\\pC]*[^:/\\\pC\pZ])?$`)
)

// readManifest reports whether the pack has a format and a name to go on with.
func (p *Pack) readManifest() bool {
	r, n := reader{problems: &p.problems}, p.node
	if !r.is(n, jsontree.Object) {
		return false
	}
	format := n.Get("format")
	if format == nil {
		r.errorf(n, `the manifest has no "format"`).Suggestion = `add "format": 1`
	} else if v, ok := format.Int(); ok && v > Format {
		r.errorf(format, "this pack has format %d, but this version of Cantrip reads format %d at most", v, Format).
			Suggestion = "use a newer Cantrip"
		return false
	} else if !ok || v < 1 {
		r.errorf(format, "the format must be the number 1")
	}
	r.only(n, manifestKeys...)
	for _, key := range []string{"title", "description", "authors", "license"} {
		r.lines(n.Get(key))
	}

	p.version = semver.New(0, 0, 0, "", "")
	if v := n.Get("version"); r.is(v, jsontree.String) {
		if version, err := semver.NewVersion(v.Text); err == nil {
			p.version = version
		} else {
			r.errorf(v, "%q is no version", v.Text).Suggestion = `write one like "0.1.0"`
		}
	}
	for _, glob := range oneOrMany(n.Get("ignore")) {
		if _, err := path.Match(r.text(glob), ""); err != nil {
			r.errorf(glob, "%q is no glob: %v", glob.Text, err)
		} else if glob.Kind == jsontree.String {
			p.ignore = append(p.ignore, glob.Text)
		}
	}
	p.readNeeds(r)

	switch name := n.Get("name"); {
	case name == nil:
		r.errorf(n, `the manifest has no "name"`).Suggestion = `add one like "name": "hive"`
	case !r.is(name, jsontree.String):
	case !packName.MatchString(name.Text) || !unicode15.AllAssigned(name.Text):
		r.errorf(name, "%q cannot be a pack's name", name.Text).Suggestion = "begin with a letter or digit, and use no colon or slash"
	default:
		p.name = name.Text
	}
	return p.name != ""
}

func (p *Pack) readNeeds(r reader) {
	for _, kind := range []needKind{required, optional, incompatible} {
		n := p.node.Get(string(kind))
		if n != nil && n.Kind != jsontree.Object {
			p.readBareNeeds(r, kind, n)
			continue
		}
		for _, m := range r.members(n) {
			versions, err := semver.NewConstraint(r.text(m.Value))
			if err != nil && m.Value.Kind == jsontree.String {
				r.errorf(m.Value, "%q is no range of versions", m.Value.Text).Suggestion = `write one like ">=0.1.0", "^1.2" or "*"`
			}
			if err == nil {
				versions.IncludePrerelease = true
			}
			p.needs = append(p.needs, need{kind, m.Key, versions})
		}
	}
}

// readBareNeeds reports names that come without versions. It takes them all the same, so
// that what those packs declare is not reported as missing.
func (p *Pack) readBareNeeds(r reader, kind needKind, n *node) {
	var example []string
	for _, name := range oneOrMany(n) {
		if isString(name) {
			p.needs, example = append(p.needs, need{kind: kind, name: name}), append(example, fmt.Sprintf(`%q: "*"`, name.Text))
		}
	}
	r.errorf(n, "expected an object of packs and their versions, found %s", n.Kind).
		Suggestion = fmt.Sprintf("write %q: {%s}", kind, cmp.Or(strings.Join(example, ", "), `"hive": "*"`))
}
