package server

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/coder/websocket"
)

// hello is a socket's first message. The token is not in the URL, where logs would keep it.
type hello struct {
	Token    string `json:"token"`
	Language string `json:"language"`
	After    string `json:"after"`
}

type socket struct {
	server  *Server
	conn    *websocket.Conn
	request *http.Request
	seat    seatHandle
	hello
	// sent is the state that the client has, without its log.
	sent state
}

func (s *Server) openSocket(w http.ResponseWriter, r *http.Request) error {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return nil // Accept has answered.
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxRequest)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	c := &socket{server: s, conn: conn, request: r}
	err = c.run(ctx)
	if err == nil {
		return nil
	}
	sent := c.send(ctx, message{Error: s.clientError(err)})
	if sent {
		_ = conn.Close(websocket.StatusPolicyViolation, "")
	}
	return nil
}

// run returns nil when the client has gone, or else why it is turned away.
func (c *socket) run(ctx context.Context) error {
	first, cancel := context.WithTimeout(ctx, c.server.read)
	defer cancel()
	_, data, err := c.conn.Read(first)
	if err != nil {
		return nil
	}
	if err := decode(data, &c.hello); err != nil {
		return err
	}
	c.seat, err = c.server.openSeat(c.Token)
	if err != nil {
		return err
	}
	defer c.seat.release()
	moved, stop, err := c.seat.watch()
	if err != nil {
		return err
	}
	defer stop()
	go c.ping(ctx)

	received := c.receive(ctx)
	for out := (message{}); ; {
		out.State, err = c.changedState()
		if err != nil {
			return err
		}
		if out != (message{}) {
			sent := c.send(ctx, out)
			if !sent {
				return nil
			}
		}
		select {
		case <-moved:
			out = message{}
		case data, ok := <-received:
			if !ok {
				return nil
			}
			if err := c.server.limiter.allowRequest(c.request); err != nil {
				return err
			}
			out = c.answer(data)
		}
	}
}

func (c *socket) receive(ctx context.Context) <-chan []byte {
	received := make(chan []byte)
	go func() {
		defer close(received)
		for {
			_, data, err := c.conn.Read(ctx)
			if err != nil {
				return
			}
			select {
			case received <- data:
			case <-ctx.Done():
				return
			}
		}
	}()
	return received
}

// ping closes the connection of a client that no longer answers pings.
func (c *socket) ping(ctx context.Context) {
	for tick := time.Tick(c.server.wait); ; {
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
		limited, cancel := context.WithTimeout(ctx, c.server.write)
		err := c.conn.Ping(limited)
		cancel()
		if err != nil {
			_ = c.conn.CloseNow()
			return
		}
	}
}

func (c *socket) answer(data []byte) (out message) {
	var a answerRequest
	err := decode(data, &a)
	if err == nil {
		out.Stored, err = a.submit(c.seat)
	}
	if err != nil {
		out.Error = c.server.clientError(err)
	}
	return out
}

// changedState returns the seat's state, or nil if the client has it already. So a client cannot
// count the moves that it does not see.
func (c *socket) changedState() (*state, error) {
	st, err := c.seat.state(c.Language, c.After)
	rest := st
	rest.Log = logChange{}
	if err != nil || st.Log.Next == c.After && reflect.DeepEqual(rest, c.sent) {
		return nil, err
	}
	c.sent, c.After = rest, st.Log.Next
	return &st, nil
}

func (c *socket) send(ctx context.Context, m message) bool {
	ctx, cancel := context.WithTimeout(ctx, c.server.write)
	defer cancel()
	return m.encode(func(data []byte) error { return c.conn.Write(ctx, websocket.MessageText, data) }) == nil
}
