package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// coldCaches returns the settings for caches that hold the standard library, as a
// release uses it, and nothing else.
func (b *bench) coldCaches() (env []string, err error) {
	std, caches := filepath.Join(b.dir, "std"), filepath.Join(b.dir, "caches")
	if _, err := os.Stat(std); err != nil {
		if _, err := spawn([]string{"GOCACHE=" + std, "CGO_ENABLED=0", "GOFLAGS=", "GOAMD64=v1"}, "go", "build", "-trimpath", "std"); err != nil {
			return nil, err
		}
	}
	env = []string{"GOCACHE=" + filepath.Join(caches, "go"), "CANTRIP_CACHE=" + filepath.Join(caches, "cantrip")}
	return env, errors.Join(os.RemoveAll(caches), os.CopyFS(filepath.Join(caches, "go"), os.DirFS(std)))
}

func (b *bench) build(size int) error {
	p, dir, err := b.pack(size, perFile)
	if err != nil {
		return err
	}
	env, err := b.coldCaches()
	if err != nil {
		return err
	}
	big, plain := filepath.Join(b.dir, "big.exe"), filepath.Join(b.dir, "duel.exe")
	build := func() (cost, error) { return spawn(env, b.cantrip, "build", dir, "-o", big) }
	if err := report(fmt.Sprint(size, ": cold build"), 1, build); err != nil {
		return err
	}
	edits := 0
	err = report(fmt.Sprint(size, ": rebuild after an edit"), min(b.rounds, 3), func() (cost, error) {
		edits++
		p.Cards[size/2].Effect = []string{fmt.Sprintf("g.Log(%d)", edits)}
		if err := p.Save(dir, size/2); err != nil {
			return cost{}, err
		}
		return build()
	})
	if err != nil {
		return err
	}
	err = report(fmt.Sprint(size, ": the release starts and plays a game"), b.rounds, func() (cost, error) {
		return spawn(nil, big, "sim", "--games", "1", "--json")
	})
	if err != nil {
		return err
	}
	if _, err := spawn(env, b.cantrip, "build", "duel", "-o", plain); err != nil {
		return err
	}
	sim := []string{"sim", "--games", "4000", "--workers", "1"}
	return b.compare(fmt.Sprint(size, ": duel's speed with them, to without"), append([]string{big}, sim...), append([]string{plain}, sim...))
}
