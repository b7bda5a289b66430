package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/convert/importer"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// importFlags are the flags of import that need parsing.
type importFlags struct {
	game, header, separator, decimal string
	mods                             []string
}

func importCommand() *cobra.Command {
	var f importFlags
	var reading cardfile.Options
	var writing importer.Options
	cmd := &cobra.Command{
		Use: "import FILE -o DIR", Short: "Make a pack of a spreadsheet or a card database, or update one", Args: command.Args("FILE"),
		Long: `Make a pack of a spreadsheet or a card database, or update one.

FILE is known by its content: CSV, TSV, xlsx, JSON, MTGJSON, Scryfall, HearthstoneJSON,
XML, Cockatrice, SQLite, EDOPro, or Forge scripts, one or a folder of them.
Importing again takes what changed in the file, and keeps what was changed by hand.`,
		Example: "  cantrip import cards.xlsx -o mygame\n  cantrip import set.json -o myset --for duel\n  cantrip import list.csv -o mygame --header none --name 2",
	}
	out, flags := command.NewOutput(cmd), cmd.Flags()
	flags.StringVarP(&writing.Dir, "output", "o", "", "the pack's folder, `DIR`")
	flags.StringVar(&f.game, "for", "", "write a mod of this `PACK`, with decks of the playable cards")
	flags.StringArrayVar(&f.mods, "mod", nil, "a mod of that pack which the cards need too; may be repeated")
	flags.BoolVar(&writing.Overwrite, "overwrite", false, "take the file's values over what was changed or deleted by hand")
	flags.StringVar(&f.header, "header", "", "the `ROW` that names the columns, or none")
	flags.StringVar(&reading.Name, "name", "", "the `COLUMN` of names: its header or its number")
	flags.StringVar(&reading.Count, "count", "", "the `COLUMN` that says how many of each card the deck has")
	flags.StringVar(&reading.Sheet, "sheet", "", "the one sheet or database table to read, by `NAME`")
	flags.StringVar(&f.separator, "separator", "", "the `CHARACTER` between cells, or tab")
	flags.StringVar(&f.decimal, "decimal", "", "the decimal `MARK`: point or comma")
	flags.StringVar(&reading.Encoding, "encoding", "", "the encoding of a text file, by `NAME`, such as windows-1251")
	command.CompleteFlag(cmd, "for", command.CompletePacks)
	command.CompleteFlag(cmd, "mod", command.CompletePacks)
	command.CompleteFlag(cmd, "decimal", command.Words("point", "comma"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		writing.Source = args[0]
		if err := f.parse(&reading, &writing); err != nil {
			return err
		}
		list, err := cardfile.Open(args[0], reading)
		if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) || errors.As(err, new(cardfile.OptionError)) {
			return err
		} else if err != nil {
			return command.ContentError{Err: err}
		}
		result, err := importer.Import(list, writing)
		if err != nil {
			return err
		}
		return reportImport(cmd, out, list, result, f, writing.Dir)
	}
	return cmd
}

func (f importFlags) parse(reading *cardfile.Options, writing *importer.Options) (err error) {
	if writing.Dir == "" {
		return errors.New("-o DIR is missing: the folder of the pack to write")
	}
	if f.header == "none" || f.header == "0" {
		reading.Header = cardfile.NoHeader
	} else if f.header != "" {
		reading.Header, err = strconv.Atoi(f.header)
		if err != nil || reading.Header < 1 {
			return errors.New("--header takes the number of a row, or none")
		}
	}
	if f.separator == "tab" || f.separator == `\t` {
		reading.Separator = '\t'
	} else if utf8.RuneCountInString(f.separator) > 1 || strings.ContainsAny(f.separator, "\"\r\n") {
		return errors.New("--separator takes one character, or tab")
	} else if f.separator != "" {
		reading.Separator, _ = utf8.DecodeRuneInString(f.separator)
	}
	var known bool
	reading.Decimal, known = map[string]rune{"": 0, "point": '.', ".": '.', "comma": ',', ",": ','}[f.decimal]
	if !known {
		return errors.New("--decimal takes point or comma")
	}
	if f.game == "" {
		if len(f.mods) > 0 {
			return errors.New("--mod needs --for PACK")
		}
		return nil
	}
	for _, name := range append([]string{f.game}, f.mods...) {
		p, err := source.Open(name)
		if err != nil {
			return err
		}
		writing.Game = append(writing.Game, p)
	}
	return nil
}

func reportImport(cmd *cobra.Command, out *command.Output, list *cardfile.List, r *importer.Result, f importFlags, dir string) error {
	const mostListed = 20
	pack := dir
	if f.game != "" {
		pack = strings.Join(append(append([]string{f.game}, f.mods...), dir), " --mod ")
	}
	summary := fmt.Sprintf("%s from %s (%s", command.Count(r.Cards, "card", "cards"), list.Format, command.Count(list.Rows, "record", "records"))
	if merged := list.Rows - r.Cards; merged > 0 {
		summary += ", " + command.Count(merged, "reprint", "reprints") + " merged"
	}
	out.Result(r, "%s), %d playable\n%s: %d added, %d updated, %d removed", summary, r.Playable, dir, r.Added, r.Updated, r.Removed)
	if len(r.Decks) > 0 && !out.JSON {
		out.Linef("Decks: %s", strings.Join(r.Decks, ", "))
	}
	for _, note := range r.Notes {
		out.Linef("note: %s", note)
	}
	if len(r.Sentences) > 0 && !out.JSON {
		out.Linef("Not read, commonest first:")
		for _, s := range r.Sentences[:min(len(r.Sentences), mostListed)] {
			out.Linef("%6d  %s", s.Cards, s.Text)
		}
		if more := len(r.Sentences) - mostListed; more > 0 {
			out.Linef("and %d more: cantrip unread %s", more, pack)
		}
	}
	if len(r.Problems) > 0 {
		command.Notef(cmd, "%v", diag.First(r.Problems, mostListed))
	}
	if r.Problems.Err() == nil {
		return nil
	}
	command.Notef(cmd, "The pack was written, but has errors: cantrip check %s", pack)
	if f.game == "" {
		command.Notef(cmd, "If the cards use what a game declares, import them with --for PACK.")
	}
	return command.ErrReported
}
