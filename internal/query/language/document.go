package language

import (
	"context"
	"os"
	"time"

	"github.com/cantrip-cards/cantrip/internal/base/jsontree"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A Document is one file of a pack at one moment. It never changes.
type Document struct {
	// Name is the file's path within its pack, with slashes.
	Name string
	// File is the text as it reads now, without a byte-order mark and with "\n" for each
	// line end. Its Path is absolute, as are those of all files of packs in folders.
	File *diag.File
	// Tree is nil for a Go file, for JSON that does not parse, and in a stale document.
	Tree *jsontree.Node
	// Pack is the file's own pack, and one of Linked.Packs.
	Pack *source.Pack
	// Linked is the pack with its game and mods. It may have errors. In the place of a file
	// with broken JSON it has other text: see [Document.Place].
	Linked *link.Linked
	// Problems are those of all files of Linked.
	Problems diag.List
	// Stale is set if Pack, Linked and Problems were made before the latest edits.
	Stale bool

	standIns map[string]*standIn
	result   *result
}

// An Edit replaces a span with text, whose lines end in "\n".
type Edit struct {
	diag.Span
	Text string
}

// Place returns where a span of Linked is in the text as it reads now. The two differ in a file
// with broken JSON, and the result is false if the span is in a part that is broken.
func (d *Document) Place(span diag.Span) (diag.Span, bool) { return place(d.standIns, span) }

// Salvaged returns the tree of the file. If its JSON is broken, that has only the values that are
// still recognized. It may be nil.
func (d *Document) Salvaged() *jsontree.Node {
	stand := d.standIns[d.File.Path]
	if stand == nil || stand.file != d.File {
		return d.Tree
	}
	_, tree := fileOf(d.Pack, d.Name)
	if tree == nil {
		return nil
	}
	return stand.placed(tree)
}

// Document returns a file, and waits until its pack is checked with the snapshot's text.
func (s *Snapshot) Document(ctx context.Context, path string) (*Document, error) {
	root := s.Root(path)
	if root == "" {
		return nil, ErrNoPack
	}
	r, err := s.service.folder(root).check(ctx, s)
	if err != nil {
		return nil, err
	}
	d := r.document(path)
	d.File, d.Tree = fileOf(d.Pack, d.Name)
	if stand := r.standIns[path]; stand != nil {
		d.File, d.Tree = stand.file, nil
	}
	if d.File == nil {
		return nil, ErrNoPack
	}
	return d, nil
}

func (r *result) document(path string) *Document {
	return &Document{Name: nameIn(r.packs[0].Root(), path), Pack: r.packs[0], Linked: r.linked, Problems: r.problems, standIns: r.standIns, result: r}
}

const (
	// largeLink is the number of bodies and definitions from which a check may be felt.
	largeLink = 4000
	// patience is how long QuickDocument waits for the check of a large link.
	patience = 5 * time.Millisecond
)

// QuickDocument is [Snapshot.Document], but waits for no check of a large pack except the first.
// The result may then be stale.
func (s *Snapshot) QuickDocument(ctx context.Context, path string) (*Document, error) {
	root := s.Root(path)
	if root == "" {
		return nil, ErrNoPack
	}
	last := s.service.folder(root).checker.last.Load()
	if last == nil || !last.linked.Symbols.Complete || len(last.linked.Units())+last.linked.Symbols.Defs.Len() < largeLink {
		return s.Document(ctx, path)
	}
	// A check that has begun runs to its end, and so serves the next call.
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	checked := make(chan *Document, 1)
	go func() {
		d, _ := s.Document(ctx, path)
		checked <- d
	}()
	stale, err := s.staleDocument(last, path)
	select {
	case d := <-checked:
		if d != nil {
			return d, nil
		}
	case <-ctx.Done():
	}
	return stale, err
}

// staleDocument returns a file as it reads now, with an earlier check.
func (s *Snapshot) staleDocument(last *result, path string) (*Document, error) {
	d := last.document(path)
	d.Stale = true
	if !d.Pack.Reads(d.Name) {
		return nil, ErrNoPack
	}
	text, isUnsaved := s.unsaved[path]
	data := []byte(text)
	if !isUnsaved {
		var err error
		data, err = os.ReadFile(path)
		if err != nil {
			return nil, ErrNoPack
		}
	}
	d.File, _ = jsontree.Decode(path, data, new(diag.List))
	return d, nil
}
