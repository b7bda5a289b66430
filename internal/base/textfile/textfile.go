// Package textfile turns the bytes of a text file into a string, and back.
package textfile

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The Unicode encodings. They read and write no byte-order mark.
var (
	// UTF8 leaves invalid bytes as they are, so that [FirstInvalid] can find them.
	UTF8    = encoding.Nop
	UTF16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	UTF16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

// Decode returns a file's text. A byte-order mark decides the encoding and is dropped.
// A file without one is read as unmarked.
func Decode(data []byte, unmarked encoding.Encoding) string {
	// A decoder does not fail: it gives U+FFFD for what it cannot read.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	// A tool that takes the mark for text writes a second one when it saves.
	return strings.TrimLeft(string(text), "\ufeff")
}

// Text is [Decode] for a file that is UTF-8 unless it has a byte-order mark.
func Text(data []byte) string { return Decode(data, UTF8) }

// FirstInvalid returns the offset of the first byte that is not valid UTF-8, or -1.
func FirstInvalid(text string) int {
	if utf8.ValidString(text) {
		return -1
	}
	_, at, _ := transform.String(encoding.UTF8Validator, text)
	return at
}

// UnixLines makes every kind of line end "\n".
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Reencode returns the new bytes of a Unicode file whose decoded text has changed from old
// to now. The file keeps its encoding and any byte-order mark.
func Reencode(data []byte, old, now string) []byte {
	for _, e := range []encoding.Encoding{UTF8, UTF16LE, UTF16BE} {
		before, _ := e.NewEncoder().Bytes([]byte(old))
		if mark, same := bytes.CutSuffix(data, before); same && Decode(mark, e) == "" {
			after, _ := e.NewEncoder().Bytes([]byte(now))
			return slices.Concat(mark, after)
		}
	}
	return []byte(now) // The file was malformed UTF-16.
}
