package balance

import (
	"math"
	"slices"
	"strconv"
)

// The charts place everything by percentages, so that they fit any width while
// their dots and labels keep their size.

// An axis runs from one multiple of its step to another.
type axis struct {
	first, last int
	step        float64
}

// newAxis covers a range in at most six round steps, none smaller than least.
func newAxis(low, high, least float64) axis {
	for power := least; ; power *= 10 {
		for _, step := range []float64{power, 2 * power, 5 * power} {
			a := axis{int(math.Floor(low/step + 1e-9)), int(math.Ceil(high/step - 1e-9)), step}
			a.last = max(a.last, a.first+1)
			if a.last-a.first <= 6 {
				return a
			}
		}
	}
}

// place returns how far along the axis a value lies, as a percentage.
func (a axis) place(x float64) float64 {
	return 100 * (x/a.step - float64(a.first)) / float64(a.last-a.first)
}

// axis needs a figure in the charted column.
func (t *reportTable) axis() axis {
	var values []float64
	if !math.IsNaN(t.fair) {
		values = append(values, t.fair)
	}
	for _, peer := range append([]*reportTable{t}, t.peers...) {
		for _, r := range peer.rows {
			if f := r.figures[t.charted]; f.Interval != nil {
				values = append(values, f.Interval[:]...)
			} else if f.N > 0 {
				values = append(values, f.Value)
			}
		}
	}
	low, high := slices.Min(values), slices.Max(values)
	if low == high && t.columns[t.charted].unit == number {
		return newAxis(max(low-1, 0), high+1, 1)
	}
	return newAxis(low, high, 0.001)
}

func (p *page) ticks(a axis, u unit) {
	p.printf(`<svg height="16" aria-hidden="true">`)
	for i := a.first; i <= a.last; i++ {
		x, suffix := float64(i)*a.step, map[unit]string{share: "%"}[u]
		label := x
		if u != number {
			label *= 100
		}
		p.printf(`<text x="%.2f%%" y="13">%s%s</text>`, a.place(x), strconv.FormatFloat(label, 'g', 6, 64), suffix)
	}
	p.printf("</svg>")
}

// whisker draws a figure as a dot on its interval. The row's cells say the same in words.
func (p *page) whisker(a axis, f Figure, fair float64) {
	p.printf(`<svg class="%s" aria-hidden="true">`, [...]string{"below", "level", "above"}[f.compareInterval(fair)+1])
	for i := a.first; i <= a.last; i++ {
		p.upright("grid", a.place(float64(i)*a.step))
	}
	if !math.IsNaN(fair) {
		p.upright("fair", a.place(fair))
	}
	if f.Interval != nil {
		p.printf(`<line class="interval" x1="%.2f%%" x2="%.2f%%" y1="50%%" y2="50%%"/>`, a.place(f.Interval[0]), a.place(f.Interval[1]))
	}
	if f.N > 0 {
		p.printf(`<circle cx="%.2f%%" cy="50%%" r="4"/>`, a.place(f.Value))
	}
	p.printf("</svg>")
}

func (p *page) upright(class string, x float64) {
	p.printf(`<line class="%s" x1="%.2f%%" x2="%.2f%%" y2="100%%"/>`, class, x, x)
}

const maxBars = 60

// histogram draws how many games had each length. A few very long ones would
// squeeze all the rest, so they are only counted.
func (p *page) histogram(t Turns) {
	longest := min(t.Max, t.P90+3*(t.P90-t.P10)+10)
	across := newAxis(float64(t.Min), float64(longest+1), 1)
	from, to := across.first*int(across.step), across.last*int(across.step)
	width := (to - from + maxBars - 1) / maxBars
	// Players take turns, so bars of an odd width would alternate in height.
	if width > 1 {
		width += width % 2
	}
	bars, beyond := make([]int, (to-from+width-1)/width), 0
	for turns, games := range t.Games {
		if turns < to {
			bars[(turns-from)/width] += games
		} else {
			beyond += games
		}
	}
	total := float64(t.Mean.N)
	up := newAxis(0, float64(slices.Max(bars))/total, 0.001)
	p.printf(`<figure><svg class="histogram" role="img" aria-label="The share of games of each length">`)
	for i := up.first; i <= up.last; i++ {
		y := 100 - up.place(float64(i)*up.step)
		p.printf(`<line class="grid" x2="100%%" y1="%.2f%%" y2="%.2f%%"/><text class="side" x="-6" y="%.2f%%" dy="4">%.4g%%</text>`, y, y, y, 100*float64(i)*up.step)
	}
	for i, games := range bars {
		first, height := from+i*width, up.place(float64(games)/total)
		span := strconv.Itoa(first)
		if width > 1 {
			span += " to " + strconv.Itoa(first+width-1)
		}
		left, right := across.place(float64(first)-0.5), across.place(float64(min(first+width, to))-0.5)
		p.printf(`<rect x="%.2f%%" y="%.2f%%" width="%.2f%%" height="%.2f%%"><title>%s turns: %s</title></rect>`,
			left, 100-height, 0.9*(right-left), height, span, count(games, "game"))
	}
	for i := across.first; i <= across.last; i++ {
		p.printf(`<text x="%.2f%%" y="100%%" dy="16">%d</text>`, across.place(float64(i)*across.step), i*int(across.step))
	}
	p.printf("</svg><figcaption>The share of games by their number of turns.")
	if width > 1 {
		p.printf(" A bar is %d turns wide.", width)
	}
	if beyond > 0 {
		p.printf(" Not drawn: %s of %d turns or more.", count(beyond, "game"), to)
	}
	p.printf("</figcaption></figure>\n")
}
