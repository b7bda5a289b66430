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

// A typeUse is a type as a pack prints or lists it. With no pack, rules text mentions it.
type typeUse struct {
	word string
	by   *merge.Pack
}

// declareTypes returns the types of a type line, and makes those that are new.
func (l *linker) declareTypes(r decode.Reader, line *node, mentioned bool) (tags []*kernel.Tag) {
	use := typeUse{by: l.Owner(line)}
	if mentioned {
		use.by = nil
	}
	for _, use.word = range merge.TypeWords(r.Text(line)) {
		l.recording.noteType(use)
		tags = append(tags, l.useType(use).tag)
	}
	return tags
}

func (l *linker) useType(use typeUse) *typeDecl {
	d := l.typeUses[use]
	if d != nil {
		return d
	}
	d = l.typeNamed(use.word)
	if use.by == nil {
		d.mentioned = true
	} else if !slices.Contains(d.usedBy, use.by) {
		d.usedBy = append(d.usedBy, use.by)
	}
	l.typeUses[use] = d
	return d
}

func (l *linker) typeNamed(word string) *typeDecl {
	key := fold.Name(word)
	d := l.types[key]
	if d != nil {
		return d
	}
	d = &typeDecl{tag: &kernel.Tag{Symbol: kernel.Symbol{ID: word}}}
	l.types[key] = d
	if l.relink == nil {
		l.Rules.Tags = append(l.Rules.Tags, d.tag)
	} else if was := l.relink.symbols.types[key]; was != nil && was.tag.ID == word {
		d.tag = was.tag
	}
	return d
}

// same reports whether a type means the same to every pack in two links.
func (d *typeDecl) same(other *typeDecl) bool {
	return d.tag == other.tag && d.mentioned == other.mentioned && len(d.usedBy) == len(other.usedBy) &&
		!slices.ContainsFunc(d.usedBy, func(m *merge.Pack) bool { return !slices.Contains(other.usedBy, m) })
}

// askFor notes that the rules name a tag.
func (l *linker) askFor(t *kernel.Tag) {
	l.askedFor[t] = true
	l.recording.noteAsked(t)
}

func (d *typeDecl) seenBy(m *merge.Pack) bool { return slices.ContainsFunc(d.usedBy, m.Sees) }

// tags resolves references to keywords and types, and notes that the rules name them.
func (l *linker) tags(r decode.Reader, list []*node) (tags []*kernel.Tag) {
	for _, n := range list {
		if t := l.Tag(r, l.Owner(n), n); t != nil {
			tags = append(tags, t)
			l.askFor(t)
		}
	}
	return tags
}
