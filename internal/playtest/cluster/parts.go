package cluster

import (
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go"
)

const (
	// partHeader says whose part a message is, where it belongs, and the size of the whole.
	partHeader = "Cantrip-Part"
	// headerRoom is what that header may take of a payload.
	headerRoom = 128
	// maxPart lets a part cross a slow link in time.
	maxPart = 128 << 10
	// maxWhole is the size of the largest pack.
	maxWhole = 1 << 30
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

// An assembler joins parts. Those of several wholes may be interleaved.
type assembler map[string][]byte

// add returns the whole that a part completes, or nil. A whole that lacks a part is dropped.
func (a assembler) add(header nats.Header, part []byte) []byte {
	var whole string
	var offset, size int
	_, err := fmt.Sscan(header.Get(partHeader), &whole, &offset, &size)
	data := a[whole]
	delete(a, whole)
	if err != nil || offset != len(data) || size > maxWhole {
		return nil
	}
	data = append(data, part...)
	if len(data) < size {
		a[whole] = data
		return nil
	}
	return data
}
