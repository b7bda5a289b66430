package runner

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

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
