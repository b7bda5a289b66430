package cardfile

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"golang.org/x/text/encoding"

	"github.com/cantrip-cards/cantrip/internal/base/textfile"
)

// decode returns a file as UTF-8, with "\n" for every line end. If only some bytes cannot be
// decoded, it returns the text with the error.
func (r *reader) decode(data []byte) (string, error) {
	_, named := charset.Lookup(r.Encoding)
	if named == "" && r.Encoding != "" {
		return "", OptionError(fmt.Sprintf("--encoding: %q is none; try utf-8, utf-16le, windows-1251, shift_jis or macintosh", r.Encoding))
	}
	sample := withoutASCII(data)
	from, name, certain := charset.DetermineEncoding(sample, "text/plain; charset="+named)
	if name == "utf-8" {
		from = textfile.UTF8
	} else if !certain && len(bytes.Trim(sample, " ")) > 0 {
		from, name = r.legacyEncoding(data, from, name)
	}
	text := strings.TrimRight(textfile.UnixLines(textfile.Decode(data, from)), "\x1a\x00")
	if isBinary(text) {
		return "", r.errorf("this is no file of cards: those are CSV, TSV, xlsx, JSON, XML, SQLite and Forge scripts; " +
			"if it is text, save it as UTF-8, or for UTF-16 without a byte-order mark give --encoding utf-16le or utf-16be")
	}
	invalid := textfile.FirstInvalid(text)
	if !strings.HasPrefix(name, "utf") {
		invalid = strings.IndexRune(text, utf8.RuneError) // In Unicode, U+FFFD may be the file's own.
	}
	if invalid >= 0 {
		return text, fmt.Errorf("%s:%d: this line is not %s, which the file was read as; save the file as UTF-8, or name its encoding with --encoding",
			r.path, 1+strings.Count(text[:invalid], "\n"), name)
	}
	return text, nil
}

// withoutASCII returns the start of a file with each run of ASCII cut down to one space.
// [charset.DetermineEncoding] reads only 1024 bytes, and many files are plain ASCII for longer.
func withoutASCII(data []byte) (sample []byte) {
	for i := 0; i < len(data) && len(sample) < 1024; i++ {
		if data[i] >= utf8.RuneSelf {
			sample = append(sample, data[i])
		} else if i == 0 || data[i-1] >= utf8.RuneSelf {
			sample = append(sample, ' ')
		}
	}
	return append(sample, ' ') // The library ignores a last character beyond ASCII.
}

var xmlDeclaration = regexp.MustCompile(`^<\?xml[^>]*encoding=["']([\w.-]+)`)

// legacyEncoding returns the encoding of a file that is no Unicode: the one that it declares
// as XML, or else the guess, with a note.
func (r *reader) legacyEncoding(data []byte, guess encoding.Encoding, name string) (encoding.Encoding, string) {
	if m := xmlDeclaration.FindSubmatch(data); m != nil {
		if declared, name := charset.Lookup(string(m[1])); declared != nil && !strings.HasPrefix(name, "utf") {
			return declared, name
		}
	}
	r.notef("The file is not UTF-8, and was read as Windows-1252; --encoding names another.")
	return guess, name
}

// isBinary reports whether a text has more control characters than a stray few.
func isBinary(text string) bool {
	controls := 0
	for _, c := range []byte(head(text)) {
		if c < '\t' || c > '\r' && c < ' ' {
			controls++
		}
	}
	return controls > 2+len(head(text))/50
}
