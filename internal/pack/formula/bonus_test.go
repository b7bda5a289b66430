package formula

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var bonuses = map[string]struct {
	category, targets string
	value             float64
	bonusType         string
	stacking          Stacking
}{
	"BONUS:COMBAT|AC|Level / 2|TYPE=NaturalArmor.REPLACE":    {"COMBAT", "AC", 2.5, "NaturalArmor", Replace},
	"bonus:skill|Tend  Bees, Hum|-3|type=Wax.stack":          {"SKILL", "Tend Bees|Hum", -3, "Wax", Stack},
	" BONUS:Combat | STING.REAR | max(hp,1) | TYPE=Old Wax ": {"COMBAT", "STING.REAR", 2, "Old Wax", Plain},
	"BONUS:SKILL|Craft (Combs),hive:buzz|self.weight|":       {"SKILL", "Craft (Combs)|hive:buzz", 0.1, "", Plain},
	"BONUS:VAR|Presence|Prestige":                            {"VAR", "Presence", 8, "", Plain},
}

func TestParseBonus(t *testing.T) {
	for line, want := range bonuses {
		b, err := ParseBonus(line)
		if err != nil {
			t.Errorf("%s: %v", line, err)
			continue
		}
		var targets []string
		for _, n := range b.Targets {
			targets = append(targets, n.Text)
		}
		if value := evaluate(b.Formula.root); b.Category != want.category || strings.Join(targets, "|") != want.targets ||
			value != want.value || b.Type != want.bonusType || b.Stacking != want.stacking {
			t.Errorf("%s: got %+v with the value %v, want %+v", line, b, value, want)
		}
		checkNamesPlaced(t, line, append(b.Targets, b.Formula.Names()...))
	}
}

func TestBonusErrors(t *testing.T) {
	checkErrors(t, ParseBonus, map[string]string{
		"{}":                                       "expected a line",
		"{power + 2}":                              "expected a line",
		"{TEMPBONUS}:PC|VAR|a|1":                   `"TEMPBONUS" is not supported`,
		"BONUS:{}|a|1":                             "expected a category",
		"BONUS:VAR{}":                              "name of a stat",
		"BONUS:VAR|a,{}|1":                         "name of a stat",
		"BONUS:VAR|a{}":                            "expected a formula",
		"BONUS:VAR|a|{TYPE=Wax}":                   "expected a formula",
		"BONUS:VAR|a|2 + {*} 3|TYPE=Wax":           "expected a number",
		"BONUS:VAR|a|2+{}|TYPE=Wax":                "found the end",
		"BONUS:VAR|a|1|{TYPE=.STACK}":              "name of a type",
		"BONUS:VAR|a|1|TYPE=Wax|{TYPE=Gum}":        "only one TYPE",
		"BONUS:VAR|a|1|TYPE=Wax.{STAK}":            `".STAK" is not supported`,
		"BONUS:VAR|a|1|TYPE=Wax.STACK.{REPLACE}":   "only one suffix",
		"BONUS:VAR|a|1|TYPE={%LIST}":               `"%LIST" is not supported`,
		"BONUS:VAR|a|1|{PRERACE}:1,Bee=2|TYPE=Wax": `"PRERACE" is not supported`,
		"BONUS:VAR|a|1|TYPE=Wax|{!prefeat}:1,%":    `"!prefeat" is not supported`,
		"BONUS:{WEAPONPROF=}Barb|a|1":              `"WEAPONPROF=" is not supported`,
		"BONUS:SKILL|a,{TYPE=}Flying|1":            `"TYPE=" is not supported`,
		"BONUS:SKILL|{type.Flying}|1":              `"type.Flying" is not supported`,
		"BONUS:SKILL|CLASS={%LIST};LEVEL=1|1":      `"%LIST" is not supported`,
		"BONUS:VAR|a|{%CHOICE}":                    `"%CHOICE" is not supported`,
		`BONUS:VAR|a|1+{count}("BEES")`:            `"count" is not supported`,
	})
}

func pcgenLines(t *testing.T, name string, want int) []string {
	t.Helper()
	dir := os.Getenv("CANTRIP_DATA")
	if dir == "" {
		t.Skip("skipped: CANTRIP_DATA is unset, so PCGen's lines are not at hand")
	}
	text, err := os.ReadFile(filepath.Join(dir, "pcgen", name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	if len(lines) != want {
		t.Fatalf("%s has %d lines, want %d", name, len(lines), want)
	}
	return lines
}

func TestPublishedBonuses(t *testing.T) {
	// A second opinion on which lines hold something that is not supported.
	beyondUs := regexp.MustCompile(`\|!?PRE[A-Z]+:|%|>=|"|\(\)|^[^|]*=|^[^|]*\|([^|]*=|TYPE\.)`)
	read := 0
	for _, line := range pcgenLines(t, "bonus-200.txt", 200) {
		b, err := ParseBonus(line)
		if (err != nil) != beyondUs.MatchString(line) {
			t.Errorf("%s: got the error %v", line, err)
		}
		if err == nil {
			read++
			checkNamesPlaced(t, line, append(b.Targets, b.Formula.Names()...))
			checkGo(t, line, b.Formula)
			continue
		}
		s := checkPlaced(t, line, err)
		if tag := line[s.Offset:][:s.Length]; tag == "" || !strings.Contains(s.Message, fmt.Sprintf("%q is not supported", tag)) {
			t.Errorf("%s: %q does not refuse %q by name", line, s.Message, tag)
		}
	}
	t.Logf("%d lines read; the rest refused by name", read)
}

func TestStackingExamplesAreRead(t *testing.T) {
	for _, row := range pcgenLines(t, "stacking-examples.tsv", 10)[1:] {
		for line := range strings.SplitSeq(strings.Split(row, "\t")[2], ";") {
			b, err := ParseBonus(line)
			if err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			value, _ := b.Formula.Constant()
			suffix := [...]string{Plain: "", Replace: ".REPLACE", Stack: ".STACK"}[b.Stacking]
			if tail := fmt.Sprintf("|%v|TYPE=%s%s", value, b.Type, suffix); !strings.HasSuffix(strings.TrimSpace(line), tail) {
				t.Errorf("%s: read as ending in %s", line, tail)
			}
		}
	}
}

func FuzzParseBonus(f *testing.F) {
	for line := range bonuses {
		f.Add(line)
	}
	f.Add("BONUS:A=%LIST|TYPE=b|c()|!PREX:1")
	f.Fuzz(func(t *testing.T, line string) {
		b, err := ParseBonus(line)
		if err != nil {
			_ = checkPlaced(t, line, err)
			return
		}
		if b.Category == "" || len(b.Targets) == 0 || b.Type == "" && b.Stacking != Plain {
			t.Fatalf("incomplete bonus %+v", b)
		}
		checkNamesPlaced(t, line, append(b.Targets, b.Formula.Names()...))
		checkGo(t, line, b.Formula)
	})
}
