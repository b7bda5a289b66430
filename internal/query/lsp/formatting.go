package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

// Formatting ignores the editor's options, since gofmt's form has none.
func (s *server) Formatting(ctx context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	doc, err := s.document(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	edits := []protocol.TextEdit{}
	for _, e := range doc.Format() {
		edits = append(edits, textEdit(ctx, e))
	}
	return edits, nil
}
