package cardfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxHeaderRow is how many rows are searched for a header.
const maxHeaderRow = 50

func (r row) filled() (texts []string) {
	for _, c := range r.cells {
		if c.Text != "" {
			texts = append(texts, c.Text)
		}
	}
	return texts
}

// isBlank reports whether a row is empty, or a line drawn with dashes.
func (r row) isBlank() bool {
	texts := r.filled()
	return !slices.ContainsFunc(texts, func(text string) bool { return strings.Trim(text, "-=_+: ") != "" }) &&
		(len(texts) == 0 || len(strings.Join(texts, "")) > 2)
}

// knownHeaders counts the cells that are known column headers. A header for names counts twice.
func (r row) knownHeaders() (n int) {
	for _, text := range r.filled() {
		if len(text) > 40 {
			continue
		}
		if isHeader(text) {
			n++
		}
		if slices.Contains(roles[0].headers, foldHeader(text)) {
			n++
		}
	}
	return n
}

// findHeader returns the index of the header, or of the first card if there is
// none, and whether that is more than a guess.
func findHeader(rows []row) (index int, exists, sure bool) {
	top := rows[:min(len(rows), maxHeaderRow)]
	var widths []int
	for _, r := range top {
		widths = append(widths, len(r.filled()))
	}
	usual := slices.Sorted(slices.Values(widths))[len(widths)/2]
	// The table begins with the first row that is about as wide as most.
	first := slices.IndexFunc(widths, func(w int) bool { return w >= usual || w > 1 && 3*w >= 2*usual })
	best, most := -1, 0
	for i, r := range top {
		wide := 2*widths[i] > usual
		numbers := len(slices.DeleteFunc(slices.Clone(r.cells), func(c Cell) bool { return !c.isNumber() }))
		// Below the first row of the table, one known word may be a card's name.
		if n := r.knownHeaders(); wide && n > most && numbers < n && (i <= first || n > 2 || numbers == 0 && i <= first+3 && best < 0 && widths[i] > widths[first]) {
			best, most = i, n
		}
	}
	if best >= 0 {
		return best, true, true
	}
	below := rawTable{rows: rows[first+1:]}
	likeCards, unlike := 0, 0
	for i, c := range rows[first].cells {
		switch filled, numbers := below.count(i, Cell.isNumber); {
		case c.isNumber():
			likeCards++
		case c.Text != "" && 2*numbers > filled:
			unlike++
		case c.Text != "":
			if _, same := below.count(i, func(other Cell) bool { return other.Text == c.Text }); same > 0 {
				likeCards++
			}
		}
	}
	return first, unlike > likeCards || likeCards == 0 && usual > 1, unlike > 0 && likeCards == 0
}

var totals = foldedSet(`total, totals, sum, grand total, subtotal, summe, gesamt, somme, totaal, totale, suma, итого, 合計, 合计`)

// tableOf finds the header and the cards among the rows of a sheet.
func (r *reader) tableOf(name string, rows []row) (*rawTable, error) {
	t := &rawTable{name: name}
	rows = slices.DeleteFunc(rows, row.isBlank)
	if len(rows) == 0 {
		return t, nil
	}
	index, exists, sure := 0, r.Header != NoHeader, true
	if r.Header == 0 {
		index, exists, sure = findHeader(rows)
	} else if exists {
		index = slices.IndexFunc(rows, func(row row) bool { return row.line == r.Header })
		if index < 0 {
			return nil, OptionError(fmt.Sprintf("--header: row %d is empty", r.Header))
		}
	}
	if !sure && exists {
		t.notes = append(t.notes, fmt.Sprintf("%s was taken as the header; --header ROW or --header none settles it.", rows[index].at))
	} else if !sure {
		t.notes = append(t.notes, fmt.Sprintf("No header was found, so %s is the first card; --header ROW or --header none settles it.", rows[index].at))
	}
	width := 0
	for _, row := range rows[index:] {
		for i := width; i < len(row.cells); i++ {
			if row.cells[i].Text != "" {
				width = i + 1
			}
		}
	}
	t.headers = make([]string, width)
	var header []string
	var skipped []row
	skipped, rows = slices.Clone(rows[:index]), rows[index:]
	if exists {
		for i := range t.headers {
			t.headers[i] = rows[0].cell(i).Text
		}
		header, rows = rows[0].filled(), rows[1:]
	}
	for i, row := range rows {
		texts := row.filled()
		isComment := len(texts) == 1 && len(header) > 1 && (strings.HasPrefix(texts[0], "# ") || strings.HasPrefix(texts[0], "//"))
		isTotal := i == len(rows)-1 && i > 0 && totals[foldHeader(texts[0])] && t.isSummedBy(row)
		if isComment || isTotal || slices.Equal(texts, header) {
			skipped = append(skipped, row)
			continue
		}
		row.cells = row.cells[:min(len(row.cells), width)]
		t.rows = append(t.rows, row)
	}
	if len(skipped) > 0 {
		var places []string
		for _, row := range skipped {
			places = append(places, fmt.Sprintf("%s (%s)", row.at, strconv.Quote(shortened(row.filled()[0]))))
		}
		t.notes = append(t.notes, fmt.Sprintf("Left out, as a title, a comment or a total: %s.", ListFirstFew(places)))
	}
	return t, nil
}

// isSummedBy reports whether a row holds the sum of some column.
func (t *rawTable) isSummedBy(last row) bool {
	for i, c := range last.cells {
		for _, mark := range ".," {
			value := func(c Cell) float64 {
				f, _ := strconv.ParseFloat(cmp.Or(c.Number, parseNumber(c.Text, mark)), 64)
				return f
			}
			sum := 0.0
			for _, r := range t.rows {
				sum += value(r.cell(i))
			}
			if c.isNumber() && sum != 0 && math.Abs(sum-value(c)) < 0.01 {
				return true
			}
		}
	}
	return false
}

func shortened(text string) string {
	if runes := []rune(text); len(runes) > 30 {
		return string(runes[:27]) + "..."
	}
	return text
}

func (r *reader) addGrid(rows []row) error {
	t, err := r.tableOf("", rows)
	if err != nil {
		return err
	}
	return r.addTable(t)
}
