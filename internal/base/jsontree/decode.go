package jsontree

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Decode returns a text file as an editor shows it: UTF-8 or UTF-16, without a
// byte-order mark, and with every kind of line end made "\n". It reports false,
// and why, for another encoding.
func Decode(path string, data []byte, problems *diag.List) (*diag.File, bool) {
	text, _ := Unicode(data)
	text = strings.TrimLeft(text, "\ufeff")
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	f := &diag.File{Path: path, Text: text}
	if utf8.ValidString(text) {
		return f, true
	}
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			giveUp(f, at, problems, "the file is not UTF-8", "save it as UTF-8")
			break
		}
	}
	return f, false
}

// Unicode returns a file's characters as they are, and its byte order if it is UTF-16.
func Unicode(data []byte) (string, binary.ByteOrder) {
	switch {
	case len(data) < 2:
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), data[0] != 0 && data[1] == 0:
		return fromUTF16(data, binary.LittleEndian), binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), data[0] == 0 && data[1] != 0:
		return fromUTF16(data, binary.BigEndian), binary.BigEndian
	}
	return string(data), nil
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}
