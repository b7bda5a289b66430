package spreadsheet_test

import (
	"testing"

	"github.com/cantrip-cards/cantrip/internal/base/spreadsheet"
)

func TestEscapeFormulas(t *testing.T) {
	for cell, want := range map[string]string{
		"": "", "Elk": "Elk", "1+1": "1+1", "a; b": "a; b",
		"=1": "'=1", " @a": "' @a", "＋1": "'＋1", `a;"-1`: `a;'"-1`,
	} {
		if got := spreadsheet.EscapeFormulas(cell); got != want {
			t.Errorf("%q: got %q, want %q", cell, got, want)
		}
	}
}
