// Package reload keeps a game playable while its files are edited. Package live is the part of
// it that embedders get.
package reload

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/base/watch"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

// Packs are a game and its mods, in the last version that had no errors. They are safe for
// concurrent use.
type Packs struct {
	compiled    *body.Registry
	interpreter *interp.Interpreter
	lastGood    atomic.Pointer[version]
	follower    check.Follower

	reloading sync.Mutex
	watcher   *watch.Watcher
}

// A version is the packs at a time when they had no errors.
type version struct {
	game     *loaded.Game
	warnings link.Diagnostics
}

// Open reads and checks a game and its mods. If they have errors, the error is [link.Diagnostics].
// Bodies run from compiled, which may be nil, while it has their code.
func Open(compiled *body.Registry, names ...string) (*Packs, error) {
	p := &Packs{compiled: compiled, interpreter: interp.New(effectsapi.API()), watcher: watch.New(names...)}
	p.follower.Names = slices.Clone(names)
	if err := p.read(); err != nil {
		return nil, err
	}
	return p, nil
}

// Game returns the last good version.
func (p *Packs) Game() *loaded.Game { return p.lastGood.Load().game }

// Interpreter returns what runs the bodies that have no compiled code.
func (p *Packs) Interpreter() *interp.Interpreter { return p.interpreter }

// Warnings returns the warnings of the last good version.
func (p *Packs) Warnings() link.Diagnostics { return slices.Clone(p.lastGood.Load().warnings) }

// Reload reads the packs again if a file has changed, and reports whether Game now gives a new
// version. A broken edit's error is returned once.
func (p *Packs) Reload() (bool, error) {
	p.reloading.Lock()
	defer p.reloading.Unlock()
	// The snapshot comes first, so that an edit made while reading is found next time.
	changed := p.watcher.Changed()
	if !changed {
		return false, nil
	}
	err := p.read()
	return err == nil, err
}

// Check checks a version of the packs that is not saved, as quickly as a reload would.
func (p *Packs) Check(game *source.Pack, mods ...*source.Pack) (*link.Linked, link.Diagnostics) {
	return p.follower.Check(game, mods...)
}

func (p *Packs) read() error {
	linked, problems, err := p.follower.Open()
	if err != nil {
		return err
	}
	if err := problems.Err(); err != nil {
		return err
	}
	game, err := loaded.New(loaded.Mixed{Registries: []*body.Registry{p.compiled}, Interpreter: p.interpreter}, linked)
	if err != nil {
		return err
	}
	p.interpreter.Keep(linked.Units())
	p.lastGood.Store(&version{game, problems})
	return nil
}
