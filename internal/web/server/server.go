package server

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"runtime"
	"sync"
	"time"

	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
	"github.com/cantrip-cards/cantrip/internal/web"
)

//go:embed static
var static embed.FS

// Options configure a server. For a number, zero means none, or no limit.
type Options struct {
	// Store is the file that keeps the matches.
	Store string
	// Keep is how long a match is kept after its last answer, and KeepUnanswered how long
	// one in which nobody has answered is.
	Keep, KeepUnanswered time.Duration
	MaxMatches           int
	// Rate is how many requests a second one address may make.
	Rate int
	// Pause is how long a bot takes to answer after something has happened, so that people can follow.
	Pause time.Duration
	// Log gets faults and failures in full, which may name hidden cards.
	Log *log.Logger
}

// A Server serves the matches of one game.
type Server struct {
	Options
	// gameVersion is the current one.
	*gameVersion
	versions versionCache
	store    *store
	limiter  limiter
	timeouts

	// running ends with the server, and work has what must end before the store closes.
	running context.Context
	work    sync.WaitGroup
	// botSlots is a semaphore for the bots that think.
	botSlots chan struct{}

	mu     sync.Mutex
	loaded map[matchID]*hostedMatch
}

// Open returns a server that holds its store until Serve returns.
func Open(game *loaded.Game, o Options) (*Server, error) {
	if o.Log == nil {
		o.Log = log.Default()
	}
	store, err := openStore(o.Store)
	if err != nil {
		return nil, err
	}
	if err := store.addPacks(game.Linked().Packs); err != nil {
		return nil, errors.Join(fmt.Errorf("storing the packs in %s: %w", o.Store, err), store.close())
	}
	return &Server{
		Options: o, gameVersion: newGameVersion(game), versions: versionCache{entries: map[string]*versionEntry{}},
		store: store, limiter: limiter{rate: o.Rate}, timeouts: defaultTimeouts,
		botSlots: make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1)), loaded: map[matchID]*hostedMatch{},
	}, nil
}

// Serve serves until the context ends. It may be called once.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	var stop func()
	s.running, stop = context.WithCancel(ctx)
	server := &http.Server{
		Handler: s.routes(), ErrorLog: s.Log, BaseContext: func(net.Listener) context.Context { return s.running },
		MaxHeaderBytes: maxRequest, ReadTimeout: s.read, WriteTimeout: s.wait + s.write, IdleTimeout: s.idle,
	}
	s.work.Go(s.cleanUp)
	s.work.Go(func() {
		if err := s.scanStore(); err != nil {
			s.Log.Printf("going through the store: %v", err)
		}
	})
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	stop()
	grace, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	unfinished := server.Shutdown(grace)
	if unfinished != nil {
		err = errors.Join(err, server.Close())
	}
	// acquire fails from here on, so no new work starts.
	s.mu.Lock()
	s.loaded = nil
	s.mu.Unlock()
	s.work.Wait()
	return errors.Join(err, s.store.close())
}

// api has the routes that other clients than our own pages may rely on.
func (s *Server) api() map[string]http.Handler {
	return map[string]http.Handler{
		"GET /art/":             web.Art(s.game.Linked),
		"GET /api/game":         s.endpoint(s.getGame),
		"GET /api/cards/{hash}": s.endpoint(s.getCards),
		"POST /api/matches":     s.endpoint(s.postMatch),
		"GET /api/state":        s.seatEndpoint(s.getState),
		"POST /api/answer":      s.seatEndpoint(s.postAnswer),
		"POST /api/stops":       s.seatEndpoint(s.postStops),
		"GET /api/replay":       s.seatEndpoint(s.getReplay),
		"GET /api/socket":       s.endpoint(s.openSocket),
	}
}

// pages are the files behind the links that people keep.
var pages = map[string]string{"GET /{$}": "static/start.html", "GET /table": "static/seat.html"}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, file := range pages {
		mux.Handle(pattern, web.Page(static, file))
	}
	mux.Handle("GET /{file}", web.Files(static, "static"))
	mux.Handle("GET /web/", web.Static())
	for pattern, handler := range s.api() {
		mux.Handle(pattern, handler)
	}
	guard := http.NewCrossOriginProtection()
	guard.SetDenyHandler(s.endpoint(func(http.ResponseWriter, *http.Request) error {
		return apiErrorf(crossOrigin, "pages of other sites may not do this")
	}))
	return web.Confine(s.rateLimited(guard.Handler(mux)))
}
