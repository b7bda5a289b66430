package jsonedit

import (
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/textfile"
)

// Encode returns the bytes of a file whose text, as [jsontree.Decode] gives it, has changed
// from old to now. It keeps the encoding, any byte-order mark, and every byte before the
// first change and after the last. New lines end as the file's first does.
func Encode(data []byte, old, now string) []byte {
	raw := jsontree.RawText(data)
	head, tail := 0, 0
	for head < min(len(old), len(now)) && old[head] == now[head] {
		head++
	}
	for head+tail < min(len(old), len(now)) && old[len(old)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	start := advance(raw, 0, head)
	end := advance(raw, start, len(old)-tail-head)
	changed := strings.ReplaceAll(now[head:len(now)-tail], "\n", lineEnd(raw))
	return textfile.Reencode(data, raw, raw[:start]+changed+raw[end:])
}

// advance moves an offset in raw on by n bytes, of which "\r\n" counts as one.
func advance(raw string, at, n int) int {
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
