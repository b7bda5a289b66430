// Package live interprets a game's packs, and follows their files while they are
// edited. It is for the builds that designers play: it links the type checker
// and yaegi. A release passes its registry to [cantrip.Open] instead.
package live

import (
	"errors"

	"github.com/cantrip-cards/cantrip"
	"github.com/cantrip-cards/cantrip/cards"
	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/reload"
	"github.com/cantrip-cards/cantrip/interp"
)

// Packs are a game and its mods, in the last version that had no errors. They
// are safe for concurrent use, and hold nothing that needs closing.
type Packs reload.Packs

func (p *Packs) inner() *reload.Packs { return (*reload.Packs)(p) }

// NewInterpreter returns a back end that interprets the bodies of packs, for
// [cantrip.Open] and for package cardtest. It checks each when it is first run.
func NewInterpreter() *interp.Interpreter { return interp.New(effectsapi.API()) }

// Open reads a game and its mods, named as [cards.Open] takes them, and checks
// them as `cantrip check` does. If they have errors, the error is
// [cards.Diagnostics].
func Open(game string, mods ...string) (*Packs, error) { return OpenWith(nil, game, mods...) }

// OpenWith is Open with the registry that `cantrip gen` wrote for some version of the
// packs. Only the bodies that have been edited since are interpreted.
func OpenWith(compiled *body.Registry, game string, mods ...string) (*Packs, error) {
	p, err := reload.Open(compiled, append([]string{game}, mods...)...)
	return (*Packs)(p), err
}

// Game returns the last good version. Its tables and matches stay on that
// version, whatever is reloaded later.
func (p *Packs) Game() *cantrip.Game { return (*cantrip.Game)(p.inner().Game()) }

// Warnings returns the warnings of the last good version.
func (p *Packs) Warnings() cards.Diagnostics { return p.inner().Warnings() }

// Reload reads the packs again if a file has changed, and reports whether Game
// now gives a new version. Otherwise it only looks at the files' times, so it
// can be called before each game or prompt, or from a ticker.
//
// After a broken edit the error is as for Open, and the last good version
// stays. An edit's error is returned once, not again until the next edit.
func (p *Packs) Reload() (bool, error) { return p.inner().Reload() }

// Carry returns the match to go on with: a new one that stands where m does and
// plays the last good version, or else m itself, unchanged. Call it at each
// prompt. It returns m while m is up to date or over, and while a step for which
// answers have been given is under way, so that an edit never changes what an
// answer meant.
//
// The new match takes the current step again from its beginning. Its prompt may
// differ from m's, and its log, replay and undo begin there. If the new version
// lacks something that m holds, Carry returns m and an [*engine.Mismatch].
func (p *Packs) Carry(m *engine.Match) (*engine.Match, error) {
	carried, err := p.inner().Game().Carry((*match.Match)(m))
	if errors.Is(err, loaded.ErrMidStep) {
		return m, nil
	}
	return (*engine.Match)(carried), err
}
