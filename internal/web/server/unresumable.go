package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// An unresumableError says why a stored match cannot go on in this program.
type unresumableError struct {
	origin match.Origin
	// withOwnPacks is why it cannot go on with its own packs, and fromSave why not from its save,
	// if that was tried. Only the latter may tell secrets.
	withOwnPacks, fromSave error
	// missing is what its own packs declare and today's do not.
	missing []string
}

// Error is for the server's log, and may name hidden cards.
func (e *unresumableError) Error() string {
	text := e.forSeats().Error()
	if mismatch, ok := errors.AsType[*kernel.Mismatch](e.fromSave); ok {
		return text + "\n  " + strings.Join(firstFew(mismatch.Reasons), "\n  ")
	} else if e.fromSave != nil {
		return text + "\n  " + e.fromSave.Error()
	}
	return text
}

// forSeats returns the error that the match's seats may be told.
func (e *unresumableError) forSeats() error {
	var packs []string
	for _, p := range e.origin.Packs {
		packs = append(packs, p.Name+" "+p.Version)
	}
	text := fmt.Sprintf("this match is kept, but cannot go on here. It needs %s as it was then: %v", strings.Join(packs, " with "), e.withOwnPacks)
	switch {
	case e.fromSave != nil && e.missing != nil:
		text += ". Today's packs lack " + strings.Join(firstFew(e.missing), ", ")
	case e.fromSave != nil:
		text += ". Its save does not fit today's packs"
	}
	return apiErrorf(changed, "%s", text)
}

func firstFew(list []string) []string {
	const most = 10
	if len(list) <= most {
		return list
	}
	return append(slices.Clone(list[:most]), fmt.Sprintf("and %d more", len(list)-most))
}

// missingDefinitions returns what the packs behind an opener's error declare and the current ones
// do not. Unlike a list of what a save lacks, that tells nothing of a match.
func (s *Server) missingDefinitions(err error) []string {
	if noCode, ok := errors.AsType[*loaded.NoCodeError](err); ok {
		return s.game.Linked().Rules.Lacking(noCode.Rules)
	}
	return nil
}
