package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// CodeAction offers the quick fixes of the problems that a range touches.
func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	if only := params.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	d, err := s.document(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	start, end := offsetOf(ctx, d.File, params.Range.Start), offsetOf(ctx, d.File, params.Range.End)
	offered := map[language.QuickFix]bool{}
	for _, problem := range d.Problems {
		if problem.File.Path != d.File.Path || problem.Offset > end || problem.Offset+problem.Length < start {
			continue
		}
		for i, fix := range d.QuickFixes(problem) {
			if offered[fix] {
				continue
			}
			offered[fix] = true
			actions = append(actions, &protocol.CodeAction{
				Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(i == 0),
				Diagnostics: diagnosticsOf(ctx, diag.List{problem}), Edit: workspaceEdit(ctx, []language.Edit{fix.Edit}),
			})
		}
	}
	return actions, nil
}
