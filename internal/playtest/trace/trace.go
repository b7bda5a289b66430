// Package trace records the course of a game and finds where two of them part.
package trace

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"github.com/cantrip-cards/cantrip/internal/base/unicode15"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A Trace is all that happened in one game or scenario.
type Trace struct {
	Events []Event
	Digest uint64
}

// An Event is one line of a trace.
type Event struct {
	Text string
	// Body is the body that was running, if any.
	Body kernel.Body `json:",omitempty"`
}

// These bound the memory of a trace. The digest covers what is beyond.
const (
	maxEvents = 50_000
	maxText   = 400
)

// Add records a line.
func (t *Trace) Add(l kernel.Line) { t.add(Event{l.String(), l.Body}) }

func (t *Trace) add(e Event) {
	if len(e.Text) > maxText {
		// The sum keeps two long lines apart that differ only further on.
		e.Text = fmt.Sprintf("%s... (%d bytes, sum %08x)", strings.ToValidUTF8(e.Text[:maxText], ""), len(e.Text), crc32.ChecksumIEEE([]byte(e.Text)))
	}
	if !utf8.ValidString(e.Text) {
		e.Text = unicode15.Quote(e.Text) // JSON would change it on the way from a runner.
	}
	if len(t.Events) < maxEvents {
		t.Events = append(t.Events, e)
	}
}

// A Difference is the first event at which two traces part.
type Difference struct {
	// Event counts from 1. It is 0 for a difference that no event shows.
	Event        int
	First, Other string
	// Body is the body that was running there, or else the last one before.
	Body kernel.Body
}

// Compare returns where t and other part, or nil if they are the same.
func (t *Trace) Compare(other *Trace) *Difference {
	at := func(t *Trace, i int) Event {
		if i < len(t.Events) {
			return t.Events[i]
		}
		return Event{Text: "(the end)"}
	}
	var last kernel.Body
	for i := range max(len(t.Events), len(other.Events)) {
		a, b := at(t, i), at(other, i)
		if a != b {
			// If one back end has left a body, the other is still in it.
			if a.Body != last && b.Body != last {
				last = cmp.Or(a.Body, b.Body, last)
			}
			return &Difference{Event: i + 1, First: a.Text, Other: b.Text, Body: last}
		}
		if a.Body != 0 {
			last = a.Body
		}
	}
	if t.Digest == other.Digest {
		return nil
	}
	return &Difference{
		Event: len(t.Events) + 1, Body: last,
		First: fmt.Sprintf("digest %016x", t.Digest), Other: fmt.Sprintf("digest %016x", other.Digest),
	}
}
