package link

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
)

// A typeDecl is a card type. Types need no declaring and belong to no pack: a
// Wizard is a Wizard whoever prints it.
type typeDecl struct {
	tag *kernel.Tag
	// usedBy has the packs that print or list it, and so give it a Go name.
	usedBy []*member
	// mentioned marks one that rules text names. Every pack has it then, but its
	// short name yields to any other.
	mentioned bool
}

// typeWords splits a type line at spaces and dashes. A hyphen within a word, as
// in Half-Elf, stays.
func typeWords(line string) []string {
	if line != "" && !strings.ContainsFunc(line, func(r rune) bool { return !unicode15.IsLetter(r) }) {
		return []string{line}
	}
	words := strings.FieldsFunc(strings.ReplaceAll(line, "--", " "), func(r rune) bool {
		return unicode.IsSpace(r) || r == ',' || r == '−' || r != '-' && r != '‐' && r != '‑' && unicode15.IsDash(r)
	})
	for i, w := range words {
		words[i] = strings.Trim(w, "-‐‑")
	}
	return slices.DeleteFunc(words, func(w string) bool {
		return !strings.ContainsFunc(w, func(r rune) bool { return unicode15.IsLetter(r) || unicode15.IsDigit(r) })
	})
}

// declareTypes returns the types of a type line, and makes those that are new.
func (l *linker) declareTypes(r decode.Reader, line *node, mentioned bool) (tags []*kernel.Tag) {
	m := l.owners[line.File]
	for _, w := range typeWords(r.Text(line)) {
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
		l.rules.Tags = append(l.rules.Tags, d.tag)
	}
	return d
}

func (d *typeDecl) seenBy(m *member) bool { return slices.ContainsFunc(d.usedBy, m.visible) }

// tag reads a reference to a keyword or a type.
func (l *linker) tag(r decode.Reader, n *node) *kernel.Tag {
	r.Text(n)
	if !decode.IsString(n) {
		return nil
	}
	m, keywords := l.owners[n.File], l.entries[keywordKind]
	if len(keywords.matches(m, n.Text)) > 0 {
		if e := lookup(l, r, keywords, n); e != nil {
			return e.tag
		}
		return nil
	}
	if d := l.types[fold.Name(n.Text)]; d != nil && (d.seenBy(m) || d.mentioned) {
		l.askedFor[d.tag] = true
		return d.tag
	}
	known := keywords.ids(m)
	for _, d := range l.types {
		if d.seenBy(m) {
			known = append(known, d.tag.ID)
		}
	}
	d := r.Errorf(n, "unknown type or keyword %q", n.Text)
	d.Suggestion = suggest.Question(n.Text, known)
	if d.Suggestion == "" {
		d.Suggestion = fmt.Sprintf(`if no card prints it, list it in the manifest: "types": [%q]`, n.Text)
	}
	return nil
}

func (l *linker) tags(r decode.Reader, list []*node) (tags []*kernel.Tag) {
	for _, n := range list {
		if t := l.tag(r, n); t != nil {
			tags = append(tags, t)
		}
	}
	return tags
}
