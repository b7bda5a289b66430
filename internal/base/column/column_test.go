package column_test

import (
	"testing"

	"github.com/cantrip-cards/cantrip/internal/base/column"
)

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{
		"": 0, "Elk — é": 7, "e\u0301": 1, "火の竜": 6, "ｶｰﾄ": 3, "Ａ": 2, "\u1112\u1161\u11ab": 2,
		"🐝": 2, "❤\ufe0f": 2, "👍🏽": 2, "👩\u200d🌾": 2,
	} {
		if got := column.Width(text); got != want {
			t.Errorf("%q takes %d columns, want %d", text, got, want)
		}
	}
}

func TestCutKeepsCharactersWhole(t *testing.T) {
	for columns, want := range []string{"", "e\u0301", "e\u0301", "e\u0301竜", "e\u0301竜x", "e\u0301竜x"} {
		if got := column.Cut("e\u0301竜x", columns); got != want {
			t.Errorf("%d columns hold %q, want %q", columns, got, want)
		}
	}
}

func TestAlign(t *testing.T) {
	got := column.Align("A long title\n火の竜\t1\tx\ne\u0301\t200\ty\nz\tlast cell\n\na\tb")
	if want := "A long title\n火の竜  1    x\ne\u0301       200  y\nz       last cell\n\na  b"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
