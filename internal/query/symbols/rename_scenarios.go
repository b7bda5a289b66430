package symbols

import (
	"context"
	"fmt"
	"slices"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/scenario"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// proseKeys are those of a scenario whose strings may spell a name, or may just happen to.
var proseKeys = []string{"log", "reason", "stack", "name", "choose", "ability"}

// settleScenarios decides on the uncertain strings in scenarios by playing those that have any.
// It takes the first way to edit one in which it passes, and refuses if it passed and now cannot.
func (r *rename) settleScenarios(ctx context.Context, edited []*language.Document) error {
	if r.of.Symbol.isGo() {
		return nil
	}
	games := map[*link.Linked]*loaded.Game{}
	passes := func(linked *link.Linked, pack string, text string) bool {
		if games[linked] == nil {
			games[linked], _ = interpreted(linked)
		}
		tree := jsontree.Parse(&diag.File{Text: text}, new(diag.List))
		s, _ := scenario.ReadOne(linked, linked.Symbols.PackNamed(pack), tree)
		return games[linked] != nil && s != nil && s.Play(games[linked].NewGame()).Failure == ""
	}
	for doc, pack := range packsOf(r.docs) {
		linked := edited[slices.Index(r.docs, doc)].Linked
		for _, f := range filesOf(pack) {
			if !source.IsScenarioFile(f.name) || !isFolder(pack) {
				continue
			}
			isInFile := func(e edit) bool { return e.File == f.File }
			inFile := slices.DeleteFunc(slices.Clone(r.edits), func(e edit) bool { return !isInFile(e) })
			r.edits = slices.DeleteFunc(r.edits, isInFile)
			for _, item := range f.items {
				ways := r.waysToEdit(item, inFile, edit{pack: pack, name: f.name})
				if linked.Rules == nil && len(ways) > 1 && len(ways[1]) > len(ways[0]) {
					return fmt.Errorf("the scenario at %s spells the name and must be played, so first mend the pack's errors", where(item.Span))
				}
				chosen := 0
				if len(ways) > 1 && passes(doc.Linked, pack.Name(), item.Source()) {
					chosen = slices.IndexFunc(ways, func(edits []edit) bool {
						text, _ := applied(item.Span, edits)
						return passes(linked, pack.Name(), text)
					})
				}
				if chosen < 0 {
					return fmt.Errorf("with the name %q the scenario at %s would fail", r.id, where(item.Span))
				}
				if err := ctx.Err(); err != nil {
					return err
				}
				r.edits = append(r.edits, ways[chosen]...)
			}
		}
	}
	return nil
}

// waysToEdit returns the edits of a scenario that rename its answers, its answers and its prose,
// neither, and only its prose. It returns just the first if they are all the same.
func (r *rename) waysToEdit(scenario *jsontree.Node, inFile []edit, blank edit) [][]edit {
	var own, prose []edit
	for _, e := range inFile {
		if scenario.Offset <= e.Offset && e.Offset < end(scenario.Span) {
			own = append(own, e)
		}
	}
	var walk func(n *jsontree.Node, isProse bool)
	walk = func(n *jsontree.Node, isProse bool) {
		isEdited := func(e edit) bool { return n.Offset <= e.Offset && e.Offset < end(n.Span) }
		if isProse && !slices.ContainsFunc(own, isEdited) {
			for _, span := range wordsIn(n, r.of.Symbol.ID) {
				blank.Edit = language.Edit{Span: span, Text: unquoted(jsonedit.Quote(r.id))}
				prose = append(prose, blank)
			}
		}
		for _, item := range n.Items {
			walk(item, isProse)
		}
		for _, m := range n.Members {
			walk(m.Value, n != scenario && slices.Contains(proseKeys, m.Key.Text))
		}
	}
	walk(scenario, false)
	certain := slices.DeleteFunc(slices.Clone(own), func(e edit) bool { return e.uncertain })
	if prose == nil && len(certain) == len(own) {
		return [][]edit{own}
	}
	return [][]edit{own, slices.Concat(own, prose), certain, slices.Concat(certain, prose)}
}
