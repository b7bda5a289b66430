package complete

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
)

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// runAround returns the bounds of the run of characters of a set that an offset touches.
func runAround(text string, offset int, in func(rune) bool) (from, to int) {
	return len(strings.TrimRightFunc(text[:offset], in)), len(text) - len(strings.TrimLeftFunc(text[offset:], in))
}

// stringEnd returns where the content ends of a string, in JSON or Go, that opens at an offset,
// and whether a quote closes it there. One that is being typed ends with the word at the caret,
// unless a quote follows on its line that does not seem to open the next string.
func stringEnd(text string, open, caret int) (end int, closed bool) {
	quote := text[open]
	for end = open + 1; end < len(text) && text[end] != quote && text[end] != '\n'; end++ {
		if text[end] == '\\' && quote == '"' && end+1 < len(text) && text[end+1] != '\n' {
			end++
		}
	}
	closed = end < len(text) && text[end] == quote
	isBeingTyped := open < caret && caret <= end
	if !isBeingTyped || closed && (end+1 == len(text) || strings.IndexByte(",:)]}/+ \t\r\n", text[end+1]) >= 0) {
		return end, closed
	}
	_, end = runAround(text, caret, inWord)
	return end, false
}

// unescape returns what the content of a JSON string stands for, with the offset in raw of each
// of its bytes and of its end. A backslash that begins no escape stands for itself.
func unescape(raw string) (text string, offsets []int) {
	var b strings.Builder
	for at := 0; at < len(raw); {
		value, width := raw[at:at+1], 1
		if raw[at] == '\\' {
			value, width = firstEscape(raw[at:])
		}
		b.WriteString(value)
		for range len(value) {
			offsets = append(offsets, at)
		}
		at += width
	}
	return b.String(), append(offsets, len(raw))
}

func firstEscape(raw string) (value string, width int) {
	// Half of a surrogate pair reads as the replacement character.
	for _, width := range []int{2, 6, 12} {
		if width <= len(raw) && json.Unmarshal([]byte(`"`+raw[:width]+`"`), &value) == nil && value != "\ufffd" {
			return value, width
		}
	}
	return `\`, 1
}

// escape returns text as the content of a JSON string.
func escape(text string) string {
	quoted := jsonedit.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// rewritten returns the offer with the text of each item changed.
func (o Offer) rewritten(change func(Item) string) Offer {
	for i, item := range o.Items {
		o.Items[i].Text = change(item)
	}
	return o
}

// moved returns the offer for a text that has some more bytes in front.
func (o Offer) moved(by int) Offer {
	o.From, o.To = o.From+by, o.To+by
	return o
}
