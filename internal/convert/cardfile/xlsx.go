package cardfile

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"

	"github.com/xuri/excelize/v2"
)

func (r *reader) readXLSX(data []byte) (err error) {
	// excelize panics on indexes that are out of range in a corrupt workbook.
	defer func() {
		if p := recover(); p != nil {
			err = r.errorf("broken xlsx: %v", p)
		}
	}()
	r.Format = "xlsx"
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxSize, UnzipXMLSizeLimit: maxSize})
	if err != nil {
		return r.errorf("broken xlsx: %v", err)
	}
	defer func() { _ = book.Close() }()
	var tables []*rawTable
	for _, sheet := range book.GetSheetList() {
		if r.Sheet != "" && foldHeader(sheet) != foldHeader(r.Sheet) {
			tables = append(tables, &rawTable{name: sheet})
			continue
		}
		if visible, _ := book.GetSheetVisible(sheet); !visible && r.Sheet == "" {
			r.notef("The hidden sheet %q was left out; --sheet NAME reads it.", sheet)
			continue
		}
		rows, err := r.sheetRows(book, sheet)
		if err != nil {
			return r.errorf("broken xlsx: sheet %q: %v", sheet, err)
		}
		t, err := r.tableOf(sheet, rows)
		if err != nil {
			return err
		}
		tables = append(tables, t)
	}
	return r.addTables("sheet", tables)
}

// nonNumericDisplay matches the displayed text of cells that are stored as numbers but mean something
// else: dates, times, bools and codes such as 007.
var nonNumericDisplay = regexp.MustCompile(`^(?:TRUE|FALSE|0\d+|\d+[-/. ]\w+[-/. ]\d+.*|\d+:\d\d.*|\d+[- ][A-Z][a-z]{2}|[A-Z][a-z]{2,}[- ]\d.*)$`)

// maxFormulaChecks is how many empty cells are checked for a formula.
const maxFormulaChecks = 50_000

func (r *reader) sheetRows(book *excelize.File, sheet string) (rows []row, err error) {
	stored, err := book.GetRows(sheet, excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, err
	}
	shown, err := book.GetRows(sheet)
	if err != nil {
		return nil, err
	}
	properties, err := book.GetDocProps()
	asked, exported := 0, err == nil && properties.Creator == Creator
	for y, values := range stored {
		row := row{at: fmt.Sprintf("%s:%s:%d", r.path, sheet, y+1), line: y + 1}
		for x, value := range values {
			name, _ := excelize.CoordinatesToCellName(x+1, y+1)
			if value == "" && asked < maxFormulaChecks {
				// A program that writes a formula may not store its result.
				asked++
				if formula, _ := book.GetCellFormula(sheet, name); formula != "" {
					value, err = book.CalcCellValue(sheet, name, excelize.Options{RawCellValue: true})
					if err != nil {
						r.notef("%s: the formula in %s has no value.", row.at, name)
					}
				}
			}
			cell := sheetCell(value)
			isText := func() bool {
				kind, _ := book.GetCellType(sheet, name)
				return kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString
			}
			if exported && IsValue(value) && isText() {
				cell.Form = Literal
			} else if f, err := strconv.ParseFloat(value, 64); err == nil && !isText() {
				cell = storedNumber(value, f)
				if y < len(shown) && x < len(shown[y]) && nonNumericDisplay.MatchString(shown[y][x]) && !inferredCell(shown[y][x]).isNumber() {
					cell = inferredCell(shown[y][x])
				}
			}
			row.cells = append(row.cells, cell)
		}
		rows = append(rows, row)
	}
	return rows, fillMerged(book, sheet, rows)
}

// storedNumber drops the noise that arithmetic leaves: 0.1+0.2 is stored as
// 0.30000000000000004, and shown as 0.3.
func storedNumber(text string, f float64) Cell {
	if short := strconv.FormatFloat(f, 'e', 14, 64); len(text) > 17 && len(canonicalNumber(short)) < 12 {
		text = short
	}
	return numberCell(text)
}

// fillMerged gives a cell that is merged down over several cards to each of them.
func fillMerged(book *excelize.File, sheet string, rows []row) error {
	merged, err := book.GetMergeCells(sheet, true)
	for _, m := range merged {
		x, top, _ := excelize.CellNameToCoordinates(m.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(m.GetEndAxis())
		for y := top; x > 0 && y > 0 && y < min(bottom, len(rows)); y++ {
			if r := &rows[y]; len(r.filled()) > 0 {
				r.cells = append(r.cells, make([]Cell, max(x-len(r.cells), 0))...)
				r.cells[x-1] = rows[top-1].cell(x - 1)
			}
		}
	}
	return err
}
