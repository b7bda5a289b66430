package link_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

func TestAPatchOfADefault(t *testing.T) {
	const life = `{"patch": {"stat": "life"}, "default": %d}`
	game := readPack(t, "toy", `, "stats": {"life": 20}`, "[]")
	for _, c := range []struct{ first, second, sees, want string }{
		{fmt.Sprintf(life, 5), "", "toy", "life is 5."},
		{fmt.Sprintf(life, 5), fmt.Sprintf(life, 7), "a", "life is 7."},
		{fmt.Sprintf(life, 5), fmt.Sprintf(life, 7), "toy", "both patch the default of life"},
		{`{"patch": {"stat": "lif"}, "default": 1}`, "", "toy", `did you mean "life"?`},
		{`{"patch": {"stat": "life"}, "default": 1.5}`, "", "toy", "life is a whole number"},
		{`{"patch": {"stat": "life"}}`, "", "toy", `needs a "default"`},
		{`{"patch": {"stat": "life"}, "default": 1, "sight": "owner"}`, "", "toy", `"sight"`},
	} {
		linked, problems := link.Link(game, readPack(t, "a", `, "requires": {"toy": "*"}`, "["+c.first+"]"),
			readPack(t, "b", `, "requires": {"`+c.sees+`": "*"}`, "["+c.second+"]"))
		got := problems.Error()
		if st, _ := linked.Stat("life"); len(problems) == 0 {
			got = fmt.Sprintf("life is %d.", st.Default)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, want %s", c.first, c.second, got, c.want)
		}
	}
}
