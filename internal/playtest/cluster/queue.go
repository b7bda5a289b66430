package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/cantrip-cards/cantrip/effects/body"
)

// The one stream is a work queue. No consumer takes the checkpoints, so they stay.
const (
	queueStream   = "CANTRIP_BATCHES"
	queueSubjects = "cantrip.batches."
	checkpoints   = queueSubjects + "checkpoints."
)

// lane keeps the batches of each format and semantics version for its own workers.
var lane = fmt.Sprintf("f%ds%d", format, body.Semantics)

// rollCall is a subject that any worker answers.
var rollCall = "cantrip.workers." + lane

func (id jobID) batches() string      { return queueSubjects + lane + "." + string(id) + "." }
func (id jobID) batch(b batch) string { return fmt.Sprintf("%s%d+%d", id.batches(), b.First, b.Games) }
func (id jobID) checkpoint() string   { return checkpoints + string(id) }

// jobOf undoes batch.
func jobOf(subject string) jobID {
	tokens := strings.Split(subject, ".")
	return jobID(tokens[len(tokens)-2])
}

// ackWait is how long after a worker's last sign of life its batch goes to another.
const ackWait = 10 * time.Second

// queue returns the stream, and the consumer that the workers share. If they are
// there, they stay as an operator has set them, with their replicas and limits.
func (s *Server) queue(ctx context.Context) (jetstream.Stream, jetstream.Consumer, error) {
	stream, err := s.js.Stream(ctx, queueStream)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = s.createStream(ctx, jetstream.StreamConfig{
			Name: queueStream, Subjects: []string{queueSubjects + ">"}, Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew,
		})
	}
	if err != nil {
		return nil, nil, err
	}
	workers, err := stream.Consumer(ctx, lane)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		// There is no MaxDeliver, which would count the batches that are handed back.
		workers, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: lane, FilterSubject: queueSubjects + lane + ".>",
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait, MaxAckPending: -1, MaxWaiting: 1 << 16,
		})
	}
	return stream, workers, err
}

// once has the server refuse a message while its subject has one. Unlike a message
// id, that holds for any length of time, and ends when the first is gone.
var once = jetstream.WithExpectLastSequencePerSubject(0)

// enqueue returns how many of the batches are in the queue now, and why the last of
// the others is not. It leaves it to the server to refuse one that waits already.
func (s *Server) enqueue(ctx context.Context, id jobID, batches []batch) (queued int, refusal error) {
	var pending []jetstream.PubAckFuture
	for _, b := range batches {
		data, _ := json.Marshal(b) // It is plain data.
		ack, err := s.js.PublishAsync(id.batch(b), data, once)
		if err != nil {
			return 0, err
		}
		pending = append(pending, ack)
	}
	for _, ack := range pending {
		var err error
		select {
		case <-ack.Ok():
		case err = <-ack.Err():
		case <-ctx.Done():
			return queued, ctx.Err()
		}
		if err == nil || hasCode(err, jetstream.JSErrCodeStreamWrongLastSequence, jetstream.JSErrCodeStreamWrongLastSequenceConstant) {
			queued++
		} else {
			refusal = err
		}
	}
	return queued, refusal
}
