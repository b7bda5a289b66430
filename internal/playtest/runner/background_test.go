package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/matchtest"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/kernel/world"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/reload"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// The test's own program is the runner, as if it had been built for the shipped packs.
func TestMain(m *testing.M) {
	if slices.Equal(os.Args[1:], []string{botsArgument}) {
		os.Exit(Serve(shipped.Registry(), matchtest.Interpreter))
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A fakeBuilder's builds end when the test says so.
type fakeBuilder struct {
	begun chan *link.Linked
	ended chan error
	built atomic.Pointer[link.Linked]
}

func (f *fakeBuilder) Find(_ context.Context, linked *link.Linked) (string, bool) {
	if f.built.Load() == nil {
		return "", false
	}
	return must(os.Executable()), f.built.Load() == linked
}

func (f *fakeBuilder) Build(ctx context.Context, linked *link.Linked) (string, error) {
	f.begun <- linked
	select {
	case err := <-f.ended:
		if err == nil {
			f.built.Store(linked)
		}
		return must(os.Executable()), err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

type fixture struct {
	*testing.T
	*fakeBuilder
	background *Background
	notes      chan string
}

func newFixture(t *testing.T) fixture {
	f := fixture{T: t, fakeBuilder: &fakeBuilder{begun: make(chan *link.Linked, 9), ended: make(chan error, 9)}, notes: make(chan string, 9)}
	f.background = NewBackground(f.fakeBuilder, func(text string) { f.notes <- text })
	f.background.quiet = 0
	t.Cleanup(f.background.Close)
	return f
}

// eights opens that game with a mod, which has some definitions. All bodies are interpreted unless
// a registry has them.
func (f fixture) eights(registry *body.Registry, definitions string) *loaded.Game {
	mod := matchtest.PackOfFiles(f.T, `{"format": 1, "name": "extra", "requires": {"eights": ">=0.0.0"}}`, definitions)
	return must(loaded.Open(loaded.Mixed{Registries: []*body.Registry{registry}, Interpreter: matchtest.Interpreter}, must(source.Open("eights")), mod))
}

func botWithRate(rate string) string { return fmt.Sprintf(`{"bot": "mine", "rate": %q}`, rate) }

// followAndBuild returns once the game's bots think in its runner.
func (f fixture) followAndBuild(g *loaded.Game) {
	f.background.Follow(g, true)
	<-f.begun
	f.ended <- nil
	f.wantNote("compiled code")
}

// followAndAsk returns once a bot has thought, and the build has begun. By then any cached runner
// has been tried.
func (f fixture) followAndAsk(g *loaded.Game) {
	f.background.Follow(g, false)
	must(g.Consult(f.Context(), firstPrompt(g, "greedy")))
	<-f.begun
}

func (f fixture) wantNote(part string) {
	f.Helper()
	if note := <-f.notes; !strings.Contains(note, part) {
		f.Fatalf("the note is %q, want one with %q", note, part)
	}
}

func firstPrompt(g *loaded.Game, bot string) loaded.Consultation {
	for seed := uint64(0); ; seed++ {
		m := must(g.NewMatch(kernel.Setup{Seed: seed}))
		if seat := m.Waiting()[0]; m.HasChoice(seat) {
			return loaded.Consultation{Match: m, Seat: seat, Bot: bot}
		}
	}
}

// playSome has a bot make some choices for all seats, and returns the save then.
func playSome(g *loaded.Game, bot string, choices int) []byte {
	m := must(g.NewMatch(kernel.Setup{Seed: 3}))
	for choices > 0 {
		seat := m.Waiting()[0]
		if m.HasChoice(seat) {
			choices--
		}
		answer := must(g.Consult(context.Background(), loaded.Consultation{Match: m, Seat: seat, Bot: bot, Seed: m.BotSeed(1, seat)}))
		must(0, m.Answer(seat, answer))
	}
	return m.Save()
}

// wantSameGame plays five choices, of which a runner must make so many.
func (f fixture) wantSameGame(g *loaded.Game, bot string, inRunner int64) {
	f.Helper()
	before := f.background.answered.Load()
	if !bytes.Equal(playSome(g, bot, 5), playSome(must(loaded.New(g.Backend(), g.Linked())), bot, 5)) {
		f.Errorf("%s plays another game than with no runner", bot)
	}
	if got := f.background.answered.Load() - before; got != inRunner {
		f.Errorf("a runner gave %d of the answers of %s, want %d", got, bot, inRunner)
	}
}

func TestBotsThinkHereUntilTheBuildIsDone(t *testing.T) {
	f := newFixture(t)
	g := f.eights(nil, `[]`)
	f.background.Follow(g, false)
	f.wantSameGame(g, "greedy", 0)
	<-f.begun
	f.ended <- nil
	f.wantNote("compiled code")
	for bot, inRunner := range map[string]int64{"greedy": 5, "mcts:5": 5, "thrifty": 5, "random": 0} {
		f.wantSameGame(g, bot, inRunner)
	}
}

func TestMatchesThinkAtOnceInOneRunner(t *testing.T) {
	f := newFixture(t)
	g := f.eights(shipped.Registry(), `[]`)
	want := playSome(g, "mcts:5", 5)
	f.followAndBuild(g)
	var matches sync.WaitGroup
	for range 8 {
		matches.Go(func() {
			if !bytes.Equal(playSome(g, "mcts:5", 5), want) {
				t.Error("a match went otherwise")
			}
		})
	}
	matches.Wait()
	if got := f.background.answered.Load(); got != 8*5 {
		t.Errorf("the runner gave %d answers, want 40", got)
	}
}

func TestTheLastRunnerInterpretsWhatWasEditedSince(t *testing.T) {
	f := newFixture(t)
	f.followAndBuild(f.eights(nil, `[]`))
	edited := f.eights(nil, botWithRate("len(option.Card().Name()) * 7"))
	f.followAndAsk(edited)
	f.wantSameGame(edited, "mine", 5)
	if got := f.background.latest.place.Load().process.Interpreted; got != 1 {
		t.Errorf("the runner interprets %d bodies, want 1", got)
	}

	// Here too only that body is interpreted, so the runner has nothing to give.
	f.ended <- errors.New("no luck")
	f.wantNote("no luck")
	mixed := f.eights(shipped.Registry(), botWithRate("3"))
	f.followAndAsk(mixed)
	f.wantSameGame(mixed, "mine", 0)
}

// The studio links only what an edit has changed, and so numbers cards and bodies otherwise than
// the runner's fresh link does.
func TestARunnerPlaysAsPacksThatWereLinkedAgain(t *testing.T) {
	short.Skip(t)
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("../../../cards/packs/duel")))
	packs := must(reload.Open(shipped.Registry(), dir))
	for _, cards := range []string{
		`[{"name": "Aardvark", "cost": "{1}", "type": "Sorcery", "effect": "you.Draw(2)"}, {"name": "Mole", "type": "Sorcery", "effect": "you.Draw(3)"}]`,
		`[{"name": "Zebra", "cost": "{2}", "type": "Sorcery"}]`,
	} {
		must(0, os.WriteFile(filepath.Join(dir, "cards", "added.json"), []byte(cards), 0o666))
		if !must(packs.Reload()) {
			t.Fatal("nothing was reloaded")
		}
	}
	g, f := packs.Game(), newFixture(t)
	if n := g.CountInterpreted(); n > 0 {
		t.Errorf("%d bodies are interpreted, though none is new", n)
	}
	want := playSome(g, "mcts:10", 40)
	f.followAndBuild(g)
	if !bytes.Equal(playSome(g, "mcts:10", 40), want) || f.background.answered.Load() != 40 {
		t.Errorf("the runner gave %d answers, or other ones", f.background.answered.Load())
	}
}

func TestOnlyTheLastOfSomeEditsIsBuilt(t *testing.T) {
	f := newFixture(t)
	f.background.Follow(f.eights(nil, `[]`), true)
	<-f.begun
	var last *loaded.Game
	for i := range 3 {
		last = f.eights(nil, botWithRate(fmt.Sprint(i)))
		f.background.Follow(last, true)
	}
	// An edit of a scenario or of art gives the same packs.
	f.background.Follow(f.eights(nil, botWithRate("2")), true)
	f.ended <- nil
	if <-f.begun != last.Linked() {
		t.Error("another version was built")
	}
	f.background.Close()
	if len(f.begun) > 0 {
		t.Error("there was one more build")
	}
}

func TestNothingIsBuiltWithoutNeed(t *testing.T) {
	f := newFixture(t)
	plain := must(loaded.Open(shipped.Registry(), must(source.Open("eights"))))
	f.background.Follow(plain, true)
	f.wantSameGame(plain, "greedy", 0)
	if f.background.latest != nil {
		t.Error("a shipped game is followed")
	}
	g := f.eights(nil, `[]`)
	f.background.Follow(g, false)
	f.wantSameGame(g, "random", 0)
	f.background.quiet = time.Hour
	brief := f.eights(nil, botWithRate("1"))
	f.background.Follow(brief, true)
	f.wantSameGame(brief, "greedy", 0)
	f.background.Close()
	if len(f.begun) > 0 {
		t.Error("there was a build")
	}
}

func TestBotsThinkHereAfterAFailure(t *testing.T) {
	t.Run("of the build", func(t *testing.T) {
		f := newFixture(t)
		g := f.eights(nil, `[]`)
		f.background.Follow(g, true)
		f.ended <- errors.New("no toolchain")
		f.wantNote("no toolchain")
		f.wantSameGame(g, "greedy", 0)
	})
	t.Run("of the runner", func(t *testing.T) {
		f := newFixture(t)
		g := f.eights(nil, `[]`)
		f.followAndBuild(g)
		f.wantSameGame(g, "greedy", 5)
		f.background.latest.place.Load().process.stop()
		f.wantSameGame(g, "greedy", 0)
	})
	t.Run("of the bot", func(t *testing.T) {
		f := newFixture(t)
		g := f.eights(nil, botWithRate(`panic("boom")`))
		f.followAndBuild(g)
		_, err := g.Consult(t.Context(), firstPrompt(g, "mine"))
		if fault, ok := errors.AsType[*kernel.Fault](err); !ok || !strings.Contains(fault.Error(), "boom") {
			t.Errorf("got %v, want the bot's fault", err)
		}
		f.wantSameGame(g, "greedy", 5)
	})
}

func TestABotThatIsThinkingMovesToTheRunner(t *testing.T) {
	f := newFixture(t)
	g := f.eights(nil, `[]`)
	f.background.Follow(g, false)
	_, err := f.background.latest.Think(t.Context(), firstPrompt(g, "greedy"), func(ctx context.Context) (int, error) {
		f.ended <- nil
		<-ctx.Done()
		return 0, world.ErrLate
	})
	if err != nil || f.background.answered.Load() != 1 {
		t.Errorf("the runner gave %d answers, with the error %v", f.background.answered.Load(), err)
	}
}

func TestABotInARunnerGivesUpWhenItIsLate(t *testing.T) {
	f := newFixture(t)
	g := f.eights(nil, `[]`)
	f.followAndBuild(g)
	late, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Consult(late, firstPrompt(g, "mcts:1000000")); !errors.Is(err, world.ErrLate) {
		t.Errorf("got %v, want %v", err, world.ErrLate)
	}

	// The runner stops thinking too, and so replies.
	c, process := firstPrompt(g, "mcts:1000000"), f.background.latest.place.Load().process
	_, err := c.Match.ConsultMirror(c.Seat, func(u *match.MirrorUpdate) (int, error) {
		waiter := make(chan botReply, 1)
		process.waiting.Store(u.Serial, waiter)
		must(0, errors.Join(process.send(botRequest{Update: u, Bot: c.Bot}), process.send(botRequest{Cancel: u.Serial})))
		return 0, (<-waiter).err()
	})
	if err == nil || err.Error() != world.ErrLate.Error() {
		t.Errorf("the runner replies %v, want %v", err, world.ErrLate)
	}
}
