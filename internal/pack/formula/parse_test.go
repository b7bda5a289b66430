package formula

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) *Formula {
	t.Helper()
	f, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return f
}

// stat gives every name a value, so that any formula can be evaluated.
func stat(n Name) float64 {
	if n.Self {
		return 0.1
	}
	return float64(len(n.Text))
}

// evaluate is the reference that the Go text is held to.
func evaluate(n node) float64 {
	switch n := n.(type) {
	case number:
		return float64(n)
	case Name:
		return stat(n)
	case bracketed:
		return evaluate(n.inner)
	case signed:
		if n.negative {
			return -evaluate(n.operand)
		}
		return evaluate(n.operand)
	case chain:
		x := evaluate(n.operands[0])
		for i, op := range n.operators {
			x = binary[string(op)](x, evaluate(n.operands[i+1]))
		}
		return x
	}
	c := n.(call)
	x := evaluate(c.args[0])
	if round, ok := unary[c.function]; ok {
		return round(x)
	}
	for _, arg := range c.args[1:] {
		x = binary[c.function](x, evaluate(arg))
	}
	return x
}

var (
	unary  = map[string]func(float64) float64{"Floor": math.Floor, "Ceil": math.Ceil}
	binary = map[string]func(x, y float64) float64{
		"+":   func(x, y float64) float64 { return x + y },
		"-":   func(x, y float64) float64 { return x - y },
		"*":   func(x, y float64) float64 { return x * y },
		"/":   func(x, y float64) float64 { return x / y },
		"Pow": math.Pow, "Min": math.Min, "Max": math.Max,
	}
)

// same tells the two zeros apart, and takes all NaNs for one.
func same(x, y float64) bool {
	return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
}

var values = map[string]float64{
	"7":                          7,
	" .5 + 2. ":                  2.5,
	"010":                        10,
	"1+2*3":                      7,
	"(1+2)*3":                    9,
	"10-3-2":                     5,
	"10-(3-2)":                   9,
	"24/4/2":                     3,
	"1/2":                        0.5,
	"-1/(2)":                     -0.5,
	"min(1)/max(2)":              0.5,
	"0.1+0.2":                    0.30000000000000004,
	"9007199254740992+1+1":       9007199254740992,
	"self.x*10-1":                0,
	"1/0":                        math.Inf(1),
	"hp/-0":                      math.Inf(-1),
	"0/0":                        math.NaN(),
	"-0":                         math.Copysign(0, -1),
	"10^400":                     math.Inf(1),
	"2^3^2":                      512,
	"-2^2":                       -4,
	"(-2)^2":                     4,
	"2^-1*4":                     2,
	"2--3":                       5,
	"--+3":                       3,
	"6 × 2 ÷ 4 − 1 – 1":          1,
	"hit points / 2":             5,
	"-hp-hp":                     -4,
	"max + min hp":               9,
	"MAX(1, hp*3, 4, 5, -9)":     6,
	"Min (3,max(1,2),hp+1)":      2,
	"floor(-7/2) + CEIL(7/2)*10": 36,
}

func TestValues(t *testing.T) {
	for text, want := range values {
		if got := evaluate(mustParse(t, text).root); !same(got, want) {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	for text, want := range map[string][]Name{
		"1 + 2":                   nil,
		" hit \t points / 2":      {{"hit points", false, 1, 12}},
		"level 2 slots*_x1":       {{"level 2 slots", false, 0, 13}, {"_x1", false, 14, 3}},
		"Stärke−体力":               {{"Stärke", false, 0, 7}, {"体力", false, 10, 6}},
		"शक्ति":                   {{"शक्ति", false, 0, 15}},
		"max(a,SELF.Weight)-a":    {{"a", false, 4, 1}, {"Weight", true, 6, 11}, {"a", false, 19, 1}},
		"self.hive:hit points":    {{"hive:hit points", true, 0, 20}},
		"hive-mod:power":          {{"hive-mod:power", false, 0, 14}},
		"a - hive:b-c":            {{"a", false, 0, 1}, {"hive:b", false, 4, 6}, {"c", false, 11, 1}},
		"2-hive:b-hive:c":         {{"hive:b", false, 2, 6}, {"hive:c", false, 9, 6}},
		"TOHIT.Melee+self esteem": {{"TOHIT.Melee", false, 0, 11}, {"self esteem", false, 12, 11}},
	} {
		if got := mustParse(t, text).Names(); !slices.Equal(got, want) {
			t.Errorf("%s: names %v, want %v", text, got, want)
		}
	}
}

func TestConstant(t *testing.T) {
	for text, want := range map[string]float64{"3": 3, " +2 ": 2, "−0.5": -0.5, "0": 0} {
		if got, ok := mustParse(t, text).Constant(); !ok || got != want {
			t.Errorf("%s: got %v, %v; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"1+1", "(3)", "--3", "-hp", "-2^2", "min(1)"} {
		if got, ok := mustParse(t, text).Constant(); ok {
			t.Errorf("%s: taken for the constant %v", text, got)
		}
	}
}

// checkErrors parses texts in which braces mark what the error must blame.
func checkErrors[T any](t *testing.T, parse func(string) (T, error), cases map[string]string) {
	t.Helper()
	for marked, message := range cases {
		from, to := strings.Index(marked, "{"), strings.Index(marked, "}")-1
		_, err := parse(strings.NewReplacer("{", "", "}", "").Replace(marked))
		var got *SyntaxError
		if !errors.As(err, &got) || got.Offset != from || got.Length != to-from || !strings.Contains(got.Message, message) {
			t.Errorf("%.60s: got %#v, want %q", marked, err, message)
		}
	}
}

func TestParseErrors(t *testing.T) {
	checkErrors(t, Parse, map[string]string{
		"{}":            "found the end",
		"2 + {*} 3":     `expected a number, a stat or "(", found "*"`,
		"2 × {÷} 3":     `found "÷"`,
		"2 {3} +":       `expected an operator, found "3"`,
		"2 {hp}":        "expected an operator",
		"2{(}3)":        "expected an operator",
		"2^{}":          "found the end",
		"{(}1":          "never closed",
		"max{(}1, (2)":  "never closed",
		"1{)}":          "closes nothing",
		"(1{,}2)":       `an operator or ")"`,
		"min({)}":       "expected a number",
		"min(1,{)}":     "expected a number",
		"{floor(1, 2)}": "takes one argument",
		"1+{sqrt}(4)":   `"sqrt" is not supported`,
		"{self.max}(1)": "not supported",
		"{1.2.3}":       "not a number",
		"{1e3}":         "not a number",
		"{.}":           "not a number",
		"1+{2d6}":       "g.Roll",
		"{self.}":       "expected a stat name",
		"{hive:}2":      "expected a stat name",
		"a:b{:}c":       "expected an operator",
		"hp{.}":         "expected an operator",
		"(hp{>=}6)":     `">=" is not supported`,
		"2*{%CHOICE}":   `"%CHOICE" is not supported`,
		"5{%}":          `found "%"`,
		"hp{\xff}":      `found "\xff"`,

		"{1" + strings.Repeat("0", 400) + "}": "too large",
	})
}

func TestNestingLimit(t *testing.T) {
	for _, c := range []struct{ before, opener, closer string }{{"", "(", ")"}, {"min", "(", ")"}, {"", "-", ""}, {"1", "^", ""}} {
		deepest := strings.Repeat(c.before+c.opener, maxNesting)
		if got := evaluate(mustParse(t, deepest+"1"+strings.Repeat(c.closer, maxNesting)).root); got != 1 {
			t.Errorf("%d levels of %q give %v, want 1", maxNesting, c.opener, got)
		}
		checkErrors(t, Parse, map[string]string{deepest + c.before + "{" + c.opener + "}1": "the limit is 200"})
	}
	if got := evaluate(mustParse(t, "a"+strings.Repeat("-a", 100_000)).root); got != -99_999 {
		t.Errorf("a long flat formula gives %v", got)
	}
}

func checkPlaced(t *testing.T, text string, err error) *SyntaxError {
	t.Helper()
	var s *SyntaxError
	if !errors.As(err, &s) || s.Offset < 0 || s.Length < 0 || s.Offset+s.Length > len(text) || s.Message == "" {
		t.Fatalf("%q: badly placed error %#v", text, err)
	}
	return s
}

func checkNamesPlaced(t *testing.T, text string, names []Name) {
	t.Helper()
	for _, n := range names {
		written := text[n.Offset : n.Offset+n.Length]
		if n.Self {
			written = written[len("self."):]
		}
		if n.Text == "" || singleSpaced(written) != n.Text {
			t.Fatalf("%q: the name %q is placed on %q", text, n.Text, written)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range values {
		f.Add(text)
	}
	f.Add("self.hive-mod:hit points + (1")
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := Parse(text)
		if err != nil {
			_ = checkPlaced(t, text, err)
			return
		}
		checkNamesPlaced(t, text, formula.Names())
		checkGo(t, text, formula)
	})
}
