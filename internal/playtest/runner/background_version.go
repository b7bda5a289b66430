package runner

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A version is the [loaded.Thinker] for the games that have one set of packs.
type version struct {
	*Background
	game *loaded.Game
	// alive ends with the version's processes, and current as soon as there is a later version.
	alive, current context.Context
	end, supersede context.CancelFunc
	// asked ends when a bot first thinks, or with current.
	asked context.Context
	ask   context.CancelFunc
	place atomic.Pointer[place]
	// moving is held while a runner is found and started. tried is the path of the last cached one.
	moving sync.Mutex
	tried  string
}

// A place is where bots think, until a better one replaces it.
type place struct {
	// process is nil for this one.
	process *botProcess
	// exact is set if its runner was built for this version.
	exact    bool
	replaced context.Context
	replace  context.CancelFunc
}

func (b *Background) startVersion(g *loaded.Game, soon bool) *version {
	v := &version{Background: b, game: g}
	v.alive, v.end = context.WithCancel(b.running)
	v.current, v.supersede = context.WithCancel(v.alive)
	v.asked, v.ask = context.WithCancel(v.current)
	v.moveTo(nil, false)
	b.work.Go(func() {
		var building sync.WaitGroup
		building.Go(func() { v.build(soon) })
		// A runner links the packs again, which is wasted on a version that no bot plays.
		<-v.asked.Done()
		v.useCachedRunner()
		building.Wait()
		<-v.alive.Done()
		v.moveTo(nil, false)
	})
	return v
}

// moveTo has bots think in a process from now on, and stops the one before.
func (v *version) moveTo(process *botProcess, exact bool) {
	next := &place{process: process, exact: exact}
	next.replaced, next.replace = context.WithCancel(context.Background())
	if old := v.place.Swap(next); old != nil {
		old.replace()
		if old.process != nil {
			old.process.stop()
		}
	}
}

// build builds the version's own runner, unless a later version comes first.
func (v *version) build(soon bool) {
	if !soon {
		<-v.asked.Done()
	}
	select {
	case <-time.After(v.quiet):
	case <-v.current.Done():
	}
	select {
	case v.buildSlot <- struct{}{}:
		defer func() { <-v.buildSlot }()
	case <-v.current.Done():
		return
	}
	// The build for an earlier version may have ended meanwhile.
	if v.asked.Err() != nil {
		v.useCachedRunner()
	}
	if v.current.Err() != nil {
		return
	}
	path, err := v.builder.Build(v.running, v.game.Linked())
	v.moving.Lock()
	defer v.moving.Unlock()
	switch {
	case v.current.Err() != nil || v.place.Load().exact:
	case err != nil:
		v.noteFailure(err)
	default:
		v.useRunner(path, true)
	}
}

// useCachedRunner is useRunner for the best that the builder has.
func (v *version) useCachedRunner() {
	v.moving.Lock()
	defer v.moving.Unlock()
	if v.place.Load().exact || v.current.Err() != nil {
		return
	}
	path, exact := v.builder.Find(v.current, v.game.Linked())
	if path != "" && path != v.tried {
		v.tried = path
		v.useRunner(path, exact)
	}
}

// useRunner has bots think in a runner, if that is better than where they do. The caller holds
// moving.
func (v *version) useRunner(path string, exact bool) {
	process, err := v.start(path)
	switch {
	case err != nil:
		if v.current.Err() == nil {
			v.noteFailure(err)
		}
	case exact:
		v.moveTo(process, true)
		v.note("Bots now think in compiled code.")
	case process.Interpreted < v.countInterpreted():
		v.moveTo(process, false)
	default:
		process.stop()
	}
}

func (v *version) start(program string) (*botProcess, error) {
	packs, err := loaded.ZipPacks(v.game.Linked())
	if err != nil {
		return nil, err
	}
	return startBotProcess(v.alive, program, packs)
}

func (v *version) countInterpreted() int {
	if process := v.place.Load().process; process != nil {
		return process.Interpreted
	}
	return v.game.CountInterpreted()
}

// Think implements [loaded.Thinker]. Whatever fails in a runner is done again here, so a bot's
// fault is the same error too. A bot that is thinking here when a runner gets ready starts again
// there.
func (v *version) Think(ctx context.Context, c loaded.Consultation, here func(context.Context) (int, error)) (int, error) {
	if !c.Match.HasChoice(c.Seat) {
		return here(ctx)
	}
	v.ask()
	for {
		p := v.place.Load()
		if p.process != nil {
			answer, err := p.process.consult(ctx, c)
			if err == nil {
				v.answered.Add(1)
				return answer, nil
			}
		}
		answer, err := p.thinkUntilReplaced(ctx, here)
		if !errors.Is(err, world.ErrLate) || ctx.Err() != nil {
			return answer, err
		}
	}
}

func (p *place) thinkUntilReplaced(ctx context.Context, here func(context.Context) (int, error)) (int, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.replaced, cancel)()
	return here(ctx)
}
