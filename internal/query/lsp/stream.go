package lsp

import (
	"bytes"
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A tolerantStream answers a malformed message, for which the library would end the connection.
type tolerantStream struct {
	jsonrpc2.Stream
	// closed is called when the connection is done with the stream. The connection itself tells
	// only once a read has failed, which on standard input may be never.
	closed func()
}

func (s tolerantStream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, n, err := s.Stream.Read(ctx)
		if !errors.Is(err, jsonrpc2.ErrParse) && !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
			return message, n, err
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, n, err
		}
	}
}

func (s tolerantStream) Close() error {
	defer s.closed()
	return s.Stream.Close()
}

// Codec is that of protocol.NewServer, which is of no use here: it handles changes out of order.
type Codec struct{}

func (Codec) Marshal(v any) ([]byte, error) { return protocol.Marshal(v) }

// Unmarshal copies data, since some decoded strings point into it and the connection reuses it.
func (Codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(bytes.Clone(data), v) }
