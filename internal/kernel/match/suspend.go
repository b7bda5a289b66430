package match

import (
	"runtime"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// answersBeforeSuspending is how often a step is run again, before it is kept waiting.
const answersBeforeSuspending = 16

// A suspendedStep is a step that waits for its next answer on a goroutine of its own, so that one
// with n prompts costs n and not n². It is only a cache: the settled state and the answers still
// say everything. The step and its match take turns, and never run together.
//
// iter.Pull would be simpler, but crashes the program if its calls come from differently locked
// threads, as those of a game engine or a mobile app may.
type suspendedStep struct {
	// resume lets a paused step go on, and closing abandon has it leave.
	resume, abandon chan struct{}
	// paused gets a value at each prompt, and ended is closed once err or panicked is set.
	paused, ended chan struct{}
	err           error
	panicked      any
	// cleanup abandons the step when its match is collected.
	cleanup runtime.Cleanup
}

// resumeStep plays the step under way to its next prompt or its end, and returns what
// [kernel.Game.Step] would. The first time, it runs the step again on a new goroutine.
func (m *Match) resumeStep(g *kernel.Game) error {
	// The cleanup must not run while the step does.
	defer runtime.KeepAlive(m)
	s := m.suspended
	if s != nil {
		s.resume <- struct{}{}
	} else {
		m.backToSettled()
		s = &suspendedStep{resume: make(chan struct{}), abandon: make(chan struct{}), paused: make(chan struct{}), ended: make(chan struct{})}
		s.cleanup = runtime.AddCleanup(m, func(abandon chan struct{}) { close(abandon) }, s.abandon)
		m.suspended = s
		go s.run(g.Step)
	}
	select {
	case <-s.paused:
		return errWaiting
	case <-s.ended:
		return m.endSuspension()
	}
}

// abandonStep ends the suspended step, if there is one. The game stays as it was at the prompt.
func (m *Match) abandonStep() {
	defer runtime.KeepAlive(m)
	if s := m.suspended; s != nil {
		close(s.abandon)
		<-s.ended
		_ = m.endSuspension()
	}
}

func (m *Match) endSuspension() error {
	s := m.suspended
	m.suspended = nil
	s.cleanup.Stop()
	if s.panicked != nil {
		panic(s.panicked) // Only on this goroutine can the caller recover.
	}
	return s.err
}

func (s *suspendedStep) run(step func() error) {
	defer func() {
		s.panicked = recover()
		close(s.ended)
	}()
	s.err = step()
}

// pause is called by the step at a prompt. It reports false if the step is to be abandoned.
func (s *suspendedStep) pause() bool {
	s.paused <- struct{}{}
	select {
	case <-s.resume:
		return true
	case <-s.abandon:
		return false
	}
}
