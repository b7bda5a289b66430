package check

import (
	"sync"

	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A Follower checks the same packs again and again while they are edited, and does
// only the work that an edit calls for. It is safe for concurrent use.
type Follower struct {
	// Names are as Open takes them.
	Names []string

	reading sync.Mutex
	packs   map[string]*source.Pack

	checking sync.Mutex
	linker   link.Relinker
	checker  front.Checker
}

// Open gives what the function [Open] would.
func (f *Follower) Open() (*link.Linked, link.Diagnostics, error) {
	return open(f.Names, f.read, f.Check)
}

func (f *Follower) read(name string) (*source.Pack, error) {
	f.reading.Lock()
	defer f.reading.Unlock()
	p, err := source.Reopen(name, f.packs[name])
	if err != nil {
		return nil, err
	}
	if f.packs == nil {
		f.packs = map[string]*source.Pack{}
	}
	f.packs[name] = p
	return p, nil
}

// Check gives what [Packs] would. It is for a caller who reads the packs itself, perhaps with
// unsaved text, and needs no Names. It is quickest if versions of a pack share their unchanged
// files, as after [source.Reopen] and [source.Pack.With].
func (f *Follower) Check(game *source.Pack, mods ...*source.Pack) (*link.Linked, link.Diagnostics) {
	f.checking.Lock()
	defer f.checking.Unlock()
	linked, problems := f.linker.Link(game, mods...)
	return linked, checkLink(&f.checker, linked, problems)
}
