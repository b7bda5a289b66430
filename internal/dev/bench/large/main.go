// Large measures how the tools grow with a pack, and a simulation with its workers.
//
//	large [-sizes 3000,30000] [-only check,edit,lsp,build,workers] CANTRIP
//
// It works in a temporary folder with a Go build cache of its own, and takes some
// minutes. With -write it only writes a pack of the last size.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/dev/bench/bigpack"
)

// perFile is how many cards share a file, unless a row says otherwise.
const perFile = 1000

// A bench is one run of this program.
type bench struct {
	cantrip, dir string
	rounds       int
}

func main() {
	sizes := flag.String("sizes", "3000,30000", "how many cards the packs have")
	only := flag.String("only", "check,edit,lsp,build,workers", "what to measure")
	rounds := flag.Int("rounds", 9, "how often the quick things are measured, for a median")
	write := flag.String("write", "", "write a pack into this `folder`, and measure nothing")
	flag.Parse()
	if err := run(strings.Split(*sizes, ","), strings.Split(*only, ","), *rounds, *write); err != nil {
		fmt.Fprintln(os.Stderr, "large:", err)
		os.Exit(1)
	}
}

func run(sizeTexts, only []string, rounds int, write string) (err error) {
	sizes := make([]int, len(sizeTexts))
	for i, text := range sizeTexts {
		sizes[i], err = strconv.Atoi(text)
		if err != nil || sizes[i] < 2 {
			return fmt.Errorf("%q is no size of a pack", text)
		}
	}
	if write != "" {
		return bigpack.New(sizes[len(sizes)-1], perFile).Write(write)
	}
	if flag.NArg() != 1 || rounds < 1 {
		return errors.New("usage: large [flags] CANTRIP")
	}
	b := &bench{rounds: rounds}
	b.cantrip, err = filepath.Abs(flag.Arg(0))
	if err != nil {
		return err
	}
	b.dir, err = os.MkdirTemp("", "cantrip-large-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()

	bySize := func(measure func(size int) error) func() error {
		return func() (err error) {
			for i := 0; i < len(sizes) && err == nil; i++ {
				err = measure(sizes[i])
			}
			return err
		}
	}
	measures := map[string]func() error{
		"check": bySize(b.check), "build": bySize(b.build), "edit": bySize(b.edit), "lsp": bySize(b.lsp),
		"workers": func() error { return errors.Join(b.workers("duel", 4000), b.workers("eights", 40_000)) },
	}
	// Edits grow this process, and the peak memory of a child starts from its parent's.
	if i := slices.Index(only, "edit"); i >= 0 {
		only = append(slices.Delete(only, i, i+1), "edit")
	}
	fmt.Printf("%-44s %10s %10s %10s\n", "", "time", "CPU", "memory")
	for _, name := range only {
		if measures[name] == nil {
			return fmt.Errorf("there is nothing called %q to measure", name)
		}
		if err := measures[name](); err != nil {
			return err
		}
	}
	return nil
}

// pack writes a pack afresh, and returns it with its folder.
func (b *bench) pack(size, perFile int) (*bigpack.Pack, string, error) {
	p, dir := bigpack.New(size, perFile), filepath.Join(b.dir, "big")
	return p, dir, errors.Join(os.RemoveAll(dir), p.Write(dir))
}

func (b *bench) check(size int) error {
	_, dir, err := b.pack(size, perFile)
	if err != nil {
		return err
	}
	cache := filepath.Join(b.dir, "checked")
	check := func() (cost, error) { return spawn([]string{"CANTRIP_CACHE=" + cache}, b.cantrip, "check", dir) }
	err = report(fmt.Sprint(size, ": check"), min(b.rounds, 3), func() (cost, error) {
		if err := os.RemoveAll(cache); err != nil {
			return cost{}, err
		}
		return check()
	})
	if err != nil {
		return err
	}
	return report(fmt.Sprint(size, ": check again"), min(b.rounds, 3), check)
}
