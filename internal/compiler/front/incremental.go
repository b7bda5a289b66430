package front

import (
	"bytes"
	"encoding/gob"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A Checker checks successive versions of some packs. It caches the keys of the units that
// were clean, with neither errors nor warnings, and skips those next time. It is not safe
// for concurrent use.
type Checker struct {
	API *body.API
	// Advisor may be nil.
	Advisor Advisor

	// compiler has the API's types.
	compiler *Compiler
	// clean has the string literals of each clean key. A key does not cover what they resolve
	// to, so they are resolved again each time.
	clean map[body.Key][]literalRef
	// fingerprint is the advisor's, from when clean was filled.
	fingerprint string

	// bySource spares working out the keys of clean units for as long as the names and helpers
	// are those of scopes.
	bySource map[unitSource]*cleanUnit
	scopes   []*body.Scope
	// byPlace has what bySource gave for the units of the last version, most of which stay in
	// their places.
	byPlace []placedUnit
	// helpers is set if those of scopes were clean.
	helpers *cleanUnit
	// mostUnits is the size of the largest version.
	mostUnits int
}

// A unitSource is what a unit's key is made of, but for the contents of its scope.
type unitSource struct {
	scope     string
	signature *body.Signature
	text      string
}

func sourceOf(u *body.Unit) unitSource { return unitSource{nameOf(u.Scope), u.Signature, u.Text} }

func nameOf(s *body.Scope) string {
	if s == nil {
		return ""
	}
	return s.Name
}

type placedUnit struct {
	source unitSource
	known  *cleanUnit
}

type cleanUnit struct {
	key      body.Key
	literals []scopedLiteral
}

// A scopedLiteral is a literalRef that has its scope's name.
type scopedLiteral struct {
	scope string
	kind  body.LiteralKind
	text  string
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

// doubtful returns the scopes whose helpers may have problems, and the units that may, given all
// those of a version.
func (k *Checker) doubtful(scopes []*body.Scope, units []*body.Unit) (_ []*body.Scope, doubtful []*body.Unit) {
	if k.bySource == nil || !slices.EqualFunc(k.scopes, scopes, sameContents) {
		k.bySource, k.byPlace, k.helpers = make(map[unitSource]*cleanUnit, len(units)), nil, nil
	}
	if k.clean == nil {
		k.clean = make(map[body.Key][]literalRef, len(units))
	}
	k.scopes = scopes
	byName, resolved := map[string]*body.Scope{}, newLiteralCache()
	resolved.failures = diag.MaxShown // These problems are never shown, so they need no suggestions.
	for _, s := range scopes {
		byName[s.Name] = s
	}
	isClean := func(known *cleanUnit) bool {
		return known != nil && !slices.ContainsFunc(known.literals, func(l scopedLiteral) bool {
			return len(resolved.of(literalKey{byName[l.scope], l.kind, l.text})) > 0
		})
	}
	k.byPlace = append(k.byPlace[:min(len(k.byPlace), len(units))], make([]placedUnit, max(len(units)-len(k.byPlace), 0))...)
	for i, u := range units {
		last, source := &k.byPlace[i], sourceOf(u)
		if last.known == nil || last.source != source {
			last.known = k.bySource[source]
		}
		last.source = source
		if !isClean(last.known) {
			doubtful = append(doubtful, u)
		}
	}
	if isClean(k.helpers) {
		return nil, doubtful
	}
	return scopes, doubtful
}

// markHelpers notes whether the helpers are clean, given the findings of all scopes.
func (k *Checker) markHelpers(found []findings) {
	k.helpers = new(cleanUnit)
	for _, f := range found {
		if len(f.problems) > 0 {
			k.helpers = nil
			return
		}
		for _, l := range f.literals {
			k.helpers.literals = append(k.helpers.literals, scopedLiteral{l.Scope.Name, l.Kind, l.Text})
		}
	}
}

func sameContents(a, b *body.Scope) bool {
	return a.Name == b.Name && slices.Equal(a.Files, b.Files) &&
		slices.EqualFunc(a.Uses, b.Uses, func(a, b *body.Scope) bool { return a.Name == b.Name }) &&
		slices.EqualFunc(a.Names, b.Names, func(a, b body.Name) bool {
			return a.Group == b.Group && a.Ident == b.Ident && a.Type == b.Type && a.Fallback == b.Fallback
		})
}

// stillClean reports whether the literals of a skipped unit still resolve with no problem.
func (k *Checker) stillClean(u *body.Unit, resolved *literalCache) bool {
	return !slices.ContainsFunc(k.clean[u.Key()], func(l literalRef) bool {
		return len(resolved.of(literalKey{u.Scopes()[l.Scope], l.Kind, l.Text})) > 0
	})
}

// markClean enters a unit that had no problem in the cache. Texts are copied, since each may be
// part of a version of a large file.
func (k *Checker) markClean(f findings) {
	known, refs := &cleanUnit{key: f.unit.Key()}, k.clean[f.unit.Key()]
	if !f.skipped {
		refs = nil
	}
	for _, l := range f.literals {
		refs = append(refs, literalRef{slices.Index(f.unit.Scopes(), l.Scope), l.Kind, strings.Clone(l.Text)})
	}
	for _, l := range refs {
		known.literals = append(known.literals, scopedLiteral{strings.Clone(nameOf(f.unit.Scopes()[l.Scope])), l.Kind, l.Text})
	}
	source := sourceOf(f.unit)
	source.scope, source.text = unique.Make(source.scope).Value(), strings.Clone(source.text)
	k.clean[known.key], k.bySource[source] = refs, known
}

// prune drops all but some units from the cache, once it has grown well beyond the largest version.
// Until then, what an edit takes away is still known when the next brings it back.
func (k *Checker) prune(units []*body.Unit) {
	k.mostUnits = max(k.mostUnits, len(units))
	if max(len(k.clean), len(k.bySource)) <= k.mostUnits+k.mostUnits/2+100 {
		return
	}
	sources, keys := make(map[unitSource]bool, len(units)), make(map[body.Key]bool, len(units))
	for _, u := range units {
		if known := k.bySource[sourceOf(u)]; known != nil {
			sources[sourceOf(u)], keys[known.key] = true, true
		}
	}
	maps.DeleteFunc(k.bySource, func(s unitSource, _ *cleanUnit) bool { return !sources[s] })
	maps.DeleteFunc(k.clean, func(key body.Key, _ []literalRef) bool { return !keys[key] })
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
	k.fingerprint, k.clean, k.bySource = m.Fingerprint, m.Clean, nil
}
