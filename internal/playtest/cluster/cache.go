package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/scratch"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// A gameCache keeps the games of a worker's last few jobs ready, the latest last.
type gameCache []*cachedGame

const cachedGames = 4

type cachedGame struct {
	Player
	packs     []string
	interpret bool
	// dir has the packs' zips.
	dir scratch.Entry
}

// relative makes the paths in a text the same on every worker, so that equal faults merge.
func (g *cachedGame) relative(text string) string {
	return filepath.ToSlash(strings.ReplaceAll(text, g.dir.Path+string(filepath.Separator), ""))
}

func (c *gameCache) drop(g *cachedGame) {
	*c = slices.DeleteFunc(*c, func(o *cachedGame) bool { return o == g })
	if g.Close != nil {
		g.Close()
	}
	g.dir.Remove()
}

func (c *gameCache) clear() {
	for len(*c) > 0 {
		c.drop((*c)[0])
	}
}

// workerError marks an error that is the worker's own, such as a full disk, and not the job's.
type workerError struct{ error }

// open returns a job's game, which it fetches and checks unless it is in the cache.
func (w *worker) open(ctx context.Context, id jobID, j *job) (*cachedGame, error) {
	if i := slices.IndexFunc(w.games, func(g *cachedGame) bool { return slices.Equal(g.packs, j.Packs) && g.interpret == j.Interpret }); i >= 0 {
		g := w.games[i]
		w.games = append(slices.Delete(w.games, i, i+1), g)
		return g, nil
	}
	if len(w.games) == cachedGames {
		w.games.drop(w.games[0])
	}
	dir, err := scratch.Dir("", "worker")
	if err != nil {
		return nil, workerError{err}
	}
	g := &cachedGame{packs: j.Packs, interpret: j.Interpret, dir: dir}
	paths, err := w.fetchPacks(ctx, id, g)
	if err == nil {
		g.Player, err = w.Open(ctx, paths, j.Interpret)
	}
	if errors.As(err, new(link.Diagnostics)) {
		err = permanentError{errors.New("the worker's check refuses the packs:\n" + g.relative(err.Error()))}
	}
	if err != nil {
		w.games.drop(g)
		return nil, err
	}
	w.games = append(w.games, g)
	return g, nil
}

func (w *worker) fetchPacks(ctx context.Context, id jobID, g *cachedGame) (paths []string, err error) {
	for i, digest := range g.packs {
		zip, err := w.fetch(ctx, id, digest)
		if err != nil {
			return nil, err
		}
		if digestOf(zip) != digest {
			return nil, permanentError{fmt.Errorf("the pack that was sent as %s has another hash", digest)}
		}
		paths = append(paths, filepath.Join(g.dir.Path, fmt.Sprintf("pack%d.zip", i+1)))
		err = os.WriteFile(paths[i], zip, 0o600)
		if err != nil {
			return nil, workerError{err}
		}
	}
	return paths, nil
}

// cachedJobs is how many jobs a worker remembers before it forgets them all.
const cachedJobs = 64

// job returns a job that this worker can play.
func (w *worker) job(ctx context.Context, id jobID) (*job, error) {
	if j, ok := w.jobs[id]; ok {
		return j, nil
	}
	data, err := w.fetch(ctx, id, jobFile)
	if err != nil {
		return nil, err
	}
	j := new(job)
	err = json.Unmarshal(data, j)
	if err == nil {
		err = j.checkPlayable()
	}
	if err != nil {
		return nil, permanentError{err}
	}
	if len(w.jobs) == cachedJobs {
		clear(w.jobs)
	}
	w.jobs[id] = j
	return j, nil
}
