package textfile_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/cantrip-cards/cantrip/internal/base/textfile"
)

func TestByteOrderMarkDecides(t *testing.T) {
	for data, want := range map[string]string{
		"": "", "\xe9": "é", "\ufeff": "", "\ufeffé": "é", "\ufeff\ufeffé": "é", "\xff\xfe\xe9\x00": "é", "\xfe\xff\x00\xe9": "é",
	} {
		if got := textfile.Decode([]byte(data), charmap.Windows1252); got != want {
			t.Errorf("%q: got %q, want %q", data, got, want)
		}
	}
}

func TestFirstInvalid(t *testing.T) {
	for data, want := range map[string]int{"é\ufffd": -1, "é\xe9a": 2, "\ufeffa\xc3": 1, strings.Repeat("é", 5000) + "\xff": 10000} {
		if got := textfile.FirstInvalid(textfile.Text([]byte(data))); got != want {
			t.Errorf("%.10q: got %d, want %d", data, got, want)
		}
	}
}
