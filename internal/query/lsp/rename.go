package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cantrip-cards/cantrip/internal/query/symbols"
)

// refusal is the answer to a request that was understood, and that the editor shows to its user.
func refusal(err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}

func (s *server) PrepareRename(ctx context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	doc, o, err := s.occurrence(ctx, params.TextDocumentPositionParams)
	if o.File == nil {
		return nil, err
	}
	if err := symbols.CanRename(doc, o); err != nil {
		return nil, refusal(err)
	}
	return &protocol.PrepareRenamePlaceholder{Range: rangeOf(ctx, o.Span), Placeholder: o.Symbol.ID}, nil
}

func (s *server) Rename(ctx context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	doc, o, err := s.occurrence(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	if o.File == nil {
		return nil, refusal(errors.New("there is no card, stat, zone, helper or local here to rename"))
	}
	docs, err := withDependents(ctx, doc, o)
	if err != nil {
		return nil, err
	}
	edits, err := symbols.Rename(ctx, docs, o, params.NewName)
	if err != nil {
		return nil, refusal(err)
	}
	return workspaceEdit(ctx, edits), nil
}
