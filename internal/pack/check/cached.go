package check

import (
	"crypto/sha256"
	"fmt"

	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// A Cache keeps what one version of Cantrip has worked out. Get returns nil for a
// key that it does not hold.
type Cache interface {
	Get(key string) []byte
	Put(key string, content []byte)
}

// manyBodies is from how many on a cache saves more time than it takes.
const manyBodies = 2000

// OpenCached is [Open] that passes over the bodies of a large pack which had no problems
// when it last ran.
func OpenCached(cache Cache, names ...string) (*link.Linked, link.Diagnostics, error) {
	return open(names, source.Open, func(game *source.Pack, mods ...*source.Pack) (*link.Linked, link.Diagnostics) {
		checker := new(front.Checker)
		linked, problems := link.Link(game, mods...)
		if len(linked.Units()) < manyBodies {
			return linked, checkLink(checker, linked, problems)
		}
		key := fmt.Sprintf("sound-%.16x", sha256.Sum256([]byte(game.Name())))
		checker.LoadCache(cache.Get(key))
		problems = checkLink(checker, linked, problems)
		cache.Put(key, checker.SaveCache())
		return linked, problems
	})
}
