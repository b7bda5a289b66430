package command

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// IsPack reports whether a word names a pack, sound or not, without reading it.
func IsPack(name string) bool {
	return slices.Contains(source.Shipped(), name) || name != "" && exists(filepath.Join(name, "pack.json")) ||
		strings.EqualFold(filepath.Ext(name), ".zip") && exists(name)
}

// LinkOnly is the tool's [Program.Link] without the checking of bodies.
func LinkOnly(names []string) (*link.Linked, link.Diagnostics, error) {
	if len(names) == 0 {
		return nil, nil, os.ErrNotExist
	}
	packs := make([]*source.Pack, len(names))
	for i, name := range names {
		var err error
		packs[i], err = source.Open(name)
		if err != nil {
			return nil, nil, err
		}
	}
	linked, problems := link.Link(packs[0], packs[1:]...)
	return linked, problems, nil
}

// Call returns a command line of the program, for the user to type.
func (p *Program) Call(args ...string) string {
	words := append([]string{cmp.Or(p.Typed, p.Name)}, args...)
	for i, word := range words {
		if strings.ContainsAny(word, " '&;()") {
			words[i] = strconv.Quote(word)
		}
	}
	return strings.Join(words, " ")
}

// Title names the linked game and its mods, as in "duel with mymod".
func (c *PackCommand) Title() string {
	var mods []string
	for _, p := range c.Linked.Packs[1:] {
		mods = append(mods, p.Name())
	}
	if mods == nil {
		return c.Linked.Packs[0].Name()
	}
	return c.Linked.Packs[0].Name() + " with " + strings.Join(mods, " and ")
}
