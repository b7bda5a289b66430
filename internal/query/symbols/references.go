package symbols

import (
	"context"
	"encoding/json"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// Definition returns where the symbol of an occurrence in a document is declared. It reports
// false for what no pack declares. The file may be one of a shipped or zipped pack: see [OnDisk].
func Definition(doc *language.Document, o Occurrence) (diag.Span, bool) {
	sym := o.Symbol
	if sym.Kind == Local {
		return diag.Span{File: doc.File, Offset: sym.offset, Length: len(sym.ID)}, true
	}
	pack := packNamed(doc.Linked, sym.Pack)
	if pack == nil {
		return diag.Span{}, false
	}
	if sym.Kind == Helper {
		for _, f := range append([]*diag.File{doc.File}, pack.Helpers()...) {
			if f.Path == sym.path {
				return diag.Span{File: f, Offset: sym.offset, Length: len(sym.ID)}, true
			}
		}
	}
	if declared, ok := declaration(doc.Linked, o); ok {
		return doc.Place(declared.Span)
	}
	if e, ok := o.declared.(*merge.Definition); ok && e.GeneratedFor != nil {
		return doc.Place(e.At.Span)
	}
	// One of the zones that every game has.
	return diag.Span{File: pack.Manifest().File}, sym.Kind == Zone
}

func packNamed(linked *link.Linked, name string) *source.Pack {
	for _, p := range linked.Packs {
		if p.Name() == name {
			return p
		}
	}
	return nil
}

// declaration finds the JSON that declares a definition, a stat or a zone.
func declaration(linked *link.Linked, o Occurrence) (declared Occurrence, found bool) {
	if e, ok := o.declared.(*merge.Definition); ok {
		return Occurrence{Span: e.At.Within(0, len(e.At.Text)), whole: e.Object}, e.GeneratedFor == nil
	}
	s := newScan(linked, o.Symbol.Pack, func(other Occurrence) {
		if other.Declares && other.Symbol == o.Symbol {
			declared, found = other, true
		}
	})
	s.file(manifestOf(packNamed(linked, o.Symbol.Pack)))
	return declared, found
}

// mayHold returns a quick test that is true of all JSON and Go with an occurrence of a symbol.
func mayHold(o Occurrence) func(text string) bool {
	ids := []string{o.Symbol.ID}
	switch to := o.declared.(type) {
	case *merge.Definition:
		for _, was := range slices.Concat(decode.OneOrMany(to.Get("was")), decode.OneOrMany(to.Get("symbol"))) {
			ids = append(ids, was.Text)
		}
	case *kernel.Stat:
		ids = append(ids, to.Was...)
	case *kernel.Zone:
		ids = append(ids, to.Was...)
	}
	return mayHoldAny(ids...)
}

// mayHoldAny returns a test that is true of all text that has one of some ids, in any spelling.
func mayHoldAny(ids ...string) func(text string) bool {
	var words []string
	for _, id := range ids {
		words = append(words, lettersOf(id))
	}
	return func(text string) bool {
		plain := withoutUnicodeEscapes(text)
		if characterEscape.MatchString(plain) {
			return true
		}
		letters := lettersOf(plain)
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(letters, word) })
	}
}

// characterEscape matches one by which JSON or Go may spell a letter.
var characterEscape = regexp.MustCompile(`\\[uUx0-7]`)

// unicodeEscapes matches a run of them, or an escaped backslash, which begins none.
var unicodeEscapes = regexp.MustCompile(`\\\\|(\\u[[:xdigit:]]{4})+`)

// withoutUnicodeEscapes decodes the escapes with which many tools write all but ASCII.
func withoutUnicodeEscapes(text string) string {
	if !strings.Contains(text, `\u`) {
		return text
	}
	return unicodeEscapes.ReplaceAllStringFunc(text, func(escapes string) (plain string) {
		_ = json.Unmarshal([]byte(`"`+escapes+`"`), &plain) // All that matches is valid.
		return plain
	})
}

// lettersOf returns a text's letters and digits, without case or accents. All spellings of an id
// have the same: "hit points", hit_points and HitPoints.
func lettersOf(text string) string {
	if !unicode15.IsASCII(text) {
		text = fold.Name(text)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case 'A' <= r && r <= 'Z':
			return r - 'A' + 'a'
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9', r > unicode.MaxASCII && unicode15.IsLetter(r):
			return r
		}
		return -1
	}, text)
}

// A reference is an occurrence, with the pack and the link that it was found in.
type reference struct {
	Occurrence
	pack *source.Pack
	name string
	doc  *language.Document
}

// References returns the occurrences of a symbol, its declaration among them. The first document
// has o. The others are of mods that may use it too.
func References(ctx context.Context, docs []*language.Document, o Occurrence) (found []Occurrence, err error) {
	all, err := references(ctx, docs, o)
	for _, r := range all {
		span, isThere := r.doc.Place(r.Span)
		if isThere && r.form != displayName {
			r.Span = span
			found = append(found, r.Occurrence)
		}
	}
	return found, err
}

// InDocument returns the occurrences of a symbol in one file.
func InDocument(doc *language.Document, o Occurrence) (found []Occurrence) {
	s := newScan(doc.Linked, doc.Pack.Name(), func(other Occurrence) {
		if other.Symbol == o.Symbol && other.form != displayName {
			found = append(found, other)
		}
	})
	s.mayHold = mayHold(o)
	if o.Symbol.Kind == Local || o.Symbol.Kind == Parameter {
		s.from, s.to = o.Offset, o.Offset
	}
	s.file(fileOf(doc))
	return found
}

// references is References with the spans as the links have them.
func references(ctx context.Context, docs []*language.Document, o Occurrence) (found []reference, err error) {
	if o.Symbol.Kind == Local || o.Symbol.Kind == Parameter {
		for _, other := range InDocument(docs[0], o) {
			found = append(found, reference{other, docs[0].Pack, docs[0].Name, docs[0]})
		}
		return found, nil
	}
	holds := mayHold(o)
	for doc, pack := range packsOf(docs) {
		if o.Symbol.Pack != "" && o.Symbol.Kind != Zone && !doc.Linked.Sees(pack, o.Symbol.Pack) {
			continue
		}
		for _, f := range filesOf(pack) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			first := len(found)
			s := newScan(doc.Linked, pack.Name(), func(other Occurrence) {
				if other.Symbol == o.Symbol {
					found = append(found, reference{other, pack, f.name, doc})
				}
			})
			s.mayHold = holds
			s.file(f)
			slices.SortStableFunc(found[first:], func(a, b reference) int { return a.Offset - b.Offset })
		}
	}
	return slices.CompactFunc(found, func(a, b reference) bool { return a.Span == b.Span }), nil
}

// packsOf yields each pack of some documents' links once, with the first document that has it.
func packsOf(docs []*language.Document) iter.Seq2[*language.Document, *source.Pack] {
	return func(yield func(*language.Document, *source.Pack) bool) {
		seen := map[string]bool{}
		for _, doc := range docs {
			for _, pack := range doc.Linked.Packs {
				if !seen[pack.Root()] && !yield(doc, pack) {
					return
				}
				seen[pack.Root()] = true
			}
		}
	}
}
