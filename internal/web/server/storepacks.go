package server

import (
	"bytes"
	"encoding/json"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// addPacks stores those of the packs that the store does not have whole.
func (s *store) addPacks(packs []*source.Pack) error {
	for _, p := range packs {
		var zipped bytes.Buffer
		if err := p.WriteRules(&zipped); err != nil {
			return err
		}
		err := s.write(func(tx *bolt.Tx) error {
			b, key := tx.Bucket(packsBucket), []byte(p.Hash())
			if bytes.Equal(b.Get(key), zipped.Bytes()) {
				return nil
			}
			return b.Put(key, zipped.Bytes())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// pack returns a stored pack, or nil if it is missing or damaged.
func (s *store) pack(want match.PackVersion) *source.Pack {
	var zipped []byte
	_ = s.db.View(func(tx *bolt.Tx) error {
		zipped = slices.Clone(tx.Bucket(packsBucket).Get([]byte(want.Hash)))
		return nil
	})
	if p, err := source.ReadZip(zipped, want.Name); err == nil && p.Hash() == want.Hash {
		return p
	}
	return nil
}

// removeUnusedPacks removes those that are neither today's nor any match's.
func (s *store) removeUnusedPacks(today match.Origin) error {
	used := map[string]bool{}
	use := func(o match.Origin) {
		for _, p := range o.Packs {
			used[p.Hash] = true
		}
	}
	// A match can only come to use today's packs or its own, so the list may be older than the removal.
	use(today)
	var unused [][]byte
	err := s.db.View(func(tx *bolt.Tx) error {
		err := tx.Bucket(matchesBucket).ForEach(func(_, data []byte) error {
			var r record
			err := json.Unmarshal(data, &r)
			use(r.Origin)
			use(r.origin())
			return err
		})
		if err != nil {
			return nil // Any pack may be that of a damaged record.
		}
		return tx.Bucket(packsBucket).ForEach(func(hash, _ []byte) error {
			if !used[string(hash)] {
				unused = append(unused, slices.Clone(hash))
			}
			return nil
		})
	})
	if err != nil || unused == nil {
		return err
	}
	return s.write(func(tx *bolt.Tx) error {
		for _, hash := range unused {
			if err := tx.Bucket(packsBucket).Delete(hash); err != nil {
				return err
			}
		}
		return nil
	})
}
