package lsp

import (
	"context"

	"go.lsp.dev/uri"

	"github.com/cantrip-cards/cantrip/internal/query/language"
)

// A view is the editor's state at the moment when a request came, or a check began.
type view struct {
	snapshot *language.Snapshot
	open     map[string]openFile
	// document is the one that the request asked for, once it has.
	document *language.Document
}

// An openFile is a file that the editor has open.
type openFile struct {
	// uri is spelt as the editor spells it, since not every editor knows another spelling.
	uri     uri.URI
	version int32
	// serial grows with each edit of any file.
	serial int
}

type viewKey struct{}

func (s *server) withView(ctx context.Context) context.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	return context.WithValue(ctx, viewKey{}, &view{snapshot: s.service.Snapshot(), open: s.open})
}

func viewOf(ctx context.Context) *view { return ctx.Value(viewKey{}).(*view) }

// snapshot returns the unsaved text as it was when a request came.
func snapshot(ctx context.Context) *language.Snapshot { return viewOf(ctx).snapshot }

func uriOf(ctx context.Context, path string) uri.URI {
	if file, isOpen := viewOf(ctx).open[path]; isOpen {
		return file.uri
	}
	return uri.File(path)
}
