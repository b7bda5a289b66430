package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/convert/export"
)

func exportCommand(p *command.Program) *command.PackCommand {
	var file, format, deck string
	var options export.Options
	var force bool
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
				options.Deck, err = c.Linked.Deck(deck)
				if err != nil {
					return err
				}
			}
			e, err := export.New(c.Linked, options)
			if err != nil {
				return err
			}
			data, n, err := e.File(f)
			if err != nil {
				return command.ContentError{Err: err}
			}
			if err := refuseUsersFile(file, data, force); err != nil {
				return err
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
	c.Flags().BoolVar(&force, "force", false, "replace FILE even if export did not write it, or it was edited since")
	command.CompleteFlag(c.Command, "format", command.Words("csv", "tsv", "xlsx", "sqlite", "json"))
	c.CompleteIDs("deck", "deck")
	return c
}

// refuseUsersFile fails if writing data to a file would lose anything but an unedited export.
func refuseUsersFile(file string, data []byte, force bool) error {
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is no plain file, so nothing can take its place", file)
	}
	// SQLite would apply that log to the new file.
	if log, err := os.Stat(file + "-wal"); err == nil && log.Size() > 0 {
		return fmt.Errorf("%s has changes in %[1]s-wal: close the program that has it open, or choose another name", file)
	}
	if force {
		return nil
	}
	old, err := os.ReadFile(file)
	if err == nil && len(old) > 0 && !bytes.Equal(old, data) && !export.Unedited(old) {
		return fmt.Errorf("%s is in the way: export did not write it, or it was edited since; choose another name, or replace it with --force", file)
	}
	return err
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
