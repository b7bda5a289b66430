package cluster

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/sim"
)

// limits are parts of a server's configuration file, and a stream that its operator has made.
type limits struct {
	server, jetstream, account, accountJetStream, user string
	stream                                             *jetstream.StreamConfig
	// consumer names one that the stream has already.
	consumer string
}

func (l limits) start(t *testing.T) *testServer {
	path := filepath.Join(t.TempDir(), "nats.conf")
	err := os.WriteFile(path, fmt.Appendf(nil, "%s\nno_auth_user: u\njetstream {%s}\naccounts {A {users: [{user: u, password: p\n%s}]\njetstream {%s}\n%s}}\n",
		l.server, l.jetstream, l.user, l.accountJetStream, l.account), 0o600)
	s := startServer(t, func(o *natsd.Options) {
		if err == nil {
			err = o.ProcessConfigFile(path)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
	if l.stream != nil {
		c := *l.stream
		if c.Name == "" {
			c.Name, c.Subjects, c.Retention = queueStream, []string{queueSubjects + ">"}, jetstream.WorkQueuePolicy
		}
		server := s.connect()
		stream := must(server.js.CreateStream(t.Context(), c))
		if l.consumer != "" {
			must(stream.CreateConsumer(t.Context(), jetstream.ConsumerConfig{Durable: l.consumer, FilterSubject: queueSubjects + l.consumer}))
		}
		server.Close()
	}
	return s
}

// bulkyGame is duel with a mod whose zip has more than 150 KB.
func bulkyGame(t *testing.T) *loaded.Game {
	noise := make([]byte, 160<<10)
	must(rand.NewChaCha8([32]byte{}).Read(noise))
	mod := must(source.Read(fstest.MapFS{
		"pack.json": {Data: fmt.Appendf(nil, `{"format": 1, "name": "bulk", "description": "%x", "requires": {"duel": "*"}}`, noise)},
	}, "bulk"))
	return must(loaded.Open(shipped.Registry(), shippedGame(t, "duel").Linked().Packs[0], mod))
}

func TestServersWithLimitsGiveTheLocalReport(t *testing.T) {
	t.Parallel()
	g := bulkyGame(t)
	r := Request{Sim: sim.Options{Games: 120, Seating: sim.RoundRobin, Detail: true}, Batch: 4}
	local := must(sim.Run(t.Context(), g, r.Sim))
	j, zips, err := newJob(g.Linked(), r)
	if pack, tally := len(zips[j.Packs[1]]), len(encode(local)); err != nil || pack < 150<<10 || tally < 2<<10 {
		t.Fatalf("a pack of %d bytes and a tally of %d do not exceed the limits; %v", pack, tally, err)
	}
	for name, l := range map[string]limits{
		"payload":              {server: "max_payload: 64KB"},
		"tiny payload":         {server: "max_payload: 1KB"},
		"account's payload":    {account: "limits {max_payload: 1KB}"},
		"request batch":        {jetstream: "limits {max_request_batch: 1}"},
		"ack pending":          {jetstream: "limits {max_ack_pending: 1}", accountJetStream: "max_ack_pending: 1"},
		"MaxBytes":             {accountJetStream: "max_file: 1G, max_bytes_required: true"},
		"MaxBytes of a stream": {accountJetStream: "max_bytes_required: true, disk_max_stream_bytes: 20KB"},
		"MaxBytes of a server": {jetstream: "max_file: 100KB", accountJetStream: "max_bytes_required: true"},
		"server's disk":        {jetstream: "max_file: 16KB, max_mem: 0"},
		"account's disk":       {accountJetStream: "max_file: 16KB, max_mem: 0"},
		"no room for the sum":  {accountJetStream: "max_file: 2KB, max_mem: 0"},
		"only memory":          {accountJetStream: "max_file: 0, max_mem: 64KB"},
		"server's memory":      {jetstream: "max_file: 0, max_mem: 64KB", accountJetStream: "max_bytes_required: true"},
		"one of each":          {accountJetStream: "max_streams: 1, max_consumers: 1"},
		"subscriptions":        {server: "max_subscriptions: 3"},
		"permissions":          {user: `permissions {publish: ["cantrip.>", "$JS.>", "_INBOX.>"], subscribe: ["cantrip.>", "_INBOX.>"]}`},
		"operator's stream": {stream: &jetstream.StreamConfig{
			MaxMsgs: 12, MaxMsgSize: 1 << 10, Discard: jetstream.DiscardNew, ConsumerLimits: jetstream.StreamConsumerLimits{MaxAckPending: 1},
		}},
		"stream that discards": {stream: &jetstream.StreamConfig{MaxMsgs: 14, Discard: jetstream.DiscardOld}},
		"all at once": {
			server: "max_payload: 2KB, max_pending: 1MB", jetstream: "max_file: 1MB, limits {max_request_batch: 1, max_ack_pending: 2}",
			accountJetStream: "max_file: 64KB, max_mem: 0, max_streams: 1, max_consumers: 1, max_bytes_required: true, disk_max_stream_bytes: 32KB",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := l.start(t)
			for range 2 {
				s.work(Worker{Open: openShipped, Workers: 1})
			}
			out, err := s.connect().Submit(t.Context(), g, r)
			if err != nil || !reflect.DeepEqual(out.Report.Tally, local.Tally) {
				t.Errorf("the digest is %v, want %v; %v", out.Report.Digest, local.Digest, err)
			}
			if left := s.storedSubjects(); left != nil {
				t.Errorf("the server still has %v", left)
			}
		})
	}
}

func TestAJobGoesOnFromACheckpointInParts(t *testing.T) {
	t.Parallel()
	s, g := limits{server: "max_payload: 1KB", accountJetStream: "max_file: 32KB"}.start(t), shippedGame(t, "duel")
	r := Request{Sim: sim.Options{Games: 60, Seating: sim.RoundRobin, Detail: true}, Batch: 2}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var firsts atomic.Int32
	s.work(Worker{Open: openShipped, Begun: func(first, _ int) {
		switch first {
		case 0:
			firsts.Add(1)
		case 50:
			interrupt()
		}
	}})
	must(s.connect().Submit(ctx, g, r))
	out, local := must(s.connect().Submit(t.Context(), g, r)), must(sim.Run(t.Context(), g, r.Sim))
	if firsts.Load() != 1 || !reflect.DeepEqual(out.Report.Tally, local.Tally) {
		t.Errorf("the job began %d times, and its digest is %v, want %v", firsts.Load(), out.Report.Digest, local.Digest)
	}
}

func TestALimitThatCannotBeMetIsNamed(t *testing.T) {
	t.Parallel()
	g := shippedGame(t, "eights")
	for name, c := range map[string]struct {
		limits
		// forWorkers is set if they cannot work either.
		forWorkers bool
	}{
		"max_payload":           {limits{server: "max_payload: 100"}, true},
		"max_subscriptions":     {limits{server: "max_subscriptions: 1"}, true},
		"max_streams":           {limits{accountJetStream: "max_streams: 1", stream: &jetstream.StreamConfig{Name: "OTHER"}}, true},
		"max_consumers":         {limits{accountJetStream: "max_consumers: 1", stream: &jetstream.StreamConfig{}, consumer: "other"}, true},
		"max_file or max_mem":   {limits{accountJetStream: "max_file: 0, max_mem: 0"}, true},
		"disk_max_stream_bytes": {limits{accountJetStream: "max_bytes_required: true, disk_max_stream_bytes: 100, max_mem: 0"}, true},
		"Permissions Violation": {limits{user: `permissions {subscribe: ["_INBOX.>"]}`}, true},
		"account's max_file":    {limits{accountJetStream: "max_file: 100"}, false},
		"max_bytes":             {limits{stream: &jetstream.StreamConfig{MaxBytes: 100, Discard: jetstream.DiscardNew}}, false},
		"max_msg_size":          {limits{stream: &jetstream.StreamConfig{MaxMsgSize: 10}}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := c.start(t)
			if !c.forWorkers {
				// The server takes an account's first message whatever its size.
				s.work(Worker{Open: openShipped})
			}
			_, err := s.connect().Submit(t.Context(), g, Request{Sim: sim.Options{Games: 10}, Batch: 1})
			errs := []error{err}
			if c.forWorkers {
				errs = append(errs, s.connect().Work(t.Context(), Worker{}))
			}
			for _, err := range errs {
				if err == nil || !strings.Contains(err.Error(), name) {
					t.Errorf("the error is %v", err)
				}
			}
		})
	}
}
