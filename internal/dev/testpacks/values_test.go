package testpacks_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/kernel/bot"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/interp"
)

// A randomMutator makes random changes to a game, and checks its values after each.
type randomMutator struct {
	*kernel.Game
	t *testing.T
	// fresh is given the game's state, and so has no cached values.
	fresh *kernel.Game
	rng   *rand.Rand
	defs  []*kernel.Def
	// stats are the integer stats, which it writes.
	stats []*kernel.Stat
	zones []*kernel.Zone
	ids   []kernel.ID
	// trigger is any triggered ability, or nil in a game that has none.
	trigger *kernel.Ability
	// modified counts the values read that were not the base value.
	modified int
}

func pick[T any](rng *rand.Rand, list []T) T { return list[rng.IntN(len(list))] }

func newMutator(t *testing.T, g *loaded.Game) *randomMutator {
	rules := g.Linked().Rules
	m := &randomMutator{Game: g.NewGame(), t: t, fresh: g.NewGame(), zones: slices.Clone(rules.Zones)}
	m.SetDecider(new(bot.Random))
	for _, d := range rules.Defs {
		for _, a := range d.Traits.Abilities {
			if a.Kind == kernel.Triggered {
				m.trigger = a
			}
		}
		// The values of Egg depend on themselves.
		if !d.Abstract && d.ID != "Egg" {
			m.defs = append(m.defs, slices.Repeat([]*kernel.Def{d}, 1+4*min(len(d.Traits.Modifiers), 1))...)
		}
	}
	m.stats = slices.DeleteFunc(slices.Clone(rules.Stats), func(st *kernel.Stat) bool { return st.Kind != kernel.IntStat })
	for _, z := range rules.Zones {
		if z.InPlay {
			m.zones = append(m.zones, z, z, z)
		}
	}
	return m
}

func (m *randomMutator) change() {
	rules := m.Rules()
	id, other, st := pick(m.rng, m.ids), pick(m.rng, m.ids), pick(m.rng, m.stats)
	seat, zone := kernel.Seat(m.rng.IntN(m.Seats())), pick(m.rng, m.zones)
	isCard, until := m.Zone(id) != nil, pick(m.rng, []kernel.Duration{kernel.Forever, kernel.WhileHere})
	switch n := m.rng.IntN(24); {
	case n < 5 && len(m.ids) < 12:
		if card := m.Create(pick(m.rng, m.defs), seat, zone, false); card != 0 {
			m.ids = append(m.ids, card)
		}
	case n < 8 && isCard && m.Exists(other) && !m.Holds(id, other):
		m.Attach(id, other)
	case n < 12 && isCard:
		m.Move([]kernel.ID{id}, kernel.Destination{Zone: zone, Position: kernel.AnyPosition, Controller: seat, Owns: true})
	case n < 16:
		m.Set(id, st, kernel.Value(m.rng.IntN(9)))
	case n == 16:
		m.Unset(id, st)
	case n == 17:
		change := kernel.Change{Op: kernel.Op(m.rng.IntN(3)), Amount: 2, Value: 2, Layer: int16(m.rng.IntN(3) - 1)}
		m.Modify(id, st, change, until, other, seat)
	case !isCard:
	case n == 18:
		m.Modify(id, rules.Builtin.Controller, kernel.Change{Op: kernel.Set, Value: kernel.Value(seat)}, kernel.WhileHere, other, seat)
	case n == 19:
		def := rules.DefValue(pick(m.rng, m.defs))
		m.Modify(id, rules.Builtin.Identity, kernel.Change{Op: kernel.Set, Value: def}, kernel.WhileHere, other, seat)
	case n == 20:
		m.Retag(id, rules.Builtin.Blank, m.rng.IntN(2) == 0, kernel.WhileHere, other, seat)
	case n == 21:
		m.Retag(id, pick(m.rng, rules.Tags), m.rng.IntN(3) > 0, until, other, seat)
	case n == 22:
		m.Flip(id, !m.FaceDown(id))
	default:
		m.Attach(id, 0)
	}
}

// valuesOf returns all of an object's stats, and then whether it has each tag.
func valuesOf(g *kernel.Game, id kernel.ID) (values []kernel.Value) {
	for _, st := range g.Rules().Stats {
		values = append(values, g.Get(id, st))
	}
	for _, tag := range g.Rules().Tags {
		values = append(values, kernel.Bool(g.Has(id, tag)))
	}
	return values
}

// checkValues compares every value with a fresh one. It compares some with what Explain finds, which
// tries every modifier in force.
func (m *randomMutator) checkValues() {
	m.fresh.CopyFrom(m.Game)
	for _, id := range m.ids {
		if got, want := valuesOf(m.Game, id), valuesOf(m.fresh, id); !slices.Equal(got, want) {
			m.t.Errorf("%s has the values %v, but afresh %v", m.Name(id), got, want)
		}
		for _, st := range m.stats {
			m.modified += int(kernel.Bool(m.Get(id, st) != m.Base(id, st)))
		}
	}
	id := pick(m.rng, m.ids)
	for _, st := range m.stats {
		if got, want := m.Show(st, m.Get(id, st)), m.fresh.Explain(id, st).Value; got != want {
			m.t.Errorf("%s of %s is %s, but all modifiers give %s", st.ID, m.Name(id), got, want)
		}
	}
}

// checkLastKnown takes a card out of play in a copy of the game, while an ability of it waits.
func (m *randomMutator) checkLastKnown() {
	g, id := m.fresh, pick(m.rng, m.ids)
	if z := m.Zone(id); z == nil || !z.InPlay || m.trigger == nil {
		return
	}
	g.CopyFrom(m.Game)
	g.SetDecider(m.Decider())
	want, ref := valuesOf(g, id), g.RefTo(id)
	g.Schedule(m.trigger, id, 0, 0, []kernel.Ref{ref})
	g.Move([]kernel.ID{id}, kernel.Destination{Controller: kernel.NoSeat})
	last := g.Recall(ref)
	if last == 0 {
		m.t.Errorf("%s left no last-known values", m.Name(id))
		return
	}
	// The controller and the identity are not kept as stats.
	got := valuesOf(g, last)
	for i, st := range m.Rules().Stats {
		if st == m.Rules().Builtin.Controller || st == m.Rules().Builtin.Identity {
			got[i] = want[i]
		}
	}
	if !slices.Equal(got, want) {
		m.t.Errorf("%s had the values %v, but the last known are %v", m.Name(id), want, got)
	}
}

func TestACachedValueIsAFreshOne(t *testing.T) {
	short.Skip(t)
	shipped := func(name string) *source.Pack {
		p, err := source.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	for name, c := range map[string]struct {
		pack  *source.Pack
		code  body.Backend
		games int
	}{
		"numbers":     {openPack(t, "numbers"), testpacks.Compiled(), 100},
		"interpreted": {openPack(t, "numbers"), interp.New(effectsapi.API()), 4},
		"echoes":      {openPack(t, "echoes"), testpacks.Compiled(), 60},
		"kernel":      {openPack(t, "kernel"), testpacks.Compiled(), 60},
		"delve":       {shipped("delve"), testpacks.Compiled(), 40},
		"duel":        {shipped("duel"), testpacks.Compiled(), 20},
	} {
		t.Run(name, func(t *testing.T) {
			g, err := loaded.Open(c.code, c.pack)
			if err != nil {
				t.Fatal(err)
			}
			m, faults := newMutator(t, g), 0
			for seed := range uint64(c.games) {
				if err := m.Clear(kernel.Setup{}); err != nil {
					t.Fatal(err)
				}
				m.rng, m.ids = rand.New(rand.NewPCG(seed, 1)), []kernel.ID{kernel.Player(0), kernel.Player(kernel.Seat(m.Seats() - 1))}
				// Some cards fault on purpose, or among cards that they never meet in play.
				err := m.Try(func() {
					for step := 0; step < 80 && !t.Failed(); step++ {
						m.change()
						m.checkValues()
						m.checkLastKnown()
					}
				})
				if t.Failed() {
					t.Fatalf("that was seed %d", seed)
				}
				if err != nil {
					faults++
					m.fresh = g.NewGame()
				}
			}
			if m.modified < 20*c.games || faults > c.games/2 {
				t.Errorf("only %d of the values read were modified ones, and %d games faulted", m.modified, faults)
			}
		})
	}
}
