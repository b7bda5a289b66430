package symbols

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/decode"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/merge"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// checkName refuses a name that is not valid, or that something else has.
func (r *rename) checkName() error {
	sym, ident := r.of.Symbol, r.id
	if !sym.isGo() {
		ident = fold.Ident(r.id)
	}
	_, isMethod := r.of.object.(*types.Func)
	switch {
	case sym.isGo() && (!token.IsIdentifier(r.id) || r.id == "_" || !unicode15.AllAssigned(r.id)):
		return fmt.Errorf("%q is not a Go identifier", r.id)
	case sym.Kind == Helper && (r.id == "init" || isMethod && isMember(r.of.object) && isPrintMethod(r.id)):
		return fmt.Errorf("the name %s has a meaning of its own in Go", r.id)
	case r.id == "" || ident == "" && !sym.isCard() || strings.Contains(r.id, ":") || strings.ContainsFunc(r.id, unicode.IsControl):
		return fmt.Errorf("%q cannot be a name: it needs a letter or digit, and no colon or control character", r.id)
	case decode.IsForeign(r.id):
		return fmt.Errorf("%q cannot be a name: such keys are for other tools", r.id)
	case sym.Kind == Local || isMember(r.of.object):
		return nil
	}
	for _, doc := range r.docs {
		if other := r.namesake(doc.Linked, ident); other != "" {
			return fmt.Errorf("the name %q is taken by %s", r.id, other)
		}
	}
	return nil
}

// namesake describes what else has the new id, now or formerly, or its Go name.
func (r *rename) namesake(linked *link.Linked, ident string) string {
	symbols, sym := linked.Symbols, r.of.Symbol
	var others []any
	for _, pack := range symbols.Packs {
		switch {
		case sym.isCard():
			others = append(others, bound(symbols.Defs.Of(merge.Card), pack, r.id)...)
		case sym.Kind == Stat:
			others = append(others, bound(symbols.Stats.Namespace, pack, r.id)...)
		case sym.Kind == Zone:
			others = append(others, bound(symbols.Zones, pack, r.id)...)
		}
	}
	for _, scope := range linked.Scopes() {
		if sym.isCard() {
			break
		}
		meaning := scope.Lookup(ident)
		if meaning.Helpers != nil {
			return "a helper in " + filepath.Base(meaning.Helpers[0].File.Path)
		} else if meaning.Group {
			return "the group of names " + ident
		}
		for _, name := range meaning.Names {
			declared := symbols.Declared(name.Value)
			if declared == nil {
				return "the value " + ident + " of an enum"
			}
			others = append(others, declared)
		}
	}
	for _, declared := range others {
		if other := symbolOf(declared); other != sym {
			return strings.TrimSuffix(fmt.Sprintf("the %s %q of %s", other.Kind, other.ID, other.Pack), " of ")
		}
	}
	return ""
}

// bound returns what an id means in a pack.
func bound[T comparable](ns *merge.Namespace[T], pack *merge.Pack, id string) (found []any) {
	for _, b := range ns.Matches(pack, id) {
		found = append(found, b.Value)
	}
	return found
}

// checkBroken refuses if the old or the new name stands in something that has an error, where
// an occurrence may be missed. Errors elsewhere do no harm.
func (r *rename) checkBroken() error {
	holdsOld, holdsNew := mayHold(r.of), mayHoldAny(r.id)
	for _, doc := range r.docs {
		items := map[string][]*jsontree.Node{}
		for _, pack := range doc.Linked.Packs {
			for _, f := range filesOf(pack) {
				items[f.Path] = f.items
			}
		}
		for _, d := range doc.Problems {
			around := diag.Span{File: d.File, Length: len(d.File.Text)}
			for _, item := range items[d.File.Path] {
				if item.File == d.File && item.Offset <= d.Offset && d.Offset < end(item.Span) {
					around = item.Span
				}
			}
			// A file that could not be read has no text, and no error in its JSON.
			isUnknown := !doc.Linked.Symbols.Complete || d.More || d.File.Text == "" && !strings.HasPrefix(d.Message, "broken JSON")
			isRelevant := isUnknown || holdsOld(textOf(around)) || holdsNew(textOf(around))
			if r.of.Symbol.Kind == Local {
				isRelevant = d.File.Path == r.of.File.Path && around.Offset <= r.of.Offset && r.of.Offset < end(around)
			}
			if d.Severity == diag.Error && isRelevant {
				return fmt.Errorf("the rename might be incomplete, so first mend %s: %s", where(d.Span), d.Message)
			}
		}
	}
	return nil
}

// checkLocal refuses a name that already stands where the local is in scope.
func (r *rename) checkLocal(found []reference) error {
	from, to := token.NoPos, token.Pos(math.MaxInt32)
	for _, ref := range found {
		if ref.Declares && ref.object != nil && ref.object.Parent() != nil {
			from, to = ref.object.Parent().Pos(), ref.object.Parent().End()
		}
	}
	selectors := map[*ast.Ident]bool{}
	for n := range ast.Preorder(r.of.analysis.Syntax) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			selectors[n.Sel] = true
		case *ast.Ident:
			if n.Name == r.id && !selectors[n] && from <= n.Pos() && n.Pos() < to {
				return fmt.Errorf("the name %s is already used where %s is in scope", r.id, r.of.Symbol.ID)
			}
		}
	}
	return nil
}

// A place is an offset in a file, whichever version of it.
type place struct {
	path   string
	offset int
}

// check links the edited packs. They must have no new error, their cards must be as playable as
// before, and the symbol's occurrences must be just the ones that were edited.
func (r *rename) check(ctx context.Context) error {
	packs, expected, err := r.editedPacks()
	if err != nil {
		return err
	}
	var edited []*language.Document
	for _, doc := range r.docs {
		preview, gained, err := doc.Preview(ctx, packs)
		if err != nil {
			return err
		}
		if len(gained) > 0 {
			return fmt.Errorf("with the name %q there would be an error at %s: %s", r.id, where(gained[0].Span), gained[0].Message)
		}
		if err := r.checkPlayable(doc.Linked, preview.Linked); err != nil {
			return err
		}
		edited = append(edited, preview)
	}
	if err := r.checkOccurrences(ctx, edited, expected); err != nil {
		return err
	}
	return r.settleScenarios(ctx, edited)
}

// editedPacks returns the packs that change, by root, and the edits that are to be occurrences.
func (r *rename) editedPacks() (packs map[string]*source.Pack, expected map[place]edit, err error) {
	packs, expected = map[string]*source.Pack{}, map[place]edit{}
	byFile := map[string][]edit{}
	for _, e := range r.edits {
		byFile[e.File.Path] = append(byFile[e.File.Path], e)
	}
	for path, edits := range byFile {
		first := edits[0]
		text, offsets := applied(diag.Span{File: first.File, Length: len(first.File.Text)}, edits)
		for i, e := range edits {
			if e.isOccurrence {
				expected[place{path, offsets[i]}] = e
			}
		}
		root := first.pack.Root()
		pack := cmp.Or(packs[root], first.pack)
		if first.name != manifestName {
			packs[root] = pack.With(first.name, []byte(text))
			continue
		}
		manifest, err := source.FromManifest(root, []byte(text))
		if err != nil {
			return nil, nil, fmt.Errorf("with the name %q there would be an error: %w", r.id, err)
		}
		packs[root] = manifest.WithFilesOf(pack)
	}
	return packs, expected, nil
}

func (r *rename) checkPlayable(before, after *link.Linked) error {
	unread := map[string]bool{}
	for _, sentence := range before.UnreadSentences() {
		for _, card := range sentence.Cards {
			unread[card] = true
		}
	}
	unread[r.id] = unread[r.of.Symbol.ID]
	for _, sentence := range after.UnreadSentences() {
		for _, card := range sentence.Cards {
			if !unread[card] {
				return fmt.Errorf("with the name %q, %s would be unplayable: no phrase would read %q", r.id, card, sentence.Text)
			}
		}
	}
	return nil
}

func (r *rename) checkOccurrences(ctx context.Context, edited []*language.Document, expected map[place]edit) error {
	renamed := Occurrence{Symbol: r.of.Symbol}
	renamed.Symbol.ID = r.id
	for at, e := range expected {
		if e.File.Path == r.of.Symbol.path && e.Offset == r.of.Symbol.offset {
			renamed.Symbol.offset, renamed.Offset = at.offset, at.offset
		}
	}
	found, err := references(ctx, edited, renamed)
	if err != nil {
		return err
	}
	for _, ref := range found {
		at := place{ref.File.Path, ref.Offset}
		_, isExpected := expected[at]
		isHarmless := ref.Declares || ref.uncertain || ref.form == formerID || ref.form == displayName
		if !isExpected && !isHarmless && mayHoldAny(r.id)(textOf(ref.Span)) && isFolder(ref.pack) {
			return fmt.Errorf("%s at %s means something else, and would come to mean the %s", textOf(ref.Span), where(ref.Span), r.of.Symbol.Kind)
		}
		delete(expected, at)
	}
	missing := slices.SortedFunc(maps.Keys(expected), func(a, b place) int { return cmp.Or(cmp.Compare(a.path, b.path), a.offset-b.offset) })
	if len(missing) > 0 {
		return fmt.Errorf("at %s the name %q would mean something else", where(expected[missing[0]].Span), r.id)
	}
	return nil
}
