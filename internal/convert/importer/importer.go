package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// Options say where an import goes.
type Options struct {
	// Source is the file that the list was read from, and Dir the pack's folder.
	Source, Dir string
	// Game is the game that the pack is a mod of, and then other mods that it needs.
	Game []*source.Pack
	// Overwrite lets the file replace what was changed or deleted by hand.
	Overwrite bool
}

// A Result says what an import did.
type Result struct {
	Cards    int `json:"cards"`
	Playable int `json:"playable"`
	// Unread has the names of the cards that are not playable.
	Unread  []string `json:"unread"`
	Added   int      `json:"added"`
	Updated int      `json:"updated"`
	Removed int      `json:"removed"`
	Decks   []string `json:"decks"`
	// Notes say what was guessed, left out or kept as it was.
	Notes []string `json:"notes"`

	// Sentences are those that were not read, commonest first.
	Sentences []Sentence `json:"-"`
	// Problems are what check finds in the pack as it was written.
	Problems link.Diagnostics `json:"-"`
}

// A Sentence is one that was not read, with the number of cards that have it.
type Sentence struct {
	Text  string
	Cards int
}

// An importer holds one import.
type importer struct {
	Options
	Result
	list   *cardfile.List
	folder *packFolder
	record *record
	// name is the pack's, and declared has what the game and the manifest declare.
	name     string
	declared *link.Linked
	cards    []*card
	columns  []column
	// columnAt has the index of the first column with each key.
	columnAt map[string]int
	// foreignRows are the rows of the game's own cards, and partial is set if there are rows of a
	// pack that is not loaded.
	foreignRows []*card
	partial     bool
	// stale has the definitions that the last import of this file wrote, and this
	// one has not.
	stale map[defKey]valueHashes
	// resolved returns what a card had before the import, with all that it inherits.
	resolved func(card defKey, key string) fields.Value
	// isOwnExport is set if the file was exported from this pack.
	isOwnExport bool
	// added has the cards that are new to the pack. newStats and newKeywords are the new
	// declarations, with groups among the keywords. startedStats is set if the manifest had no
	// stats.
	added        map[defKey]bool
	newStats     []string
	newKeywords  []defKey
	startedStats bool
	// conflicts names the values that both sides changed, and deleted what was deleted by hand.
	conflicts, deleted []string
}

// Import writes a list into a pack. It waits for any other import into the same folder, and
// first completes one that was stopped.
func Import(list *cardfile.List, o Options) (*Result, error) {
	unlock, err := lockFolder(o.Dir)
	if err != nil {
		return nil, err
	}
	defer unlock()
	im := newImporter(list, o)
	if err := im.finishInterrupted(); err != nil {
		return nil, err
	}
	changes, err := im.run()
	if err != nil {
		return nil, err
	}
	for _, step := range saveSteps(o.Dir, changes) {
		if err := step(); err != nil {
			return nil, errors.Join(err, discardUnplanned(o.Dir))
		}
	}
	return &im.Result, nil
}

func newImporter(list *cardfile.List, o Options) *importer {
	result := Result{Unread: []string{}, Decks: []string{}, Notes: append([]string{}, list.Notes...)}
	return &importer{Options: o, Result: result, list: list, added: map[defKey]bool{}}
}

// run does the import in memory, and returns the files to write.
func (im *importer) run() ([]fileChange, error) {
	if err := im.open(); err != nil {
		return nil, err
	}
	im.removeForeignRows()
	im.identify()
	im.findSource()
	if err := im.writeCards(); err != nil {
		return nil, err
	}
	linked, problems, err := im.check()
	if err != nil {
		return nil, err
	}
	isNew := im.folder.documents[manifestName].was == ""
	if err := im.writeDecks(linked); err != nil {
		return nil, err
	}
	im.noteManualEdits()
	im.prune()
	im.record.supersede()
	// A second check takes seconds for 20,000 texts, so it is skipped where the decks cannot have
	// added a problem. They can only conflict with what was in the pack before, or with the
	// capacity of their zone.
	if zone := im.deckZone(); !isNew || len(problems) > 0 || zone != nil && zone.Capacity > 0 {
		linked, problems, err = im.check()
		if err != nil {
			return nil, err
		}
	}
	im.summarize(linked, problems)
	changes := im.folder.changes()
	// The record is written last, so that it never describes changes that the pack lacks.
	if data := im.record.encode(); !bytes.Equal(data, im.record.stored) {
		changes = append(changes, fileChange{Name: recordName, Was: fileHash(im.record.stored), data: data})
	}
	return changes, nil
}

func (im *importer) notef(format string, args ...any) {
	im.Notes = append(im.Notes, fmt.Sprintf(format, args...))
}

// open reads the pack that is there, or starts one.
func (im *importer) open() (err error) {
	im.folder, err = openFolder(im.Dir, im.Source)
	if err != nil {
		return err
	}
	im.record, err = readRecord(im.Dir)
	if err != nil {
		return err
	}
	if im.folder.manifest() == nil {
		// A record without a manifest belongs to a pack that is gone.
		im.record.Sources, im.record.Stats = nil, map[string]string{}
		im.folder.start(im.newName())
	}
	im.name = im.folder.manifest().text("name")
	for _, p := range im.Game {
		if p.Name() == im.name {
			return fmt.Errorf("%s is the pack %s itself, so it cannot be a mod of it: leave out --for", im.Dir, im.name)
		}
		if needs := im.folder.manifest().childObject("requires"); needs.get(p.Name()) == nil {
			needs.set(p.Name(), jsonedit.Quote(">="+p.Version()))
		}
	}
	packs, err := im.packs(im.folder.onlyManifest())
	if err != nil {
		return err
	}
	var problems link.Diagnostics
	im.declared, problems = link.Link(packs[0], packs[1:]...)
	if problems.Err() != nil {
		// A manifest may name cards, as the default of a stat.
		im.declared, problems, err = im.link(im.folder.files())
		if err != nil {
			return err
		}
	}
	if problems.Err() != nil && len(im.Game) == 0 && im.folder.manifest().get("requires") != nil {
		return errors.New(im.Dir + " is a mod: name its game with --for PACK\n" + problems.Error())
	}
	return problems.Err()
}

var unfitForName = regexp.MustCompile(`[^\pL\pN_]+`)

// newName names a pack after its folder, unless another pack has that name.
func (im *importer) newName() string {
	dir, _ := filepath.Abs(im.Dir)
	name := strings.Trim(unfitForName.ReplaceAllString(filepath.Base(dir), "-"), "-")
	taken := source.Shipped()
	for _, p := range im.Game {
		taken = append(taken, p.Name())
	}
	if name == "" || slices.Contains(taken, name) {
		return strings.TrimPrefix(name+"-cards", "-")
	}
	return name
}

// packs returns the game's packs, and last the one that some files make.
func (im *importer) packs(files memFS) ([]*source.Pack, error) {
	p, err := source.Read(files, im.Dir)
	return append(slices.Clip(im.Game), p), err
}

func (im *importer) link(files memFS) (*link.Linked, link.Diagnostics, error) {
	packs, err := im.packs(files)
	if err != nil {
		return nil, nil, err
	}
	linked, problems := link.Link(packs[0], packs[1:]...)
	return linked, problems, nil
}

func (im *importer) check() (*link.Linked, link.Diagnostics, error) {
	files := im.folder.files()
	files[recordName] = new(fstest.MapFile) // It marks the pack as imported.
	packs, err := im.packs(files)
	if err != nil {
		return nil, nil, err
	}
	linked, problems := check.Packs(packs[0], packs[1:]...)
	return linked, problems, nil
}

// defs returns what the pack's cards became in a link.
func (im *importer) defs(linked *link.Linked) map[defKey]*kernel.Def {
	defs := map[defKey]*kernel.Def{}
	for _, d := range linked.Definitions() {
		if d.Pack() == im.name && d.Card() != nil {
			defs[cardKey(d.ID())] = d.Card()
		}
	}
	return defs
}

func (im *importer) summarize(linked *link.Linked, problems link.Diagnostics) {
	places := map[string]string{}
	for _, c := range im.cards {
		places[fold.Name(c.id)] = c.At
	}
	broken := map[string]bool{}
	for _, d := range problems {
		id := fold.Name(d.Card)
		if at := places[id]; at != "" {
			d.Message += " (from " + at + ")"
		}
		im.Problems, broken[id] = append(im.Problems, d), broken[id] || link.Diagnostics{d}.Err() != nil
	}
	im.Cards = len(im.cards)
	defs := im.defs(linked)
	counts := map[string]int{}
	allKnown := !diag.Overflows(problems) // Else any card may be broken.
	for _, c := range im.cards {
		def := defs[cardKey(c.id)]
		unread := slices.Clone(linked.Unread(def))
		if slices.Contains(unread, severalFaces) {
			unread = []string{severalFaces} // its text is not one card's
		}
		if def != nil && len(unread) == 0 && !broken[fold.Name(c.id)] && allKnown {
			im.Playable++
			continue
		}
		im.Unread = append(im.Unread, c.name())
		slices.Sort(unread)
		for _, text := range slices.Compact(unread) {
			counts[text]++
		}
	}
	for text, n := range counts {
		im.Sentences = append(im.Sentences, Sentence{text, n})
	}
	slices.SortFunc(im.Sentences, func(a, b Sentence) int { return cmp.Or(cmp.Compare(b.Cards, a.Cards), cmp.Compare(a.Text, b.Text)) })
}
