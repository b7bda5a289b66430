package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

type simulation struct {
	Decisions, Seconds float64
	Digest             string
}

func simulate(call []string) (s simulation, c cost, err error) {
	c, err = spawn(nil, call[0], append(call[1:len(call):len(call)], "--json")...)
	if err == nil {
		err = json.Unmarshal(c.output, &s)
	}
	return s, c, err
}

// compare runs two calls of sim in turns, which must play the same games, and prints
// how many times as fast the first is.
func (b *bench) compare(what string, first, second []string) error {
	var ratios []float64
	for range b.rounds {
		x, _, err := simulate(first)
		if err != nil {
			return err
		}
		y, _, err := simulate(second)
		if err != nil {
			return err
		}
		if x.Digest != y.Digest {
			return fmt.Errorf("%s: the games differ", what)
		}
		ratios = append(ratios, y.Seconds/x.Seconds)
	}
	fmt.Printf("%-44s %10.2f   (%.2f to %.2f)\n", what, median(ratios), slices.Min(ratios), slices.Max(ratios))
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
