package runner

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A Builder finds and builds the runners in which bots think.
type Builder interface {
	// Find returns the runner that was built for a link, or else the latest for another version of
	// that game, which interprets what has changed since. The path is empty if there is neither.
	Find(ctx context.Context, linked *link.Linked) (path string, exact bool)
	// Build returns the runner for a link, which it builds at low priority unless it is there. It
	// leaves nothing behind when ctx ends.
	Build(ctx context.Context, linked *link.Linked) (path string, err error)
}

// quietTime is how long a version must last before it is compiled, so that neither a burst of
// edits nor a short run starts a build.
const quietTime = time.Second

// A Background builds runners while a game is played and edited, and has its bots think in them.
// Bots give the same answers wherever they think, and never wait for a build. It is safe for
// concurrent use.
type Background struct {
	builder Builder
	note    func(string)
	quiet   time.Duration
	// running ends with Close, and work has the goroutines that run until then.
	running context.Context
	stop    context.CancelFunc
	work    sync.WaitGroup
	// buildSlot is a semaphore. An edit does not cancel the build under way, or a designer who edits
	// steadily would never get a runner.
	buildSlot chan struct{}
	// answered counts the answers that runners gave.
	answered atomic.Int64

	mu sync.Mutex
	// previous keeps its process, since a match leaves a version only between two steps.
	latest, previous *version
	lastFailure      string
}

// NewBackground does no work yet. It calls note, unless that is nil, when bots have their runner,
// or cannot have one.
func NewBackground(builder Builder, note func(string)) *Background {
	if note == nil {
		note = func(string) {}
	}
	b := &Background{builder: builder, note: note, quiet: quietTime, buildSlot: make(chan struct{}, 1)}
	b.running, b.stop = context.WithCancel(context.Background())
	return b
}

// Close cancels any build, and returns when all processes have ended.
func (b *Background) Close() {
	b.mu.Lock()
	b.stop()
	b.mu.Unlock()
	b.work.Wait()
}

// Follow makes g, which must not be shared yet, the latest version of the game. Its runner is built
// once one of its bots has thought, or with soon even if none has.
func (b *Background) Follow(g *loaded.Game, soon bool) {
	linked := g.Linked()
	edited := slices.ContainsFunc(linked.Packs, func(p *source.Pack) bool { return !p.IsShipped() })
	b.mu.Lock()
	defer b.mu.Unlock()
	if !edited || len(linked.Rules.Phases) == 0 || b.running.Err() != nil {
		return
	}
	if b.latest == nil || !b.latest.game.Origin().SamePacks(g.Origin()) {
		if b.previous != nil {
			b.previous.end()
		}
		if b.latest != nil {
			b.latest.supersede()
		}
		b.previous, b.latest = b.latest, b.startVersion(g, soon)
	}
	g.SetThinker(b.latest)
}

// noteFailure says why there is no runner, but not again after every edit.
func (b *Background) noteFailure(err error) {
	b.mu.Lock()
	repeated := b.lastFailure == err.Error()
	b.lastFailure = err.Error()
	b.mu.Unlock()
	if !repeated {
		b.note("Bots think without a build: " + err.Error())
	}
}

// A version is the [loaded.Thinker] for the games that have one set of packs.
type version struct {
	*Background
	game *loaded.Game
	// alive ends with the version's processes, and current as soon as there is a later version.
	alive, current context.Context
	end, supersede context.CancelFunc
	// asked ends when a bot first thinks.
	asked context.Context
	ask   context.CancelFunc
	place atomic.Pointer[place]
	// tried is the path of the last cached runner that was started.
	tried string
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
		v.prepare(soon)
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

// prepare starts the best runner that there is, and then builds the version's own.
func (v *version) prepare(soon bool) {
	if !soon {
		<-v.asked.Done()
	}
	quiet, cancel := context.WithTimeout(v.current, v.quiet)
	defer cancel()
	select {
	case <-v.asked.Done():
	case <-quiet.Done():
	}
	v.useCachedRunner()
	<-quiet.Done()
	select {
	case v.buildSlot <- struct{}{}:
		defer func() { <-v.buildSlot }()
	case <-v.current.Done():
		return
	}
	// The build for an earlier version may have ended meanwhile.
	v.useCachedRunner()
	if v.current.Err() != nil {
		return
	}
	path, err := v.builder.Build(v.running, v.game.Linked())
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
	if v.place.Load().exact || v.current.Err() != nil {
		return
	}
	path, exact := v.builder.Find(v.current, v.game.Linked())
	if path != "" && path != v.tried {
		v.tried = path
		v.useRunner(path, exact)
	}
}

// useRunner has bots think in a runner, if that is better than where they do.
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
