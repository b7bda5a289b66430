package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// These are nats-server's error codes.
const (
	codeAccountFull      jetstream.ErrorCode = 10002
	codeNoPeers          jetstream.ErrorCode = 10005
	codeUnavailable      jetstream.ErrorCode = 10008
	codeServerFull       jetstream.ErrorCode = 10023
	codeMaxConsumers     jetstream.ErrorCode = 10026
	codeMaxStreams       jetstream.ErrorCode = 10027
	codeNoMemory         jetstream.ErrorCode = 10028
	codeNoDisk           jetstream.ErrorCode = 10047
	codeMaxMessageSize   jetstream.ErrorCode = 10054
	codeStreamFull       jetstream.ErrorCode = 10077
	codeMaxBytesRequired jetstream.ErrorCode = 10113
	codeMaxStreamBytes   jetstream.ErrorCode = 10122
)

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	var api *jetstream.APIError
	return errors.As(err, &api) && slices.Contains(codes, api.ErrorCode)
}

// isOutOfSpace reports whether a message was refused for want of room.
func isOutOfSpace(err error) bool {
	return hasCode(err, codeAccountFull, codeServerFull, codeStreamFull)
}

// limitNames has the settings behind the errors, as a server's configuration spells them.
var limitNames = map[jetstream.ErrorCode]string{
	codeAccountFull:    "the account's max_file or max_memory",
	codeServerFull:     "the server's max_file or max_memory",
	codeNoDisk:         "max_file or max_memory",
	codeMaxStreams:     "the account's max_streams",
	codeMaxConsumers:   "max_consumers",
	codeMaxStreamBytes: "the account's disk_max_stream_bytes",
	codeStreamFull:     "max_bytes or max_msgs of the stream " + queueStream,
	codeMaxMessageSize: "max_msg_size of the stream " + queueStream,
}

// nameLimit adds to an error which setting to raise, if one has caused it.
func nameLimit(err error) error {
	var api *jetstream.APIError
	switch {
	case errors.Is(err, nats.ErrMaxPayload):
		return fmt.Errorf("max_payload is too low: %w", err)
	case errors.As(err, &api) && limitNames[api.ErrorCode] != "":
		return fmt.Errorf("%s is too low: %w", limitNames[api.ErrorCode], err)
	}
	return err
}

// The MaxBytes to ask for, where one is required. The server reserves all of it.
const (
	mostReserved  = 12 << 20
	leastReserved = 2 << 10
)

// createStream makes a stream on disk or, if the server grants none, in memory.
func (s *Server) createStream(ctx context.Context, c jetstream.StreamConfig) (jetstream.Stream, error) {
	stream, err := s.createLargest(ctx, c)
	if tooLarge(err) {
		c.Storage = jetstream.MemoryStorage
		stream, _ = s.createLargest(ctx, c) // What the disk lacks is the better advice.
	}
	if stream == nil {
		stream, _ = s.js.Stream(ctx, c.Name) // Another may have been first, and taken the room.
	}
	if stream == nil {
		return nil, fmt.Errorf("the stream %s cannot be made: %w", c.Name, err)
	}
	return stream, nil
}

// createLargest finds by trial what MaxBytes the server grants, since a client
// cannot read the server's own limits, but only its account's.
func (s *Server) createLargest(ctx context.Context, c jetstream.StreamConfig) (jetstream.Stream, error) {
	stream, err := s.js.CreateStream(ctx, c)
	for hasCode(err, codeMaxBytesRequired) || tooLarge(err) && c.MaxBytes/4 >= leastReserved {
		c.MaxBytes = cmp.Or(c.MaxBytes/4, mostReserved)
		stream, err = s.js.CreateStream(ctx, c)
	}
	return stream, err
}

func tooLarge(err error) bool {
	return hasCode(err, codeNoDisk, codeNoMemory, codeMaxStreamBytes, codeNoPeers)
}
