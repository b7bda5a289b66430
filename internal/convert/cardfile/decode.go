package cardfile

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"
)

var declaredEncoding = regexp.MustCompile(`^<\?xml[^>]*encoding=["']([\w.-]+)`)

// decode returns a file as UTF-8, with "\n" for every line end.
func (r *reader) decode(data []byte) (string, error) {
	from, err := r.encodingOf(data)
	if err != nil {
		return "", err
	}
	if from != nil {
		data, err = from.NewDecoder().Bytes(data)
		if err != nil {
			return "", r.errorf("the text cannot be decoded: %v", err)
		}
	}
	text := strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a\x00")
	controls := 0
	for _, c := range []byte(head(text)) {
		if c < '\t' || c > '\r' && c < ' ' {
			controls++
		}
	}
	if controls > 2+len(head(text))/50 {
		return "", r.errorf("this is no file of cards: those are CSV, TSV, xlsx, JSON, XML, SQLite and Forge scripts")
	}
	return unixLines(text), nil
}

func unixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// encodingOf returns nil for UTF-8.
func (r *reader) encodingOf(data []byte) (encoding.Encoding, error) {
	if r.Encoding != "" {
		named, err := htmlindex.Get(r.Encoding)
		if err != nil {
			return nil, OptionError(fmt.Sprintf("--encoding: %q is none; try utf-8, utf-16le, windows-1251, shift_jis or macintosh", r.Encoding))
		}
		return named, nil
	}
	var zeros [2]int
	start := data[:min(len(data), 4096)]
	for i, c := range start {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case begins(data, "\xff\xfe\x00\x00"), begins(data, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), nil
	case begins(data, "\xff\xfe"), zeros[1] > 1+len(start)/16+4*zeros[0]:
		return utf.UTF16(utf.LittleEndian, utf.IgnoreBOM), nil
	case begins(data, "\xfe\xff"), zeros[0] > 1+len(start)/16+4*zeros[1]:
		return utf.UTF16(utf.BigEndian, utf.IgnoreBOM), nil
	case utf8.Valid(data):
		return nil, nil
	}
	if m := declaredEncoding.FindSubmatch(start); m != nil && !bytes.HasPrefix(bytes.ToLower(m[1]), []byte("utf")) {
		if declared, err := htmlindex.Get(string(m[1])); err == nil {
			return declared, nil
		}
	}
	r.notef("The file is not UTF-8, and was read as Windows-1252; --encoding names another.")
	return charmap.Windows1252, nil
}

// tidy returns a text in composed form, without the space around it.
func tidy(text string) string {
	return norm.NFC.String(strings.TrimFunc(unixLines(strings.ToValidUTF8(text, "\ufffd")), func(r rune) bool {
		return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
	}))
}

func typed(text string) Cell   { return Cell{Text: tidy(text)} }
func literal(text string) Cell { return Cell{Text: tidy(text), Form: Literal} }
