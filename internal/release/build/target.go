package build

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// A Target is a system and a processor, as Go names them. The zero Target is
// this machine.
type Target struct{ OS, Arch string }

func (t Target) String() string { return t.OS + "/" + t.Arch }

func (t Target) resolved() Target {
	return Target{cmp.Or(t.OS, runtime.GOOS), cmp.Or(t.Arch, runtime.GOARCH)}
}

// browser is the target that comes with a JavaScript module.
var browser = Target{"js", "wasm"}

var targets = []Target{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"android", "arm64"},
	browser, {"wasip1", "wasm"},
}

// Targets returns each OS/ARCH that can be built for.
func Targets() (names []string) {
	for _, t := range targets {
		names = append(names, t.String())
	}
	return names
}

// ParseTarget reads OS/ARCH. No text means this machine.
func ParseTarget(text string) (Target, error) {
	if text == "" {
		return Target{}, nil
	}
	names := Targets()
	if i := slices.Index(names, text); i >= 0 {
		return targets[i], nil
	}
	if system, _, _ := strings.Cut(text, "/"); strings.EqualFold(system, "ios") {
		return Target{}, errors.New("iOS runs no separate programs, so embed the game in the app: write its registry with `cantrip gen`, " +
			"wrap a Session of " + module + "/cards/client, and build that with -buildmode=c-archive or gomobile (see docs/deploying/platforms.md)")
	}
	return Target{}, fmt.Errorf("%q is no target: choose one of %s", text, strings.Join(names, ", "))
}
