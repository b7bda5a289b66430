package studio

import (
	"context"
	"embed"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
	"github.com/cantrip-cards/cantrip/internal/pack/reload"
	"github.com/cantrip-cards/cantrip/internal/playtest/runner"
	"github.com/cantrip-cards/cantrip/internal/query/complete"
	"github.com/cantrip-cards/cantrip/internal/web"
)

//go:embed static
var static embed.FS

// Options say what a studio works on.
type Options struct {
	// Names are a game and its mods, as cards.Open takes them.
	Names []string
	// Host is the name or address that the studio listens on, without a port.
	Host string
	// Compiled, if there is one, has the code of bodies that need neither a build nor the interpreter.
	Compiled *body.Registry
	// Builder, if there is one, builds the runners in which bots think.
	Builder runner.Builder
	// Note, if there is one, is told of each reload and build.
	Note func(string)
}

// A Server is a studio. It is safe for concurrent use.
type Server struct {
	Options
	packs     *reload.Packs
	mux       *http.ServeMux
	completer *complete.Completer
	// running ends when the studio does, and background has the goroutines that run until then.
	running    context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
	// builds is nil without a Builder.
	builds *runner.Background

	// reloading is held while the files are read, and writing while one is changed.
	reloading, writing sync.Mutex
	lastGood           atomic.Pointer[version]
	feed               statusFeed
	sandbox            sandboxLinker
	table              tableSession
	sim                simulation
}

// Open starts a studio. If the packs have errors, the error is cards.Diagnostics.
func Open(o Options) (*Server, error) {
	packs, err := reload.Open(o.Compiled, o.Names...)
	if err != nil {
		return nil, err
	}
	completer, err := complete.New()
	if err != nil {
		return nil, err
	}
	s := &Server{Options: o, packs: packs, completer: completer, mux: http.NewServeMux()}
	s.running, s.stop = context.WithCancel(context.Background())
	if o.Builder != nil {
		s.builds = runner.NewBackground(o.Builder, o.Note)
	}
	s.publishVersion()
	s.routes()
	s.background.Go(s.watchFiles)
	return s, nil
}

// Close ends the studio's work, and its status streams.
func (s *Server) Close() {
	s.stop()
	if s.builds != nil {
		s.builds.Close()
	}
	s.background.Wait()
}

func (s *Server) routes() {
	s.mux.Handle("GET /", web.Files(static, "static"))
	s.mux.Handle("GET /{$}", web.Page(static, "static/index.html"))
	s.mux.Handle("GET /web/", web.Static())
	s.mux.Handle("GET /art/", web.Art(func() *link.Linked { return s.current().linked }))
	s.mux.HandleFunc("GET /api/status", s.streamStatus)
	handle(s, "game", s.describeGame)
	handle(s, "scenarios", s.listScenarios)

	handle(s, "search", s.search)
	handle(s, "facets", s.facets)
	handle(s, "relations", s.relations)

	handle(s, "open", s.open)
	handle(s, "draft", s.checkDraft)
	handle(s, "complete", s.complete)
	handle(s, "save", s.save)
	handle(s, "new-card", s.newCard)

	s.tableRoutes()
	s.deckRoutes()
	s.balanceRoutes()
}

// ServeHTTP answers only the studio's own pages, and programs that are no browser.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if why := forbiddenReason(r, s.Host); why != "" {
		http.Error(w, why, http.StatusForbidden)
		return
	}
	web.Confine(s.mux).ServeHTTP(w, r)
}
