package cardfile

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	_ "modernc.org/sqlite" // the driver

	"github.com/cantrip-cards/cantrip/internal/base/scratch"
)

// readSQLite reads a copy, so that the file itself is neither locked nor changed.
func (r *reader) readSQLite(data []byte) error {
	r.Format = "SQLite"
	if info, err := os.Stat(r.path + "-wal"); err == nil && info.Size() > 0 {
		r.notef("Changes that still lie in %s-wal were left out; close the program that has the database open.", r.path)
	}
	dir, err := scratch.Dir("", "import")
	if err != nil {
		return err
	}
	defer dir.Remove()
	name := filepath.Join(dir.Path, "cards.db")
	if err := os.WriteFile(name, data, 0o600); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", name)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	tables, err := r.databaseTables(db)
	if err != nil {
		return r.errorf("broken SQLite: %v", err)
	}
	if r.Sheet == "" && r.readEDOPro(tables) {
		return nil
	}
	if r.Sheet == "" {
		if exported, err := r.readExport(tables); exported {
			return err
		}
	}
	return r.addTables("table", tables)
}

func (r *reader) databaseTables(db *sql.DB) (tables []*rawTable, err error) {
	// Views and virtual tables would run the file's own SQL.
	list, err := r.query(db, "", `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' AND rootpage > 0`)
	if err != nil {
		return nil, err
	}
	for _, row := range list.rows {
		name := row.cell(0).Text
		t, err := r.query(db, name, `SELECT * FROM "`+strings.ReplaceAll(name, `"`, `""`)+`"`)
		if err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	return tables, nil
}

func (r *reader) query(db *sql.DB, name, query string) (t *rawTable, err error) {
	rows, err := db.Query(query)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	t = &rawTable{name: name}
	types, err := rows.ColumnTypes()
	if err != nil {
		return nil, err
	}
	values, into := make([]any, len(types)), make([]any, len(types))
	for i, column := range types {
		t.headers, into[i] = append(t.headers, column.Name()), &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return nil, err
		}
		row := row{at: fmt.Sprintf("%s:%s:%d", r.path, name, len(t.rows)+1)}
		for i, v := range values {
			cell, ok := databaseCell(v, types[i].DatabaseTypeName())
			if note := fmt.Sprintf("Binary values in the column %q were left out.", t.headers[i]); !ok && !slices.Contains(t.notes, note) {
				t.notes = append(t.notes, note)
			}
			row.cells = append(row.cells, cell)
		}
		t.rows = append(t.rows, row)
	}
	return t, rows.Err()
}

func databaseCell(value any, declared string) (Cell, bool) {
	switch v := value.(type) {
	case int64:
		if strings.HasPrefix(declared, "BOOL") {
			return inferredCell(strconv.FormatBool(v != 0)), true
		}
		return numberCell(strconv.FormatInt(v, 10)), true
	case float64:
		return numberCell(strconv.FormatFloat(v, 'e', -1, 64)), true
	case []byte:
		if !utf8.Valid(v) || slices.Contains(v, 0) {
			return Cell{}, false
		}
		return inferredCell(string(v)), true
	case time.Time:
		return literalCell(strings.TrimSuffix(v.Format(time.DateTime), " 00:00:00")), true
	case nil:
		return Cell{}, true
	default:
		return inferredCell(fmt.Sprint(v)), true
	}
}
