package language

import (
	"cmp"
	"context"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// Preview returns a document as it would be with other versions of some packs, which are given
// by root, and the errors that it would gain. It changes nothing that the service holds.
func (d *Document) Preview(ctx context.Context, edited map[string]*source.Pack) (_ *Document, gained diag.List, err error) {
	c := d.result.checker
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	r := &result{checker: c}
	for _, p := range d.result.packs {
		r.packs = append(r.packs, cmp.Or(edited[p.Root()], p))
	}
	r.linked, r.found = c.follower.Check(r.packs[0], r.packs[1:]...)
	known := map[[2]string]bool{}
	for _, problem := range d.result.found {
		known[[2]string{problem.File.Path, problem.Message}] = true
	}
	for _, problem := range r.found {
		if problem.Severity == diag.Error && !known[[2]string{problem.File.Path, problem.Message}] {
			gained = append(gained, problem)
		}
	}
	preview := &Document{Name: d.Name, Pack: r.packs[0], Linked: r.linked, Problems: r.found, result: r}
	preview.File, preview.Tree = fileOf(preview.Pack, d.Name)
	return preview, gained, nil
}
