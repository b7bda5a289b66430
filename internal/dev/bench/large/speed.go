package main

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/turns"
)

func simulate(call []string) (s turns.Run, c cost, err error) {
	c, err = spawn(nil, call[0], append(call[1:len(call):len(call)], "--json")...)
	if err == nil {
		err = json.Unmarshal(c.output, &s)
	}
	return s, c, err
}

// compare runs two calls of sim in turns, which must play the same games, and prints
// how many times as fast the first is.
func (b *bench) compare(what string, first, second []string) error {
	runs := func(call []string) func() (turns.Run, error) {
		return func() (turns.Run, error) {
			r, _, err := simulate(call)
			return r, err
		}
	}
	c, err := turns.Compare(b.rounds, runs(first), runs(second))
	if err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	fmt.Printf("%-44s %10.2f   (%.2f to %.2f)\n", what, c.Ratio, c.Low, c.High)
	return nil
}

func (b *bench) workers(game string, games int) error {
	sim := func(games, workers int) []string {
		return []string{b.cantrip, "sim", game, "--games", strconv.Itoa(games), "--workers", strconv.Itoa(workers)}
	}
	if err := b.compare(game+": speed of two workers, to one", sim(games, 2), sim(games, 1)); err != nil {
		return err
	}
	for _, n := range []int{games, 20 * games} {
		err := report(fmt.Sprintf("%s: %d games on two workers", game, n), 1, func() (cost, error) {
			_, c, err := simulate(sim(n, 2))
			return c, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
