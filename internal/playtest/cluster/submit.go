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
	*ledger
	id       jobID
	progress func(games int)
	updates  <-chan update
	// window is how many batches may be open. It follows the number of workers, so
	// that jobs take turns and the queue stays short.
	window   int
	deserted bool
	// complaints are the reasons for which workers have returned batches.
	complaints map[string]bool

	stream jetstream.Stream
	// saved is the games of the checkpoint on the server. With cramped, it has no room for one.
	saved   int
	cramped bool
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
	l, err := newLedger(g, j)
	if err != nil {
		return Outcome{}, err
	}
	err = s.run(ctx, l, zips, r.Sim.Progress)
	if err != nil && ctx.Err() == nil {
		return Outcome{}, err
	}
	out := Outcome{l.Sum.Report, l.Sum.Interpreted}
	out.Report.Seconds = time.Since(start).Seconds()
	return out, localFaults(g, r.Sim, &out.Report)
}

// run fills a ledger.
func (s *Server) run(ctx context.Context, l *ledger, zips map[string][]byte, progress func(games int)) error {
	sub := &submission{Server: s, ledger: l, id: l.job.id(), progress: progress, window: minWindow, complaints: map[string]bool{}}
	files := maps.Clone(zips)
	files[jobFile] = l.job.file()
	updates, stop, err := s.listen(sub.id, files)
	if err != nil {
		return err
	}
	sub.updates = updates
	err = s.keepTrying(ctx, func() error { return sub.follow(ctx) })
	stop()
	if sub.stream != nil {
		sub.tidy(context.WithoutCancel(ctx))
	}
	return err
}

func (s *submission) tidy(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 2*patience)
	defer cancel()
	if s.left() == 0 {
		err := errors.Join(s.withdraw(ctx), s.dropCheckpoint(ctx), dropCheckpointsBefore(ctx, s.stream, time.Now().Add(-abandonedAfter)))
		if err != nil {
			s.note("The server could not be cleaned up: %v", err)
		}
		return
	}
	if s.conn.IsConnected() && s.barred() == nil {
		_ = s.withdraw(ctx) // Without it, the workers drop the batches.
		_ = s.save(ctx)     // Without it, the next run plays a few again.
	}
	if s.saved > 0 {
		s.note("The server keeps the results of %d games. The same command goes on from there.", s.saved)
	}
}

// follow sees the job through, for as long as the server answers.
func (s *submission) follow(ctx context.Context) error {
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
			err = s.supply(ctx, all)
		}
		if err != nil {
			break
		}
		all = false
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case u := <-s.updates:
			err = s.take(&u)
		case <-ticks:
			// A server may lose batches, and workers drop those whose submitter they cannot reach.
			seconds++
			all = seconds%2 == 0
			s.survey(ctx, workers)
			err = s.barred()
		}
		for n := len(s.updates); err == nil && n > 0; n-- {
			u := <-s.updates
			err = s.take(&u)
		}
	}
	return err
}

func (s *submission) take(u *update) error {
	if u.Status == statusReturned && u.Reason != "" && !s.complaints[u.Reason] {
		s.complaints[u.Reason] = true
		s.note("A worker cannot play, and leaves the job to the others: %s", u.Reason)
	}
	return s.enter(u)
}

// supply opens batches up to the window and queues them, or all that are open. It
// fails if the server has had no room for any of them for a while.
func (s *submission) supply(ctx context.Context, all bool) error {
	batches := s.fill(s.window)
	if all || s.unqueued {
		batches = s.waiting()
	}
	queued, err := s.enqueue(ctx, s.id, batches)
	s.unqueued = full(err)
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
	case time.Since(s.fullSince) > patience:
		return fmt.Errorf("there is no room for a batch: %w", err)
	}
	return nil
}

// withdraw takes the job's batches out of the queue.
func (s *submission) withdraw(ctx context.Context) error {
	return s.stream.Purge(ctx, jetstream.WithPurgeSubject(s.id.batches()+"*"))
}

// survey finds out how many workers there are, and tells the user how the job stands.
func (s *submission) survey(ctx context.Context, workers jetstream.Consumer) {
	if s.progress != nil {
		s.progress(s.Sum.Report.Games)
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_, err := s.conn.RequestWithContext(ctx, rollCall, nil)
	if errors.Is(err, nats.ErrNoResponders) && !s.deserted {
		s.deserted = true
		s.note("No worker for semantics version %d is listening. The job waits for one of this release: `cantrip worker --nats URL`.", body.Semantics)
	} else if err == nil && s.deserted {
		s.deserted = false
		s.note("A worker is listening now.")
	}
	info, err := workers.Info(ctx)
	if err == nil {
		s.window = minWindow + 2*(info.NumWaiting+info.NumAckPending)
	}
}
