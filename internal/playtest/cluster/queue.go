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

// consumerName names the consumer and the subjects for this format and semantics version, so that a batch
// goes only to workers that can play it.
var consumerName = fmt.Sprintf("f%ds%d", format, body.Semantics)

// pingSubject is a subject that any worker answers, to show that there is one.
var pingSubject = "cantrip.workers." + consumerName

func (id jobID) batches() string      { return queueSubjects + consumerName + "." + string(id) + "." }
func (id jobID) batch(b batch) string { return fmt.Sprintf("%s%d+%d", id.batches(), b.First, b.Games) }
func (id jobID) checkpoint() string   { return checkpoints + string(id) }

// jobOf returns the job in a batch's subject.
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
	workers, err := stream.Consumer(ctx, consumerName)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		// There is no MaxDeliver, which would count the batches that are handed back.
		workers, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: consumerName, FilterSubject: queueSubjects + consumerName + ".>",
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait, MaxAckPending: -1, MaxWaiting: 1 << 16,
		})
	}
	return stream, workers, err
}

// unlessQueued makes the server refuse a message while its subject already has one. Unlike deduplication by
// message id, that has no time window, and ends when the first message is gone.
var unlessQueued = jetstream.WithExpectLastSequencePerSubject(0)

// enqueue publishes batches. It returns how many of them are now in the queue, and the last error
// of the others. One that was queued already counts as queued.
func (s *Server) enqueue(ctx context.Context, id jobID, batches []batch) (queued int, refusal error) {
	var pending []jetstream.PubAckFuture
	for _, b := range batches {
		data, _ := json.Marshal(b) // It is plain data.
		ack, err := s.js.PublishAsync(id.batch(b), data, unlessQueued)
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
