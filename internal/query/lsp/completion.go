package lsp

import (
	"context"
	"fmt"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/query/complete"
	"github.com/cantrip-cards/cantrip/internal/query/language"
)

var sharedCompleter = sync.OnceValues(complete.New)

var completionKinds = map[complete.Kind]protocol.CompletionItemKind{
	complete.Key: protocol.CompletionItemKindProperty, complete.Word: protocol.CompletionItemKindEnumMember,
	complete.ID: protocol.CompletionItemKindReference, complete.Variable: protocol.CompletionItemKindVariable,
	complete.Constant: protocol.CompletionItemKindConstant, complete.Function: protocol.CompletionItemKindFunction,
	complete.Method: protocol.CompletionItemKindMethod, complete.Field: protocol.CompletionItemKindField,
	complete.Type: protocol.CompletionItemKindClass, complete.Package: protocol.CompletionItemKindModule,
	complete.Keyword: protocol.CompletionItemKindKeyword,
}

func (s *server) Completion(ctx context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	completer, err := sharedCompleter()
	if err != nil {
		return nil, err
	}
	d, err := s.quickDocument(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	caret := offsetOf(ctx, d.File, params.Position)
	offer := completer.At(d, caret)
	// The list depends on what has been typed, so it is never the whole one.
	list := &protocol.CompletionList{IsIncomplete: true, Items: []protocol.CompletionItem{}}
	if len(offer.Items) == 0 {
		return list, nil
	}
	replaced := rangeOf(ctx, diag.Span{File: d.File, Offset: offer.From, Length: offer.To - offer.From})
	typed := d.File.Text[offer.From:caret]
	var comma []protocol.TextEdit
	if offer.Comma > 0 {
		comma = append(comma, textEdit(ctx, language.Edit{Span: diag.Span{File: d.File, Offset: offer.Comma}, Text: ","}))
	}
	for i, item := range offer.Items {
		list.Items = append(list.Items, protocol.CompletionItem{
			Label: item.Label, Kind: completionKinds[item.Kind], Detail: protocol.NewOptional(item.Detail), Documentation: plainText(item.Doc),
			FilterText: protocol.NewOptional(item.Filter(typed)), SortText: protocol.NewOptional(fmt.Sprintf("%04d", i)),
			TextEdit: &protocol.TextEdit{Range: replaced, NewText: item.Text}, AdditionalTextEdits: comma,
		})
	}
	return list, nil
}

func (s *server) SignatureHelp(ctx context.Context, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	completer, err := sharedCompleter()
	if err != nil {
		return nil, err
	}
	d, err := s.quickDocument(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	signature := completer.SignatureAt(d, offsetOf(ctx, d.File, params.Position))
	if signature == nil {
		return nil, nil
	}
	info := protocol.SignatureInformation{Label: signature.String(), Documentation: plainText(signature.Doc)}
	for _, param := range signature.Params {
		info.Parameters = append(info.Parameters, protocol.ParameterInformation{Label: protocol.String(param)})
	}
	return &protocol.SignatureHelp{
		Signatures: []protocol.SignatureInformation{info}, ActiveSignature: new(uint32(0)), ActiveParameter: protocol.NewNullable(uint32(signature.Active)),
	}, nil
}

// plainText returns documentation that no editor reads as Markdown, or nil for none.
func plainText(doc string) protocol.InlayHintTooltip {
	if doc == "" {
		return nil
	}
	return protocol.String(doc)
}
