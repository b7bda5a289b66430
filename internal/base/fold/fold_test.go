package fold_test

import (
	"testing"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
)

func TestName(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"Ægis Drône", "aegis  DRONE ", true},
		{"Jo\u0308tun", "Jötun", true},
		{"Straße", "STRASSE", true},
		{"Queen’s Guard", "queen's guard", true},
		{"Ὀδυσσεύς", "ΟΔΥΣΣΕΥΣ", true},
		{"Drone", "Drones", false},
		{"カラス", "ガラス", false},
		// What Unicode added after 15.0 has no case, is no accent, and has no parts.
		{"\uA7CB", "\u0264", false},
		{"a\u1ACF", "a", false},
		{"\U000105C9", "\U000105D2\u0307", false},
		{"мой", "мои", false},
	} {
		if got := fold.Name(c.a) == fold.Name(c.b); got != c.same {
			t.Errorf("%q and %q: the same is %t", c.a, c.b, got)
		}
	}
}

func TestIdent(t *testing.T) {
	for id, want := range map[string]string{
		"hit_points": "HitPoints", "hit points": "HitPoints", "maxHP": "MaxHP", "Half-Elf": "HalfElf",
		"can't block": "CantBlock", "2nd wind": "N2ndWind", "énergie": "Énergie", "攻撃": "攻撃", "+/-": "",
		"\u0264x": "\u0264x", "a\uA7CBb": "AB",
	} {
		if got := fold.Ident(id); got != want {
			t.Errorf("Ident(%q) = %q, want %q", id, got, want)
		}
	}
}
