package server

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"sync"

	bolt "go.etcd.io/bbolt"
)

// A snapshot is a match after its last move, in forms that need no particular packs.
//
// It is stored as a line of JSON and then the save, gzipped. A save that is long, as in a step with
// thousands of answers, has all but its end in parts of their own. An answer writes only the parts
// that it has changed.
type snapshot struct {
	counters
	Digest uint64 `json:"digest,string"`
	// Save may also be within the JSON.
	Save  json.RawMessage `json:"save,omitempty"`
	Stops []seatStops     `json:"stops,omitempty"`
	// Replay is set once the match is over.
	Replay json.RawMessage `json:"replay,omitempty"`
	// Parts is how many the save has in the store.
	Parts int `json:"parts,omitempty"`

	// storedParts is the start of the match's last save, if its parts are known to be in the store.
	storedParts []byte
}

const partSize = 32 << 10

// parts returns the start of the save, which is stored in parts.
func (s *snapshot) parts() []byte {
	if len(s.Save) < partSize {
		return nil
	}
	return s.Save[:len(s.Save)/partSize*partSize]
}

// An encodedSnapshot is ready to be stored, so that no transaction waits for the compression.
type encodedSnapshot struct {
	zipped []byte
	// parts has nil for each that is in the store already.
	parts [][]byte
}

func (s *snapshot) encode() (e encodedSnapshot, err error) {
	parts := s.parts()
	e.parts = make([][]byte, len(parts)/partSize)
	for i := range e.parts {
		start, end := i*partSize, (i+1)*partSize
		if end > len(s.storedParts) || !bytes.Equal(parts[start:end], s.storedParts[start:end]) {
			e.parts[i] = zip(parts[start:end])
		}
	}
	head := *s
	head.Save, head.Parts = nil, len(e.parts)
	line, err := json.Marshal(&head)
	e.zipped = zip(line, []byte("\n"), s.Save[len(parts):])
	return e, err
}

func (e encodedSnapshot) put(tx *bolt.Tx, id matchID) (err error) {
	for i, part := range e.parts {
		if part != nil {
			err = errors.Join(err, tx.Bucket(partsBucket).Put(id.answerKey(i), part))
		}
	}
	return errors.Join(err, deleteFrom(tx.Bucket(partsBucket), id, len(e.parts)), tx.Bucket(snapshotsBucket).Put(id.key(), e.zipped))
}

// readSnapshot returns nil for one that is missing or damaged. The moves may still give the match.
func readSnapshot(tx *bolt.Tx, id matchID) *snapshot {
	var s snapshot
	data, err := unzip(tx.Bucket(snapshotsBucket).Get(id.key()))
	line, end, _ := bytes.Cut(data, []byte("\n"))
	if err != nil || json.Unmarshal(line, &s) != nil {
		return nil
	}
	for i := range s.Parts {
		part, err := unzip(tx.Bucket(partsBucket).Get(id.answerKey(i)))
		if err != nil {
			return nil
		}
		s.Save = append(s.Save, part...)
	}
	s.Save = append(s.Save, end...)
	return &s
}

// gzipWriters are reused, since each takes a megabyte and every answer needs one.
var gzipWriters = sync.Pool{New: func() any {
	zipper, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return zipper
}}

func zip(pieces ...[]byte) []byte {
	var zipped bytes.Buffer
	zipper := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(zipper)
	zipper.Reset(&zipped)
	// Writing to memory cannot fail.
	for _, piece := range pieces {
		_, _ = zipper.Write(piece)
	}
	_ = zipper.Close()
	return zipped.Bytes()
}

func unzip(zipped []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
