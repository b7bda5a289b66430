package server

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A store keeps matches in a file. What a method has written is on the disk when it returns.
type store struct {
	db      *bolt.DB
	matches atomic.Int64

	// committing is a semaphore that is held during a transaction, and queue has the writes for the
	// next.
	committing chan struct{}
	mu         sync.Mutex
	queue      []pendingWrite
}

type pendingWrite struct {
	apply func(*bolt.Tx) error
	done  chan error
}

func (s *store) close() error { return s.db.Close() }

// write is a group commit: all writes that arrive during one transaction share the next. Unlike
// bbolt's Batch, it never waits for more to arrive, and its batches grow with the load.
func (s *store) write(apply func(*bolt.Tx) error) error {
	own := pendingWrite{apply, make(chan error, 1)}
	s.mu.Lock()
	s.queue = append(s.queue, own)
	s.mu.Unlock()
	select {
	case err := <-own.done:
		return err
	case s.committing <- struct{}{}:
		s.commit()
		return <-own.done
	}
}

func (s *store) commit() {
	s.mu.Lock()
	batch := s.queue
	s.queue = nil
	s.mu.Unlock()
	var err error
	defer func() {
		if p := recover(); p != nil {
			err = panicError(p)
		}
		for _, w := range batch {
			w.done <- err
		}
		<-s.committing
	}()
	if len(batch) == 0 {
		return
	}
	err = s.db.Update(func(tx *bolt.Tx) error {
		for _, w := range batch {
			if err := w.apply(tx); err != nil {
				return err
			}
		}
		return nil
	})
}

func put[T record | move | seatRef](tx *bolt.Tx, bucket, key []byte, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return tx.Bucket(bucket).Put(key, data)
}

// create stores a match with a token for each seat that is not a bot's, unless the store has limit
// matches already.
func (s *store) create(r record, first *snapshot, tokens map[kernel.Seat]string, limit int) error {
	encoded, err := first.encode()
	if err != nil {
		return err
	}
	n := s.matches.Add(1)
	if limit > 0 && n > int64(limit) {
		s.matches.Add(-1)
		return apiErrorf(full, "the server holds as many matches as it may: %d", limit)
	}
	err = s.write(func(tx *bolt.Tx) error {
		id, err := tx.Bucket(matchesBucket).NextSequence()
		for seat, token := range tokens {
			r.Tokens = append(r.Tokens, hashToken(token))
			err = errors.Join(err, put(tx, tokensBucket, hashToken(token), seatRef{matchID(id), seat}))
		}
		return errors.Join(err, put(tx, matchesBucket, matchID(id).key(), r), encoded.put(tx, matchID(id)))
	})
	if err != nil {
		s.matches.Add(-1)
	}
	return err
}

// add stores a match's moves, if any, with the snapshot after them, and its record if that is not nil.
func (s *store) add(id matchID, moves []move, after *snapshot, r *record) error {
	encoded, err := after.encode()
	if err != nil {
		return err
	}
	return s.write(func(tx *bolt.Tx) (err error) {
		if r != nil {
			err = put(tx, matchesBucket, id.key(), *r)
		}
		for i, m := range moves {
			err = errors.Join(err, put(tx, answersBucket, id.answerKey(after.Moves-len(moves)+i), m))
		}
		return errors.Join(err, encoded.put(tx, id))
	})
}

// addSnapshot stores one, unless the match has got one or been removed since.
func (s *store) addSnapshot(id matchID, now *snapshot) error {
	encoded, err := now.encode()
	if err != nil {
		return err
	}
	return s.write(func(tx *bolt.Tx) error {
		if tx.Bucket(matchesBucket).Get(id.key()) == nil || readSnapshot(tx, id) != nil {
			return nil
		}
		return encoded.put(tx, id)
	})
}

var errNoSeat = apiErrorf(badToken, "no seat has this token: it is mistyped, or its match has expired")

func (s *store) seatOf(token string) (t seatRef, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		data := tx.Bucket(tokensBucket).Get(hashToken(token))
		if data == nil {
			return errNoSeat
		}
		return json.Unmarshal(data, &t)
	})
	return t, err
}

func (s *store) load(id matchID) (stored storedMatch, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		data := tx.Bucket(matchesBucket).Get(id.key())
		if data == nil {
			return errNoSeat
		}
		c := tx.Bucket(answersBucket).Cursor()
		for key, value := c.Seek(id.key()); bytes.HasPrefix(key, id.key()); key, value = c.Next() {
			var m move
			if json.Unmarshal(value, &m) != nil {
				m.Seat = kernel.NoSeat // No game takes it, so the match goes on from its snapshot.
			}
			stored.moves = append(stored.moves, m)
		}
		stored.snapshot = readSnapshot(tx, id)
		if err := json.Unmarshal(data, &stored.record); err != nil {
			return fmt.Errorf("its record in the store is damaged: %w", err)
		}
		return nil
	})
	return stored, err
}

// A listedMatch is what can be told of a stored match without reading its moves.
type listedMatch struct {
	record
	id matchID
	// touched is the time of its last answer, or else of its start.
	touched               int64
	answered, hasSnapshot bool
}

// each calls f, which must not use the store, for each match that is not damaged.
func (s *store) each(f func(listedMatch)) error {
	return s.db.View(func(tx *bolt.Tx) error {
		answers := tx.Bucket(answersBucket).Cursor()
		return tx.Bucket(matchesBucket).ForEach(func(key, data []byte) error {
			m := listedMatch{hasSnapshot: tx.Bucket(snapshotsBucket).Get(key) != nil}
			if json.Unmarshal(data, &m.record) != nil {
				return nil
			}
			m.id = matchID(binary.BigEndian.Uint64(key))
			back := answers.Prev
			if next, _ := answers.Seek((m.id + 1).key()); next == nil {
				back = answers.Last
			}
			latest := move{Time: m.Time}
			last, value := back()
			m.answered = bytes.HasPrefix(last, key)
			if !m.answered || json.Unmarshal(value, &latest) == nil {
				m.touched = latest.Time
				f(m)
			}
			return nil
		})
	})
}

func (s *store) remove(ids []matchID) error {
	err := s.write(func(tx *bolt.Tx) (err error) {
		matches, answers := tx.Bucket(matchesBucket), tx.Bucket(answersBucket)
		for _, id := range ids {
			var r record
			err = errors.Join(err, json.Unmarshal(matches.Get(id.key()), &r), matches.Delete(id.key()), tx.Bucket(snapshotsBucket).Delete(id.key()))
			for _, hash := range r.Tokens {
				err = errors.Join(err, tx.Bucket(tokensBucket).Delete(hash))
			}
			err = errors.Join(err, deleteFrom(answers, id, 0), deleteFrom(tx.Bucket(partsBucket), id, 0))
		}
		return err
	})
	if err == nil {
		s.matches.Add(-int64(len(ids)))
	}
	return err
}

// deleteFrom deletes a match's numbered values from the n-th on.
func deleteFrom(b *bolt.Bucket, id matchID, n int) (err error) {
	for ; err == nil && b.Get(id.answerKey(n)) != nil; n++ {
		err = b.Delete(id.answerKey(n))
	}
	return err
}
