package packfmt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// orderingPrefixes returns how many of each patch's first bytes must stay as they are. A pack's
// patches of one definition apply in the order of their text, which is decided by the first
// byte in which they differ.
func orderingPrefixes(p *source.Pack) map[*jsontree.Node]int {
	byTarget := map[string][]*jsontree.Node{}
	for _, file := range p.DefinitionFiles() {
		for _, item := range decode.OneOrMany(file) {
			if ref := item.Get("patch"); ref != nil {
				byTarget[bareID(ref)] = append(byTarget[bareID(ref)], item)
			}
		}
	}
	prefixes := map[*jsontree.Node]int{}
	for _, patches := range byTarget {
		slices.SortFunc(patches, func(a, b *jsontree.Node) int { return cmp.Compare(a.Source(), b.Source()) })
		for i, second := range patches[1:] {
			first := patches[i]
			a, b, same := first.Source(), second.Source(), 0
			for same < min(len(a), len(b)) && a[same] == b[same] {
				same++
			}
			prefixes[first], prefixes[second] = max(prefixes[first], same+1), same+1
		}
	}
	return prefixes
}

// bareID returns the id that a patch names, without its kind or pack.
func bareID(ref *jsontree.Node) string {
	if len(ref.Members) > 0 {
		ref = ref.Members[0].Value
	}
	return fold.Name(ref.Text[strings.LastIndexByte(ref.Text, ':')+1:])
}
