package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// resume loads the job's stored checkpoint, if that is further on than the tracker. A checkpoint
// whose writer was stopped lacks parts, and the one before it is used.
func (s *submission) resume(ctx context.Context) error {
	s.saved = 0
	parts := assembler{}
	for seq := uint64(1); ; {
		m, err := s.stream.GetMsg(ctx, seq, jetstream.WithGetMsgSubject(s.id.checkpoint()))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		seq = m.Sequence + 1
		var c checkpoint
		data := parts.add(m.Header, m.Data)
		if data == nil || decode(data, &c) != nil || c.Sum.Report.Games < s.Sum.Report.Games {
			continue
		}
		if s.Sum.Report.Games == 0 {
			s.note("This job was begun before: %d games are done.", c.Sum.Report.Games)
		}
		s.saved = c.Sum.Report.Games
		if s.saved > s.Sum.Report.Games {
			s.checkpoint = c
			return nil
		}
	}
}

// save stores a checkpoint if there are new results. A job does not need one to
// finish, so it goes on without where the server has no room.
func (s *submission) save(ctx context.Context) error {
	if s.noCheckpointRoom || s.saved == s.Sum.Report.Games {
		return nil
	}
	err := s.replaceCheckpoint(ctx)
	if isOutOfSpace(err) {
		// There may be room for one, if not for the old and the new.
		err = s.dropCheckpoint(ctx)
		if err == nil {
			err = s.replaceCheckpoint(ctx)
		}
	}
	if isOutOfSpace(err) {
		return s.stopSaving(ctx, err)
	}
	return err
}

func (s *submission) replaceCheckpoint(ctx context.Context) error {
	size := s.partSize()
	if limit := int(s.stream.CachedInfo().Config.MaxMsgSize); limit > headerRoom {
		size = min(size, limit-headerRoom)
	}
	var first uint64
	for i, part := range split(s.id.checkpoint(), encode(s.checkpoint), size) {
		ack, err := s.js.PublishMsg(ctx, part)
		if err != nil {
			return err
		}
		if i == 0 {
			first = ack.Sequence
		}
	}
	s.saved = s.Sum.Report.Games
	if first == 1 {
		return nil // Nothing is older.
	}
	return s.stream.Purge(ctx, jetstream.WithPurgeSubject(s.id.checkpoint()), jetstream.WithPurgeSequence(first))
}

func (s *submission) stopSaving(ctx context.Context, why error) error {
	s.noCheckpointRoom = true
	s.note("The server has no room for the results so far, so this job would begin again if it were stopped: %v", nameLimit(why))
	return s.dropCheckpoint(ctx)
}

func (s *submission) dropCheckpoint(ctx context.Context) error {
	s.saved = 0
	return s.stream.Purge(ctx, jetstream.WithPurgeSubject(s.id.checkpoint()))
}

// abandonedAfter is how long a checkpoint waits for its job to be submitted again.
const abandonedAfter = 14 * 24 * time.Hour

// dropCheckpointsBefore removes the checkpoints, of any job, that are older than a time.
func dropCheckpointsBefore(ctx context.Context, stream jetstream.Stream, limit time.Time) error {
	for seq := uint64(1); ; {
		m, err := stream.GetMsg(ctx, seq, jetstream.WithGetMsgSubject(checkpoints+"*"))
		if errors.Is(err, jetstream.ErrMsgNotFound) || err == nil && !m.Time.Before(limit) {
			return nil
		}
		if err == nil {
			seq = m.Sequence + 1
			err = stream.Purge(ctx, jetstream.WithPurgeSubject(m.Subject), jetstream.WithPurgeSequence(seq))
		}
		if err != nil {
			return err
		}
	}
}
