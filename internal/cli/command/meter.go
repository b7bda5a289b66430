package command

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"
)

// A meter shows how far a run has come: on a terminal in one line that it keeps
// rewriting, and anywhere else in a new line now and then.
type meter struct {
	mu           sync.Mutex
	w            io.Writer
	terminal     bool
	total        int
	start, shown time.Time
	// before is how many games had been played at the start, and width how much of
	// the line is in use.
	before, width int
}

func newMeter(w io.Writer, total int) *meter {
	m := &meter{w: w, total: total}
	if f, ok := w.(*os.File); ok {
		info, err := f.Stat()
		m.terminal = err == nil && info.Mode()&fs.ModeCharDevice != 0
	}
	return m
}

func (m *meter) show(games int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if m.start.IsZero() {
		m.start, m.before = now, games
	}
	if !m.terminal && now.Sub(m.shown) < 5*time.Second {
		return
	}
	m.shown = now
	share := float64(games) / float64(m.total)
	line := fmt.Sprintf("%3.0f%%  %d of %d games", 100*share, games, m.total)
	if games > m.before {
		left := now.Sub(m.start).Seconds() * float64(m.total-games) / float64(games-m.before)
		line += fmt.Sprintf(", %v left", time.Duration(min(left+1, 1e9))*time.Second)
	}
	if !m.terminal {
		_, _ = fmt.Fprintln(m.w, line)
		return
	}
	const length = 20
	line = fmt.Sprintf("[%-*s] %s", length, strings.Repeat("#", int(share*length)), line)
	m.width = max(m.width, len(line))
	_, _ = fmt.Fprintf(m.w, "\r%-*s", m.width, line)
}

// clear wipes the line, with the ^C that a terminal may have put at its end.
func (m *meter) clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.width > 0 {
		_, _ = fmt.Fprintf(m.w, "\r%*s\r", m.width+2, "")
	}
}

// note writes a line in the meter's place, from any goroutine.
func (m *meter) note(format string, args ...any) {
	m.clear()
	m.mu.Lock()
	defer m.mu.Unlock()
	_, _ = fmt.Fprintf(m.w, format+"\n", args...)
}
