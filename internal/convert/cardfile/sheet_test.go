package cardfile_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
)

// In the clean sheet, | stands for the separator.
const (
	clean      = "name|cost|weight|text|count\nMoss Tender|1|0.5|\"Rest, then \"\"grow\"\";\nor not.\"|4\nSeñor Œuf|1500|2.25|Crack.|\nOld Oak|3|10|Tall.|2\n"
	cleanCards = `
name="Moss Tender" cost=1 weight=0.5 text="Rest, then \"grow\";\nor not." x4
name="Señor Œuf" cost=1500 weight=2.25 text="Crack." x1
name="Old Oak" cost=3 weight=10 text="Tall." x2`
)

func saved(pairs ...string) string {
	return strings.ReplaceAll(strings.NewReplacer(pairs...).Replace(clean), "|", ",")
}

func encoded(e encoding.Encoding, text string) string {
	text, _ = e.NewEncoder().String(text)
	return text
}

func TestHowASheetWasSavedMakesNoDifference(t *testing.T) {
	const header = "name|cost|weight|text|count"
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	_, _ = z.Write([]byte(saved()))
	_ = z.Close()
	for name, c := range map[string]struct{ data, note string }{
		"clean":           {data: saved()},
		"tabs":            {data: saved("|", "\t")},
		"bars":            {data: clean},
		"decimal commas":  {data: saved("|", ";", "0.5", "0,5", "2.25", "2,25")},
		"quoted commas":   {data: saved("0.5", `"0,5"`, "2.25", `"2,25"`)},
		"thousands":       {saved("1500", `"1,500"`), "1,500 was read as 1500; --decimal"},
		"points":          {saved("|", ";", "0.5", "0,5", "2.25", "2,25", "1500", "1.500"), "1.500 was read as 1500"},
		"spaced":          {data: saved("|", " , ", "1500", "1\u00a0500")},
		"sep line":        {data: "sep=~\n" + saved("|", "~")},
		"CRLF and a mark": {data: "\ufeff" + saved("\n", "\r\n")},
		"CR":              {data: saved("\n", "\r")},
		"UTF-16":          {data: encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), saved("|", "\t"))},
		"Windows-1252":    {encoded(charmap.Windows1252, saved()), "Windows-1252; --encoding"},
		"decomposed":      {data: saved("ñ", "n\u0303")},
		"gzip":            {data: zipped.String()},
		"Markdown":        {data: "```csv\n" + saved() + "```\n"},
		"title":           {"Card list, draft 3\nText by: me\n\n" + saved(), `f:1 ("Card list"), f:2`},
		"padded title":    {"Name;;;;\n;;;;\n" + saved("|", ";"), `f:1 ("Name")`},
		"empty rows":      {data: ",,,,\n\n" + saved("|4\n", "|4\n,,,,\n  \n---,---\n")},
		"empty columns":   {data: "," + saved("|", ",,", "\nMoss", "\n,Moss", "\nSe", ",\n,Se", "\nOld", "\n,Old")},
		"second header":   {saved("Old Oak", header+"\nOld Oak"), "f:5"},
		"total":           {saved() + "Total,1504,,,\n", `("Total")`},
		"capitals":        {data: saved(header, " NAME |Cost|WEIGHT|Rules Text|QTY")},
		"German":          {data: saved(header, "Kartenname|Kosten|weight|Beschreibung|Anzahl")},
		"French":          {data: saved(header, "Nom|Coût|weight|Texte|Nombre")},
		"Spanish":         {data: saved(header, "Nombre|Coste|weight|Texto|Cantidad")},
		"Japanese":        {data: saved(header, "名前|コスト|weight|テキスト|枚数")},
		"units":           {saved("0.5", "0.5 kg", "2.25", "2.25 kg", "|10|", "|10 kg|"), "without their unit kg"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, c.data, cardfile.Options{}, cleanCards, c.note)
		})
	}
}

func TestUnclearSheets(t *testing.T) {
	type options = cardfile.Options
	for name, c := range map[string]struct {
		data  string
		o     options
		cards string
		notes []string
	}{
		"no header": {"7;Elk;2\n9;Fox;3\n", options{}, "column 1=7 name=\"Elk\" column 3=2 x1\ncolumn 1=9 name=\"Fox\" column 3=3 x1", []string{"--header none", "--name COLUMN"}},
		"settled":   {"Elk;Fox;2\n", options{Header: cardfile.NoHeader, Name: "2", Count: "3"}, `column 1="Elk" name="Fox" x2`, nil},
		"a card named like a header": {
			"Elk,1\nPower,2\n", options{}, "name=\"Elk\" column 2=1 x1\nname=\"Power\" column 2=2 x1", []string{"No header"},
		},
		"unknown words": {"Eläin,Voima\nElk,1\n", options{}, `name="Elk" voima=1 x1`, []string{"--name COLUMN"}},
		"only words":    {"Beast,Home\nElk,Wood\n", options{Name: "beast"}, `name="Elk" home="Wood" x1`, []string{"f:1 was taken as the header; --header"}},
		"one column":    {"Name\nElk, the Old\nFox\nOwl, the Wise\n", options{}, "name=\"Elk, the Old\" x1\nname=\"Fox\" x1\nname=\"Owl, the Wise\" x1", nil},
		"nameless row":  {"name,cost\nElk,1\n,2\n", options{}, `name="Elk" cost=1 x1`, []string{"want of a name: f:3"}},
		"odd columns":   {"name,size,Size\nElk,1,2,3\n", options{}, `name="Elk" size=1 size 2=2 column 4=3 x1`, []string{`"size 2"`, `"column 4"`}},
		"stray quote": {"name,text\nElk,\"Run\" it said\nFox,\"Hide\nOwl,6\" tall\n", options{}, `
name="Elk" text="\"Run\" it said" x1
name="Fox" text="\"Hide" x1
name="Owl" text="6\" tall" x1`, []string{"f:2: a cell begins with a quote"}},
		"codes and sums": {"name,code,p/t\nTotal,007,2/*\n", options{}, `name="Total" code="007" power=2 toughness="*" x1`, nil},
		"decimal flag":   {"name;size\nElk;1,500\n", options{Decimal: '.'}, `name="Elk" size=1500 x1`, nil},
		"guards":         {"name,a,b\n'Tis,'=1,'7\n", options{}, `name="'Tis" a="=1" b="7" x1`, nil},
		"odd count":      {"name,qty\nElk,x3\nFox,lots\nOwl,0\n", options{}, "name=\"Elk\" x3\nname=\"Fox\" x1\nname=\"Owl\" x0", []string{`"lots" at f:3`}},
		"reprints": {
			"id,name,cost,set,artist,count\n1,Elk,1,A,Ann,2\n2,ELK,1.0,B,Bo,1\n3,Elk,2,B,Bo,1\n", options{},
			"source_id=1 name=\"Elk\" cost=1 set=\"A, B\" artist=\"Ann\" x3\nsource_id=3 name=\"Elk\" cost=2 set=\"B\" artist=\"Bo\" x1",
			[]string{"the first was kept: artist"},
		},
		"Cyrillic": {encoded(charmap.Windows1251, "Имя\nЛось\n"), options{Encoding: "windows-1251"}, `name="Лось" x1`, nil},
	} {
		t.Run(name, func(t *testing.T) { expect(t, c.data, c.o, c.cards, c.notes...) })
	}
}

func workbook(t testing.TB) string {
	book := excelize.NewFile()
	var errs []error
	fill := func(sheet string, rows map[string][]any) {
		_, err := book.NewSheet(sheet)
		for at, row := range rows {
			errs = append(errs, err, book.SetSheetRow(sheet, at, &row))
		}
	}
	fill("Sheet1", map[string][]any{"A1": {"Read me"}, "A2": {"Costs are rough."}})
	fill("Beasts", map[string][]any{
		"B2": {"Beasts of the wood"}, "B4": {"Name", "Home", "Odds", "Tame", "Twice", "Born"},
		"B5": {"Elk", "Wood", 0.30000000000000004, true, nil, 45000}, "B6": {"Fox", nil, "1,5", false},
	})
	fill("More", map[string][]any{"A1": {"NAME", "odds"}, "A2": {"Owl", 2}})
	fill("Old", map[string][]any{"A1": {"name"}, "A2": {"Dodo"}})
	day := "yyyy-mm-dd"
	date, dateErr := book.NewStyle(&excelize.Style{CustomNumFmt: &day})
	percent, percentErr := book.NewStyle(&excelize.Style{NumFmt: 9})
	var b bytes.Buffer
	if err := errors.Join(append(errs, dateErr, percentErr, book.SetCellStyle("Beasts", "G5", "G5", date), book.SetCellStyle("Beasts", "D5", "D5", percent),
		book.SetCellFormula("Beasts", "F5", "2*4"), book.MergeCell("Beasts", "C5", "C6"), book.SetSheetVisible("Old", false), book.Write(&b))...); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestWorkbook(t *testing.T) {
	expect(t, workbook(t), cardfile.Options{}, `
name="Elk" home="Wood" odds=0.3 tame="TRUE" twice=8 born="2023-03-15" x1
name="Fox" home="Wood" odds=1.5 tame="FALSE" x1
name="Owl" odds=2 x1`, `f:Beasts:2 ("Beasts of the wood")`, `no sheet of cards: "Sheet1"`, `hidden sheet "Old"`, `"Beasts", "More"; --sheet`)
	expect(t, workbook(t), cardfile.Options{Sheet: "old"}, `name="Dodo" x1`)
}
