package jsontree

import (
	"bytes"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/textfile"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Decode returns a JSON or Go file as an editor shows it: without a byte-order mark, and with
// every kind of line end made "\n". It reports false, and why, unless the file is UTF-8 or UTF-16.
func Decode(path string, data []byte, problems *diag.List) (*diag.File, bool) {
	f := &diag.File{Path: path, Text: textfile.UnixLines(RawText(data))}
	at := textfile.FirstInvalid(f.Text)
	if at >= 0 {
		reportUnreadable(f, at, problems, "the file is not UTF-8", "save it as UTF-8")
	}
	return f, at < 0
}

// RawText returns the text that [Decode] reads, with its line ends as they are.
func RawText(data []byte) string {
	// A pack may be UTF-16 without a byte-order mark, and has no way to say so. JSON and Go
	// begin with an ASCII character, so its zero byte gives the order (RFC 4627, section 3).
	unmarked := textfile.UTF8
	switch bytes.IndexByte(data[:min(len(data), 2)], 0) {
	case 0:
		unmarked = textfile.UTF16BE
	case 1:
		unmarked = textfile.UTF16LE
	}
	// A line end that a shell appended to UTF-16 is half a character, which decodes to U+FFFD.
	return strings.TrimSuffix(textfile.Decode(data, unmarked), "\ufffd")
}
