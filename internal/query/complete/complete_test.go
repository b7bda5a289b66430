package complete_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/query/complete"
)

func TestAt(t *testing.T) {
	linked, _, err := check.Open("duel")
	if err != nil {
		t.Fatal(err)
	}
	c, err := complete.New()
	if err != nil {
		t.Fatal(err)
	}
	at := func(before string) complete.Offer {
		return c.At(linked, linked.Scopes()[0], complete.Site{Params: "g Game, self Card, you Player, targets []Target", Before: before})
	}
	// With nothing wanted, nothing may be offered.
	for _, c := range []struct{ before, prefix, want, never string }{
		{"you.Dr", "Dr", "Draw", "Move"},
		{"you.dra", "dra", "Draw", ""},
		{"you.Opponent().", "", "Draw", "Move"},
		{"for _, c := range you.Cards(Field) {\n  if c.Mo", "Mo", "Move", ""},
		{"if n := 1; n > self.Get(Pow", "Pow", "Power", ""},
		{"switch {\ncase self.Ex", "Ex", "Exists", ""},
		{"you.Cards(Hand).Filter(func(it Card) bool { return it.Na", "Na", "Name", ""},
		{"victim := targets[0]\nvic", "vic", "victim", ""},
		{"{ gone := 1; _ = gone }\ngon", "gon", "", "gone"},
		{"dam", "dam", "damage", ""},
		{"creatures(you).Ran", "Ran", "Random", ""},
		{"Zones.", "", "Grave", "Power"},
		{"strings.HasP", "HasP", "HasPrefix", ""},
		{"ta", "ta", "targets", ""},
		{`you.Create("kiln i`, "kiln i", "Kiln Imp", ""},
		{`g.Log("kiln`, "kiln", "", ""},
		{"// you.", "", "", ""},
		{"nobody.", "", "", ""},
		{"}}) ]", "", "Artifact", ""},
	} {
		offer := at(c.before)
		has := func(text string) bool {
			return slices.ContainsFunc(offer.Items, func(i complete.Item) bool { return i.Text == text })
		}
		if offer.Prefix != c.prefix || has(c.never) || c.want != "" && !has(c.want) || c.want+c.never == "" && len(offer.Items) > 0 {
			t.Errorf("after %q: %+v", c.before, offer)
		}
	}
	if draw := at("you.Draw").Items[0]; draw.Text != "Draw" || !strings.HasPrefix(draw.Detail, "(n int) ") {
		t.Errorf("Draw is shown as %+v", draw)
	}
}
