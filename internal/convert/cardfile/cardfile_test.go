package cardfile_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// show gives a line for each card, with numbers bare and texts quoted.
func show(list *cardfile.List) string {
	var b strings.Builder
	for _, c := range list.Cards {
		for _, key := range list.Columns {
			if cell, has := c.Cells[key]; has {
				fmt.Fprintf(&b, "%s=%s ", key, cmp.Or(cell.Number, fmt.Sprintf("%q", cell.Text)))
			}
		}
		fmt.Fprintf(&b, "x%d%s\n", c.Copies, map[bool]string{true: " faced"}[c.Faced])
	}
	return b.String()
}

// expect reads a file, and wants its cards and a note that holds each text.
func expect(t *testing.T, data string, o cardfile.Options, cards string, notes ...string) *cardfile.List {
	t.Helper()
	list, err := cardfile.Read("f", []byte(data), o)
	if err != nil {
		t.Fatal(err)
	}
	if diff := gocmp.Diff(strings.TrimSpace(cards), strings.TrimSpace(show(list))); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
	all := strings.Join(list.Notes, "\n")
	for _, note := range notes {
		if !strings.Contains(all, note) {
			t.Errorf("no note has %q:\n%s", note, all)
		}
	}
	if strings.Join(notes, "") == "" && all != "" {
		t.Errorf("needless notes:\n%s", all)
	}
	return list
}

func TestBadFiles(t *testing.T) {
	for data, want := range map[string]string{
		" \n":                                "f: the file is empty",
		"name,cost\n":                        "there are no cards",
		"name,cost\n,1\n":                    "--name COLUMN",
		"[\n{\"name\": \"A\"\n\"cost\": 1}]": "f:3:1: broken JSON",
		strings.Repeat("[", 100_000):         "the limit is 200",
		"<cards>\n<card>\n</cards>":          "f:3: broken XML",
		strings.Repeat("<a>", 1000):          "the limit is 200",
		"<html><head/><body/></html>":        "no <card> elements",
		"PK\x03\x04 cut short":               "broken xlsx or zip",
		"SQLite format 3\x00 cut short":      "broken SQLite",
		"\xd0\xcf\x11\xe0":                   "old Excel file",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x02\x03\x04": "no file of cards",
		"name" + strings.Repeat(",a", 3000) + "\nA\n":                 "too many columns",
	} {
		if _, err := cardfile.Read("f", []byte(data), cardfile.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", data, err, want)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for _, o := range []cardfile.Options{{Name: "label"}, {Count: "3"}, {Header: 9}, {Encoding: "morse"}, {Sheet: "Cards"}} {
		if _, err := cardfile.Read("f", []byte("name,cost\nA,1\n"), o); !errors.As(err, new(cardfile.OptionError)) {
			t.Errorf("%+v: got %v, want an OptionError", o, err)
		}
	}
}

func TestRealFiles(t *testing.T) {
	short.Skip(t)
	data := os.Getenv("CANTRIP_DATA")
	if data == "" {
		t.Skip("CANTRIP_DATA names no folder of real files")
	}
	for file, want := range map[string]int{
		"mtg/8ED.v5.json": 342, "mtg/8ED.v3-2016.json": 342, "mtg/EVE.v5.json": 180, "mtg/NPH.v5.json": 170, "mtg/DIS.v3-2016.json": 190,
		"mtg/all-first-printings.v5.json": 20270, "mtg/scryfall-sample.json": 54,
		"lists/nandeck-cost.csv": 2, "lists/cardmaker-sample.csv": 4, "lists/squib-quantity.csv": 2, "lists/vires-in-numeris.tsv": 43,
		"lists/dominion-menagerie.csv": 74, "lists/presidente-bills-utf16.csv": 3, "lists/timeline-cp1252.csv": 151,
		"lists/squib-sample.xlsx": 9, "lists/squib-explode-quantities.xlsx": 2, "lists/cockatrice-spoiler.xml": 44,
		"lists/edopro-goat.cdb": 191, "lists/hearthstone-collectible.json": 1615,
	} {
		if list, err := cardfile.Open(filepath.Join(data, file), cardfile.Options{}); err != nil {
			t.Error(err)
		} else if len(list.Cards) != want {
			t.Errorf("%s: %d cards, want %d", file, len(list.Cards), want)
		}
	}
}
