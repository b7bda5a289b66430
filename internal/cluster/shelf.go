package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/cantrip-cards/cantrip/internal/link"
	"github.com/cantrip-cards/cantrip/internal/scratch"
)

// A shelf keeps the games of a worker's last few jobs ready, the latest last.
type shelf []*shelved

const shelfSize = 4

type shelved struct {
	Player
	packs     []string
	interpret bool
	// dir has the packs' zips.
	dir scratch.Entry
}

// relative makes a path the same on every worker, so that one fault counts as one.
func (g *shelved) relative(text string) string {
	return filepath.ToSlash(strings.ReplaceAll(text, g.dir.Path+string(filepath.Separator), ""))
}

func (s *shelf) drop(g *shelved) {
	*s = slices.DeleteFunc(*s, func(o *shelved) bool { return o == g })
	if g.Close != nil {
		g.Close()
	}
	g.dir.Remove()
}

func (s *shelf) clear() {
	for len(*s) > 0 {
		s.drop((*s)[0])
	}
}

// open returns a job's game, which it fetches and checks unless it is on the shelf.
func (w *worker) open(ctx context.Context, id jobID, j *job) (*shelved, error) {
	if i := slices.IndexFunc(w.shelf, func(g *shelved) bool { return slices.Equal(g.packs, j.Packs) && g.interpret == j.Interpret }); i >= 0 {
		g := w.shelf[i]
		w.shelf = append(slices.Delete(w.shelf, i, i+1), g)
		return g, nil
	}
	if len(w.shelf) == shelfSize {
		w.shelf.drop(w.shelf[0])
	}
	dir, err := scratch.Dir("", "worker")
	if err != nil {
		return nil, err
	}
	g := &shelved{packs: j.Packs, interpret: j.Interpret, dir: dir}
	paths, err := w.fetch(ctx, id, g)
	if err == nil {
		g.Player, err = w.Open(ctx, paths, j.Interpret)
	}
	if errors.As(err, new(link.Diagnostics)) {
		err = refused{errors.New("the worker's check refuses the packs:\n" + g.relative(err.Error()))}
	}
	if err != nil {
		w.shelf.drop(g)
		return nil, err
	}
	w.shelf = append(w.shelf, g)
	return g, nil
}

// maxZip is the size of the largest pack.
const maxZip = 1 << 30

func (w *worker) fetch(ctx context.Context, id jobID, g *shelved) (paths []string, err error) {
	store, err := w.packs(ctx)
	if err != nil {
		return nil, err
	}
	for i, digest := range g.packs {
		zip, err := read(ctx, store, id.pack(digest))
		if err != nil {
			return nil, fmt.Errorf("the pack %s cannot be fetched: %w", digest, err)
		}
		if digestOf(zip) != digest {
			return nil, refused{fmt.Errorf("the pack that is stored as %s has another hash", digest)}
		}
		paths = append(paths, filepath.Join(g.dir.Path, fmt.Sprintf("pack%d.zip", i+1)))
		if err := os.WriteFile(paths[i], zip, 0o600); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func read(ctx context.Context, store jetstream.ObjectStore, name string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 120*patience)
	defer cancel()
	object, err := store.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = object.Close() }()
	return io.ReadAll(io.LimitReader(object, maxZip))
}
