package runner

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/cantrip-cards/cantrip/effects/body"
	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// botsArgument makes a runner answer for bots, and not do jobs. It reads [loaded.ZippedPacks],
// writes a botsGreeting, and then writes a botReply for each botRequest, in any order.
const botsArgument = "bots"

// A botsGreeting says that the packs are linked, and how many of their bodies are interpreted.
type botsGreeting struct{ Interpreted int }

// A botRequest either consults a bot, or has only Cancel set.
type botRequest struct {
	Update *match.MirrorUpdate `json:",omitempty"`
	Bot    string
	Seed   uint64
	// Cancel is the serial of an update whose answer is no longer wanted.
	Cancel uint64 `json:",omitempty"`
}

type botReply struct {
	// Serial is that of the request's update.
	Serial uint64
	Answer int
	// Error is set if there is no answer, and NoMirror if it is [match.ErrNoMirror].
	Error    string `json:",omitempty"`
	NoMirror bool   `json:",omitempty"`
}

// A botServer consults bots in the mirrors of another process's matches.
type botServer struct {
	game    *loaded.Game
	mirrors match.Mirrors

	mu      sync.Mutex
	replies *json.Encoder
	// cancels end the thinking that is under way, by serial.
	cancels map[uint64]context.CancelFunc
}

// serveBots returns as soon as its input ends, even while bots think.
func serveBots(registry *body.Registry, interpreter body.Backend, in io.Reader, out io.Writer) error {
	requests := json.NewDecoder(in)
	var packs loaded.ZippedPacks
	if err := requests.Decode(&packs); err != nil {
		return err
	}
	linked, err := packs.Link()
	if err != nil {
		return err
	}
	game, err := loaded.New(loaded.Mixed{Registries: []*body.Registry{registry}, Interpreter: interpreter}, linked)
	if err != nil {
		return err
	}
	s := &botServer{game: game, replies: json.NewEncoder(out), cancels: map[uint64]context.CancelFunc{}}
	if err := s.replies.Encode(botsGreeting{game.CountInterpreted()}); err != nil {
		return err
	}
	for {
		var r botRequest
		if err := requests.Decode(&r); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		s.begin(r)
	}
}

func (s *botServer) begin(r botRequest) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Update == nil {
		if cancel := s.cancels[r.Cancel]; cancel != nil {
			cancel()
		}
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancels[r.Update.Serial] = cancel
	go func() {
		defer cancel()
		reply := s.consult(ctx, r)
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.cancels, reply.Serial)
		_ = s.replies.Encode(reply) // If the caller is gone, the input ends too.
	}()
}

func (s *botServer) consult(ctx context.Context, r botRequest) botReply {
	reply := botReply{Serial: r.Update.Serial}
	var botErr error
	mirrorErr := s.mirrors.Use(r.Update, s.game.NewGame, func(m *match.Match) {
		reply.Answer, botErr = s.game.Consult(ctx, loaded.Consultation{Match: m, Seat: r.Update.Seat, Bot: r.Bot, Seed: r.Seed})
	})
	if err := errors.Join(mirrorErr, botErr); err != nil {
		reply.Error, reply.NoMirror = err.Error(), errors.Is(err, match.ErrNoMirror)
	}
	return reply
}
