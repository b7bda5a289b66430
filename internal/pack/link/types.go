package link

import (
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
)

// A typeDecl is a card type. Types need no declaring and belong to no pack: a
// Wizard is a Wizard whoever prints it.
type typeDecl struct {
	tag *kernel.Tag
	// usedBy has the packs that print or list it, and so give it a Go name.
	usedBy []*merge.Pack
	// mentioned marks one that rules text names. Every pack has it then, but its
	// short name yields to any other.
	mentioned bool
}

// declareTypes returns the types of a type line, and makes those that are new.
func (l *linker) declareTypes(r decode.Reader, line *node, mentioned bool) (tags []*kernel.Tag) {
	m := l.Owner(line)
	for _, w := range merge.TypeWords(r.Text(line)) {
		d := l.typeNamed(w)
		if mentioned {
			d.mentioned = true
		} else if !slices.Contains(d.usedBy, m) {
			d.usedBy = append(d.usedBy, m)
		}
		tags = append(tags, d.tag)
	}
	return tags
}

func (l *linker) typeNamed(word string) *typeDecl {
	d := l.types[fold.Name(word)]
	if d == nil {
		d = &typeDecl{tag: &kernel.Tag{Symbol: kernel.Symbol{ID: word}}}
		l.types[fold.Name(word)] = d
		l.Rules.Tags = append(l.Rules.Tags, d.tag)
	}
	return d
}

func (d *typeDecl) seenBy(m *merge.Pack) bool { return slices.ContainsFunc(d.usedBy, m.Sees) }

// tags resolves references to keywords and types, and notes that the rules name them.
func (l *linker) tags(r decode.Reader, list []*node) (tags []*kernel.Tag) {
	for _, n := range list {
		if t := l.Tag(r, l.Owner(n), n); t != nil {
			tags, l.askedFor[t] = append(tags, t), true
		}
	}
	return tags
}
