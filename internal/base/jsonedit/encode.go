package jsonedit

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
)

// Encode returns the bytes of a file whose text, as [jsontree.Decode] gives it, has changed
// from old to now. It keeps the encoding, any byte-order mark, and every byte before the
// first change and after the last. New lines end as the file's first does.
func Encode(data []byte, old, now string) []byte {
	raw, order := jsontree.Unicode(data)
	head, tail := 0, 0
	for head < min(len(old), len(now)) && old[head] == now[head] {
		head++
	}
	for head+tail < min(len(old), len(now)) && old[len(old)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	start := pass(raw, len(raw)-len(strings.TrimLeft(raw, "\ufeff")), head)
	end := pass(raw, start, len(old)-tail-head)
	raw = raw[:start] + strings.ReplaceAll(now[head:len(now)-tail], "\n", lineEnd(raw)) + raw[end:]
	if order == nil {
		return []byte(raw)
	}
	out := make([]byte, 0, 2*utf8.RuneCountInString(raw))
	out, _ = binary.Append(out, order, utf16.Encode([]rune(raw)))
	return out
}

// pass goes on by n bytes of the decoded text.
func pass(raw string, at, n int) int {
	for range n {
		if strings.HasPrefix(raw[at:], "\r\n") {
			at++
		}
		at++
	}
	return at
}

func lineEnd(raw string) string {
	switch at := strings.IndexAny(raw, "\r\n"); {
	case at < 0:
		return "\n"
	case strings.HasPrefix(raw[at:], "\r\n"):
		return "\r\n"
	default:
		return raw[at : at+1]
	}
}
