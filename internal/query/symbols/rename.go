package symbols

import (
	"cmp"
	"context"
	"fmt"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/formula"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// CanRename returns nil if the symbol of an occurrence in a document can be renamed, and else why not.
func CanRename(doc *language.Document, o Occurrence) error {
	sym := o.Symbol
	e, _ := o.declared.(*merge.Definition)
	switch {
	case sym.Kind == Local:
		return nil
	case sym.Kind == Parameter || sym.Kind == Builtin:
		return fmt.Errorf("%s is part of Cantrip, so it cannot be renamed", sym.ID)
	case sym.Kind != Stat && sym.Kind != Zone && sym.Kind != Helper && !sym.isCard():
		return fmt.Errorf("the %s %q cannot be renamed: cards, stats, zones, helpers and locals can", sym.Kind, sym.ID)
	case o.form == displayName:
		return fmt.Errorf("nothing refers to this name, so just edit it: the card's id is %q", sym.ID)
	case e != nil && e.GeneratedFor != nil:
		return fmt.Errorf("%q is made by a phrase, so it cannot be renamed", sym.ID)
	case !isFolder(packNamed(doc.Linked, sym.Pack)):
		return fmt.Errorf("%q belongs to the pack %s, which is shipped or zipped, and so read-only", sym.ID, sym.Pack)
	case isMember(o.object):
		return checkMember(o)
	}
	return nil
}

// checkMember refuses a method that may be called through an interface, since a type can cease
// to have one without any error.
func checkMember(o Occurrence) error {
	_, isMethod := o.object.(*types.Func)
	namesakes := 0
	for obj := range members(o.analysis.Scope, o.Symbol.ID) {
		if fn, ok := obj.(*types.Func); ok && types.IsInterface(fn.Signature().Recv().Type()) {
			namesakes++
		}
	}
	if isMethod && (namesakes > 0 || isPrintMethod(o.Symbol.ID)) {
		return fmt.Errorf("the method %s may be called through an interface, so it cannot be renamed", o.Symbol.ID)
	}
	return nil
}

func isPrintMethod(name string) bool { return name == "String" || name == "Error" }

// A rename is the state of one call of [Rename].
type rename struct {
	docs []*language.Document
	// of is an occurrence of the symbol, and id its new one.
	of    Occurrence
	id    string
	edits []edit
}

// An edit is one of a rename's, in a file of a pack.
type edit struct {
	language.Edit
	pack *source.Pack
	name string
	// isOccurrence is set if the new text is to be an occurrence of the renamed symbol.
	isOccurrence bool
	// uncertain is as in [Occurrence].
	uncertain bool
}

// Rename returns the edits that give a symbol another name, wherever the packs of some documents
// have it. The first document has o. If the result would not mean the same, the error says why.
func Rename(ctx context.Context, docs []*language.Document, o Occurrence, name string) ([]language.Edit, error) {
	r := &rename{docs: docs, of: o, id: strings.TrimSpace(name)}
	if err := CanRename(docs[0], o); err != nil || r.id == o.Symbol.ID {
		return nil, err
	}
	if err := cmp.Or(r.checkName(), r.checkBroken()); err != nil {
		return nil, err
	}
	found, err := references(ctx, docs, o)
	if err != nil {
		return nil, err
	}
	for _, ref := range found {
		if err := r.respell(ref); err != nil {
			return nil, err
		}
	}
	if o.Symbol.Kind == Local && !isMember(o.object) {
		err = r.checkLocal(found)
	} else {
		r.keepFormerID(found)
		r.respellRulesText(found)
		err = r.check(ctx)
	}
	if err != nil {
		return nil, err
	}
	edits := make([]language.Edit, len(r.edits))
	for i, e := range r.edits {
		edits[i] = e.Edit
	}
	return edits, nil
}

func (r *rename) respell(ref reference) error {
	e := edit{Edit: language.Edit{Span: ref.Span, Text: r.id}, pack: ref.pack, name: ref.name, isOccurrence: true, uncertain: ref.uncertain}
	switch ident := fold.Ident(r.id); {
	case ref.form == formerID || ref.form == displayName:
		return nil
	case r.of.Symbol.isGo():
	case ref.form == goName, ref.form == formulaName && !isFormulaName(r.id):
		e.Text = ident
	case ref.form == selectedName:
		e.Text = fold.Exported(ident)
	case ref.form == goString:
		e.Text = unquoted(unicode15.Quote(r.id))
	case ref.form == rawGoString && strings.Contains(r.id, "`"):
		return fmt.Errorf("the raw string at %s cannot hold a backquote", where(ref.Span))
	}
	if !isFolder(ref.pack) {
		if !r.of.Symbol.isGo() && ref.form != goName && ref.form != selectedName {
			return nil // The former id still serves it.
		}
		return fmt.Errorf("%q is used at %s, in a pack that is shipped or zipped, and so read-only", r.of.Symbol.ID, where(ref.Span))
	}
	if path.Ext(ref.name) != ".go" {
		e.Text = unquoted(jsonedit.Quote(e.Text))
	}
	r.edits = append(r.edits, e)
	return nil
}

func unquoted(s string) string { return s[1 : len(s)-1] }

// isFormulaName reports whether a formula reads an id as one name.
func isFormulaName(id string) bool {
	f, err := formula.Parse(id)
	return err == nil && len(f.Names()) == 1 && f.Names()[0].Text == id
}

// respellRulesText renames a card in its own text, if phrases read that. They take its name,
// the part before a comma and the first word to mean the card itself.
func (r *rename) respellRulesText(found []reference) {
	i := slices.IndexFunc(found, func(ref reference) bool { return ref.Declares })
	if !r.of.Symbol.isCard() || i < 0 || found[i].whole.Get("id") != nil && found[i].whole.Get("name") != nil {
		return
	}
	ref, linked := found[i], found[i].doc.Linked
	if _, isRead := linked.Reading(linked.Symbols.Output(ref.declared.(*merge.Definition)).Def); !isRead {
		return
	}
	short, _, _ := strings.Cut(r.of.Symbol.ID, ",")
	for _, line := range decode.OneOrMany(ref.whole.Get("text")) {
		for _, span := range wordsIn(line, r.of.Symbol.ID, short) {
			r.edits = append(r.edits, edit{Edit: language.Edit{Span: span, Text: unquoted(jsonedit.Quote(r.id))}, pack: ref.pack, name: ref.name})
		}
	}
}

// wordsIn returns where a string has one of some names as whole words, the earlier name first.
func wordsIn(n *jsontree.Node, names ...string) (spans []diag.Span) {
	inWord := func(r rune, _ int) bool { return unicode15.IsLetter(r) || unicode15.IsDigit(r) }
	for at := 0; at < len(n.Text) && n.Kind == jsontree.String; at++ {
		i := slices.IndexFunc(names, func(name string) bool {
			rest, ok := strings.CutPrefix(n.Text[at:], name)
			return ok && name != "" && !inWord(utf8.DecodeLastRuneInString(n.Text[:at])) && !inWord(utf8.DecodeRuneInString(rest))
		})
		if i >= 0 {
			spans = append(spans, n.Within(at, len(names[i])))
			at += len(names[i]) - 1
		}
	}
	return spans
}

// applied returns the text of a span after some edits within it, and the offset in that text of each.
func applied(span diag.Span, edits []edit) (text string, offsets []int) {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.Offset - b.Offset })
	var b strings.Builder
	at := span.Offset
	for _, e := range edits {
		b.WriteString(span.File.Text[at:e.Offset])
		offsets = append(offsets, b.Len())
		b.WriteString(e.Text)
		at = end(e.Span)
	}
	return b.String() + span.File.Text[at:end(span)], offsets
}

// where returns a place for a message, which an editor shows on one short line.
func where(at diag.Span) string {
	return filepath.Join(filepath.Base(filepath.Dir(at.File.Path)), filepath.Base(at.String()))
}
