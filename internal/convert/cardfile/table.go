package cardfile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
)

// maxColumns is the most columns that a table may have.
const maxColumns = 2000

// A rawTable is rows under headers, before the headers have been given a meaning.
type rawTable struct {
	// name is that of a sheet or of a database's table.
	name string
	// headers are empty where a column has none.
	headers []string
	rows    []row
	// notes are reported only if the table is imported.
	notes []string
}

// A row may have fewer cells than there are columns.
type row struct {
	at string
	// line counts from 1, as a spreadsheet numbers its rows.
	line  int
	cells []Cell
}

func (r row) cell(i int) Cell {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return Cell{}
}

// A field is a value of a record that names its own columns.
type field struct {
	header string
	cell   Cell
}

// recordTable builds a table from records that name their own columns.
type recordTable struct {
	rawTable
	index map[string]int
}

func (t *recordTable) add(at string, fields []field) {
	if t.index == nil {
		t.index = map[string]int{}
	}
	r := row{at: at}
	for _, f := range fields {
		key := keyOf(f.header)
		i, known := t.index[key]
		if !known {
			i, t.index[key], t.headers = len(t.headers), len(t.headers), append(t.headers, f.header)
		}
		if i >= maxColumns {
			continue // addTable refuses the whole
		}
		r.cells = append(r.cells, make([]Cell, max(i+1-len(r.cells), 0))...)
		if had := r.cells[i].Text; had != "" {
			f.cell = Cell{Text: strings.TrimSuffix(had+", "+f.cell.Text, ", "), Form: Literal}
		}
		r.cells[i] = f.cell
	}
	t.rows = append(t.rows, r)
}

// count returns how many of a column's cells are filled, and how many of those pass a test.
func (t *rawTable) count(column int, test func(Cell) bool) (filled, passed int) {
	for _, r := range t.rows {
		if c := r.cell(column); c.Text != "" {
			filled++
			if test(c) {
				passed++
			}
		}
	}
	return filled, passed
}

// columnFor returns the column that has a role, or -1. Its cells must fit too:
// nombre is a name in Spanish and a count in French.
func (t *rawTable) columnFor(role role, keys []string) int {
	folded := make([]string, len(t.headers))
	for i, h := range t.headers {
		folded[i] = foldHeader(h)
	}
	for _, header := range role.headers {
		for i := range folded {
			if folded[i] != header || keys[i] != "" {
				continue
			}
			filled, counts := t.count(i, func(c Cell) bool { _, ok := parseCopies(c); return ok })
			switch {
			case role.key == Count && 2*counts < filled:
			case role.key == Name && header != Name && 2*counts >= filled:
			case role.key == Text && filled > 0 && counts == filled && header != Text:
			default:
				return i
			}
		}
	}
	return -1
}

func (t *rawTable) hasNames() bool { return t.columnFor(roles[0], make([]string, len(t.headers))) >= 0 }

// named returns the column that a flag names.
func (t *rawTable) named(flag, value string) (int, error) {
	if i := slices.IndexFunc(t.headers, func(h string) bool { return foldHeader(h) == foldHeader(value) && foldHeader(h) != "" }); i >= 0 {
		return i, nil
	}
	if n, err := strconv.Atoi(value); err == nil && n >= 1 && n <= len(t.headers) {
		return n - 1, nil
	}
	return 0, OptionError(strings.TrimSuffix(fmt.Sprintf("%s: there is no column %q; give a number from 1 to %d, or a header: %s",
		flag, value, len(t.headers), strings.Join(slices.DeleteFunc(slices.Clone(t.headers), func(h string) bool { return h == "" }), ", ")), ", or a header: "))
}

// likelyNames guesses the column of names: the first whose cells are short, distinct and not
// numbers.
func (t *rawTable) likelyNames(keys []string) int {
	best, most := 0, -1
	for i := range t.headers {
		distinct := map[string]bool{}
		filled, _ := t.count(i, func(c Cell) bool {
			if len(c.Text) <= 120 && !c.isNumber() {
				distinct[c.Text] = true
			}
			return true
		})
		if score := min(len(distinct), (4*len(t.rows)+4)/5); filled > 0 && score > most && keys[i] != Count && exportKey(keys[i]) == "" {
			best, most = i, score
		}
	}
	return best
}

// keys returns each column's key, and "" for one with neither header nor values.
func (r *reader) keys(t *rawTable) ([]string, error) {
	keys := make([]string, len(t.headers))
	for _, flag := range []struct{ key, value string }{{Count, r.Count}, {Name, r.Name}} {
		if flag.value != "" {
			i, err := t.named("--"+flag.key, flag.value)
			if err != nil {
				return nil, err
			}
			keys[i] = flag.key
		}
	}
	for i, header := range t.headers {
		if key := exportKey(header); keys[i] == "" && !slices.Contains(keys, key) && len(t.headers) > 1 {
			keys[i] = key
		}
	}
	for _, role := range roles {
		if !slices.Contains(keys, role.key) {
			if i := t.columnFor(role, keys); i >= 0 {
				keys[i] = role.key
			}
		}
	}
	if !slices.Contains(keys, Name) {
		i := t.likelyNames(keys)
		keys[i] = Name
		r.notef("%sNo column is headed as the name, so column %d (%s) was taken; --name COLUMN settles it.",
			t.prefix(), i+1, strconv.Quote(cmp.Or(t.headers[i], t.rows[0].cell(i).Text)))
	}
	if i := slices.Index(keys, ID); i >= 0 && !slices.Contains(keys, StampHeader) && !r.Resolved && !t.holdsIDs(i, slices.Index(keys, Name)) {
		keys[i] = SourceID
	}
	taken := foldedSet(Count + "," + Name + "," + ID + "," + strings.Join(keys, ","))
	for i, header := range t.headers {
		if filled, _ := t.count(i, func(Cell) bool { return true }); keys[i] != "" || header == "" && filled == 0 {
			continue
		}
		key := keyOf(header)
		if fold.Ident(key) == "" {
			key = fmt.Sprint("column ", i+1)
			if slices.ContainsFunc(t.headers, func(h string) bool { return h != "" }) {
				r.notef("%sColumn %d has no word for a header, and is called %q.", t.prefix(), i+1, key)
			}
		}
		// Another sheet may have spelt it differently.
		if same := slices.IndexFunc(r.Columns, func(other string) bool { return foldHeader(other) == foldHeader(key) }); same >= 0 {
			key = r.Columns[same]
		}
		keys[i] = key
		for n := 2; taken[foldHeader(keys[i])]; n++ {
			keys[i] = fmt.Sprint(key, " ", n)
		}
		taken[foldHeader(keys[i])] = true
		if keys[i] != key {
			r.notef("%sColumn %d is called %q, since %q is taken.", t.prefix(), i+1, keys[i], key)
		}
	}
	return keys, nil
}

func (t *rawTable) prefix() string {
	if t.name == "" {
		return ""
	}
	return t.name + ": "
}

// holdsIDs reports whether a column is usable as the ids of a pack's cards. Row numbers are not,
// nor are values that differ between printings of one card.
func (t *rawTable) holdsIDs(column, names int) bool {
	seen, printings := map[string]bool{}, map[string]bool{}
	for _, r := range t.rows {
		c := r.cell(column)
		id := fold.Name(cmp.Or(c.Text, r.cell(names).Text))
		if c.isNumber() || seen[id] && id != "" {
			return false
		}
		var significant strings.Builder
		for i, header := range t.headers {
			if i != column && !printingColumns[foldHeader(header)] {
				significant.WriteString(r.cell(i).Text + "\x00")
			}
		}
		if printings[significant.String()] && slices.ContainsFunc(t.headers, func(h string) bool { return foldHeader(h) == "set" }) {
			return false
		}
		seen[id], printings[significant.String()] = true, true
	}
	return true
}

func (r *reader) addTable(t *rawTable) error {
	if len(t.headers) > maxColumns {
		return r.errorf("there are too many columns: the limit is %d", maxColumns)
	}
	r.Notes = append(r.Notes, t.notes...)
	if len(t.rows) == 0 || len(t.headers) == 0 {
		return nil
	}
	keys, err := r.keys(t)
	if err != nil {
		return err
	}
	pt := slices.IndexFunc(keys, isPT)
	if pt >= 0 {
		if filled, pairs := t.count(pt, func(c Cell) bool { return strings.Contains(c.Text, "/") }); pairs < filled || slices.Contains(keys, "power") {
			pt = -1
		}
	}
	for i, key := range keys {
		if key != "" && i != pt {
			r.addColumn(key)
		}
	}
	for _, row := range t.rows {
		c := r.newCard(row.at)
		for i, cell := range row.cells {
			if i == pt {
				r.setPT(c, cell.Text)
			} else {
				r.set(c, keys[i], cell)
			}
		}
	}
	return nil
}

// addTables reads the sheets of a workbook or the tables of a database: the one
// that is asked for, or else those that have a column of names.
func (r *reader) addTables(what string, tables []*rawTable) error {
	var names []string
	for _, t := range tables {
		names = append(names, t.name)
	}
	tables = slices.DeleteFunc(tables, func(t *rawTable) bool {
		return r.Sheet != "" && fold.Name(t.name) != fold.Name(r.Sheet) || r.Sheet == "" && len(t.rows) == 0
	})
	if r.Sheet != "" && len(tables) == 0 {
		return OptionError(fmt.Sprintf("--sheet: there is no %s %q, only %s", what, r.Sheet, strings.Join(names, ", ")))
	}
	wanted := func(t *rawTable) bool {
		_, err := t.named("", r.Name)
		return r.Name == "" && t.hasNames() || r.Name != "" && err == nil
	}
	if what == "table" && slices.ContainsFunc(tables, func(t *rawTable) bool { return foldHeader(t.name) == "cards" || foldHeader(t.name) == "card" }) {
		wanted = func(t *rawTable) bool { return foldHeader(t.name) == "cards" || foldHeader(t.name) == "card" }
	}
	anyWanted := slices.ContainsFunc(tables, wanted)
	var read, skipped []string
	for _, t := range tables {
		if anyWanted && !wanted(t) {
			skipped = append(skipped, strconv.Quote(t.name))
			continue
		}
		read = append(read, strconv.Quote(t.name))
		if len(tables) == 1 {
			t.name = ""
		}
		if err := r.addTable(t); err != nil {
			return err
		}
	}
	if len(read) > 1 {
		r.notef("Cards were read from each %s of %s; --sheet NAME picks one.", what, ListFirstFew(read))
	}
	if len(skipped) > 0 {
		r.notef("Left out, as no %s of cards: %s; --sheet NAME reads one.", what, strings.Join(skipped, ", "))
	}
	return nil
}
