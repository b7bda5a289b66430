package runner

import (
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"sync"

	"github.com/cantrip-cards/cantrip/internal/kernel/match"
	"github.com/cantrip-cards/cantrip/internal/pack/loaded"
)

// A botProcess is a runner that answers for the bots of one version of a game. It is safe for
// concurrent use.
type botProcess struct {
	botsGreeting
	// kill ends the process, and ended is closed once it is gone.
	kill  context.CancelFunc
	ended chan struct{}

	sending  sync.Mutex
	requests *json.Encoder
	// waiting has the chan botReply for each request under way, by its serial.
	waiting sync.Map
}

var errRunnerEnded = errors.New("the runner has ended")

// startBotProcess returns when the program has linked the packs. It is killed when ctx ends, and
// ends by itself if this process dies.
func startBotProcess(ctx context.Context, program string, packs loaded.ZippedPacks) (*botProcess, error) {
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, botsArgument)
	stdin, stdout, err := startWithPipes(cmd)
	if err != nil {
		kill()
		return nil, err
	}
	p := &botProcess{kill: kill, ended: make(chan struct{}), requests: json.NewEncoder(stdin)}
	replies := json.NewDecoder(stdout)
	err = errors.Join(p.requests.Encode(packs), replies.Decode(&p.botsGreeting))
	go func() {
		if err == nil {
			p.deliver(replies)
		}
		kill()
		_ = cmd.Wait()
		close(p.ended)
	}()
	if err != nil {
		p.stop()
		return nil, errRunnerEnded
	}
	return p, nil
}

// deliver hands each reply to whoever still waits for it, until the output ends.
func (p *botProcess) deliver(replies *json.Decoder) {
	for {
		var r botReply
		err := replies.Decode(&r)
		if err != nil {
			return
		}
		if waiter, ok := p.waiting.Load(r.Serial); ok {
			waiter.(chan botReply) <- r
		}
	}
}

func (p *botProcess) stop() {
	p.kill()
	<-p.ended
}

func (p *botProcess) send(r botRequest) error {
	p.sending.Lock()
	defer p.sending.Unlock()
	return p.requests.Encode(r)
}

// consult needs a seat that has a choice.
func (p *botProcess) consult(ctx context.Context, c loaded.Consultation) (int, error) {
	select {
	case <-p.ended:
		return 0, errRunnerEnded
	default:
	}
	return c.Match.ConsultMirror(c.Seat, func(u *match.MirrorUpdate) (int, error) {
		waiter := make(chan botReply, 1)
		p.waiting.Store(u.Serial, waiter)
		defer p.waiting.Delete(u.Serial)
		if err := p.send(botRequest{Update: u, Bot: c.Bot, Seed: c.Seed}); err != nil {
			return 0, err
		}
		select {
		case r := <-waiter:
			return r.Answer, r.err()
		case <-p.ended:
			return 0, errRunnerEnded
		case <-ctx.Done():
			return 0, errors.Join(ctx.Err(), p.send(botRequest{Cancel: u.Serial}))
		}
	})
}

func (r botReply) err() error {
	switch {
	case r.NoMirror:
		return match.ErrNoMirror
	case r.Error != "":
		return errors.New(r.Error)
	}
	return nil
}
