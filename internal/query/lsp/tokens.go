package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/cantrip-cards/cantrip/internal/query/symbols"
)

// tokenTypes has the protocol's name of each class.
var tokenTypes = []string{
	symbols.KeywordClass: "keyword", symbols.CommentClass: "comment", symbols.StringClass: "string", symbols.NumberClass: "number",
	symbols.OperatorClass: "operator", symbols.VariableClass: "variable", symbols.ParameterClass: "parameter",
	symbols.FunctionClass: "function", symbols.MethodClass: "method", symbols.TypeClass: "type", symbols.PropertyClass: "property",
	symbols.NameClass: "enumMember", symbols.PackageClass: "namespace", symbols.LabelClass: "label",
}

func semanticTokensOptions() *protocol.SemanticTokensOptions {
	return &protocol.SemanticTokensOptions{
		Legend: protocol.SemanticTokensLegend{TokenTypes: tokenTypes, TokenModifiers: []string{"declaration", "readonly", "defaultLibrary"}},
		Full:   protocol.Boolean(true), Range: protocol.Boolean(true),
	}
}

func (s *server) SemanticTokensFull(ctx context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	doc, err := s.document(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	return encodeTokens(ctx, symbols.Highlight(doc, 0, len(doc.File.Text))), nil
}

func (s *server) SemanticTokensRange(ctx context.Context, params *protocol.SemanticTokensRangeParams) (*protocol.SemanticTokens, error) {
	doc, err := s.document(ctx, params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	from, to := offsetOf(ctx, doc.File, params.Range.Start), offsetOf(ctx, doc.File, params.Range.End)
	return encodeTokens(ctx, symbols.Highlight(doc, from, to)), nil
}

// encodeTokens places each token by the one before it, so that a very long line is measured once.
func encodeTokens(ctx context.Context, tokens []symbols.Token) *protocol.SemanticTokens {
	data := make([]uint32, 0, 5*len(tokens))
	for i, t := range tokens {
		var step protocol.Position
		if i == 0 {
			step = positionOf(ctx, t.File, t.Offset)
		} else {
			between := t.File.Text[tokens[i-1].Offset:t.Offset]
			step = protocol.Position{Line: uint32(strings.Count(between, "\n")), Character: width(between[strings.LastIndexByte(between, '\n')+1:])}
		}
		var modifiers uint32
		for bit, isSet := range []bool{t.Declares, t.Constant, t.Builtin} {
			if isSet {
				modifiers |= 1 << bit
			}
		}
		data = append(data, step.Line, step.Character, width(t.File.Text[t.Offset:][:t.Length]), uint32(t.Class), modifiers)
	}
	return &protocol.SemanticTokens{Data: data}
}
