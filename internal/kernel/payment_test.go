package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/kernel/pay"
)

const testResources = 3

type holding [testResources]int

// A payer is a random position: what a player holds, the alternatives of each of
// their sources, and a cost.
type payer struct {
	pool    holding
	sources [][]Amounts
	cost    Cost
	// ownTap makes the cost that of the first source's own ability, with a tap.
	ownTap bool
}

func randomPayer(random *rand.Rand) (p payer) {
	for range random.IntN(3) {
		p.pool[random.IntN(testResources)]++
	}
	for range random.IntN(6) {
		ways := make([]Amounts, 1+random.IntN(3))
		for i := range ways {
			for range max(random.IntN(6)-2, 1) {
				ways[i][random.IntN(testResources)]++
			}
		}
		p.sources = append(p.sources, ways)
	}
	p.cost.Generic, p.ownTap = random.IntN(4), len(p.sources) > 0 && random.IntN(4) == 0
	for range random.IntN(6) {
		pip := Pip{Of: 1 << random.IntN(testResources)}
		switch random.IntN(5) {
		case 0:
			pip.Of |= 1 << random.IntN(testResources)
		case 1:
			pip.Or = 2
		}
		p.cost.Pips = append(p.cost.Pips, pip)
	}
	return p
}

// covers tries every way to pay pips and a generic cost out of have. With exact,
// nothing may be left over.
func covers(have holding, pips []Pip, generic int, exact bool) bool {
	if len(pips) == 0 {
		left := have[0] + have[1] + have[2] - generic
		return left == 0 || left > 0 && !exact
	}
	for i := range have {
		rest := have
		rest[i]--
		if rest[i] >= 0 && pips[0].Of&(1<<i) != 0 && covers(rest, pips[1:], generic, exact) {
			return true
		}
	}
	return pips[0].Or > 0 && covers(have, pips[1:], generic+pips[0].Or, exact)
}

// anyYield reports whether ok holds for some choice of one way of each source.
func anyYield(have holding, sources [][]Amounts, ok func(holding) bool) bool {
	if len(sources) == 0 {
		return ok(have)
	}
	return slices.ContainsFunc(sources[0], func(way Amounts) bool {
		more := have
		for i := range more {
			more[i] += int(way[i])
		}
		return anyYield(more, sources[1:], ok)
	})
}

// game lays the position out, and returns the sources' cards and the cost.
func (p *payer) game(t *testing.T) (*Game, []ID, Cost) {
	r, tap := NewRules(), []CostPart{{Kind: &CostKind{Automatic: true}, Amount: 1}}
	field := &Zone{Symbol: Symbol{ID: "field"}, InPlay: true}
	r.Zones = []*Zone{field}
	for i, n := range p.pool {
		st := &Stat{Symbol: Symbol{Pack: "test", ID: fmt.Sprint(i)}, Default: Value(n)}
		r.Stats, r.Resources = append(r.Stats, st), append(r.Resources, Resource{st.ID, st})
	}
	for _, ways := range p.sources {
		r.AddDef(&Def{Traits: Traits{Abilities: []*Ability{{Cost: &Cost{Parts: tap}, Adds: ways}}}})
	}
	r.Prepare()
	g := NewGame(r, func(*Game) Runner { return nil })
	if err := g.Clear(Setup{}); err != nil {
		t.Fatal(err)
	}
	var cards []ID
	for _, d := range r.Defs {
		cards = append(cards, g.Place(d, 0, field, AnyPosition))
	}
	cost := p.cost
	if p.ownTap {
		cost.Parts = tap
	}
	return g, cards, cost
}

// plannedUses returns the sources that paying a cost is going to use.
func plannedUses(g *Game, c *Cost, self ID) []pay.Use {
	b, solver := billOf(c), g.paymentSolver(0)
	found := g.solvePayment(solver, &b, self)
	if !found {
		return nil
	}
	return slices.Clone(solver.Plan().Uses)
}

func TestPaymentAgreesWithBruteForce(t *testing.T) {
	const tries = 20_000
	random, paid := rand.New(rand.NewPCG(1, 1)), 0
	for range tries {
		p := randomPayer(random)
		g, cards, cost := p.game(t)
		self, usable := ID(0), p.sources
		if len(cards) > 0 {
			self = cards[0]
		}
		if p.ownTap {
			usable = usable[1:]
		}
		want := anyYield(p.pool, usable, func(have holding) bool { return covers(have, cost.Pips, cost.Generic, false) })
		if got := g.CanPay(&cost, self, 0); got != want {
			t.Fatalf("%+v: can pay is %v, want %v", p, got, want)
		}
		uses := plannedUses(g, &cost, self)
		if got := g.Pay(&cost, self, 0); got != want {
			t.Fatalf("%+v: paid is %v, want %v", p, got, want)
		}
		if !want {
			continue
		}
		paid++
		var used [][]Amounts
		for _, use := range uses {
			i := slices.Index(cards, ID(use.Card))
			if i < 0 || i == 0 && p.ownTap {
				t.Fatalf("%+v: card %d is tapped twice", p, use.Card)
			}
			used, cards[i] = append(used, p.sources[i]), 0
		}
		balances := anyYield(p.pool, used, func(spent holding) bool {
			for i, res := range g.rules.Resources {
				left := int(g.Get(Player(Seat(0)), res.Stat))
				spent[i] -= left
				if left < 0 || spent[i] < 0 {
					return false
				}
			}
			return covers(spent, cost.Pips, cost.Generic, true)
		})
		if !balances {
			t.Fatalf("%+v: what was spent out of %v is not the cost", p, used)
		}
	}
	if paid < tries/4 || paid > tries*3/4 {
		t.Errorf("%d of %d costs were paid, which says little of one side", paid, tries)
	}
}
