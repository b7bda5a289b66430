package check

import (
	"slices"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/lint"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A Follower opens the same packs again and again while they are edited, and does
// only the work that an edit calls for. It is not safe for concurrent use.
type Follower struct {
	// Names are as Open takes them.
	Names []string

	packs   map[string]*source.Pack
	checker front.Checker
	// last is the latest version that had no errors.
	last     *link.Linked
	warnings link.Diagnostics
	// doubts are those of warnings that package lint gave, which an edit of a body may change.
	lintWarnings link.Diagnostics
}

// Open gives what the function [Open] would.
func (f *Follower) Open() (*link.Linked, link.Diagnostics, error) {
	if f.packs == nil {
		f.packs = map[string]*source.Pack{}
	}
	return open(f.Names, f.read, f.Check)
}

func (f *Follower) read(name string) (*source.Pack, error) {
	p, err := source.Reopen(name, f.packs[name])
	if err == nil {
		f.packs[name] = p
	}
	return p, err
}

// Check gives what [Packs] would. It is for a caller who reads the packs itself, perhaps with
// unsaved text, and needs no Names.
func (f *Follower) Check(game *source.Pack, mods ...*source.Pack) (*link.Linked, link.Diagnostics) {
	if revised := f.revise(game, mods); revised != nil {
		f.last = revised
		return revised, slices.Clone(f.warnings)
	}
	linked, problems := link.Link(game, mods...)
	problems = checkLink(&f.checker, linked, problems)
	if problems.Err() == nil {
		f.last, f.warnings, f.lintWarnings = linked, slices.Clone(problems), lint.Warnings(linked)
	}
	return linked, problems
}

// revise returns nil unless only bodies and printed constants were edited, all is well
// with them, and no warning may have moved.
func (f *Follower) revise(game *source.Pack, mods []*source.Pack) *link.Linked {
	if f.last == nil {
		return nil
	}
	revised := f.last.Revise(game, mods...)
	if revised == nil || slices.ContainsFunc(f.warnings, revised.Outdates) {
		return nil
	}
	var edited []*body.Unit
	for i, u := range revised.Units() {
		if u != f.last.Units()[i] {
			edited = append(edited, u)
		}
	}
	if !f.checker.Clean(edited) || edited != nil && !slices.Equal(lint.Warnings(revised), f.lintWarnings) {
		return nil
	}
	return revised
}
