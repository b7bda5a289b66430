package lower

import (
	"go/types"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/compiler/ir"
)

// The front end has bounded the types in the source. These limits are for the instances that
// the lowering makes of generic code, and for what the back ends make of any type.
const (
	// maxInlineParts bounds the fields that a value has inline, at any depth.
	maxInlineParts = 10_000
	// maxUnfolded bounds [ir.Type.Parts].
	maxUnfolded = 1_000_000
	// maxComplexity bounds a program: the bytes of generic source that it instantiates, and the
	// parts beyond freeParts in each use of a type.
	maxComplexity = 1_000_000
	freeParts     = 100
	// inlinePerPart is how many inline fields of a named struct count as one part of a use.
	inlinePerPart = 16
	// nameBytes is how much of a name counts as one more part.
	nameBytes = 16
)

var (
	typeTooComplex    = badType{"this type is too complex", "nest its types less deeply, and do not build them from repeats of each other"}
	programTooComplex = badType{"this code is too complex: it has too many instances of generic functions, or uses very large types too often", "make them smaller, or fewer"}
)

// writtenSizes has the sizes of types with their type arguments written out, which is how
// go/types hashes and compares them.
type writtenSizes map[types.Type]int

// limit returns t, and panics if it is too large to be hashed.
func (w writtenSizes) limit(t types.Type) types.Type {
	if w.of(t) > maxTypeParts {
		panic(typeTooComplex)
	}
	return t
}

// of returns the size of t, or anything above maxTypeParts if it is larger.
func (w writtenSizes) of(t types.Type) int {
	t = types.Unalias(t)
	if size, ok := w[t]; ok {
		return size
	}
	size := 1
	add := func(part types.Type) { size = min(size+w.of(part), maxTypeParts+1) }
	switch t := t.(type) {
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			add(argument)
		}
	case *types.Interface:
		for method := range t.Methods() {
			add(method.Type())
		}
	case *types.Struct:
		for i := range t.NumFields() {
			size += (len(t.Field(i).Name()) + len(t.Tag(i))) / nameBytes
		}
	}
	components(t, add)
	w[t] = size
	return size
}

// inlineParts returns how many fields a value has inline, or any number above
// maxInlineParts if it has more. The Go compiler goes through them all wherever the value
// is used.
func (s *Session) inlineParts(t types.Type) int {
	if n, ok := s.inlineCounts[t]; ok {
		return n
	}
	n := 1
	switch under := s.written.limit(t).Underlying().(type) {
	case *types.Array:
		n += s.inlineParts(under.Elem())
	case *types.Struct:
		for i := 0; i < under.NumFields() && n <= maxInlineParts; i++ {
			n += s.inlineParts(under.Field(i).Type()) + len(under.Field(i).Name())/nameBytes
		}
	}
	s.inlineCounts[t] = n
	return n
}

// countParts sets r.Parts and partsAtUse[r]. Each part of r is complete, or is a struct
// that is still being built, which makes r recursive.
func (s *Session) countParts(r *ir.Type) {
	parts := slices.Concat([]*ir.Type{r.Key, r.Elem}, r.Params, r.Results)
	unfolded := 1
	for _, field := range r.Fields {
		parts, unfolded = append(parts, field.Type), unfolded+len(field.Name)/nameBytes
	}
	spelled, endless := unfolded, false
	for _, part := range parts {
		if part != nil {
			unfolded, spelled = unfolded+part.Parts, spelled+s.partsAtUse[part]
			endless = endless || part.Parts == ir.Recursive
		}
	}
	r.Parts = min(unfolded, maxUnfolded+1)
	if endless {
		r.Parts = ir.Recursive
	}
	if r.Name == "" {
		s.partsAtUse[r] = spelled
	}
}

// irType is Session.irType that also adds the use to the routine's complexity.
func (l *lowerer) irType(t types.Type) *ir.Type {
	if l.routine.complexity > maxComplexity {
		panic(programTooComplex)
	}
	r := l.Session.irType(t)
	if r.Host == nil && !r.Basic() {
		l.routine.complexity += max(l.partsAtUse[r]+l.written.of(t)-freeParts, 0)
	}
	return r
}
