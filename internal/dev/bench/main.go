// Bench runs the yardstick and compiled games in turns, on one worker, and prints
// their speeds as ratios. A machine's speed drifts, so only ratios from
// neighbouring runs mean anything.
//
//	bench CANTRIP YARDSTICK
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
)

type run struct{ Games, Decisions, Seconds float64 }

func main() {
	rounds := flag.Int("rounds", 9, "how many turns each program takes")
	flag.Parse()
	if flag.NArg() != 2 || *rounds < 1 {
		fmt.Fprintln(os.Stderr, "usage: bench [-rounds N] CANTRIP YARDSTICK")
		os.Exit(2)
	}
	fmt.Printf("%-8s %14s %10s %14s   %s\n", "game", "decisions/s", "games/s", "yardstick/s", "share of the yardstick: median (range)")
	for _, game := range []struct {
		name  string
		games int
	}{{"eights", 40_000}, {"duel", 2_000}} {
		if err := compare(flag.Arg(0), flag.Arg(1), game.name, game.games, *rounds); err != nil {
			fmt.Fprintln(os.Stderr, "bench:", err)
			os.Exit(1)
		}
	}
}

func compare(cantrip, yardstick, game string, games, rounds int) error {
	var limits, speeds, gameSpeeds, ratios []float64
	for range rounds {
		limit, err := measure(yardstick, "300000")
		if err != nil {
			return err
		}
		r, err := measure(cantrip, "sim", game, "--json", "--backend", "compiled", "--workers", "1", "--games", strconv.Itoa(games))
		if err != nil {
			return err
		}
		limits, speeds = append(limits, limit.Decisions/limit.Seconds), append(speeds, r.Decisions/r.Seconds)
		gameSpeeds, ratios = append(gameSpeeds, r.Games/r.Seconds), append(ratios, limit.Decisions/limit.Seconds*r.Seconds/r.Decisions)
	}
	fmt.Printf("%-8s %14.0f %10.0f %14.0f   1/%.1f (1/%.1f to 1/%.1f)\n",
		game, median(speeds), median(gameSpeeds), median(limits), median(ratios), slices.Min(ratios), slices.Max(ratios))
	return nil
}

func measure(program string, args ...string) (r run, err error) {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return r, fmt.Errorf("%s: %w", cmd, err)
	}
	err = json.Unmarshal(output, &r)
	return r, err
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
