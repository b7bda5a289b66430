package suggest

import "testing"

func TestClosest(t *testing.T) {
	among := []string{"Power", "Life", "HitPoints", "Hand", "Land", "g", "Jötun"}
	for word, want := range map[string]string{
		"Powr":       "Power",
		"power":      "Power",
		"Poewr":      "Power",
		"hit_points": "HitPoints",
		"Band":       "Hand",
		"Jotun":      "Jötun",
		"Power":      "",
		"Toughness":  "",
		"x":          "",
		"":           "",
	} {
		got, ok := Closest(word, among)
		if got != want || ok != (want != "") {
			t.Errorf("Closest(%q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestLongestPrefix(t *testing.T) {
	among := []string{"Draw", "Move", "MoveTo"}
	for name, want := range map[string]string{"DrawCards": "Draw", "MoveToTop": "MoveTo", "Drawn": "", "Draw": "", "Redraw": ""} {
		if got, ok := LongestPrefix(name, among); got != want || ok != (want != "") {
			t.Errorf("Start(%q) = %q, %v; want %q", name, got, ok, want)
		}
	}
}

func TestIsTypo(t *testing.T) {
	for words, want := range map[[2]string]bool{
		{"Instnat", "Instant"}: true, {"creatur", "Creature"}: true, {"Lnad", "Land"}: true, {"Lands", "Land"}: true,
		{"Sand", "Land"}: false, {"Bat", "Rat"}: false, {"Bar", "Bear"}: false, {"land", "Land"}: false, {"Insect", "Instant"}: false,
	} {
		if got := IsTypo(words[0], words[1]); got != want {
			t.Errorf("Slip(%q, %q) = %v", words[0], words[1], got)
		}
	}
}
