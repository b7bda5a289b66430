package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
)

// A Worker says how a machine plays batches.
type Worker struct {
	// Open checks a game and its mods, which are paths of zips, and readies them for
	// play. Errors that are [cards.Diagnostics] refuse the job at once.
	Open func(ctx context.Context, packs []string, interpret bool) (Player, error)
	// Workers is how many games to play at once, or zero for one on each processor.
	Workers int
	// Begun, unless it is nil, is told of each batch.
	Begun func(first, games int)
}

// A Player plays the batches of one game, one at a time.
type Player struct {
	Run         runner.Runner
	Interpreted bool
	// Close may be nil.
	Close func()
}

// permanentError marks a permanent error, which is not retried.
type permanentError struct{ error }

type worker struct {
	*Server
	Worker
	games gameCache
	jobs  map[jobID]*job
}

// Work plays batches until ctx ends, and hands back the one that it then has.
func (s *Server) Work(ctx context.Context, o Worker) error {
	w := &worker{Server: s, Worker: o, jobs: map[jobID]*job{}}
	defer w.games.clear()
	listening, err := s.conn.QueueSubscribe(pingSubject, "workers", func(m *nats.Msg) { _ = m.Respond(nil) })
	if err != nil {
		return err
	}
	defer func() { _ = listening.Unsubscribe() }()
	err = s.retry(ctx, func() error { return w.serve(ctx) })
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// serve takes one batch at a time, so that none waits behind a busy worker.
func (w *worker) serve(ctx context.Context) error {
	for {
		_, queue, err := w.queue(ctx)
		for err == nil {
			var m jetstream.Msg
			m, err = next(ctx, queue)
			if err == nil {
				err = w.handle(ctx, m, queue.CachedInfo().Config.AckWait)
			}
			err = cmp.Or(err, ctx.Err(), w.fatalError())
		}
		idle := errors.Is(err, nats.ErrTimeout) || errors.Is(err, context.DeadlineExceeded)
		if !idle || ctx.Err() != nil || w.fatalError() != nil {
			return err
		}
	}
}

func next(ctx context.Context, queue jetstream.Consumer) (jetstream.Msg, error) {
	ctx, cancel := context.WithTimeout(ctx, min(serverTimeout, cmp.Or(queue.CachedInfo().Config.MaxRequestExpires, serverTimeout)))
	defer cancel()
	return queue.Next(jetstream.FetchContext(ctx))
}

// handle makes an attempt at a batch, and tells both the submitter and the queue how that has
// ended.
func (w *worker) handle(ctx context.Context, m jetstream.Msg, ackWait time.Duration) error {
	id, u := jobOf(m.Subject()), update{Attempt: rand.Text(), Status: statusBegun}
	err := json.Unmarshal(m.Data(), &u.Batch)
	if err != nil {
		w.note("A message on %s is no batch, and is dropped: %v", m.Subject(), err)
		return m.Term()
	}
	stop := keepAlive(m, ackWait/3)
	err = w.attempt(ctx, id, u)
	stop()
	if err == nil {
		return m.Ack()
	}
	if ctx.Err() != nil {
		u.Status = statusReturned
		return errors.Join(w.postUpdate(id, u), m.Nak(), w.conn.FlushTimeout(time.Second))
	}
	if errors.Is(err, errNoSubmitter) {
		if !errors.Is(err, nats.ErrNoResponders) {
			w.note("Job %s, batch from game %d: %v", id, u.Batch.First, err)
		}
		// A submitter that comes back queues the batch again.
		u.Status = statusReturned
		return errors.Join(w.postUpdate(id, u), m.Ack())
	}
	w.note("Job %s, batch from game %d: %v", id, u.Batch.First, err)
	u.Reason = fmt.Sprintf("%.20000s", err)
	switch {
	case errors.As(err, new(permanentError)):
		u.Status = statusRefused
		return errors.Join(w.postUpdate(id, u), m.Term())
	case errors.As(err, new(workerError)):
		u.Status = statusReturned
		defer sleep(ctx, serverTimeout) // That leaves the batch to the others.
	default:
		u.Status = statusFailed
	}
	return errors.Join(w.postUpdate(id, u), m.Nak())
}

// attempt plays a batch, and succeeds once the submitter has its result.
func (w *worker) attempt(ctx context.Context, id jobID, u update) error {
	err := w.sendUpdate(ctx, id, u)
	if err != nil {
		return err
	}
	u.Result, err = w.play(ctx, id, u.Batch)
	if err != nil {
		// A signal to the whole process group may end the compiled game before it ends ctx.
		sleep(ctx, retryDelay)
		return err
	}
	u.Status = statusDone
	// The submitter may reconnect to a restarted server later than this worker, so retry before the
	// result is thrown away.
	for deadline := time.Now().Add(serverTimeout); ; sleep(ctx, retryDelay) {
		err = w.sendUpdate(ctx, id, u)
		if w.conn.IsReconnecting() {
			deadline = time.Now().Add(2 * serverTimeout)
		}
		if err == nil || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
	}
}

// keepAlive tells the server that a batch is being played, until stop is called.
func keepAlive(m jetstream.Msg, every time.Duration) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for ticks := time.Tick(every); ctx.Err() == nil; {
			select {
			case <-ticks:
				_ = m.InProgress() // At worst the batch is played twice.
			case <-ctx.Done():
			}
		}
	}()
	return stop
}
