package lsp

import (
	"context"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// pathOf returns "" for what is no file.
func pathOf(u uri.URI) string {
	if !u.IsFile() {
		return ""
	}
	return filepath.Clean(u.FsPath())
}

// document returns a request's file, checked with every change before the request. A handler
// returns the error as it is: for a file outside any pack, the answer is then null.
func (s *server) document(ctx context.Context, u uri.URI) (*language.Document, error) {
	return snapshot(ctx).Document(ctx, pathOf(u))
}

// quickDocument is [server.document] for a request that must not wait for a slow check.
func (s *server) quickDocument(ctx context.Context, u uri.URI) (*language.Document, error) {
	return snapshot(ctx).QuickDocument(ctx, pathOf(u))
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.service.SetText(pathOf(params.TextDocument.URI), params.TextDocument.Text)
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	text, _ := s.service.Snapshot().Text(path)
	for _, change := range params.ContentChanges {
		switch c := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			text = c.Text
		case *protocol.TextDocumentContentChangePartial:
			start, end := offsetIn(text, c.Range.Start), offsetIn(text, c.Range.End)
			text = text[:min(start, end)] + c.Text + text[max(start, end):]
		}
	}
	s.service.SetText(path, text)
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.service.DropText(pathOf(params.TextDocument.URI))
	return nil
}
