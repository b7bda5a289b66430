package lsp

import (
	"cmp"
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cantrip-cards/cantrip/internal/query/symbols"
)

var (
	symbolKinds = map[symbols.Kind]protocol.SymbolKind{
		symbols.Card: protocol.SymbolKindClass, symbols.Group: protocol.SymbolKindInterface, symbols.Stat: protocol.SymbolKindProperty,
		symbols.Zone: protocol.SymbolKindEnumMember, symbols.Scenario: protocol.SymbolKindEvent,
	}
	helperKinds = map[symbols.Class]protocol.SymbolKind{
		symbols.FunctionClass: protocol.SymbolKindFunction, symbols.MethodClass: protocol.SymbolKindMethod,
		symbols.TypeClass: protocol.SymbolKindStruct, symbols.VariableClass: protocol.SymbolKindConstant,
	}
)

func symbolKind(e symbols.Entry) protocol.SymbolKind {
	return cmp.Or(symbolKinds[e.Kind], helperKinds[e.Class], protocol.SymbolKindObject)
}

// symbolName is never blank, which editors refuse.
func symbolName(e symbols.Entry) string { return cmp.Or(strings.TrimSpace(e.ID), string(e.Kind)) }

func flatSymbols(ctx context.Context, entries []symbols.Entry) protocol.SymbolInformationSlice {
	list := protocol.SymbolInformationSlice{}
	for _, e := range entries {
		base := protocol.BaseSymbolInformation{Name: symbolName(e), Kind: symbolKind(e), ContainerName: new(e.Pack)}
		list = append(list, protocol.SymbolInformation{BaseSymbolInformation: base, Location: locationOf(ctx, e.Whole)})
	}
	return list
}

// nestedSymbols puts a definition that is written in place under the one that holds it.
func nestedSymbols(ctx context.Context, entries []symbols.Entry) protocol.DocumentSymbolSlice {
	list := protocol.DocumentSymbolSlice{}
	for len(entries) > 0 {
		e, inner := entries[0], 1
		for inner < len(entries) && entries[inner].Whole.Offset < e.Whole.Offset+e.Whole.Length && entries[inner].Whole != e.Whole {
			inner++
		}
		list = append(list, protocol.DocumentSymbol{
			Name: symbolName(e), Detail: new(string(e.Kind)), Kind: symbolKind(e),
			Range: rangeOf(ctx, e.Whole), SelectionRange: rangeOf(ctx, e.Name), Children: nestedSymbols(ctx, entries[1:inner]),
		})
		entries = entries[inner:]
	}
	return list
}

func (s *server) DocumentSymbol(ctx context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	doc, err := s.document(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	c := s.editor.Capabilities.TextDocument
	if c != nil && c.DocumentSymbol != nil && c.DocumentSymbol.HierarchicalDocumentSymbolSupport != nil && *c.DocumentSymbol.HierarchicalDocumentSymbolSupport {
		return nestedSymbols(ctx, symbols.Outline(doc)), nil
	}
	return flatSymbols(ctx, symbols.Outline(doc)), nil
}

func (s *server) Symbols(ctx context.Context, params *protocol.WorkspaceSymbolParams) (protocol.WorkspaceSymbolResult, error) {
	docs, err := snapshot(ctx).Packs(ctx)
	if err != nil {
		return nil, err
	}
	return flatSymbols(ctx, symbols.Search(docs, params.Query)), nil
}
