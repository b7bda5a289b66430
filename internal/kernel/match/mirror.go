package match

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A mirror is a copy of a match in another process, where a bot can be consulted in its place. It
// has the match's start and answers, so a bot gets the same situation there, and no more of it.

// A MirrorUpdate brings a mirror to the prompt at which its match waits. It holds every secret of
// the game, and can be sent as JSON.
type MirrorUpdate struct {
	// Serial names this update, and Follows the one that the mirror has had last.
	Serial, Follows uint64
	// Start is set for a new mirror, and HeldAtStart goes with it.
	Start       *kernel.SavedStart `json:",omitempty"`
	HeldAtStart seatSet            `json:",omitempty"`
	// Kept is how many of the mirror's answers still stand, and Answers come after those.
	Kept    int
	Answers []mirroredAnswer
	// Key and Barred are those of the prompt for Seat.
	Seat   kernel.Seat
	Key    kernel.Hex64
	Barred []int `json:",omitempty"`
}

type mirroredAnswer struct {
	Seat   kernel.Seat
	Option int
	Held   seatSet
}

// A mirrorMark is a match's last update, with how many of its answers have not been taken back.
type mirrorMark struct {
	serial  uint64
	answers int
}

var lastMirrorSerial atomic.Uint64

// ErrNoMirror is the error for an update that follows one which [Mirrors] does not know.
var ErrNoMirror = errors.New("the match has no mirror here")

var errMirrorDiffers = errors.New("the mirror plays differently from its match")

// HasChoice reports whether a seat has a prompt with more than one answer.
func (m *Match) HasChoice(seat kernel.Seat) bool {
	q := m.promptFor(seat)
	return q != nil && q.Len()-len(m.barred[q.key]) > 1
}

// ConsultMirror is Consult for a seat that [Match.HasChoice], where ask gives the update to
// [Mirrors.Use] and consults a bot there. An update has only the answers since the one before. If
// ask returns [ErrNoMirror], it is called again with all of them.
func (m *Match) ConsultMirror(seat kernel.Seat, ask func(*MirrorUpdate) (int, error)) (int, error) {
	m.consulted = true
	option, err := ask(m.nextMirrorUpdate(seat))
	if errors.Is(err, ErrNoMirror) {
		m.mirrored = mirrorMark{}
		return ask(m.nextMirrorUpdate(seat))
	}
	return option, err
}

func (m *Match) nextMirrorUpdate(seat kernel.Seat) *MirrorUpdate {
	key := m.promptFor(seat).key
	u := &MirrorUpdate{
		Serial: lastMirrorSerial.Add(1), Follows: m.mirrored.serial, Kept: m.mirrored.answers,
		Seat: seat, Key: key, Barred: m.barred[key],
	}
	// Until a match has an answer, Hold may begin it again.
	if u.Kept == 0 {
		u.Start, u.HeldAtStart = &m.start, m.heldAtStart
	}
	for _, a := range m.answers[u.Kept:] {
		u.Answers = append(u.Answers, mirroredAnswer{a.Seat, a.Option, a.held})
	}
	m.mirrored = mirrorMark{u.Serial, len(m.answers)}
	return u
}

// maxMirrors is how many are kept. Nothing says when a match is gone, so the oldest is dropped.
const maxMirrors = 256

// Mirrors keeps the mirrors of one process's matches of one game. The zero value is ready, and safe
// for concurrent use.
type Mirrors struct {
	mu sync.Mutex
	// idle has those that are not in use, by the serial of their last update.
	idle map[uint64]*Match
}

// Use updates a mirror and calls use, which may only consult it.
func (ms *Mirrors) Use(u *MirrorUpdate, newGame func() *kernel.Game, use func(*Match)) error {
	m := ms.take(u.Follows)
	if u.Start != nil {
		g := newGame()
		if err := g.LoadStart(u.Start); err != nil {
			return err
		}
		m = newMatch(g, Origin{}, *u.Start, nil, u.HeldAtStart)
	}
	if m == nil {
		return ErrNoMirror
	}
	if err := m.applyMirrorUpdate(u); err != nil {
		return err
	}
	use(m)
	ms.put(u.Serial, m)
	return nil
}

func (ms *Mirrors) take(serial uint64) *Match {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	m := ms.idle[serial]
	delete(ms.idle, serial)
	return m
}

func (ms *Mirrors) put(serial uint64, m *Match) {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	if ms.idle == nil {
		ms.idle = map[uint64]*Match{}
	}
	if len(ms.idle) == maxMirrors {
		delete(ms.idle, slices.Min(slices.Collect(maps.Keys(ms.idle))))
	}
	ms.idle[serial] = m
}

func (m *Match) applyMirrorUpdate(u *MirrorUpdate) error {
	if u.Kept < len(m.answers) {
		// This way has been played before, with no fault.
		_ = m.rewind(u.Kept)
	}
	for _, a := range u.Answers {
		q := m.promptFor(a.Seat)
		if q == nil || a.Option >= q.Len() {
			return errMirrorDiffers
		}
		m.setHeld(a.Held)
		if err := m.applyAnswer(q, a.Option); err != nil {
			return err
		}
	}
	if q := m.promptFor(u.Seat); q == nil || q.key != u.Key {
		return errMirrorDiffers
	}
	clear(m.barred)
	m.barred[u.Key] = u.Barred
	return nil
}
