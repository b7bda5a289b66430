package cardfile

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/spreadsheet"
)

var separatorLine = regexp.MustCompile(`^"?sep=(.)"?\n`)

func (r *reader) readCSV(text string) error {
	separator, line := string(r.Separator), 1
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		text, line = text[len(m[0]):], 2
		if r.Separator == 0 {
			separator = m[1]
		}
	} else if r.Separator == 0 {
		separator = likelySeparator(head(text))
	}
	r.Format, r.commaLikely = "CSV", separator == ";"
	if separator == "\t" {
		r.Format = "TSV"
	}
	s := csvSplitter{text: text, separator: separator, line: line}
	var rows []row
	for s.text != "" {
		at := fmt.Sprint(r.path, ":", s.line)
		rows = append(rows, s.row())
		rows[len(rows)-1].at = at
	}
	if s.unclosed > 0 {
		r.notef("%s:%d: a cell begins with a quote that does not close it, which was kept as text.", r.path, s.unclosed)
	}
	return r.addGrid(rows)
}

// likelySeparator returns the one that finds the best header, and then the most
// rows of one width. A file of one column may hold any of them as text.
func likelySeparator(text string) (best string) {
	var most [3]int
	for _, separator := range []string{"\t", ";", ",", "|"} {
		var score [3]int
		widths := map[int]int{}
		s := csvSplitter{text: text, separator: separator}
		for n := 0; s.text != "" && n < 200; n++ {
			r := s.row()
			if n < maxHeaderRow {
				score[0] = max(score[0], r.knownHeaders())
			}
			if width := len(r.cells); width > 1 {
				widths[width]++
				if widths[width] > score[1] || widths[width] == score[1] && width > score[2] {
					score[1], score[2] = widths[width], width
				}
			}
		}
		if first := (&csvSplitter{text: text, separator: separator}).row(); len(first.cells) == 1 && first.knownHeaders() == score[0] && score[0] > 1 {
			score[1], score[2] = -score[1], 0
		}
		if best == "" || cmp.Or(cmp.Compare(score[0], most[0]), cmp.Compare(score[1], most[1]), cmp.Compare(score[2], most[2])) > 0 {
			best, most = separator, score
		}
	}
	return best
}

// A csvSplitter splits CSV into rows. It takes a stray quote as text and goes on. encoding/csv would
// fail there, or with LazyQuotes read the following rows into the cell.
type csvSplitter struct {
	text, separator string
	line            int
	// unclosed is the first line with a stray quote at the start of a cell.
	unclosed int
}

func (s *csvSplitter) row() row {
	r := row{line: s.line}
	for more := true; more; {
		r.cells = append(r.cells, sheetCell(spreadsheet.UnescapeWithin(s.cell())))
		s.text, more = strings.CutPrefix(s.text, s.separator)
	}
	s.text, s.line = strings.TrimPrefix(s.text, "\n"), s.line+1
	return r
}

func (s *csvSplitter) cell() string {
	if rest, quoted := strings.CutPrefix(s.unpadded(s.text), `"`); quoted {
		for end := 0; ; end += 2 {
			i := strings.IndexByte(rest[end:], '"')
			end += i
			if i < 0 {
				break
			}
			if strings.HasPrefix(rest[end:], `""`) {
				continue
			}
			if after := s.unpadded(rest[end+1:]); after == "" || after[0] == '\n' || strings.HasPrefix(after, s.separator) {
				s.text, s.line = after, s.line+strings.Count(rest[:end], "\n")
				return strings.ReplaceAll(rest[:end], `""`, `"`)
			}
			break
		}
		s.unclosed = cmp.Or(s.unclosed, s.line)
	}
	end := 0
	for end < len(s.text) && s.text[end] != '\n' && !strings.HasPrefix(s.text[end:], s.separator) {
		end++
	}
	text := s.text[:end]
	s.text = s.text[end:]
	return text
}

func (s *csvSplitter) unpadded(text string) string {
	if s.separator == " " {
		return text
	}
	return strings.TrimLeft(text, " ")
}
