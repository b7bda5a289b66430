package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// A Request is a simulation for the workers.
type Request struct {
	// Sim's Workers is left to each of them, and Each is not supported.
	Sim       sim.Options
	Interpret bool
	// Batch is the games of one. With zero, it is as many as take about a second.
	Batch int
}

// An Outcome is what the workers have found.
type Outcome struct {
	// Report's Seconds is the time that this submission took.
	Report sim.Report
	// Interpreted is set if any batch was.
	Interpreted bool
}

type submission struct {
	*Server
	*tracker
	id       jobID
	progress func(games int)
	updates  <-chan update
	// window is how many batches may be open. It follows the number of workers, so
	// that jobs take turns and the queue stays short.
	window    int
	noWorkers bool
	// reportedReasons are the reasons for which workers have returned batches.
	reportedReasons map[string]bool

	stream jetstream.Stream
	// saved is the number of games in the checkpoint on the server. noCheckpointRoom is set once
	// the server has had no room for one.
	saved            int
	noCheckpointRoom bool
	// unqueued is set while some open batches have found no room, and fullSince while all have.
	unqueued  bool
	fullSince time.Time
}

const minWindow = 16

// Submit has the workers play a game, and takes up the job where it stands if it was
// submitted before. If ctx ends first, it reports the batches that are done. Only a
// finished job is removed from the server.
func (s *Server) Submit(ctx context.Context, g *loaded.Game, r Request) (Outcome, error) {
	start := time.Now()
	j, zips, err := newJob(g.Linked(), r)
	if err != nil {
		return Outcome{}, err
	}
	l, err := newTracker(g, j)
	if err != nil {
		return Outcome{}, err
	}
	err = s.run(ctx, l, zips, r.Sim.Progress)
	if err != nil && ctx.Err() == nil {
		return Outcome{}, err
	}
	out := Outcome{l.Sum.Report, l.Sum.Interpreted}
	out.Report.Seconds = time.Since(start).Seconds()
	return out, reproduceFaults(g, r.Sim, &out.Report)
}

// run gets the results of all of a tracker's batches.
func (s *Server) run(ctx context.Context, l *tracker, zips map[string][]byte, progress func(games int)) error {
	sub := &submission{Server: s, tracker: l, id: l.job.id(), progress: progress, window: minWindow, reportedReasons: map[string]bool{}}
	files := maps.Clone(zips)
	files[jobFile] = l.job.file()
	updates, stop, err := s.listen(sub.id, files)
	if err != nil {
		return err
	}
	sub.updates = updates
	err = s.retry(ctx, func() error { return sub.runToEnd(ctx) })
	stop()
	if sub.stream != nil {
		sub.cleanUp(context.WithoutCancel(ctx))
	}
	return err
}

func (s *submission) cleanUp(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 2*serverTimeout)
	defer cancel()
	if s.left() == 0 {
		err := errors.Join(s.withdraw(ctx), s.dropCheckpoint(ctx), dropCheckpointsBefore(ctx, s.stream, time.Now().Add(-abandonedAfter)))
		if err != nil {
			s.note("The server could not be cleaned up: %v", err)
		}
		return
	}
	if s.conn.IsConnected() && s.fatalError() == nil {
		_ = s.withdraw(ctx) // Without it, the workers drop the batches.
		_ = s.save(ctx)     // Without it, the next run plays a few again.
	}
	if s.saved > 0 {
		s.note("The server keeps the results of %d games. The same command goes on from there.", s.saved)
	}
}

// runToEnd queues batches and collects their results until the job is done or the server fails.
func (s *submission) runToEnd(ctx context.Context) error {
	stream, workers, err := s.queue(ctx)
	if err != nil {
		return err
	}
	s.stream = stream
	err = s.resume(ctx)
	ticks := time.Tick(time.Second)
	for seconds, all := 0, true; err == nil && s.left() > 0; {
		err = s.save(ctx)
		if err == nil {
			err = s.queueBatches(ctx, all)
		}
		if err != nil {
			break
		}
		all = false
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case u := <-s.updates:
			err = s.handleUpdate(&u)
		case <-ticks:
			// A server may lose batches, and workers drop those whose submitter they cannot reach.
			seconds++
			all = seconds%2 == 0
			s.pollWorkers(ctx, workers)
			err = s.fatalError()
		}
		for n := len(s.updates); err == nil && n > 0; n-- {
			u := <-s.updates
			err = s.handleUpdate(&u)
		}
	}
	return err
}

func (s *submission) handleUpdate(u *update) error {
	if u.Status == statusReturned && u.Reason != "" && !s.reportedReasons[u.Reason] {
		s.reportedReasons[u.Reason] = true
		s.note("A worker cannot play, and leaves the job to the others: %s", u.Reason)
	}
	return s.apply(u)
}

// queueBatches opens batches up to the window and queues the new ones, or with all every open one. It
// fails if the server has had no room for any of them for a while.
func (s *submission) queueBatches(ctx context.Context, all bool) error {
	batches := s.fill(s.window)
	if all || s.unqueued {
		batches = s.waiting()
	}
	queued, err := s.enqueue(ctx, s.id, batches)
	s.unqueued = isOutOfSpace(err)
	if !s.unqueued {
		s.fullSince = time.Time{}
		return err
	}
	switch {
	case queued > 0 || len(batches) < len(s.Open):
		s.fullSince = time.Time{}
	case s.fullSince.IsZero():
		s.fullSince = time.Now()
	case s.saved > 0:
		return s.stopSaving(ctx, err)
	case time.Since(s.fullSince) > serverTimeout:
		return fmt.Errorf("there is no room for a batch: %w", err)
	}
	return nil
}

// withdraw takes the job's batches out of the queue.
func (s *submission) withdraw(ctx context.Context) error {
	return s.stream.Purge(ctx, jetstream.WithPurgeSubject(s.id.batches()+"*"))
}

// pollWorkers reports progress, says whether any worker is listening, and sizes the window by the number
// of workers.
func (s *submission) pollWorkers(ctx context.Context, workers jetstream.Consumer) {
	if s.progress != nil {
		s.progress(s.Sum.Report.Games)
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_, err := s.conn.RequestWithContext(ctx, pingSubject, nil)
	if errors.Is(err, nats.ErrNoResponders) && !s.noWorkers {
		s.noWorkers = true
		s.note("No worker for semantics version %d is listening. The job waits for one of this release: `cantrip worker --nats URL`.", body.Semantics)
	} else if err == nil && s.noWorkers {
		s.noWorkers = false
		s.note("A worker is listening now.")
	}
	info, err := workers.Info(ctx)
	if err == nil {
		s.window = minWindow + 2*(info.NumWaiting+info.NumAckPending)
	}
}
