// Package viewjson writes views and log lines as encoding/json does, several times as fast. A view
// goes out with every answer, and encoding it by reflection took longer than playing and building it.
package viewjson

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// An Encoder builds one JSON text after another in the same memory. Each key that its methods
// take is written as it is, so it includes the punctuation around it. The zero value is ready.
type Encoder struct {
	// EscapeHTML is as for a [json.Encoder]. It must not change after the first use.
	EscapeHTML bool

	out []byte
	// quoted has the JSON of texts that are long or need escapes, such as those of cards, which come
	// again in every view. quotedBytes is their size.
	quoted      map[string]string
	quotedBytes int
	// faces has the last that was written for each card id, of which some share a slot.
	faces *[faceSlots]writtenFace
}

// Take returns the text, which is valid until the next is begun.
func (e *Encoder) Take() []byte {
	text := e.out
	e.out = e.out[:0]
	return text
}

// Raw writes JSON as it is.
func (e *Encoder) Raw(text string) { e.out = append(e.out, text...) }

// Int writes a key and a number.
func (e *Encoder) Int(key string, n int) {
	e.Raw(key)
	if 0 <= n && n <= 9 {
		e.out = append(e.out, byte('0'+n))
	} else {
		e.out = strconv.AppendInt(e.out, int64(n), 10)
	}
}

// String writes a key and a text.
func (e *Encoder) String(key, text string) {
	e.Raw(key)
	if len(text) < longText && isPlain(text) {
		e.out = append(append(append(e.out, '"'), text...), '"')
	} else {
		e.Raw(e.quote(text))
	}
}

const (
	// longText is the length from which looking a text up is quicker than reading it.
	longText = 48
	// maxQuotedBytes bounds Encoder.quoted.
	maxQuotedBytes = 1 << 20
)

// needsLibrary has 1 for each byte that JSON may not take as it is.
var needsLibrary = func() (table [256]byte) {
	for b := range table {
		if b < ' ' || b > '~' || bytes.IndexByte([]byte(`"\<>&`), byte(b)) >= 0 {
			table[b] = 1
		}
	}
	return table
}()

func isPlain(text string) bool {
	var found byte
	for ; len(text) >= 4; text = text[4:] {
		found |= needsLibrary[text[0]] | needsLibrary[text[1]] | needsLibrary[text[2]] | needsLibrary[text[3]]
	}
	for i := range len(text) {
		found |= needsLibrary[text[i]]
	}
	return found == 0
}

func (e *Encoder) quote(text string) string {
	quoted, ok := e.quoted[text]
	if ok {
		return quoted
	}
	if e.quoted == nil || e.quotedBytes > maxQuotedBytes {
		e.quoted, e.quotedBytes = map[string]string{}, 0
	}
	quoted = e.marshal(text)
	e.quoted[text] = quoted
	e.quotedBytes += len(text) + len(quoted)
	return quoted
}

// Value writes a key and any plain data, by reflection.
func (e *Encoder) Value(key string, value any) {
	e.Raw(key)
	e.Raw(e.marshal(value))
}

func (e *Encoder) marshal(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(e.EscapeHTML)
	if err := encoder.Encode(value); err != nil {
		panic(err) // Plain data holds nothing that JSON cannot.
	}
	return string(text.Bytes()[:text.Len()-len("\n")])
}

// The methods below write nothing for a value that "omitempty" leaves out.

func (e *Encoder) optionalInt(key string, n int) {
	if n != 0 {
		e.Int(key, n)
	}
}

func (e *Encoder) optionalString(key, text string) {
	if text != "" {
		e.String(key, text)
	}
}

func (e *Encoder) flag(keyAndTrue string, set bool) {
	if set {
		e.Raw(keyAndTrue)
	}
}

func optionalList[T any](e *Encoder, key string, items []T, write func(*Encoder, *T)) {
	if len(items) > 0 {
		list(e, key, items, write)
	}
}

func list[T any](e *Encoder, key string, items []T, write func(*Encoder, *T)) {
	e.Raw(key)
	if items == nil {
		e.Raw("null")
		return
	}
	e.Raw("[")
	for i := range items {
		if i > 0 {
			e.Raw(",")
		}
		write(e, &items[i])
	}
	e.Raw("]")
}
