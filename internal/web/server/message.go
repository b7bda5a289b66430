package server

import (
	"sync"

	"github.com/cantrip-cards/cantrip/internal/kernel/viewjson"
)

// A message is what a seat is sent, over HTTP or a socket.
type message struct {
	// Stored is the ask of an answer that is on the disk.
	Stored int       `json:"stored,omitempty"`
	State  *state    `json:"state,omitempty"`
	Error  *apiError `json:"error,omitempty"`
}

var encoders = sync.Pool{New: func() any { return &viewjson.Encoder{EscapeHTML: true} }}

// encode gives send what json.Marshal would make of the message. It must not keep that.
func (m message) encode(send func([]byte) error) error {
	e := encoders.Get().(*viewjson.Encoder)
	if m.State == nil {
		e.Value("", m)
	} else {
		m.write(e)
	}
	defer encoders.Put(e)
	return send(e.Take())
}

func (m message) write(e *viewjson.Encoder) {
	e.Raw("{")
	if m.Stored != 0 {
		e.Int(`"stored":`, m.Stored)
		e.Raw(",")
	}
	st := m.State
	e.Int(`"state":{"ask":`, st.Ask)
	e.Raw(`,"view":`)
	e.Game(st.View)
	e.Int(`,"log":{"from":`, st.Log.From)
	e.Raw(`,"lines":`)
	e.Lines(st.Log.Lines)
	e.String(`,"next":`, st.Log.Next)
	e.Value(`},"players":`, st.Players)
	e.String(`,"cards":`, st.Cards)
	if st.Halted {
		e.Raw(`,"halted":true`)
	}
	if st.Stops != nil {
		e.Value(`,"stops":`, st.Stops)
	}
	if st.Until != "" {
		e.String(`,"until":`, string(st.Until))
	}
	e.Raw("}")
	if m.Error != nil {
		e.Value(`,"error":`, m.Error)
	}
	e.Raw("}")
}
