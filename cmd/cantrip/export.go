package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/command"
	"github.com/cantrip-cards/cantrip/internal/export"
)

func exportCommand(p *command.Program) *command.PackCommand {
	var file, format, deck string
	var options export.Options
	c := p.NewPackCommand("export", nil, "Write the cards as CSV, xlsx, SQLite or resolved JSON",
		"PACK -o cards.xlsx\n  PACK -o cards.json --client\n  PACK --mod mymod --only mymod -o cards.csv",
		func(c *command.PackCommand) (err error) {
			f, known := export.FormatOf(cmp.Or(format, filepath.Ext(file)))
			switch {
			case file == "":
				return errors.New("-o FILE is missing")
			case !known:
				return errors.New("the format is not known: end FILE in .csv, .tsv, .xlsx, .sqlite or .json, or give one of those as --format")
			}
			if err := errors.Join(refuseWithinPack(file, c), c.Link()); err != nil {
				return err
			}
			if deck != "" {
				if options.Deck, err = c.Linked.Deck(deck); err != nil {
					return err
				}
			}
			e, err := export.New(c.Linked, options)
			if err != nil {
				return err
			}
			data, n, err := e.File(f)
			if err != nil {
				return command.Blamed{Err: err}
			}
			if err := atomicfile.Write(file, data, 0o666); err != nil {
				return err
			}
			c.Result(struct {
				File  string `json:"file"`
				Cards int    `json:"cards"`
			}{file, n}, "wrote %s: %s", file, command.Count(n, "card", "cards"))
			return nil
		})
	c.Flags().StringVarP(&file, "output", "o", "", "the `FILE` to write")
	c.Flags().StringVar(&format, "format", "", "csv, tsv, xlsx, sqlite or json; the default is FILE's extension")
	c.Flags().BoolVar(&options.Client, "client", false, "only what shows a card: no code, no hidden stats, no abstract cards")
	c.Flags().StringVar(&options.Pack, "only", "", "only the cards of the pack with this `NAME`")
	c.Flags().StringVar(&deck, "deck", "", "give a sheet the counts of this `DECK`; the default is the only one")
	command.CompleteFlag(c.Command, "format", command.Words("csv", "tsv", "xlsx", "sqlite", "json"))
	c.CompleteIDs("deck", "deck")
	return c
}

// refuseWithinPack keeps an export from becoming, or replacing, a file of its own pack.
func refuseWithinPack(file string, c *command.PackCommand) error {
	mods, _ := c.Flags().GetStringArray("mod")
	path, err := filepath.Abs(file)
	if err != nil || !strings.EqualFold(filepath.Ext(path), ".json") {
		return err
	}
	for ; path != filepath.Dir(path) && strings.IndexAny(filepath.Base(path), "._") != 0 && filepath.Base(path) != "assets"; path = filepath.Dir(path) {
		folder, _ := os.Stat(filepath.Dir(path))
		for _, name := range append(mods, c.Flags().Arg(0)) {
			if pack, err := os.Stat(name); err == nil && os.SameFile(pack, folder) {
				return fmt.Errorf("%s would be read as a part of the pack %s: write it elsewhere, or begin its name with _", file, name)
			}
		}
	}
	return nil
}
