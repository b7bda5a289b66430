// Bench prints how many times as fast a build of the tool is as the release d70b07a. It is run at
// the top of a clone that has that commit.
//
//	bench [-rounds N] [-rows REGEXP] CANTRIP
//
// Both tools get the release's packs, as folders, and are driven through their command lines on
// one worker. A row begins with a round that does not count, in which runners are built.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/cantrip-cards/cantrip/internal/base/scratch"
	"github.com/cantrip-cards/cantrip/internal/dev/bench/turns"
)

func main() {
	rounds := flag.Int("rounds", 5, "how many turns each tool takes in a row of the table")
	pattern := flag.String("rows", "", "measure only the rows whose names match this `regexp`")
	flag.Parse()
	if flag.NArg() != 1 || *rounds < 1 {
		fmt.Fprintln(os.Stderr, "usage: bench [-rounds N] [-rows REGEXP] CANTRIP")
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *pattern, *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(program, pattern string, rounds int) error {
	chosen, err := matchRows(pattern)
	if err != nil {
		return err
	}
	program, err = filepath.Abs(program)
	if err != nil {
		return err
	}
	if _, err := exec.LookPath(program); err != nil {
		return err
	}
	dir, err := scratch.Dir("", "bench")
	if err != nil {
		return err
	}
	defer dir.Remove()
	source := filepath.Join(dir.Path, "source")
	current := tool{program, source, filepath.Join(dir.Path, "cache")}
	release := tool{filepath.Join(dir.Path, "release.exe"), source, filepath.Join(dir.Path, "release-cache")}
	if err := buildRelease(release); err != nil {
		return err
	}
	return printTable(os.Stdout, chosen, rounds, current, release)
}

// printTable prints each row as soon as it is measured. A row that fails does not stop the others.
func printTable(w io.Writer, rows []row, rounds int, current, release tool) error {
	_, _ = fmt.Fprintf(w, "| %-16s | %-22s | %13s | %13s |\n", "What", "Times "+releaseCommit+" (range)", "µs a decision", "At "+releaseCommit)
	_, _ = fmt.Fprintln(w, "| ---------------- | ---------------------- | ------------: | ------------: |")
	var failures []error
	for _, r := range rows {
		c, err := compare(r.job, rounds, current, release)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
			continue
		}
		ratio := fmt.Sprintf("%.2f (%.2f to %.2f)", c.Ratio, c.Low, c.High)
		_, _ = fmt.Fprintf(w, "| %-16s | %-22s | %13.3f | %13.3f |\n", r.name, ratio, c.First*1e6, c.Second*1e6)
	}
	return errors.Join(failures...)
}

func compare(j job, rounds int, current, release tool) (turns.Comparison, error) {
	first := func() (turns.Run, error) { return j.run(current) }
	second := func() (turns.Run, error) { return j.run(release) }
	if _, err := turns.Compare(1, first, second); err != nil {
		return turns.Comparison{}, err
	}
	return turns.Compare(rounds, first, second)
}
