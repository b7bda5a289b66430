package cluster

import (
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// begun returns a submission of eights that has counted some batches of ten games.
func begun(t *testing.T, s *testServer, batches int) *submission {
	g := shippedGame(t, "eights")
	j := job{Sim: sim.Options{Games: 100}, Size: 10}
	sub := &submission{Server: s.connect(), tracker: must(newTracker(g, j)), id: j.id()}
	stream, _, err := sub.queue(t.Context())
	for _, b := range sub.fill(batches) {
		if err == nil {
			err = sub.addResult(b, &result{Report: must(sim.Run(t.Context(), g, sim.Options{First: b.First, Games: b.Games}))})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	sub.stream = stream
	return sub
}

func TestAHalfWrittenCheckpointLeavesTheOneBefore(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	first := begun(t, s, 2)
	err := first.save(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	must(first.js.PublishMsg(t.Context(), split(first.id.checkpoint(), encode(begun(t, s, 3).checkpoint), 50)[0]))
	second := begun(t, s, 0)
	err = second.resume(t.Context())
	if got := second.Sum.Report; err != nil || got.Games != 20 || got.Digest != first.Sum.Report.Digest || second.Next != 20 {
		t.Errorf("the job goes on from %+v, %v", second.checkpoint, err)
	}
}

func TestOnlyTheLatestCheckpointIsKeptUntilItIsAbandoned(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	var sub *submission
	for batches := range 4 {
		sub = begun(t, s, batches)
		err := sub.save(t.Context())
		if err != nil {
			t.Fatal(err)
		}
	}
	for i, limit := range []time.Duration{-time.Hour, time.Hour} {
		err := dropCheckpointsBefore(t.Context(), sub.stream, time.Now().Add(limit))
		if left := must(sub.stream.Info(t.Context())).State.Msgs; err != nil || int(left) != 1-i {
			t.Errorf("a limit in %v leaves %d messages, %v", limit, left, err)
		}
	}
}

func TestTheQueueKeepsOneOfTwoEqualBatches(t *testing.T) {
	t.Parallel()
	sub := begun(t, startServer(t), 0)
	batches := sub.fill(1)
	queued := must(sub.enqueue(t.Context(), sub.id, append(batches, batches...)))
	if stored := must(sub.stream.Info(t.Context())).State.Msgs; queued != 2 || stored != 1 {
		t.Errorf("%d are queued, as %d messages", queued, stored)
	}
}
