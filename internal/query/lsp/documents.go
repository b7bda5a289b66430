package lsp

import (
	"context"
	"encoding/json"
	"maps"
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
	d, err := snapshot(ctx).Document(ctx, pathOf(u))
	viewOf(ctx).document = d
	return d, err
}

// quickDocument is [server.document] for a request that must not wait for a slow check.
func (s *server) quickDocument(ctx context.Context, u uri.URI) (*language.Document, error) {
	d, err := snapshot(ctx).QuickDocument(ctx, pathOf(u))
	viewOf(ctx).document = d
	return d, err
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	if path == "" {
		return nil
	}
	s.service.Rescan()
	s.setText(path, openFile{uri: s.spelling, version: params.TextDocument.Version}, params.TextDocument.Text)
	return nil
}

// spelledURI returns the URI in the parameters of a didOpen, exactly as it is written.
func spelledURI(params []byte) uri.URI {
	var opened struct{ TextDocument struct{ URI string } }
	_ = json.Unmarshal(params, &opened) // The library reports what is wrong with them.
	return uri.URI(opened.TextDocument.URI)
}

func (s *server) setText(path string, file openFile, text string) {
	s.mu.Lock()
	s.edits++
	file.serial = s.edits
	s.open = maps.Clone(s.open)
	s.open[path] = file
	s.service.SetText(path, text)
	s.mu.Unlock()
	s.publisher.follow(s.service.Snapshot().Root(path))
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	text, isOpen := s.service.Snapshot().Text(path)
	if !isOpen {
		return nil
	}
	for _, change := range params.ContentChanges {
		switch c := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			text = c.Text
		case *protocol.TextDocumentContentChangePartial:
			start, end := offsetIn(text, c.Range.Start), offsetIn(text, c.Range.End)
			text = text[:min(start, end)] + c.Text + text[max(start, end):]
		}
	}
	s.setText(path, openFile{uri: s.open[path].uri, version: params.TextDocument.Version}, text)
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = maps.Clone(s.open)
	delete(s.open, path)
	s.service.DropText(path)
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.service.Rescan()
	return nil
}
