package match

import (
	"errors"
	"fmt"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A Replay is a recorded game: how it began and every answer, by which it can be played
// again, and its [Course], by which it can be shown. It never changes.
type Replay struct{ file replayFile }

type replayFile struct {
	header
	Origin
	Start kernel.SavedStart `json:"start"`
	// Answers are in the order in which a Decider is asked.
	Answers []int         `json:"answers"`
	Digest  kernel.Hex64  `json:"digest"`
	Over    bool          `json:"over"`
	Fault   *kernel.Fault `json:"fault,omitempty"`
	// Waits is set if the recording ends at a prompt, and not between two steps.
	Waits bool `json:"waits,omitempty"`
	// Course is not in format 1.
	Course *savedCourse `json:"course,omitempty"`
}

func replayOf(g *kernel.Game, o Origin, start kernel.SavedStart, answers []int) *Replay {
	return &Replay{replayFile{
		header: header{replayKind, storedFormat}, Origin: o, Start: start,
		Answers: append([]int{}, answers...), Digest: kernel.Hex64(g.Digest()), Over: g.Over(), Fault: g.Fault(),
	}}
}

// ReadReplay opens what Encode wrote. It needs no game: whether the replay fits
// one shows in Play.
func ReadReplay(data []byte) (*Replay, error) {
	r := new(Replay)
	if err := decodeStored(data, replayKind, &r.file); err != nil {
		return nil, err
	}
	if c := r.file.Course; c != nil && c.validate() != nil {
		return nil, fmt.Errorf("this %s is damaged: %w", replayKind, c.validate())
	}
	return r, nil
}

// Encode returns the replay as JSON.
func (r *Replay) Encode() []byte { return encodeStored(&r.file) }

// Origin returns what the game was played with.
func (r *Replay) Origin() Origin { return r.file.Origin }

// Digest returns that of the game where the recording ends.
func (r *Replay) Digest() uint64 { return uint64(r.file.Digest) }

// Course returns what happened in the game. It is nil for a replay of format 1, to which
// [Replay.Retold] can add it.
func (r *Replay) Course() *Course {
	if r.file.Course == nil {
		return nil
	}
	return &Course{*r.file.Course}
}

// Retold plays the replay as Play does, and returns it with its course as that table tells it.
func (r *Replay) Retold(g *kernel.Game, now Origin) (*Replay, error) {
	course, err := r.file.trace(g)
	if err != nil {
		return nil, r.file.blame(err, now)
	}
	retold := *r
	retold.file.Format, retold.file.Origin, retold.file.Course = storedFormat, now, course
	return &retold, nil
}

// Play plays the replay on a table whose packs, which now describes, need not be those that
// it was made with, and leaves the table where the recording ended. A recorded fault is no
// error: it is in the table's Result. The table's observer is told of the game only once it
// is known to take the recorded course. Otherwise the error is a [*kernel.Mismatch], whose first
// reason says where the two part and names no card.
func (r *Replay) Play(g *kernel.Game, now Origin) error {
	// The first playing also finds the lines as a match's log has them, with hindsight.
	course, err := r.file.follow(g)
	if err != nil || g.Observer() == nil {
		return r.file.blame(err, now)
	}
	observer, lines := g.Observer(), course.lines
	defer g.Observe(observer)
	g.Observe(func(kernel.Line) {
		observer(lines[0])
		lines = lines[1:]
	})
	return r.file.play(g, new(played))
}

// blame adds to a mismatch how the packs have changed.
func (f *replayFile) blame(err error, now Origin) error {
	if mismatch, ok := errors.AsType[*kernel.Mismatch](err); ok {
		mismatch.Reasons = append(mismatch.Reasons, f.differences(now)...)
	}
	return err
}

// played is what playing a replay has shown.
type played struct {
	dealt []string
	lines []kernel.Line
}

func (p *played) hear(l kernel.Line) {
	p.lines = kernel.AppendLine(p.lines, l, 0)
}

// trace is follow, and returns the course.
func (f *replayFile) trace(g *kernel.Game) (*savedCourse, error) {
	p, err := f.follow(g)
	if err != nil {
		return nil, err
	}
	return courseOf(g, p.dealt, p.lines), nil
}

// follow plays the replay unseen by the table's observer.
func (f *replayFile) follow(g *kernel.Game) (*played, error) {
	defer g.Observe(g.Observer())
	p := new(played)
	g.Observe(p.hear)
	return p, f.play(g, p)
}

func (f *replayFile) play(g *kernel.Game, p *played) error {
	err := g.LoadStart(&f.Start)
	if mismatch, ok := errors.AsType[*kernel.Mismatch](err); ok {
		return &kernel.Mismatch{Reasons: append([]string{partAtStart}, mismatch.Reasons...)}
	} else if err != nil {
		return &kernel.Mismatch{Reasons: []string{partAtStart, err.Error()}}
	}
	if f.Start.State == nil {
		p.dealt = dealtCards(g)
	}
	if f.Start.State == nil && f.Course != nil {
		if mismatch := f.Course.compareDeal(g); mismatch != nil {
			return mismatch
		}
	}
	mismatch := f.answer(g)
	switch {
	case mismatch == nil:
		return nil
	case f.Course == nil:
		return &kernel.Mismatch{Reasons: append([]string{fmt.Sprintf("the games part by decision %d at the latest", g.Decisions())}, mismatch.Reasons...)}
	}
	return &kernel.Mismatch{Reasons: append((&Course{*f.Course}).parting(p.lines), mismatch.Reasons...)}
}

var errOutOfAnswers = errors.New("out of answers")

// answer gives the recorded answers to a game that has started.
func (f *replayFile) answer(g *kernel.Game) *kernel.Mismatch {
	defer g.SetDecider(g.Decider())
	script := &script{answers: f.Answers}
	g.SetDecider(script)
	stopped := func() bool {
		return !f.Over && !f.Waits && script.next == len(f.Answers) && kernel.Hex64(g.Digest()) == f.Digest
	}
	var err error
	for err == nil && !g.Over() && !stopped() {
		err = g.Step()
	}
	var fault *kernel.Fault
	switch {
	case err != nil && err != errOutOfAnswers && !errors.As(err, &fault):
		return mismatchf("at decision %d, the recorded %v", script.next, err)
	case fault != nil && f.Fault == nil:
		return mismatchf("after %d decisions there is a fault that the recorded game did not have: %v", script.next, fault)
	case script.next < len(f.Answers):
		return mismatchf("the game is over after %d decisions, but %d were recorded", script.next, len(f.Answers))
	case f.Over && !g.Over():
		return mismatchf("the recorded game was over after %d decisions, but this one goes on", script.next)
	case kernel.Hex64(g.Digest()) != f.Digest || g.Over() != f.Over:
		return mismatchf("the same answers give another course: the digest was %016x, and is now %016x", uint64(f.Digest), g.Digest())
	}
	return nil
}

// A script gives recorded answers.
type script struct {
	answers []int
	next    int
}

func (s *script) Decide(*kernel.Prompt) int {
	if s.next == len(s.answers) {
		kernel.Interrupt(errOutOfAnswers)
	}
	s.next++
	return s.answers[s.next-1]
}
