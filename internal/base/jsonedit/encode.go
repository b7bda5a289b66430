package jsonedit

import (
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/base/textfile"
)

// Encode returns the bytes of a file whose text, as [jsontree.Decode] gives it, has changed
// from old to now. It keeps the encoding, any byte-order mark, and every byte before the
// first change and after the last. New lines end as the file's first does.
func Encode(data []byte, old, now string) []byte {
	return EncodeEdits(data, []Edit{Difference(0, old, now)})
}

// An Edit replaces some bytes of a file's text, as [jsontree.Decode] gives it.
type Edit struct {
	Offset, Length int
	Text           string
}

// Difference returns the shortest edit of whole characters that turns old, which stands at
// offset, into now.
func Difference(offset int, old, now string) Edit {
	head, tail := 0, 0
	for head < min(len(old), len(now)) && old[head] == now[head] {
		head++
	}
	for head > 0 && head < len(old) && !utf8.RuneStart(old[head]) {
		head--
	}
	for head+tail < min(len(old), len(now)) && old[len(old)-1-tail] == now[len(now)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(old[len(old)-tail]) {
		tail--
	}
	return Edit{offset + head, len(old) - tail - head, now[head : len(now)-tail]}
}

// Apply returns a text with some edits, which are in order and do not overlap. They count
// "\r\n" as one byte, and their own lines end as the text's first does.
func Apply(text string, edits []Edit) string {
	var b strings.Builder
	newline, copied, offset := lineEnd(text), 0, 0
	for _, e := range edits {
		start := advance(text, copied, e.Offset-offset)
		b.WriteString(text[copied:start])
		b.WriteString(strings.ReplaceAll(e.Text, "\n", newline))
		copied, offset = advance(text, start, e.Length), e.Offset+e.Length
	}
	b.WriteString(text[copied:])
	return b.String()
}

// EncodeEdits is [Apply] for the bytes of a file, which keeps its encoding and any byte-order mark.
func EncodeEdits(data []byte, edits []Edit) []byte {
	raw := jsontree.RawText(data)
	return textfile.Reencode(data, raw, Apply(raw, edits))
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
