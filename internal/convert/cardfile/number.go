package cardfile

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// numberForms has the syntax of a number for each decimal mark. Digits with a leading zero, such as
// 007, are a code and no number.
var numberForms = map[rune]*regexp.Regexp{'.': numberForm(`\.`, `,`), ',': numberForm(`,`, `\.`)}

func numberForm(mark, group string) *regexp.Regexp {
	whole := `(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[` + group + ` '’]\d{3})+)`
	return regexp.MustCompile(`^[+-]?(?:` + whole + `(?:[eE][+-]\d+)?|` + whole + `?` + mark + `\d+(?:[eE][+-]?\d+)?)$`)
}

// parseNumber returns a text as a JSON number, or "" if it is none.
func parseNumber(text string, mark rune) string {
	if len(text) > 64 || !strings.ContainsAny(text, "0123456789０１２３４５６７８９") {
		return ""
	}
	text = strings.NewReplacer("−", "-", "–", "-").Replace(norm.NFKC.String(text))
	if !numberForms[mark].MatchString(text) {
		return ""
	}
	return canonicalNumber(strings.Map(func(r rune) rune {
		if r == mark {
			return '.'
		} else if strings.ContainsRune("., '’", r) {
			return -1
		}
		return r
	}, text))
}

// canonicalNumber gives each number one spelling, in which a whole one has no point.
func canonicalNumber(text string) string {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatInt(n, 10)
	}
	f, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || math.IsNaN(f) || math.IsInf(f, 0) || !strings.ContainsAny(text, ".eE"):
		return ""
	case f == math.Trunc(f) && math.Abs(f) <= 1<<53:
		return strconv.FormatInt(int64(f), 10)
	}
	return strconv.FormatFloat(f, 'g', -1, 64)
}

// numberCell returns a cell that the file itself holds as a number.
func numberCell(text string) Cell {
	n := canonicalNumber(text)
	return Cell{Text: cmp.Or(n, text), Number: n}
}

func (c Cell) isNumber() bool {
	return c.Number != "" || c.Form == Inferred && cmp.Or(parseNumber(c.Text, '.'), parseNumber(c.Text, ',')) != ""
}

var withUnit = regexp.MustCompile(`^(?:(\p{Sc})\s?([\d.,]+)|(-?[\d.,]+)[\s\x{a0}]?(\p{Sc}|%|kg|lbs?|oz|cm|mm|km|ft|[gsc]p|pts?|[\s\x{a0}][gm]|points?|coins?))$`)

// dropUnits takes off a unit that all the cells of a column have, as in $3 or 2 kg.
func (r *reader) dropUnits() {
	for _, key := range r.Columns {
		unit, bare := "", map[*Card]string{}
		for _, c := range r.Cards {
			cell := c.Cells[key]
			if cell.Text == "" || cell.isNumber() {
				continue
			}
			m := withUnit.FindStringSubmatch(cell.Text)
			if m == nil || cell.Form != Inferred || key == Text || key == Effect || !inferredCell(m[2]+m[3]).isNumber() || unit != "" && unit != m[1]+m[4] {
				bare = nil
				break
			}
			unit, bare[c] = m[1]+m[4], m[2]+m[3]
		}
		for c, text := range bare {
			c.Cells[key] = inferredCell(text)
		}
		if len(bare) > 0 {
			r.notef("The column %q was read as numbers, without their unit %s.", key, strings.TrimSpace(unit))
		}
	}
}

// readNumbers parses the numbers in Inferred cells. A column's own cells decide its decimal
// mark; where they leave it open, as 1,234 does, the other columns decide.
func (r *reader) readNumbers() {
	type reading struct{ point, comma string }
	readings := map[string]reading{}
	// commaVotes has, for each column, the cells that need a decimal comma less those that need a
	// point.
	commaVotes, unclear, all := map[string]int{}, map[string]*Card{}, 0
	for _, c := range r.Cards {
		for key, cell := range c.Cells {
			if cell.Form != Inferred || cell.Number != "" || len(cell.Text) > 64 {
				continue
			}
			n, seen := readings[cell.Text]
			if !seen {
				n = reading{parseNumber(cell.Text, '.'), parseNumber(cell.Text, ',')}
				readings[cell.Text] = n
			}
			switch {
			case n.point == n.comma:
			case n.point == "":
				commaVotes[key], all = commaVotes[key]+1, all+1
			case n.comma == "":
				commaVotes[key], all = commaVotes[key]-1, all-1
			case unclear[key] == nil:
				unclear[key] = c
			}
		}
	}
	for _, key := range r.Columns {
		comma := r.Decimal == ',' || r.Decimal == 0 && (cmp.Or(commaVotes[key], all) > 0 || cmp.Or(commaVotes[key], all) == 0 && r.commaLikely)
		for _, c := range r.Cards {
			if cell := c.Cells[key]; cell.Form == Inferred && cell.Number == "" && cell.Text != "" {
				n := readings[cell.Text]
				if comma {
					n.point, n.comma = n.comma, n.point
				}
				cell.Number = cmp.Or(n.point, n.comma)
				c.Cells[key] = cell
			}
		}
		if c := unclear[key]; c != nil && r.Decimal == 0 && commaVotes[key] == 0 {
			r.notef("%s: %s %s was read as %s; --decimal comma or --decimal point settles it.", c.At, key, c.Cells[key].Text, c.Cells[key].Number)
		}
	}
}

// maxCopies keeps sums of counts from overflowing.
const maxCopies = 1_000_000

func parseCopies(c Cell) (int, bool) {
	n, err := strconv.Atoi(cmp.Or(c.Number, parseNumber(c.Text, '.'), strings.Trim(c.Text, "xX× ")))
	return n, err == nil && n >= 0 && n <= maxCopies
}

func (r *reader) readCounts() {
	var invalid []string
	for _, c := range r.Cards {
		if cell, has := c.Cells[Count]; has {
			if n, ok := parseCopies(cell); ok {
				c.Copies = n
			} else {
				invalid = append(invalid, fmt.Sprintf("%q at %s", cell.Text, c.At))
			}
			delete(c.Cells, Count)
		}
	}
	if len(invalid) > 0 {
		r.notef("Taken as 1, being no count: %s.", ListFirstFew(invalid))
	}
}
