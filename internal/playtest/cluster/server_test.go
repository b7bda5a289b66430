package cluster

import (
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"testing"
	"time"

	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
	"github.com/cantrip-cards/cantrip/internal/pack/check"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/pack/shipped"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A testServer is a real NATS server on loopback, with its store on disk.
type testServer struct {
	*natsd.Server
	tb      testing.TB
	options *natsd.Options
}

func startServer(tb testing.TB, changes ...func(*natsd.Options)) *testServer {
	short.Skip(tb)
	s := &testServer{tb: tb, options: &natsd.Options{
		Host: "127.0.0.1", Port: natsd.RANDOM_PORT, JetStream: true, StoreDir: tb.TempDir(), NoSigs: true, NoLog: true,
		AuthTimeout: 60, TLSTimeout: 60,
	}}
	for _, change := range changes {
		change(s.options)
	}
	s.start()
	s.options.Port = s.Addr().(*net.TCPAddr).Port
	tb.Cleanup(s.stop)
	return s
}

func (s *testServer) start() {
	var err error
	s.Server, err = natsd.NewServer(s.options.Clone())
	if err != nil {
		s.tb.Fatal(err)
	}
	s.Start()
	if !s.ReadyForConnections(time.Minute) {
		s.tb.Fatal("the server does not start")
	}
}

func (s *testServer) stop() {
	s.Shutdown()
	s.WaitForShutdown()
}

func (s *testServer) connect() *Server {
	server, err := Connect(s.tb.Context(), Address{URL: s.ClientURL()}, func(string, ...any) {})
	if err != nil {
		s.tb.Fatal(err)
	}
	s.tb.Cleanup(server.Close)
	return server
}

// storedSubjects returns the subjects that the server stores messages on, in any stream.
func (s *testServer) storedSubjects() (subjects []string) {
	server, ctx := s.connect(), s.tb.Context()
	for name := range server.js.StreamNames(ctx).Name() {
		info := must(must(server.js.Stream(ctx, name)).Info(ctx, jetstream.WithSubjectFilter(">")))
		subjects = slices.AppendSeq(subjects, maps.Keys(info.State.Subjects))
	}
	return subjects
}

// work runs a worker in this process until the test ends.
func (s *testServer) work(w Worker) {
	server, done := s.connect(), make(chan error)
	go func() { done <- server.Work(s.tb.Context(), w) }()
	s.tb.Cleanup(func() {
		if err := <-done; err != nil {
			s.tb.Error(err)
		}
	})
}

func openShipped(_ context.Context, packs []string, _ bool) (Player, error) {
	linked, problems, err := check.Open(packs...)
	err = errors.Join(err, problems.Err())
	if err != nil {
		return Player{}, err
	}
	g, err := loaded.New(shipped.Registry(), linked)
	return Player{Run: runner.Local(g, nil)}, err
}

func shippedGame(tb testing.TB, name string) *loaded.Game {
	pack, err := source.Open(name)
	if err != nil {
		tb.Fatal(err)
	}
	g, err := loaded.Open(shipped.Registry(), pack)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}
