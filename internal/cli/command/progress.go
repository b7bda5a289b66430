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

// A progressBar shows how far a run has come: on a terminal in one line that it keeps
// rewriting, and anywhere else in a new line now and then.
type progressBar struct {
	mu           sync.Mutex
	w            io.Writer
	terminal     bool
	total        int
	start, shown time.Time
	// before is how many games had been played at the start, and width how much of
	// the line is in use.
	before, width int
}

func newProgressBar(w io.Writer, total int) *progressBar {
	p := &progressBar{w: w, total: total}
	if f, ok := w.(*os.File); ok {
		info, err := f.Stat()
		p.terminal = err == nil && info.Mode()&fs.ModeCharDevice != 0
	}
	return p
}

func (p *progressBar) show(games int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if p.start.IsZero() {
		p.start, p.before = now, games
	}
	if !p.terminal && now.Sub(p.shown) < 5*time.Second {
		return
	}
	p.shown = now
	share := float64(games) / float64(p.total)
	line := fmt.Sprintf("%3.0f%%  %d of %d games", 100*share, games, p.total)
	if games > p.before {
		left := now.Sub(p.start).Seconds() * float64(p.total-games) / float64(games-p.before)
		line += fmt.Sprintf(", %v left", time.Duration(min(left+1, 1e9))*time.Second)
	}
	if !p.terminal {
		_, _ = fmt.Fprintln(p.w, line)
		return
	}
	const length = 20
	line = fmt.Sprintf("[%-*s] %s", length, strings.Repeat("#", int(share*length)), line)
	p.width = max(p.width, len(line))
	_, _ = fmt.Fprintf(p.w, "\r%-*s", p.width, line)
}

// clear wipes the line, with the ^C that a terminal may have put at its end.
func (p *progressBar) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.width > 0 {
		_, _ = fmt.Fprintf(p.w, "\r%*s\r", p.width+2, "")
	}
}

// note writes a line in the bar's place, from any goroutine.
func (p *progressBar) note(format string, args ...any) {
	p.clear()
	p.mu.Lock()
	defer p.mu.Unlock()
	_, _ = fmt.Fprintf(p.w, format+"\n", args...)
}
