// This program plays the jobs on its standard input with and without specialised code. The tests build it.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/game/registry"
	"github.com/cantrip-cards/cantrip/internal/kernel"
	"github.com/cantrip-cards/cantrip/internal/pack/abi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// job and report are as in program_test.go.
type job struct {
	Packs, SavedWith []string
	Answers          [][]int
	Games            int
	Bots             []string

	saver *loaded.Game
}

type report struct {
	Specialised, General []string
	SpecialisedGames     int
	Calls                int64
	Unloaded             []kernel.Body
}

// calls counts the calls of specialised code.
var calls atomic.Int64

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	for i, bind := range abi.Specialisations {
		abi.Specialisations[i] = func(g *kernel.Game, r kernel.Runner, p kernel.Possible) *kernel.Specialised {
			code := bind(g, r, p)
			if code != nil {
				play, step := code.Play, code.Step
				code.Play, code.Step = func() { calls.Add(1); play() }, func() { calls.Add(1); step() }
			}
			return code
		}
	}
	var jobs []job
	must(0, json.NewDecoder(os.Stdin).Decode(&jobs))
	reports := make([]report, len(jobs))
	for i, j := range jobs {
		game, r := open(j.Packs), &reports[i]
		if j.SavedWith != nil {
			j.saver = open(j.SavedWith).General()
		}
		calls.Store(0)
		r.Specialised, r.SpecialisedGames = j.play(game)
		r.General, _ = j.play(game.General())
		r.Calls, r.Unloaded = calls.Load(), game.Unrun()
	}
	must(0, json.NewEncoder(os.Stdout).Encode(reports))
}

func open(names []string) *loaded.Game {
	var packs []*source.Pack
	for _, name := range names {
		packs = append(packs, must(source.Open(name)))
	}
	return must(loaded.Open(registry.Registry(), packs[0], packs[1:]...))
}

// start begins a game, or loads one that has taken a few steps with other packs.
func (j job) start(game *loaded.Game, g *kernel.Game, seed uint64) {
	if j.SavedWith == nil {
		rules := game.Linked().Rules
		must(0, g.Start(kernel.Setup{Seed: seed, Players: rules.MinPlayers + int(seed)%(rules.MaxPlayers-rules.MinPlayers+1)}))
		return
	}
	other := j.saver.NewGame()
	other.SetDecider(&decider{random: rand.New(rand.NewPCG(seed, 0))})
	must(0, other.Start(kernel.Setup{Seed: seed}))
	for range 10 + seed%20 {
		must(0, other.Step())
	}
	must(0, g.LoadStart(new(must(other.SaveAsStart()))))
}

func (j job) play(game *loaded.Game) (outcomes []string, specialised int) {
	if j.Bots != nil {
		r := must(sim.Run(context.Background(), game, sim.Options{Games: j.Games, Seed: 1, Workers: 1, Each: true, Bots: j.Bots}))
		return []string{string(must(json.Marshal([]any{r.Digests, r.Faulted})))}, int(kernel.Bool(r.Specialised))
	}
	// One table plays all the games, so that whatever a fault leaves behind shows in the next.
	g := game.NewGame()
	for i := range len(j.Answers) + j.Games {
		d := &decider{random: rand.New(rand.NewPCG(uint64(i), 1))}
		if i < len(j.Answers) {
			d.answers = j.Answers[i]
		}
		g.SetDecider(d)
		j.start(game, g, uint64(i))
		specialised += int(kernel.Bool(g.IsSpecialised()))
		var err error
		for err == nil && !g.Over() && i%3 == 2 {
			err = g.Step()
		}
		if err == nil {
			err = g.Play()
		}
		outcomes = append(outcomes, fmt.Sprintf("asked %+q, error %+q, digest %x, %s", d.asked, fmt.Sprint(err), g.Digest(), must(json.Marshal(g.Result()))))
	}
	return outcomes, specialised
}

// A decider gives its answers, and then random ones. It keeps the last questions.
type decider struct {
	answers []int
	random  *rand.Rand
	asked   []string
}

func (d *decider) Decide(p *kernel.Prompt) (answer int) {
	if p.Text != "" {
		d.asked = append(d.asked[max(len(d.asked)-4, 0):], p.Text)
	}
	if len(d.answers) > 0 {
		answer, d.answers = d.answers[0], d.answers[1:]
		return answer
	}
	if len(p.Options) == 0 {
		return d.random.IntN(p.Max - p.Min + 1)
	}
	return d.random.IntN(len(p.Options))
}
