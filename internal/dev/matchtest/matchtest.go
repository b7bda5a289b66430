// Package matchtest has what the tests of the kernel and of matches share: opening test packs,
// and playing a match by the labels of its options.
package matchtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

// Interpreter is shared, so that a body is interpreted once for all tests.
var Interpreter = interp.New(effectsapi.API())

// Secrets opens the pack secrets: compiled, or with mods interpreted.
func Secrets(tb testing.TB, mods ...*source.Pack) *loaded.Game {
	tb.Helper()
	if len(mods) > 0 {
		return SecretsOn(tb, Interpreter, mods...)
	}
	return SecretsOn(tb, testpacks.Registry())
}

// SecretsOn opens the pack secrets on a back end.
func SecretsOn(tb testing.TB, backend body.Backend, mods ...*source.Pack) *loaded.Game {
	tb.Helper()
	return OpenPack(tb, "secrets", backend, mods...)
}

// OpenPack opens a test pack on a back end.
func OpenPack(tb testing.TB, name string, backend body.Backend, mods ...*source.Pack) *loaded.Game {
	tb.Helper()
	pack, err := testpacks.Open(name)
	if err != nil {
		tb.Fatal(err)
	}
	game, err := loaded.Open(backend, pack, mods...)
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

// OnBothBackends gives a test the pack secrets, compiled and then interpreted.
func OnBothBackends(t *testing.T, test func(*testing.T, *loaded.Game)) {
	t.Run("compiled", func(t *testing.T) { test(t, SecretsOn(t, testpacks.Registry())) })
	t.Run("interp", func(t *testing.T) { test(t, SecretsOn(t, Interpreter)) })
}

// PackOfFiles reads a pack from the texts of its pack.json and one file of definitions.
func PackOfFiles(tb testing.TB, manifest, definitions string) *source.Pack {
	tb.Helper()
	pack, err := source.Read(fstest.MapFS{"pack.json": {Data: []byte(manifest)}, "cards.json": {Data: []byte(definitions)}}, "pack")
	if err != nil {
		tb.Fatal(err)
	}
	return pack
}

// SecretsMod returns a mod of the pack secrets.
func SecretsMod(tb testing.TB, definitions string) *source.Pack {
	return PackOfFiles(tb, `{"format": 1, "name": "extra", "version": "1.0.0", "requires": {"secrets": ">=1.0.0"}}`, definitions)
}

// A Driver is a match that a test plays by the labels of its options.
type Driver struct {
	*match.Match
	T    *testing.T
	Game *loaded.Game
}

// Start starts in p1's day with cards written like "p2 hand Spy".
func Start(t *testing.T, game *loaded.Game, position ...string) Driver {
	t.Helper()
	g := game.NewGame()
	if err := g.Clear(kernel.Setup{}); err != nil {
		t.Fatal(err)
	}
	for _, card := range position {
		words := strings.Fields(card)
		def, err := game.Linked().Card(words[2])
		if err != nil {
			t.Fatal(err)
		}
		zones := g.Rules().Zones
		z := zones[slices.IndexFunc(zones, func(z *kernel.Zone) bool { return z.ID == words[1] })]
		g.Arrange(kernel.Arrangement{
			Def: def, Zone: z, Position: kernel.AnyPosition, Owner: kernel.Seat(words[0][1] - '1'), Controller: kernel.NoSeat, FaceDown: len(words) > 3,
		})
	}
	m, err := match.Continue(g, game.Origin())
	if err != nil {
		t.Fatal(err)
	}
	return Driver{Match: m, T: t, Game: game}
}

// Labels returns those of a seat's options.
func (d Driver) Labels(seat kernel.Seat) (labels []string) {
	if p := d.View(seat, "").Prompt; p != nil {
		for _, o := range p.Options {
			labels = append(labels, o.Label)
		}
	}
	return labels
}

// Try answers with the option that has a label, and returns the match's error.
func (d Driver) Try(seat kernel.Seat, label string) error {
	d.T.Helper()
	i := slices.Index(d.Labels(seat), label)
	if i < 0 {
		d.T.Fatalf("%v cannot choose %q, only %q; waiting for %v", seat, label, d.Labels(seat), d.Waiting())
	}
	return d.Answer(seat, d.View(seat, "").Prompt.Options[i].Answer)
}

// Choose is Try for several labels in turn, and fails the test on an error.
func (d Driver) Choose(seat kernel.Seat, labels ...string) {
	d.T.Helper()
	for _, label := range labels {
		if err := d.Try(seat, label); err != nil {
			d.T.Fatal(err)
		}
	}
}

// MustAnswer answers by number, and fails the test on an error.
func (d Driver) MustAnswer(seat kernel.Seat, option int) {
	d.T.Helper()
	if err := d.Answer(seat, option); err != nil {
		d.T.Fatal(err)
	}
}

// Life returns a player's first stat, which in the pack secrets is life.
func (d Driver) Life(seat kernel.Seat) string {
	return d.View(kernel.NoSeat, "").Players[seat].Stats[0].Value
}

// Reloaded saves the match and loads it into a game.
func (d Driver) Reloaded(game *loaded.Game) Driver {
	d.T.Helper()
	m, err := game.LoadMatch(d.Save())
	if err != nil {
		d.T.Fatal(err)
	}
	return Driver{Match: m, T: d.T, Game: game}
}

// AnswerAtRandom has one of the waiting seats, in any order, answer.
func AnswerAtRandom(m *match.Match, random *rand.Rand) error {
	waiting := m.Waiting()
	seat := waiting[random.IntN(len(waiting))]
	p := m.View(seat, "").Prompt
	if p.Numbers == nil {
		return m.Answer(seat, p.Options[random.IntN(len(p.Options))].Answer)
	}
	for {
		if n := random.IntN(p.Numbers.Max - p.Numbers.Min + 1); !slices.Contains(p.Barred, n) {
			return m.Answer(seat, n)
		}
	}
}

// Sent returns all the bytes that a server would send to a seat.
func (d Driver) Sent(seat kernel.Seat) string {
	data, err := json.Marshal([]any{d.View(seat, ""), d.Log(seat)})
	if err != nil {
		d.T.Fatal(err)
	}
	return string(data)
}

// WantMismatch fails the test unless err is a [*kernel.Mismatch] that mentions all the reasons.
func WantMismatch(t *testing.T, err error, reasons ...string) {
	t.Helper()
	for _, want := range reasons {
		if mismatch := (*kernel.Mismatch)(nil); !errors.As(err, &mismatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a mismatch with %q", err, want)
		}
	}
}

// AtEveryPrompt plays a random match.
func AtEveryPrompt(tb testing.TB, game *loaded.Game, seed uint64, visit func(*match.Match)) {
	tb.Helper()
	m, err := game.NewMatch(kernel.Setup{Seed: seed, Players: 2 + int(seed%2)})
	for random := rand.New(rand.NewPCG(seed, 0)); err == nil; err = AnswerAtRandom(m, random) {
		visit(m)
		if m.Over() {
			return
		}
	}
	tb.Fatal(err)
}

// savedFeatures are the parts of the format that random games must reach.
var savedFeatures = []string{
	`"outer":`, `"stack":`, `"pending":`, `"scheduled":`, `"ghosts":`, `"spare":`, `"texts":`, `"copies":`, `"host":`, `"token":`, `"face_down":`,
	`"decimal":`, `"word":`, `"bool":`, `"bonus":`, `"tag":`, `"op":"mul"`, `"reversed":`, `"item":`, `"number":`, `"mode":`,
	`"stat":"cost"`, `"stat":"controller"`, `"kind":"change"`, `"next_phase":`, `"stage":"over"`,
}

// AtEachFeature plays on until each of savedFeatures has been in a save, and
// visits the prompts where one first is.
func AtEachFeature(tb testing.TB, game *loaded.Game, visit func(*match.Match)) {
	tb.Helper()
	unseen := slices.Clone(savedFeatures)
	for seed := uint64(0); len(unseen) > 0; seed++ {
		if seed == 100 {
			tb.Fatalf("no save had %v", unseen)
		}
		AtEveryPrompt(tb, game, seed, func(m *match.Match) {
			save, before := m.Save(), len(unseen)
			unseen = slices.DeleteFunc(unseen, func(key string) bool { return bytes.Contains(save, []byte(key)) })
			if len(unseen) < before {
				visit(m)
			}
		})
	}
}

// LastAnswer returns a seat's last option, which declines where that is on offer.
func (d Driver) LastAnswer(seat kernel.Seat) int { return max(len(d.Labels(seat))-1, 0) }
