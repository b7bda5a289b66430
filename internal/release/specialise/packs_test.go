package specialise

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/dev/testpacks"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

const testPacks = "../../dev/testpacks/packs/"

// withBase returns the names of a test pack and of those that it requires, the game first.
func withBase(name string) (names []string) {
	if slices.Contains(testpacks.Names(), name) {
		name = testPacks + name
	}
	for _, d := range must(source.Open(name)).Dependencies() {
		if d.Kind == source.Required {
			names = append(names, withBase(d.Name.Text)...)
		}
	}
	return append(names, name)
}

// comparePacks plays each list of packs at random, and with bots that look ahead.
func comparePacks(t *testing.T, games int, lists ...[]string) {
	var plans []*Plan
	var jobs []job
	for _, packs := range lists {
		linked := linkPacks(t, packs...)
		plan := NewPlan(linked, false)
		if !linked.Playable() {
			continue
		}
		if !slices.ContainsFunc(plans, func(p *Plan) bool { return p.Key() == plan.Key() }) {
			plans = append(plans, plan)
		}
		jobs = append(jobs, job{Packs: packs, Games: games}, job{Packs: packs, Games: 2, Bots: []string{"greedy"}}, job{Packs: packs, Games: 1, Bots: []string{"mcts:8"}})
	}
	for i, r := range play(t, plans, jobs) {
		r.check(t, func(int) string { return fmt.Sprint(jobs[i].Packs, jobs[i].Bots) })
	}
}

func TestPacksPlayAlike(t *testing.T) {
	short.Skip(t)
	t.Parallel()
	comparePacks(t, 40, withBase("duel-corners"))
}

func TestEveryTestPack(t *testing.T) {
	skipUnlessLong(t)
	for names := range slices.Chunk(slices.Concat(testpacks.Names(), source.Shipped()), 4) {
		t.Run(names[0], func(t *testing.T) {
			var lists [][]string
			for _, name := range names {
				lists = append(lists, withBase(name))
			}
			comparePacks(t, 60, lists...)
		})
	}
}
