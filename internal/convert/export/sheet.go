package export

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/cantrip-cards/cantrip/internal/base/column"
	"github.com/cantrip-cards/cantrip/internal/base/spreadsheet"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// A sheet is an export in the form that import reads back: a header, then the cards.
type sheet struct {
	rows [][]fields.Value
	// inferred marks the columns whose type an import takes from their cells.
	inferred []bool
}

func text(s string) fields.Value { return fields.Value{Kind: fields.Text, Text: s} }

func (s *sheet) csv(separator rune) ([]byte, error) {
	// A text column whose cells are mostly like 1 or yes would be imported as another type.
	ambiguous := make([]bool, len(s.inferred))
	for x := range ambiguous {
		valueVotes := 0
		for _, row := range s.rows[1:] {
			if v := row[x]; v.Kind == fields.Text && cardfile.IsValue(v.Text) {
				valueVotes++
			} else if v.Kind == fields.Text && len(v.Text) > 4 && s.rows[0][x].Text != "id" && !strings.HasPrefix(s.rows[0][x].Text, "x-") {
				valueVotes--
			}
		}
		ambiguous[x] = s.inferred[x] && valueVotes >= 0
	}
	var b bytes.Buffer
	w := csv.NewWriter(&b)
	w.Comma = separator
	for _, row := range s.rows {
		cells := make([]string, len(row))
		for x, v := range row {
			cells[x] = v.String()
			if v.Kind != fields.Int && v.Kind != fields.Decimal {
				cells[x] = cardfile.Guard(cells[x], spreadsheet.IsFormula(cells[x]) || ambiguous[x] && v.Kind == fields.Text && cardfile.IsValue(v.Text))
				cells[x] = spreadsheet.EscapeWithin(cells[x])
			}
		}
		if err := w.Write(cells); err != nil {
			return nil, err
		}
	}
	w.Flush()
	return spreadsheet.WithBOM(b.Bytes()), w.Error()
}

// unwritable matches what XML cannot hold, and what looks like its escape in xlsx.
var unwritable = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f]|_x[[:xdigit:]]{4}`)

func escaped(text string) string {
	return unwritable.ReplaceAllStringFunc(text, func(m string) string { return fmt.Sprintf("_x%04X_%s", m[0], m[1:]) })
}

// maxExact is the largest whole number that a spreadsheet keeps to the last digit.
const maxExact = 999_999_999_999_999

func (s *sheet) xlsx() (data []byte, err error) {
	const name = "Cards"
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	// The format of text keeps =1 from becoming a formula when its cell is edited.
	asText, textErr := book.NewStyle(&excelize.Style{NumFmt: 49})
	err = errors.Join(err, textErr, book.SetSheetName("Sheet1", name), book.SetDocProps(&excelize.DocProperties{Creator: cardfile.Creator}),
		book.SetPanes(name, &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}),
		book.SetRowStyle(name, 1, 1, bold))
	widths := make([]int, len(s.inferred))
	for y, row := range s.rows {
		for x, v := range row {
			at, _ := excelize.CoordinatesToCellName(x+1, y+1)
			cell := v.String()
			widths[x] = max(widths[x], min(column.Width(cell), 60))
			switch {
			case err != nil:
				return nil, err
			case v.Kind == fields.None:
			case v.Kind == fields.Bool:
				err = book.SetCellBool(name, at, v.Bool)
			case v.Kind == fields.Int && v.Int >= -maxExact && v.Int <= maxExact:
				err = book.SetCellInt(name, at, v.Int)
			case v.Kind == fields.Int || v.Kind == fields.Decimal:
				err = book.SetCellDefault(name, at, cell)
			case len(utf16.Encode([]rune(cell))) >= excelize.TotalCellChars:
				err = fmt.Errorf("the %s of %s is too long for xlsx, whose limit is %d characters: export as CSV", s.rows[0][x], row[0], excelize.TotalCellChars)
			default:
				err = book.SetCellStr(name, at, escaped(cardfile.Guard(cell, false)))
				if err == nil && spreadsheet.IsFormula(cell) {
					err = book.SetCellStyle(name, at, at, asText)
				}
			}
		}
	}
	for x, width := range widths {
		letters, _ := excelize.ColumnNumberToName(x + 1)
		err = errors.Join(err, book.SetColWidth(name, letters, letters, float64(width+2)))
	}
	var b bytes.Buffer
	err = errors.Join(err, book.Write(&b))
	return b.Bytes(), err
}
