package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/query/language"
	"github.com/cantrip-cards/cantrip/internal/query/symbols"
)

// occurrence returns the name at a position. Its File is nil if there is none.
func (s *server) occurrence(ctx context.Context, at protocol.TextDocumentPositionParams) (*language.Document, symbols.Occurrence, error) {
	doc, err := s.document(ctx, at.TextDocument.URI)
	if err != nil {
		return nil, symbols.Occurrence{}, err
	}
	o, _ := symbols.At(doc, offsetOf(ctx, doc.File, at.Position))
	return doc, o, nil
}

// withDependents returns a document and those of the mods that may use a symbol too.
func withDependents(ctx context.Context, doc *language.Document, o symbols.Occurrence) ([]*language.Document, error) {
	mods, err := snapshot(ctx).Dependents(ctx, doc, o.Symbol.Pack)
	return append([]*language.Document{doc}, mods...), err
}

func locationsOf(ctx context.Context, docs []*language.Document, spans []diag.Span) []protocol.Location {
	locations := []protocol.Location{}
	for _, span := range symbols.OnDisk(docs, spans) {
		locations = append(locations, locationOf(ctx, span))
	}
	return locations
}

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	doc, o, err := s.occurrence(ctx, params.TextDocumentPositionParams)
	if o.File == nil {
		return nil, err
	}
	span, found := symbols.Definition(doc, o)
	if !found {
		return nil, nil
	}
	return protocol.LocationSlice(locationsOf(ctx, []*language.Document{doc}, []diag.Span{span})), nil
}

func (s *server) References(ctx context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	doc, o, err := s.occurrence(ctx, params.TextDocumentPositionParams)
	if o.File == nil {
		return nil, err
	}
	docs, err := withDependents(ctx, doc, o)
	if err != nil {
		return nil, err
	}
	found, err := symbols.References(ctx, docs, o)
	var spans []diag.Span
	for _, other := range found {
		if params.Context.IncludeDeclaration || !other.Declares {
			spans = append(spans, other.Span)
		}
	}
	return locationsOf(ctx, docs, spans), err
}

func (s *server) DocumentHighlight(ctx context.Context, params *protocol.DocumentHighlightParams) (list []protocol.DocumentHighlight, err error) {
	doc, o, err := s.occurrence(ctx, params.TextDocumentPositionParams)
	if o.File == nil {
		return nil, err
	}
	for _, other := range symbols.InDocument(doc, o) {
		list = append(list, protocol.DocumentHighlight{Range: rangeOf(ctx, other.Span), Kind: protocol.DocumentHighlightKindText})
	}
	return list, nil
}
