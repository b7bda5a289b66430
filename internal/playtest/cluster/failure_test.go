package cluster

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
	"github.com/cantrip-cards/cantrip/interp"
)

func wantFailure(t *testing.T, err error, reason string) {
	t.Helper()
	if f := (*Failure)(nil); !errors.As(err, &f) || !strings.Contains(f.Reason, reason) {
		t.Fatalf("the error is %v, want a failure with %q", err, reason)
	}
}

func TestAFailingBatchIsReportedAndTheRestKept(t *testing.T) {
	t.Parallel()
	s, g := startServer(t), shippedGame(t, "eights")
	var tries, played atomic.Int32
	s.work(Worker{Open: func(ctx context.Context, packs []string, _ bool) (Player, error) {
		p, err := openShipped(ctx, packs, false)
		return Player{Run: func(ctx context.Context, job runner.Job) (runner.Outcome, error) {
			if job.Sim.First == 20 && tries.Add(1) <= maxAttempts {
				return runner.Outcome{}, errors.New("the disk is on fire")
			}
			played.Add(1)
			return p.Run(ctx, job)
		}}, err
	}})
	r := Request{Sim: sim.Options{Games: 50}, Batch: 10}
	_, err := s.connect().Submit(t.Context(), g, r)
	wantFailure(t, err, "the disk is on fire")
	if tries.Load() != maxAttempts || len(s.storedSubjects()) != 1 {
		t.Errorf("after %d tries the server has %v", tries.Load(), s.storedSubjects())
	}
	out, err := s.connect().Submit(t.Context(), g, r)
	local, _ := sim.Run(t.Context(), g, r.Sim)
	if err != nil || out.Report.Digest != local.Digest || played.Load() != 5 {
		t.Errorf("the second run gives %v and %v, not %v, after %d batches in all", err, out.Report.Digest, local.Digest, played.Load())
	}
}

// submitChanged submits ten games of eights, in a job that has been tampered with.
func submitChanged(t *testing.T, s *testServer, change func(*job, map[string][]byte)) error {
	g := shippedGame(t, "eights")
	j, zips, err := newJob(g.Linked(), Request{Sim: sim.Options{Games: 10}, Batch: 10})
	if err != nil {
		t.Fatal(err)
	}
	change(&j, zips)
	return s.connect().run(t.Context(), must(newTracker(g, j)), zips, nil)
}

func TestABatchThatEndsItsWorkersIsGivenUp(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ended := make(chan error)
	go func() { ended <- submitChanged(t, s, func(*job, map[string][]byte) {}) }()
	w := &worker{Server: s.connect()}
	_, queue, err := w.queue(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i := range maxAttempts {
		m := must(queue.Next())
		begun := update{Batch: batch{Games: 10}, Attempt: strconv.Itoa(i), Status: statusBegun}
		// The Nak stands for the end of ackWait.
		err := errors.Join(w.sendUpdate(t.Context(), jobOf(m.Subject()), begun), m.Nak())
		if err != nil {
			t.Fatal(err)
		}
	}
	s.work(Worker{Open: func(ctx context.Context, _ []string, _ bool) (Player, error) {
		<-ctx.Done()
		return Player{}, ctx.Err()
	}})
	wantFailure(t, <-ended, "5 workers took it")
}

func TestOnlyTriesThatAreNotReturnedCount(t *testing.T) {
	t.Parallel()
	l := must(newTracker(shippedGame(t, "eights"), job{Sim: sim.Options{Games: 10}, Size: 10}))
	for i := range maxAttempts {
		for _, u := range []update{{Attempt: "polite", Status: statusBegun}, {Attempt: "polite", Status: statusReturned}, {Attempt: strconv.Itoa(i), Status: statusBegun}} {
			u.Batch.Games = 10
			err := l.apply(&u)
			if err != nil {
				t.Fatalf("after %d deaths: %v", i, err)
			}
		}
	}
	wantFailure(t, l.apply(&update{Batch: batch{Games: 10}, Attempt: "last", Status: statusBegun}), "5 workers took it")
}

func TestWorkersRefuse(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.work(Worker{Open: openShipped, Begun: func(int, int) { t.Error("a batch is played") }})
	for reason, change := range map[string]func(*job, map[string][]byte){
		"semantics version 99": func(j *job, _ map[string][]byte) { j.Semantics = 99 },
		"format 99":            func(j *job, _ map[string][]byte) { j.Format = 99 },
		"has another hash":     func(j *job, zips map[string][]byte) { zips[j.Packs[0]] = []byte("other") },
		"nor a zip": func(j *job, zips map[string][]byte) {
			program := []byte("#!/bin/sh\n")
			j.Packs[0] = digestOf(program)
			zips[j.Packs[0]] = program
		},
	} {
		wantFailure(t, submitChanged(t, s, change), reason)
	}

	mod, err := source.Read(fstest.MapFS{
		"pack.json": {Data: []byte(`{"format": 1, "name": "sly", "requires": {"eights": "*"}}`)},
		"sly.json":  {Data: []byte(`{"name": "Sly", "effect": "go func() {}()"}`)},
	}, "sly")
	if err != nil {
		t.Fatal(err)
	}
	unchecked, err := loaded.Open(interp.New(effectsapi.API()), shippedGame(t, "eights").Linked().Packs[0], mod)
	if err != nil {
		t.Fatal(err)
	}
	_, err = s.connect().Submit(t.Context(), unchecked, Request{Sim: sim.Options{Games: 1}})
	wantFailure(t, err, "\npack2.zip/sly.json:1:28:")
}
