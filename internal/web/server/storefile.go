package server

import (
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// storeFormat changes with the buckets, their keys or their values. Format 1 has no packs
// and no snapshots: opening it adds their buckets, and [Server.scanStore] fills them.
const storeFormat = 2

// The buckets. Numbers in keys are big-endian, so a match's answers lie together in order.
var (
	metaBucket      = []byte("cantrip")   // "format": storeFormat in decimal
	matchesBucket   = []byte("matches")   // match: record
	answersBucket   = []byte("answers")   // match, number: move
	tokensBucket    = []byte("tokens")    // the token's hash: seatRef
	packsBucket     = []byte("packs")     // the pack's hash: its rules, as a zip
	snapshotsBucket = []byte("snapshots") // match: snapshot, gzipped
	partsBucket     = []byte("parts")     // match, number: a part of its snapshot's save, gzipped
	formatKey       = []byte("format")

	// bucketsOf has the buckets that each format must have.
	bucketsOf = [storeFormat + 1][][]byte{
		1: {metaBucket, matchesBucket, answersBucket, tokensBucket},
		2: {metaBucket, matchesBucket, answersBucket, tokensBucket, packsBucket, snapshotsBucket},
	}

	// keyLengths are by bucket, in every format that can be read.
	keyLengths = map[string]int{
		string(matchesBucket):   len(matchID(0).key()),
		string(snapshotsBucket): len(matchID(0).key()),
		string(answersBucket):   len(matchID(0).answerKey(0)),
		string(partsBucket):     len(matchID(0).answerKey(0)),
		string(tokensBucket):    len(hashToken("")),
	}
)

var (
	errNoStore = errors.New("is no store of matches")
	errDamaged = errors.New("is damaged, and has been left as it is: put back a copy, or choose another --store")
)

// openStore writes nothing to a file that it refuses.
func openStore(path string) (*store, error) {
	var db *bolt.DB
	err := inspectFile(path)
	if err == nil {
		db, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second, FreelistType: bolt.FreelistMapType})
	}
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%s is in use by another server", path)
	case errors.Is(err, bolterrors.ErrInvalid):
		return nil, fmt.Errorf("%s %w", path, errNoStore)
	case errors.Is(err, bolterrors.ErrChecksum):
		return nil, fmt.Errorf("%s %w (%v)", path, errDamaged, err)
	case errors.Is(err, errDamaged):
		return nil, fmt.Errorf("%s %w", path, err)
	case err != nil:
		return nil, fmt.Errorf("the store %s cannot be opened: %w", path, err)
	}
	s := &store{db: db, committing: make(chan struct{}, 1)}
	if err := db.Update(s.prepare); err != nil {
		return nil, errors.Join(fmt.Errorf("%s %w", path, err), db.Close())
	}
	return s, nil
}

// inspectFile reads all of a store. bbolt trusts its file: on a damaged one it panics, or
// reads outside the memory that it has mapped.
func inspectFile(path string) (err error) {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return nil
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w (%.200v)", errDamaged, p)
		}
	}()
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: time.Second, ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }() // Nothing was written.
	return db.View(func(tx *bolt.Tx) error {
		if tx.Size() > info.Size() {
			return fmt.Errorf("%w (it has %d of %d bytes)", errDamaged, info.Size(), tx.Size())
		}
		// Check runs on a goroutine of its own, where a bad address cannot be caught. So all
		// that it will read is read here first.
		if err := errors.Join(readFreePages(path), readBuckets(tx)); err != nil {
			return fmt.Errorf("%w (%v)", errDamaged, err)
		}
		var first error
		for problem := range tx.Check() {
			if first == nil {
				first = fmt.Errorf("%w (%.200v)", errDamaged, problem)
			}
		}
		return first
	})
}

// readFreePages has bbolt read its list of free pages, which it does only on opening a file.
func readFreePages(path string) error {
	db, err := bolt.Open(path, 0, &bolt.Options{Timeout: time.Second, ReadOnly: true, PreLoadFreelist: true})
	if err != nil {
		return err
	}
	return db.Close()
}

func readBuckets(tx *bolt.Tx) error {
	sum := crc32.NewIEEE()
	return tx.ForEach(func(name []byte, b *bolt.Bucket) error {
		length, fixed := keyLengths[string(name)]
		fixed = fixed && checkFormat(tx) == nil
		return b.ForEach(func(key, value []byte) error {
			// Check passes such a key, and a write beside it then breaks the tree.
			if fixed && len(key) != length {
				return fmt.Errorf("a key of its %s has %d bytes", name, len(key))
			}
			_, _ = sum.Write(key)
			_, _ = sum.Write(value)
			// Seeking reads the keys of the pages above.
			if found, _ := b.Cursor().Seek(key); found == nil {
				return errors.New("a key is out of order")
			}
			return nil
		})
	})
}

// prepare makes an empty file a store, and brings an earlier format up to date.
func (s *store) prepare(tx *bolt.Tx) error {
	if first, _ := tx.Cursor().First(); first != nil {
		if err := checkFormat(tx); err != nil {
			return err
		}
	}
	for _, name := range slices.Concat(bucketsOf[storeFormat], [][]byte{partsBucket}) {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	s.matches.Store(int64(tx.Bucket(matchesBucket).Stats().KeyN))
	return tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(storeFormat)))
}

func checkFormat(tx *bolt.Tx) error {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		return errNoStore
	}
	format, err := strconv.Atoi(string(meta.Get(formatKey)))
	switch {
	case err != nil || format < 1:
		return fmt.Errorf("%w (it names no format)", errDamaged)
	case format > storeFormat:
		return fmt.Errorf("has format %d, and only formats up to %d can be read here: it needs a newer program", format, storeFormat)
	}
	for _, name := range bucketsOf[format] {
		if tx.Bucket(name) == nil {
			return fmt.Errorf("%w (it has no %s)", errDamaged, name)
		}
	}
	return nil
}
