package cardfile_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
)

func TestEncodings(t *testing.T) {
	const short = "name\nCafé"
	late := "name\n" + strings.Repeat("Elk\n", 3000) + "Café"
	marked, unmarked := unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	const xml = `<?xml version="1.0" encoding="windows-1251"?><cards><card name="Лось"/></cards>`
	for name, c := range map[string]struct{ data, option, last, note, err string }{
		"ASCII":                  {data: "name\nElk\n", last: "Elk"},
		"UTF-8, late":            {data: late, last: "Café"},
		"UTF-8, U+FFFD":          {data: short + "\ufffd", last: "Café\ufffd"},
		"UTF-8, a meta tag":      {data: "name\né <meta charset=koi8-r>\nCafé", last: "Café"},
		"Windows-1252, late":     {data: encoded(charmap.Windows1252, late), last: "Café", note: "Windows-1252; --encoding"},
		"Windows-1252, named":    {data: encoded(charmap.Windows1252, short), option: "latin1", last: "Café"},
		"Windows-1252, like BOM": {data: encoded(charmap.Windows1252, "name\nÿþ"), last: "ÿþ", note: "Windows-1252; --encoding"},
		"UTF-8 mark wins":        {data: "\ufeff" + late, option: "windows-1251", last: "Café"},
		"UTF-16 mark wins":       {data: encoded(marked, short), option: "utf-8", last: "Café"},
		"UTF-16, named":          {data: encoded(unmarked, short), option: "utf-16le", last: "Café"},
		"XML, as declared":       {data: encoded(charmap.Windows1251, xml), last: "Лось"},
		"XML, saved as UTF-8":    {data: xml, last: "Лось"},

		"UTF-16, unmarked": {data: encoded(unmarked, short), err: "--encoding utf-16le"},
		"wrongly named":    {data: encoded(charmap.Windows1252, short), option: "utf-8", err: "f:2: this line is not utf-8"},
		"mixed":            {data: "name\n" + strings.Repeat("Café\n", 1000) + "Caf\xe9\n", err: "f:1002: this line is not utf-8"},
		"Shift JIS":        {data: "name\n\x81\x40a\n", err: "f:2: this line is not windows-1252"},
	} {
		t.Run(name, func(t *testing.T) {
			list, err := cardfile.Read("f", []byte(c.data), cardfile.Options{Encoding: c.option})
			if err != nil || c.err != "" {
				if err == nil || c.err == "" || !strings.Contains(err.Error(), c.err) || !strings.Contains(err.Error(), "--encoding") {
					t.Fatalf("got the error %v, want %q", err, c.err)
				}
				return
			}
			if got := list.Cards[len(list.Cards)-1].Cells[cardfile.Name].Text; got != c.last {
				t.Errorf("the last card is %q, want %q", got, c.last)
			}
			if notes := strings.Join(list.Notes, " "); !strings.Contains(notes, c.note) || c.note == "" && strings.Contains(notes, "--encoding") {
				t.Errorf("the notes are %q, want %q", notes, c.note)
			}
		})
	}
}
