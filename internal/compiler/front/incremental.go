package front

import (
	"bytes"
	"encoding/gob"
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// A Checker checks successive versions of some packs. It caches the keys of the units that
// were clean, with neither errors nor warnings, and skips those next time. It is not safe
// for concurrent use.
type Checker struct {
	API *body.API
	// Advisor may be nil.
	Advisor Advisor

	// compiler has the checked helpers of the last version.
	compiler *Compiler
	// clean has the string literals of each clean key. A key does not cover what they resolve
	// to, so they are resolved again each time.
	clean map[body.Key][]literalRef
	// fingerprint is the advisor's, from when clean was filled.
	fingerprint string
}

// A savedCache is a checker's cache as it is stored.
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

// Clean reports whether some units have neither errors nor warnings. It is quickest for
// units of the scopes that Check was last given.
func (k *Checker) Clean(units []*body.Unit) bool {
	if k.compiler == nil {
		return false
	}
	resolved := newLiteralCache()
	return !slices.ContainsFunc(k.compiler.checkUnits(units, nil), func(f findings) bool {
		return len(f.problems)+len(resolved.problems(f)) > 0
	})
}

// stillClean reports whether the literals of a skipped unit still resolve with no problem.
func (k *Checker) stillClean(u *body.Unit, resolved *literalCache) bool {
	return !slices.ContainsFunc(k.clean[u.Key()], func(l literalRef) bool {
		return len(resolved.of(literalKey{u.Scopes()[l.Scope], l.Kind, l.Text})) > 0
	})
}

// markClean enters a unit that had no problem in the next cache.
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

// SaveCache returns the cache for LoadCache. It is valid only for the same API and the
// same version of Cantrip.
func (k *Checker) SaveCache() []byte {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(savedCache{k.fingerprint, k.clean}); err != nil {
		return nil
	}
	return data.Bytes()
}

// LoadCache replaces the cache with what SaveCache returned. Any other data empties it.
func (k *Checker) LoadCache(data []byte) {
	var m savedCache
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&m) != nil {
		m = savedCache{}
	}
	k.fingerprint, k.clean = m.Fingerprint, m.Clean
}
