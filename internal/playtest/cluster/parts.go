package cluster

import (
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go"
)

const (
	// partHeader holds the id of the whole message, the part's offset in it, and its total size.
	partHeader = "Cantrip-Part"
	// headerRoom is what that header may take of a payload.
	headerRoom = 128
	// maxPart lets a part cross a slow link in time.
	maxPart = 128 << 10
	// maxMessage bounds a reassembled message. It is the size of the largest pack.
	maxMessage = 1 << 30
)

// partSize is how many bytes a part may have on this connection.
func (s *Server) partSize() int {
	return max(min(int(s.conn.MaxPayload())-headerRoom, maxPart), 1)
}

// split cuts data into messages that an assembler joins again.
func split(subject string, data []byte, size int) (parts []*nats.Msg) {
	whole, offset := rand.Text(), 0
	for chunk := range slices.Chunk(data, size) {
		m := nats.NewMsg(subject)
		m.Header.Set(partHeader, fmt.Sprintf("%s %d %d", whole, offset, len(data)))
		m.Data = chunk
		parts = append(parts, m)
		offset += len(chunk)
	}
	return parts
}

// An assembler reassembles messages from their parts. The parts of several may be interleaved.
type assembler map[string][]byte

// add returns the message that a part completes, or nil. A message that lacks a part is dropped.
func (a assembler) add(header nats.Header, part []byte) []byte {
	var whole string
	var offset, size int
	_, err := fmt.Sscan(header.Get(partHeader), &whole, &offset, &size)
	data := a[whole]
	delete(a, whole)
	if err != nil || offset != len(data) || size > maxMessage {
		return nil
	}
	data = append(data, part...)
	if len(data) < size {
		a[whole] = data
		return nil
	}
	return data
}
