package front

import (
	"bytes"
	"encoding/gob"
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// A Checker checks one version of some packs after another. It passes over the units
// that were sound in the last. It is not safe for concurrent use.
type Checker struct {
	API *body.API
	// Advisor may be nil.
	Advisor Advisor

	// compiler has met the scopes of the last version.
	compiler *Compiler
	// clean has the literals of each key that had no problem. A key does not cover
	// what they resolve to.
	clean map[body.Key][]literalRef
	// fingerprint is the advisor's, under which they had none.
	fingerprint string
}

// A savedCache is what a checker knows, as it is stored.
type savedCache struct {
	Fingerprint string
	Clean       map[body.Key][]literalRef
}

type literalRef struct {
	// Scope is an index of the unit's Scopes.
	Scope int
	Kind  body.LiteralKind
	Text  string
}

// Clean reports whether some units have neither errors nor warnings. It is quickest
// for those of the scopes that Check last met.
func (k *Checker) Clean(units []*body.Unit) bool {
	if k.compiler == nil {
		return false
	}
	resolved := newLiteralCache()
	return !slices.ContainsFunc(k.compiler.checkUnits(units, nil), func(f findings) bool {
		return len(f.problems)+len(resolved.problems(f)) > 0
	})
}

// stillClean reports whether the literals of a unit that was passed over resolve as
// well as they did.
func (k *Checker) stillClean(u *body.Unit, resolved *literalCache) bool {
	return !slices.ContainsFunc(k.clean[u.Key()], func(l literalRef) bool {
		return len(resolved.of(literalKey{u.Scopes()[l.Scope], l.Kind, l.Text})) > 0
	})
}

// markClean notes a unit that had no problem.
func (k *Checker) markClean(f findings, clean map[body.Key][]literalRef) {
	literals := k.clean[f.unit.Key()]
	if !f.skipped {
		literals = nil
	}
	for _, l := range f.literals {
		literals = append(literals, literalRef{slices.Index(f.unit.Scopes(), l.Scope), l.Kind, l.Text})
	}
	clean[f.unit.Key()] = literals
}

// SaveCache returns what the checker knows to be sound, for Recall. It holds only for
// the same API and the same version of Cantrip.
func (k *Checker) SaveCache() []byte {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(savedCache{k.fingerprint, k.clean}); err != nil {
		return nil
	}
	return data.Bytes()
}

// LoadCache takes over what Memory gave. From anything else it learns nothing.
func (k *Checker) LoadCache(data []byte) {
	var m savedCache
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&m) != nil {
		m = savedCache{}
	}
	k.fingerprint, k.clean = m.Fingerprint, m.Clean
}
