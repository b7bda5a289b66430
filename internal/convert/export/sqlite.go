package export

import (
	"cmp"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"github.com/cantrip-cards/cantrip/internal/base/scratch"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

var sqlTypes = map[fields.Kind]string{fields.Int: "INTEGER", fields.Decimal: "REAL", fields.Bool: "BOOLEAN"}

// database returns a file with the tables cards and decks, and what an import needs to know.
func (e *Export) database() ([]byte, error) {
	dir, err := scratch.Dir("", "export")
	if err != nil {
		return nil, err
	}
	defer dir.Remove()
	name := filepath.Join(dir.Path, "cards.db")
	db, err := sql.Open("sqlite", name)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(e.fill(db), db.Close()); err != nil {
		return nil, err
	}
	return os.ReadFile(name)
}

func (e *Export) fill(db *sql.DB) error {
	var columns []string
	var headers [][]any
	stamped := map[string]func(fields.Card) fields.Value{}
	for _, c := range e.columns {
		if header := headerOf(c); c.Derived {
			headers = append(headers, []any{c.Key, nil, false})
		} else {
			stamped[c.Key] = func(card fields.Card) fields.Value { return asCell(c.Of(card)) }
			headers = append(headers, []any{c.Key, header, c.Key == "id" || c.Stat != nil && c.Stat.Kind == kernel.TextStat})
		}
		columns = append(columns, `"`+strings.ReplaceAll(c.Key, `"`, `""`)+`" `+cmp.Or(sqlTypes[c.Kind], "TEXT"))
	}
	if !e.client {
		columns = append(columns, cardfile.StampHeader+" TEXT")
		if err := insert(db, cardfile.HeadersTable, []string{"field TEXT", "header TEXT", "literal BOOLEAN"}, headers); err != nil {
			return err
		}
	}
	var cards, decks [][]any
	stamp := e.stamper(stamped)
	for _, card := range e.cards {
		var row []any
		for _, c := range e.columns {
			v := c.Of(card)
			if v.Kind == fields.Bool && c.Kind != fields.Bool {
				v = text(v.String())
			}
			row = append(row, sqlValue(v))
		}
		if !e.client {
			row = append(row, sqlValue(stamp(card)))
		}
		cards = append(cards, row)
	}
	for _, d := range e.decks {
		n := counts(d)
		for _, def := range d.Cards {
			if n[def] > 0 {
				decks, n[def] = append(decks, []any{e.deckID(d), def.Pack, def.ID, n[def]}), 0
			}
		}
	}
	err := insert(db, "cards", columns, cards)
	if len(decks) > 0 {
		deckColumns := []string{"deck TEXT", "pack TEXT", "id TEXT", "count INTEGER"}
		err = errors.Join(err, insert(db, "decks", deckColumns, decks), insert(db, cardfile.ExportedDecksTable, deckColumns, decks))
	}
	// The last table lies in the file's last page, where the checksum is looked for.
	return errors.Join(err, insert(db, cardfile.ChecksumKey, []string{"digest TEXT"}, [][]any{{blankChecksum}}))
}

func sqlValue(v fields.Value) any {
	switch v.Kind {
	case fields.None:
		return nil
	case fields.Int:
		return v.Int
	case fields.Decimal:
		return v.Decimal
	case fields.Bool:
		return v.Bool
	default:
		return asCell(v).String()
	}
}

func insert(db *sql.DB, table string, columns []string, rows [][]any) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if _, err := tx.Exec("CREATE TABLE " + table + " (" + strings.Join(columns, ", ") + ")"); err != nil {
		return err
	}
	statement, err := tx.Prepare("INSERT INTO " + table + " VALUES (?" + strings.Repeat(", ?", len(columns)-1) + ")")
	if err != nil {
		return err
	}
	for _, row := range rows {
		if _, err := statement.Exec(row...); err != nil {
			return err
		}
	}
	return tx.Commit()
}
