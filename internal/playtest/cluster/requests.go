package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
)

// The subjects on which a job's submitter answers workers. No stream stores them.
func (id jobID) submitter() string { return "cantrip.submitters." + string(id) + "." }
func (id jobID) files() string     { return id.submitter() + "files" }
func (id jobID) updates() string   { return id.submitter() + "updates" }

// listen serves a job's files by name, and passes on each worker's updates in their
// order, until stop is called.
func (s *Server) listen(id jobID, files map[string][]byte) (_ <-chan update, stop func(), err error) {
	updates, stopped, parts := make(chan update, 256), make(chan struct{}), assembler{}
	subscription, err := s.conn.Subscribe(id.submitter()+"*", func(m *nats.Msg) {
		if m.Subject == id.files() {
			_ = m.Respond(filePart(files, string(m.Data), s.partSize())) // A worker that gets no answer gives the batch up.
			return
		}
		if data := parts.add(m.Header, m.Data); data != nil {
			var u update
			err := decode(data, &u)
			if err != nil {
				s.note("A worker's message cannot be read: %v", err)
				return
			}
			select {
			case updates <- u:
			case <-stopped:
				return
			}
		}
		_ = m.Respond(nil) // A posted part wants no answer.
	})
	if err != nil {
		return nil, nil, err
	}
	return updates, func() {
		close(stopped)
		_ = subscription.Unsubscribe()
	}, nil
}

// filePart answers a request for a name and an offset. The end of a file is an empty part.
func filePart(files map[string][]byte, request string, size int) []byte {
	var name string
	var offset uint
	_, _ = fmt.Sscan(request, &name, &offset) // Without a name, there is no file.
	rest := files[name][min(offset, uint(len(files[name]))):]
	return rest[:min(size, len(rest))]
}

var errNoSubmitter = errors.New("the submitter does not answer")

func (w *worker) ask(ctx context.Context, m *nats.Msg, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	answer, err := w.conn.RequestMsgWithContext(ctx, m)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoSubmitter, err)
	}
	return answer.Data, nil
}

// fetchTimeout is long, since all workers share the submitter's link when a job begins.
const fetchTimeout = 6 * serverTimeout

func (w *worker) fetch(ctx context.Context, id jobID, name string) (data []byte, err error) {
	for len(data) <= maxMessage {
		part, err := w.ask(ctx, &nats.Msg{Subject: id.files(), Data: fmt.Appendf(nil, "%s %d", name, len(data))}, fetchTimeout)
		if err != nil || len(part) == 0 {
			return data, err
		}
		data = append(data, part...)
	}
	return nil, permanentError{fmt.Errorf("the pack %s has more than %d bytes", name, maxMessage)}
}

// sendUpdate sends an update, and succeeds once the submitter has acknowledged it.
func (w *worker) sendUpdate(ctx context.Context, id jobID, u update) error {
	for _, part := range split(id.updates(), encode(u), w.partSize()) {
		_, err := w.ask(ctx, part, serverTimeout)
		if err != nil {
			return err
		}
	}
	return nil
}

// postUpdate sends a small update, and waits for no answer.
func (w *worker) postUpdate(id jobID, u update) error {
	for _, part := range split(id.updates(), encode(u), w.partSize()) {
		err := w.conn.PublishMsg(part)
		if err != nil {
			return err
		}
	}
	return nil
}
